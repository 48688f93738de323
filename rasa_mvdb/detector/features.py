"""Boundaries for another classifier, such as DIET, drawn in the dense features that it is given."""

from collections.abc import Sequence

import numpy as np

from rasa_mvdb.boundary.evidence import Evidence
from rasa_mvdb.boundary.points import Points
from rasa_mvdb.detector.classifier import Reading
from rasa_mvdb.errors import MvdbError
from rasa_mvdb.examples.example import Example, frame
from rasa_mvdb.examples.splits import left_out_wordings
from rasa_mvdb.intents import OUT_OF_SCOPE, UNKNOWN_INTENTS
from rasa_mvdb.knowledge.base import LinkedText
from rasa_mvdb.runtime.graphs import Outputs
from rasa_mvdb.text import MAX_CHARACTERS, has_words

Views = tuple[np.ndarray, np.ndarray]
"""A message's sentence features and its tokens' mean. They stand where tuned and frozen do."""


def feature_evidence(examples: Sequence[tuple[Example, Views]]) -> Evidence:
    taught = [pair for pair in examples if pair[0].parent not in UNKNOWN_INTENTS]
    taught.sort(key=lambda pair: pair[0].text)
    if not taught:
        raise MvdbError("no example has dense features. Check the featurizers above the fallback.")
    names, intents = np.unique([example.parent for example, _ in taught], return_inverse=True)
    frames = [frame(LinkedText.unlinked(e.text), e.annotations) for e, _ in taught]
    sentences, means = map(np.stack, zip(*(views for _, views in taught), strict=True))
    # The classifier has seen every example, so it gets no vote.
    left_out = left_out_wordings(frames, intents, seed=0)
    return Evidence(
        names.tolist(),
        intents,
        Outputs.of_views(sentences, means),
        ~left_out,
        left_out,
        live=np.array([e.live for e, _ in taught]),
    )


def feature_reading(
    text: LinkedText,
    views: Views | None,
    cut: bool,
    ranking: list[tuple[str, float]],
    names: list[str],
) -> Reading:
    """`ranking` is the other classifier's, and `names` are the intents that have a boundary."""
    if not has_words(text.normal.text):
        return Reading(text, problem="no_words")
    if cut or len(text.original) > MAX_CHARACTERS:
        return Reading(text, problem="too_long")
    if ranking and ranking[0][0] == OUT_OF_SCOPE:
        return Reading(text, ranking=ranking, problem=OUT_OF_SCOPE)
    if not (views and views[1].any() and ranking and ranking[0][0] in names):
        return Reading(text, problem="unreadable")
    given = dict(ranking)
    confidences = np.array([[given.get(name, 0) for name in names]])
    sentence, mean = (vector[np.newaxis] for vector in views)
    point = Points(mean, sentence, mean, confidences, np.ones(1))
    return Reading(text, point, [entry for entry in ranking if entry[0] in names])
