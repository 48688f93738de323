"""Each folder of formats/ holds a release's archive, and what that release parsed with it."""

import json
import shutil
from pathlib import Path

import pytest
from rasa.shared.exceptions import InvalidConfigException

from rasa_mvdb import Detector
from rasa_mvdb.storage import FORMAT_VERSION
from tests.support.project import Bot

FORMATS = Path(__file__).parents[1] / "formats"


@pytest.mark.parametrize("version", [*range(3, FORMAT_VERSION + 1), "3-compact"])
def test_an_archive_of_every_format_still_serves(version):
    folder = FORMATS / str(version)
    bot = Bot(folder / "model.tar.gz")
    detector = Detector.load(folder)
    for text, expected in json.loads((folder / "verdicts.json").read_text()).items():
        verdict = bot.parse(text)["mvdb"]
        assert detector.predict(text).distance == verdict["distance"]
        for key, value in expected.items():
            # Processors round differently, and int8 magnifies that.
            assert verdict[key] == (pytest.approx(value, rel=0.05) if key == "distance" else value)
    assert bot.say("救命") == ["utter_urgent", "utter_handoff_unavailable"]


@pytest.mark.parametrize(
    ("pattern", "old", "new"),
    [
        ("components/*/network.json", '"format": 3', '"format": 99'),
        ("metadata.json", '"dimensions": ', '"not_invented_yet": '),
    ],
)
def test_an_archive_from_a_newer_release_asks_for_an_upgrade(tmp_path, pattern, old, new):
    shutil.unpack_archive(FORMATS / "3" / "model.tar.gz", tmp_path / "model")
    [file] = (tmp_path / "model").glob(pattern)
    file.write_text(file.read_text().replace(old, new))
    with pytest.raises(InvalidConfigException, match="Upgrade rasa_mvdb"):
        Bot(shutil.make_archive(tmp_path / "newer", "gztar", tmp_path / "model"))
