import numpy as np
import pytest

from rasa_mvdb.detector.examples import frame
from rasa_mvdb.detector.made_examples import everyday, foreign_to, graph_variants
from rasa_mvdb.detector.splits import training_masks
from rasa_mvdb.errors import MvdbError
from rasa_mvdb.knowledge.base import Entity, KnowledgeBase

NAMES = {"感冒": "disease", "胃溃疡": "disease", "胃镜": "check"}
KNOWLEDGE = KnowledgeBase(
    [Entity(name, kind, []) for name, kind in NAMES.items()],
    np.ones((3, 2)),
    {name: number for number, name in enumerate(NAMES)},
)


def test_examples_that_differ_only_by_an_entity_share_a_frame():
    linked = [frame(KNOWLEDGE.link(text)) for text in ("感冒挂哪科？", "胃溃疡 挂哪科")]
    annotated = frame(KNOWLEDGE.link("脚气挂哪科"), [(0, 2)])
    assert {*linked, annotated} == {"_挂哪科"}


def test_a_small_set_is_cross_fitted_by_frame_and_then_trained_whole():
    frames, intents = [f"frame {i // 2}" for i in range(36)], np.arange(36) // 18
    little, *folds, whole = training_masks(frames, intents, seed=1)
    assert (np.sum([~fold for fold in folds], axis=0) == 1).all()
    assert all((fold[::2] == fold[1::2]).all() for fold in (little, *folds))
    assert little.mean() == pytest.approx(1 / 3)
    assert whole.all()


def test_every_network_sees_every_intent_however_small():
    intents = np.array([0, 1, 1, 2, 2, 3, 3, 3, 3])
    for mask in training_masks(list("abcdefghi"), intents, seed=1):
        assert set(intents[mask]) == {0, 1, 2, 3}


def test_a_large_set_holds_out_one_share():
    rows = np.arange(1400)
    [mask] = training_masks(list(map(str, rows)), rows % 5, seed=1)
    assert mask.mean() == pytest.approx(6 / 7, abs=0.01)


def test_as_many_examples_of_many_intents_are_still_cross_fitted():
    rows = np.arange(1400)
    assert training_masks(list(map(str, rows)), rows % 100, seed=1)[-1].all()


def test_a_bot_with_nothing_to_hold_out_is_refused():
    with pytest.raises(MvdbError, match="Add examples in other words"):
        training_masks(["a", "a", "b"], np.array([0, 0, 1]), seed=1)


def test_variants_keep_the_type_or_go_off_topic():
    texts = [KNOWLEDGE.link(text) for text in ("你好", "再见", "谢谢", "感冒要做胃镜吗")]
    same, mundane = graph_variants(texts, KNOWLEDGE, "zh", seed=1)
    assert (same.source, same.off_topic, mundane.source, mundane.off_topic) == (3, False, 3, True)
    assert same.text.original in ("感冒要做胃镜吗", "胃溃疡要做胃镜吗")
    assert set(mundane.text.original.removesuffix("吗").split("要做")) <= set(
        everyday("zh", "nouns")
    )


def test_an_everyday_message_that_the_bot_teaches_is_not_a_negative():
    examples = np.repeat(np.eye(8)[:2], 10, axis=0) + np.random.default_rng(0).normal(
        0, 0.1, (20, 8)
    )
    assert foreign_to(np.stack([examples[0], np.eye(8)[5]]), examples).tolist() == [False, True]
