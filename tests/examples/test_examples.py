import numpy as np
import pytest

from rasa_mvdb.errors import MvdbError
from rasa_mvdb.examples.catalogue import catalogue
from rasa_mvdb.examples.example import frame
from rasa_mvdb.examples.splits import held_out_share, left_out_wordings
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


def test_a_small_set_leaves_out_each_wording_once_and_then_none():
    frames, intents = [f"frame {i // 2}" for i in range(36)], np.arange(36) // 18
    *folds, whole = left_out_wordings(frames, intents, seed=1)
    assert (np.sum(folds, axis=0) == 1).all()
    assert all((fold[::2] == fold[1::2]).all() for fold in folds)
    assert max(np.bincount(intents[fold]).max() for fold in folds) == 2
    assert not whole.any()


def test_every_run_sees_every_intent_however_small():
    frames, intents = list("abcdefghi"), np.array([0, 1, 1, 2, 2, 3, 3, 3, 3])
    for mask in (*left_out_wordings(frames, intents, 1), held_out_share(frames, intents, 1)):
        assert set(intents[~mask]) == {0, 1, 2, 3}


def test_a_large_set_is_left_out_in_fifths():
    rows = np.arange(2800)
    masks = left_out_wordings(list(map(str, rows)), rows % 5, seed=1)
    assert masks.mean(axis=1) == pytest.approx([0.2] * 5 + [0])


def test_a_bot_with_nothing_to_hold_out_is_refused():
    with pytest.raises(MvdbError, match="Add examples in other words"):
        left_out_wordings(["a", "a", "b"], np.array([0, 0, 1]), seed=1)


@pytest.mark.parametrize(("language", "kinds", "size"), [("zh", 200, 10_000), ("de", 150, 5000)])
def test_the_catalogue_keeps_natural_messages_of_every_kind_from_its_lessons(language, kinds, size):
    lessons, background, labels = catalogue(language)
    apart = [entry for entry in background if not entry.tidy]
    assert len({entry.kind for entry in apart}) == len(labels) >= kinds
    assert len(lessons) + len(apart) > size
    assert not {*apart} & {*lessons}
