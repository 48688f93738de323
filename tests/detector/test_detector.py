"""The Python API, and bots of awkward shapes."""

import json
import subprocess
import sys
from itertools import product

import numpy as np
import pytest

from rasa_mvdb import Detector, MvdbError
from rasa_mvdb.fitting import training_set
from tests.support import clinic

QUESTION = "做胃镜一共要多少钱"
FIT_ALONE = """
import json, sys
from rasa_mvdb import Detector
examples, settings = json.loads(sys.argv[1])
print(Detector.fit(examples, "zh", **settings).predict(sys.argv[2]).distance, "rasa" in sys.modules)
"""


@pytest.fixture(scope="module")
def settings(tiny_encoder):
    return {"model_name": tiny_encoder, "background_questions": False}


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    path = clinic.write_graph(tmp_path_factory.mktemp("graph"))
    return {"knowledge_graph": str(path), "dimensions": 4, "graph_epochs": 2}


@pytest.fixture(scope="module")
def detector(settings, graph):
    return Detector.fit(clinic.EXAMPLES, "zh-CN", **settings, **graph)


def test_it_predicts_the_same_after_saving_and_loading(detector, tmp_path):
    before = detector.predict(QUESTION)
    assert (before.ranking[0][0], before.entities[0]["text"]) == ("ask_price", "胃镜")
    assert detector.predict("привет").intent is None
    detector.save(tmp_path)
    after = Detector.load(tmp_path).predict(QUESTION)
    assert after.intent == before.intent
    assert after.distance == before.distance
    with pytest.raises(MvdbError, match="is not empty"):
        detector.save(tmp_path)


def test_trainings_at_once_agree_after_a_killed_one_and_never_import_rasa(settings, empty_cache):
    def start(**output):
        arguments = json.dumps([clinic.EXAMPLES, settings]), QUESTION
        return subprocess.Popen([sys.executable, "-c", FIT_ALONE, *arguments], text=True, **output)

    with start(stderr=subprocess.PIPE) as killed:
        assert any("Question model" in line for line in killed.stderr)
        killed.kill()
    first, second = [run.communicate()[0] for run in [start(stdout=subprocess.PIPE) for _ in "ab"]]
    assert first == second
    assert first.split()[1] == "False"


def test_the_compact_network_is_calibrated_on_what_it_serves(settings, graph, detector, tmp_path):
    compact = Detector.fit(clinic.EXAMPLES, "zh", compact=True, **settings, **graph)
    texts = ["挂号多少钱呢", "你们几点关门", "胃炎挂什么科", "孩子每天吃几片"]
    assert [compact.predict(text).ranking[0][0] for text in texts] == list(clinic.EXAMPLES)
    # On an encoder of random weights, the seed decides on which side of the radius it falls.
    untaught, taught = map(compact.predict, ["明天股市会涨吗", texts[0]])
    assert not taught.unknown
    assert untaught.distance / untaught.radius > 2 * taught.distance / taught.radius
    # An example lies on the copy of itself that the boundary keeps.
    point = compact.read("一共多少钱").point
    assert compact.judge.boundary.shape.factors(point, point.intents)[0, 0] < 0.35
    tree, attention = compact.classifier.inspect(compact.read(QUESTION).text)
    assert (tree.branches, attention.sum()) == ([], pytest.approx(1, abs=1e-3))


@pytest.mark.parametrize("name", ["out_of_scope", "nlu_fallback"])
def test_examples_of_what_the_bot_does_not_handle_get_no_boundary(settings, name):
    examples = clinic.EXAMPLES | {name: ["股市会涨吗", "明天股市"]}
    detector = Detector.fit(examples, "zh", **settings)
    assert detector.judge.taught_intents == set(clinic.EXAMPLES)
    assert detector.predict("明天股市").unknown


def test_an_intent_can_have_its_own_rate(settings, graph, detector):
    rates = {"default": 0.1, "ask_price": 0.8}
    own = Detector.fit(clinic.EXAMPLES, "zh", false_rejection_rate=rates, **settings, **graph)
    ratios = own.judge.boundary.radii / detector.judge.boundary.radii
    assert [n for n, ratio in zip(own.judge.names, ratios, strict=True) if ratio != 1] == [
        "ask_price"
    ]
    assert ratios.min() < 1


@pytest.mark.parametrize(
    ("examples", "change", "advice"),
    [
        (clinic.EXAMPLES, {"false_rejection_rate": {"ask_prize": 0.2}}, "lists 'ask_prize'"),
        (clinic.EXAMPLES, {"false_rejection_rate": {"ask_price": 20}}, "cannot be 20"),
        (clinic.EXAMPLES, {"epoch": 2}, "Did you mean 'epochs'"),
        ({"greet": "你好"}, {}, "must be a list of strings"),
        ({}, {}, "there are no intent examples"),
        ({"a": ["привет", "пока", "好"]}, {}, "cannot read 2 of the 3 examples. Set `language`"),
        ({str(n): ["好"] for n in range(training_set.MOST_INTENTS + 1)}, {}, "the limit is 1,000"),
        ({"a": ["好"] * (training_set.MOST_EXAMPLES + 1)}, {}, "the limit is 100,000"),
    ],
)
def test_bad_input_is_refused_with_the_cause(settings, examples, change, advice):
    with pytest.raises(MvdbError, match=advice):
        Detector.fit(examples, "zh", **settings, **change)


def test_too_many_tokens_are_refused_before_they_are_encoded(settings, monkeypatch):
    monkeypatch.setattr("rasa_mvdb.fitting.training_set.MOST_TOKENS", 100)
    with pytest.raises(MvdbError, match="tokens, and the limit is 100"):
        Detector.fit(clinic.EXAMPLES | {"uncached": ["好", "是"]}, "zh", **settings)


CODES = ["".join(letters) for letters in product("abcdefgh", repeat=3)]


@pytest.mark.parametrize(
    "examples",
    [
        pytest.param({name: texts[:2] for name, texts in clinic.EXAMPLES.items()}, id="two each"),
        pytest.param({c: [f"{c} {end}" for end in "xyz"] for c in CODES[:200]}, id="200 intents"),
        pytest.param(
            {"big": [f"{c}多少钱" for c in CODES], "small": ["几点", "开门"]}, id="uneven"
        ),
        pytest.param({"a": ["多少钱", "how much"], "b": ["几点 open", "when"]}, id="two languages"),
    ],
)
def test_a_bot_of_any_shape_gives_finite_radii_and_knows_its_examples(settings, examples):
    detector = Detector.fit(examples, "zh", exact_match=False, **settings)
    assert np.isfinite(detector.judge.boundary.radii).all()
    assert (
        np.mean([detector.predict(own[0]).nearest_intent == name for name, own in examples.items()])
        > 0.7
    )
