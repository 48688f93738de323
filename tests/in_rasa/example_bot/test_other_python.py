"""A model moves between Rasa's Python and the core's."""

import sys

import pytest

from tests.support import clinic
from training.servers import detector_in, program

CORE = program("python", ".venv")
TEXTS = [
    "做胃镜一共要多少钱",
    "你们几点关门",
    "咳嗽挂什么科？",
    "明天股市会涨吗",
    "привет",
    "好" * 300,
]


def verdicts(python, model):
    return detector_in(python, "predict", model=str(model), texts=TEXTS)["predictions"]


def assert_same(first, second):
    for one, other in zip(first, second, strict=True):
        for key in ("unknown", "reason", "nearest_intent", "entities"):
            assert one[key] == other[key]
        assert one["distance"] == pytest.approx(other["distance"], rel=0.05)


def test_what_rasa_trained_on_the_real_encoder_serves_in_the_core(example):
    assert_same(verdicts(CORE, example / "models"), verdicts(sys.executable, example / "models"))


def test_what_the_core_fitted_serves_beside_rasa(tiny_encoder, tmp_path):
    graph = {"knowledge_graph": str(clinic.write_graph(tmp_path)), "graph_epochs": 1}
    settings = {"model_name": tiny_encoder, "background_questions": False, **graph}
    detector_in(CORE, "fit", folder=str(tmp_path / "model"), examples=clinic.EXAMPLES, **settings)
    assert_same(verdicts(CORE, tmp_path / "model"), verdicts(sys.executable, tmp_path / "model"))
