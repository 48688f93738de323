"""Why a message got its verdict."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from rasa_mvdb.analysis.words import word_spans
from rasa_mvdb.boundary.neighbours import MOST_EXAMPLES
from rasa_mvdb.detector.classifier import Reading
from rasa_mvdb.detector.detector import Detector
from rasa_mvdb.examples.example import Example
from rasa_mvdb.knowledge.base import LinkedText, link
from rasa_mvdb.runtime.sentence_tree import SentenceTree

_SHOWN = 5
_INTENTS_SEARCHED = 2


def explain(detector: Detector, message: str, examples: Sequence[Example]) -> dict[str, Any]:
    """A model keeps no text, so the nearest examples are looked for among `examples`."""
    reading = detector.read(message)
    text, (deciding, verdict) = reading.text, detector.interpreter.decide(reading)
    report = {
        "text": message,
        **asdict(verdict),
        "act": deciding.act,
        "ranking": [{"intent": n, "confidence": c} for n, c in deciding.ranking[:_SHOWN]],
        "entities": [
            {**entity, "name": mention.entity.name}
            for entity, mention in zip(text.entities(), text.mentions, strict=True)
        ],
        "facts": [],
        "attention": [],
        "nearest_examples": [],
    }
    if reading.point:
        tree, attention = detector.classifier.inspect(text)
        report["facts"] = [
            {"entity": text.normal.text[tree.spans[b.start][0] : tree.spans[b.end - 1][1]]}
            | {"fact": b.fact}
            for b in tree.branches
        ]
        report["attention"] = _by_word(text, tree, attention)
        report["nearest_examples"] = _nearest(detector, reading, examples)
    return report


def _by_word(text: LinkedText, tree: SentenceTree, attention: np.ndarray) -> list[dict[str, Any]]:
    """Shares of the attention on the words. Punctuation and the encoder's marks get the rest."""
    by_character = np.zeros(len(text.normal.text))
    for (start, end), weight in zip(tree.spans, attention, strict=False):
        by_character[start:end] += weight / max(end - start, 1)
    return [
        {
            "word": text.original[slice(*text.normal.original_span(start, end))],
            "weight": float(by_character[start:end].sum()),
        }
        for start, end in word_spans(text.normal.text)
    ]


def _nearest(
    detector: Detector, reading: Reading, examples: Sequence[Example]
) -> list[dict[str, Any]]:
    pool: list[Example] = []
    for intent, _ in reading.ranking[:_INTENTS_SEARCHED]:
        pool += [example for example in examples if example.parent == intent][:MOST_EXAMPLES]
    readings = detector.classifier.read_examples([link(detector.knowledge, e.text) for e in pool])
    placed = [example for example, other in zip(pool, readings, strict=True) if other.point]
    own, *others = detector.judge.coordinates([reading, *readings])
    similarities = np.array([other @ own for other in others])
    return [
        {"text": placed[n].text, "intent": placed[n].intent, "similarity": float(similarities[n])}
        for n in np.argsort(-similarities)[:_SHOWN]
    ]
