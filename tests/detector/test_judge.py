from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rasa_mvdb.boundary.settings import BoundarySettings
from rasa_mvdb.detector.classifier import Classifier
from rasa_mvdb.detector.judge import Judge
from rasa_mvdb.errors import MvdbError
from rasa_mvdb.examples.example import Example
from rasa_mvdb.fitting.network import fit_network
from rasa_mvdb.knowledge.base import LinkedText
from rasa_mvdb.model.settings import NetworkSettings
from rasa_mvdb.runtime.session import Session
from tests.support import clinic

EXAMPLES = [Example(text, name) for name, texts in clinic.EXAMPLES.items() for text in texts]
EXAMPLES += [Example("👍", "affirm"), Example("股市会涨吗", "out_of_scope")]
EXAMPLES += [Example("怎么办", "ask_price"), Example("怎么办", "ask_hours")]


def fit(encoder, examples=EXAMPLES, **settings):
    settings = {"learning_rate": 0.003, "background_questions": False, **settings}
    return fit_network(examples, NetworkSettings(model_name=encoder, **settings), "zh")


@pytest.fixture(scope="module")
def trained(tiny_encoder):
    return fit(tiny_encoder)


@pytest.fixture(scope="module")
def read(trained):
    classifier = Classifier(trained[0])
    return lambda text: classifier.read(LinkedText.unlinked(text))


@pytest.fixture(scope="module")
def judge(trained):
    return Judge.fit(trained[1], EXAMPLES, BoundarySettings(), {"ask_price": "费用"}, "")


def test_calibration_saw_exactly_what_serving_gives(trained, read):
    first = min(clinic.EXAMPLES["ask_department"])
    assert np.array_equal(trained[1].outputs.tuned[0], read(first).point.tuned[0].astype("f2"))


def test_the_seed_decides_the_network_and_the_order_of_examples_does_not(
    trained, tiny_encoder, empty_cache
):
    assert fit(tiny_encoder, EXAMPLES[::-1])[0] == trained[0]
    assert fit(tiny_encoder, random_seed=7)[0] != trained[0]


def test_only_a_bot_that_asks_for_it_takes_gradient_steps(trained, tiny_encoder):
    other = fit(tiny_encoder, EXAMPLES[:12])
    assert (other.network.files["head.onnx"], other.checkpoint) == (
        trained.network.files["head.onnx"],
        None,
    )
    tuned = fit(tiny_encoder, trainable_layers=1)
    assert tuned.network.files["head.onnx"] != trained.network.files["head.onnx"]
    assert tuned.checkpoint.held_out
    assert not {*tuned.checkpoint.held_out} & {*tuned.checkpoint.trained}


def test_background_questions_shape_the_spaces_and_train_no_network(trained, tiny_encoder):
    network, evidence, _ = fit(tiny_encoder, background_questions=True)
    assert network.files["head.onnx"] == trained[0].files["head.onnx"]
    assert not np.allclose(evidence.runs[-1].spaces[1].origin, trained[1].runs[-1].spaces[1].origin)


@pytest.mark.parametrize("layers", [0, "all"])
def test_one_intent_of_two_examples_trains_at_any_depth(tiny_encoder, layers):
    settings = {"trainable_layers": layers, "background_questions": layers == 0}
    network, evidence, _ = fit(tiny_encoder, EXAMPLES[:2], **settings)
    judge = Judge.fit(evidence, [], BoundarySettings(), {}, "")
    verdict = judge.decide(Classifier(network).read(LinkedText.unlinked(EXAMPLES[0].text)))
    assert (verdict.nearest_intent, verdict.unknown) == ("ask_price", False)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "no_words"),
        ("😷？", "no_words"),
        ("привет доктор", "unreadable"),
        ("几点开门" * 40, "too_long"),
        pytest.param("几点下班" + " " * 10**6 + "怎么办", "too_long", id="megabyte"),
        ("股市会涨吗", "out_of_scope"),
    ],
)
def test_these_are_unknown_with_a_reason(judge, read, text, reason):
    verdict = judge.decide(read(text))
    assert (verdict.unknown, verdict.reason) == (True, reason)


def test_a_failure_is_unknown_and_logs_no_text(judge, read, monkeypatch, caplog):
    def fail(*_):
        raise RuntimeError("头痛三天")

    monkeypatch.setattr(Session, "run", fail)
    assert judge.decide(read("头痛三天")).reason == "error"
    assert "could not be scored" in caplog.text
    assert "头痛" not in caplog.text


def test_a_text_listed_under_one_intent_parses_to_it(trained, judge, read):
    assert judge.decide(read("👍")).nearest_intent == "affirm"
    assert judge.decide(read("晚上 到幾點？")).reason == "listed_example"
    assert judge.decide(read("怎么办")).reason != "listed_example"
    strict = Judge.fit(trained[1], EXAMPLES, BoundarySettings(exact_match=False), {}, "")
    assert strict.has_out_of_scope
    assert strict.decide(read("👍")).unknown


def test_only_the_answering_intents_own_boundary_counts(judge, read):
    reading = read("看胃炎要多少钱")
    radii = np.where(np.array(judge.names) == reading.ranking[0][0], 1e-6, 1e6)
    verdict = replace(judge, boundary=replace(judge.boundary, radii=radii)).decide(reading)
    assert verdict.reason == "outside_boundary"
    assert verdict.candidates[0].intent == verdict.nearest_intent == reading.ranking[0][0]


def test_a_close_tie_inside_the_boundary_is_not_answered(judge, read):
    wide = replace(judge, boundary=replace(judge.boundary, radii=np.full(4, 1e6)))
    reading = read("看胃炎要多少钱")
    reading.point.confidences[:] = [0.02, 0.02, 0.46, 0.5]
    assert wide.decide(reading).reason == "ambiguous"


def test_training_examples_do_not_count_as_calibration_data(trained, read):
    real = [(read(example.text), example.intent) for example in EXAMPLES]
    with pytest.raises(MvdbError, match="'calibration_data' has 0 messages"):
        Judge.fit(trained[1], EXAMPLES, BoundarySettings(), {}, "", real)


@given(st.text(st.characters() | st.sampled_from("几点多少钱ct ")))
def test_any_text_gets_a_finite_verdict(judge, read, text):
    verdict = judge.decide(read(text))
    assert verdict.reason != "error"
    assert np.isfinite([verdict.distance or 0, verdict.radius or 0, verdict.certainty]).all()
