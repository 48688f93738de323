from pathlib import Path

import numpy as np
import yaml

from rasa_mvdb.boundary.settings import BoundarySettings
from rasa_mvdb.detector.judge import Judge
from rasa_mvdb.examples.example import Example
from rasa_mvdb.examples.templates import template_frames
from rasa_mvdb.fitting.network import fit_network
from rasa_mvdb.model.settings import NetworkSettings

DISEASES = ["感冒", "胃炎", "肺炎", "咳嗽", "头痛", "腹痛", "胃痛", "头痛咳嗽", "感冒头痛", "肺痛"]
FRAMES = {
    "ask_price": ["看{}要多少钱", "{}的费是多少", "一共花多少钱看{}"],
    "ask_department": ["{}挂什么科", "我{}该去哪个科", "哪个科室看{}"],
}


def tokens(text):
    return tuple(map(ord, text))


def test_copies_of_a_frame_are_found_whatever_fills_it():
    groups = [[tokens(frame.format(name)) for name in DISEASES] for frame in FRAMES["ask_price"]]
    found = template_frames([sentence for group in groups for sentence in group])
    assert [len({found[sentence] for sentence in group}) for group in groups] == [1, 1, 1]
    assert len(set(found.values())) == 3


def test_natural_wording_has_no_frames():
    nlu = Path(__file__).parents[2] / "bot_example" / "data" / "nlu.yml"
    for block in yaml.safe_load(nlu.read_text())["nlu"]:
        assert template_frames([tokens(line[2:]) for line in block["examples"].splitlines()]) == {}


def test_a_scripted_bot_is_calibrated_on_frames_that_it_has_not_seen(tiny_encoder, caplog):
    examples = sorted(
        (Example(f.format(d), name) for name, own in FRAMES.items() for f in own for d in DISEASES),
        key=lambda example: (example.intent, example.text),
    )
    settings = NetworkSettings(model_name=tiny_encoder, epochs=1, background_questions=False)
    evidence = fit_network(examples, settings, "xx").evidence
    copies = np.array([example.text.endswith("要多少钱") for example in examples])
    assert all(len(set(run.held_out[copies])) == 1 for run in evidence.runs)
    assert "too few to hold false_rejection_rate for them: ask_department, ask_price" in caplog.text
    assert Judge.fit(evidence, [], BoundarySettings(), {}, "").taught_intents == set(FRAMES)
