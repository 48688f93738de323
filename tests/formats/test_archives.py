"""Each folder holds an archive that a release made, and what that release parsed with it."""

import json
from pathlib import Path

import pytest

from rasa_mvdb import Detector
from rasa_mvdb.storage import FORMAT_VERSION
from tests.support.project import Bot


@pytest.mark.parametrize("version", [*range(1, FORMAT_VERSION + 1), "3-compact"])
def test_an_archive_of_every_format_still_serves(version):
    folder = Path(__file__).parent / str(version)
    bot = Bot(folder / "model.tar.gz")
    detector = Detector.load(folder)
    for text, expected in json.loads((folder / "verdicts.json").read_text()).items():
        verdict = bot.parse(text)["mvdb"]
        assert detector.predict(text).distance == verdict["distance"]
        for key, value in expected.items():
            # Processors round differently, and int8 magnifies that.
            assert verdict[key] == (pytest.approx(value, rel=0.05) if key == "distance" else value)
    assert bot.say("救命") == ["utter_urgent", "utter_handoff_unavailable"]
