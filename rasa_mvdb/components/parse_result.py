"""Writes rankings and verdicts into Rasa's parse result."""

from dataclasses import asdict
from typing import Any

from rasa.nlu.classifiers import LABEL_RANKING_LENGTH
from rasa.shared.nlu.training_data.message import Message

from rasa_mvdb.detector.classifier import Reading
from rasa_mvdb.detector.judge import Verdict
from rasa_mvdb.intents import FALLBACK_INTENT, OUT_OF_SCOPE

_LIKELY = 0.5


def set_ranking(message: Message, ranking: list[tuple[str, float]]) -> None:
    entries = [{"name": n, "confidence": c} for n, c in ranking[:LABEL_RANKING_LENGTH]]
    message.set("intent", dict(entries[0]), add_to_output=True)
    message.set("intent_ranking", entries, add_to_output=True)


def ranking_of(parse: Message | dict[str, Any]) -> list[tuple[str, float]]:
    """The intents that a classifier ranked, whatever a fallback then made of them."""
    entries = parse.get("intent_ranking") or filter(None, [parse.get("intent")])
    named = (entry for entry in entries if entry["name"] not in (None, FALLBACK_INTENT))
    return [(entry["name"], float(entry["confidence"])) for entry in named]


def set_verdict(message: Message, reading: Reading, verdict: Verdict) -> None:
    ranking = reading.ranking
    if verdict.out_of_scope > _LIKELY:
        others = [entry for entry in ranking if entry[0] != OUT_OF_SCOPE]
        ranking = [(OUT_OF_SCOPE, verdict.out_of_scope), *others]
    if verdict.unknown:
        # `rasa test nlu` and the two-stage fallback expect the rejected intent in second place.
        ranking = [(FALLBACK_INTENT, verdict.certainty), *ranking]
    elif verdict.nearest_intent and verdict.reason:
        others = [(name, 0.0) for name, _ in ranking if name != verdict.nearest_intent]
        ranking = [(verdict.nearest_intent, 1.0), *others]
    set_ranking(message, ranking)
    record_verdict(message, reading, verdict)


def record_verdict(message: Message, reading: Reading, verdict: Verdict, **more: object) -> None:
    block = {
        "unknown": verdict.unknown,
        "reason": verdict.reason,
        "nearest_intent": verdict.nearest_intent,
        "distance": verdict.distance,
        "radius": verdict.radius,
        "entities": reading.text.entities(),
        "candidates": [asdict(candidate) for candidate in verdict.candidates],
        "act": reading.act,
        "questions": [asdict(question) for question in verdict.questions],
        "clauses": [list(clause) for clause in verdict.clauses],
        "new_value": verdict.new_value and list(verdict.new_value),
    }
    message.set("mvdb", block | more, add_to_output=True)
