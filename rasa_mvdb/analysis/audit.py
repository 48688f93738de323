"""Finds faults in a bot's examples, with no trained model."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from rasa_mvdb.boundary.evidence import Evidence
from rasa_mvdb.boundary.spelling import spellings
from rasa_mvdb.examples.example import ENOUGH_WORDINGS, Example, listing
from rasa_mvdb.examples.splits import deal
from rasa_mvdb.fitting.outliers import find_outliers
from rasa_mvdb.fitting.training_set import TrainingSet
from rasa_mvdb.knowledge.base import LinkedText
from rasa_mvdb.runtime.graphs import Outputs

Finding = dict[str, Any]

_FOLDS = 5
_OUTLIER_SHARE = 0.05
# Two intents overlap when this share of the smaller one, and this many examples, are mistaken.
_OVERLAP_SHARE, _OVERLAP_COUNT = 0.15, 3


def audit(
    examples: Sequence[Example], rows: TrainingSet, outputs: Outputs
) -> dict[str, list[Finding]]:
    """`outputs` are the question model's. Each list has its likeliest fault first."""
    confidences = _out_of_fold_confidences(rows, outputs)
    outliers = np.flatnonzero(find_outliers(rows, outputs.tuned, _OUTLIER_SHARE, spared=(), seed=0))
    own = confidences[np.arange(len(confidences)), rows.intents]
    return {
        "conflicts": _conflicts(examples),
        "wrong_labels": _wrong_labels(rows, confidences, own),
        "outliers": [
            {"text": rows.texts[row], "intent": rows.names[rows.intents[row]]}
            for row in sorted(outliers, key=own.__getitem__)
        ],
        "overlaps": _overlaps(rows, confidences.argmax(axis=1)),
        "small_intents": [
            {"intent": name, "wordings": count}
            for name, count in sorted(rows.wordings.items(), key=lambda pair: pair[1])
            if count < ENOUGH_WORDINGS
        ],
    }


def _out_of_fold_confidences(rows: TrainingSet, outputs: Outputs) -> np.ndarray:
    intents = rows.intents
    # An example that cannot be held out is taken at its word.
    confidences = np.eye(len(rows.names), dtype=np.float32)[intents]
    shares = deal(rows.frames, intents, seed=0, shares=_FOLDS)
    masks = [shares != share for share in range(_FOLDS) if share in shares]
    if len(rows.names) < 2 or not masks:
        return confidences
    topics, trained = list(map(str, range(len(rows.names)))), np.stack(masks)
    spelt = spellings([example.normal.text for example in rows.examples])
    for run in Evidence(topics, intents, outputs, trained, ~trained, spellings=spelt).runs:
        confidences[run.held_out] = run.unseen.confidences
    return confidences


def _wrong_labels(rows: TrainingSet, confidences: np.ndarray, own: np.ndarray) -> list[Finding]:
    doubts = confidences.max(axis=1) - own
    return [
        {
            "text": rows.texts[row],
            "intent": rows.names[rows.intents[row]],
            "suggested": rows.names[confidences[row].argmax()],
            "doubt": float(doubts[row]),
        }
        for row in np.argsort(-doubts, kind="stable")[: np.count_nonzero(doubts)]
    ]


def _conflicts(examples: Sequence[Example]) -> list[Finding]:
    copies = defaultdict(list)
    for example in examples:
        copies[listing(LinkedText.unlinked(example.text))].append(example)
    return [
        {"text": same[0].text, "intents": intents}
        for key, same in copies.items()
        if key and len(intents := sorted({example.intent for example in same})) > 1
    ]


def _overlaps(rows: TrainingSet, guesses: np.ndarray) -> list[Finding]:
    sizes = np.bincount(rows.intents)
    pairs = zip(rows.intents, guesses, strict=True)
    mistaken = Counter((min(pair), max(pair)) for pair in pairs if pair[0] != pair[1])
    shares = {pair: count / sizes[list(pair)].min() for pair, count in mistaken.items()}
    return [
        {"intents": [rows.names[intent] for intent in pair], "mistaken": mistaken[pair]}
        for pair in sorted(shares, key=lambda pair: -shares[pair])
        if shares[pair] >= _OVERLAP_SHARE and mistaken[pair] >= _OVERLAP_COUNT
    ]
