"""The trained network as it serves: ONNX Runtime and a tokenizer, with no torch."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy.special import softmax

from rasa_mvdb.boundary.points import Points
from rasa_mvdb.knowledge.base import LinkedText
from rasa_mvdb.model.runtime import Encoded, Session, run_trunk
from rasa_mvdb.model.sentence_tree import TreeBuilder
from rasa_mvdb.storage import Bundle
from rasa_mvdb.text import has_words

logger = logging.getLogger(__name__)

BUNDLE = "network"


@dataclass(frozen=True)
class Reading:
    """What the network made of a message, or else the `problem` that stopped it."""

    text: LinkedText
    point: Points | None = None
    ranking: list[tuple[str, float]] = field(default_factory=list)
    problem: str | None = None


class Classifier:
    def __init__(self, bundle: Bundle, threads: int | None = None) -> None:
        self.intents: list[str] = bundle.values["intents"]
        self._temperature = bundle.values["temperature"]
        self._trees = TreeBuilder(*bundle.values["trees"])
        self._trunk = Session(bundle.files["trunk.onnx"], threads)
        self._head = Session(bundle.files["head.onnx"], threads)

    def read(self, text: LinkedText) -> Reading:
        try:
            return self._read(text)
        except Exception as error:  # One message must not take the bot down, nor get an answer.
            logger.error("A message could not be scored (%s).", type(error).__name__)
            logger.debug("The cause, which may quote the message:", exc_info=True)
            return Reading(text, problem="error")

    def _read(self, text: LinkedText) -> Reading:
        if not has_words(text.normal.text):
            return Reading(text, problem="no_words")
        tree = self._trees.build(text)
        if tree.cut:
            return Reading(text, problem="too_long")
        if not self._trees.is_legible(tree):
            return Reading(text, problem="unreadable")
        message = Encoded(tree, run_trunk(self._trunk, tree), text.vector)
        tuned, logits = run_head(self._head, [message])
        if not np.isfinite(logits).all():
            raise FloatingPointError("the network's output is not finite")
        point = as_points(tuned, message.frozen_mean[None], logits, self._temperature)
        pairs = zip(self.intents, point.confidences[0].tolist(), strict=True)
        return Reading(text, point, sorted(pairs, key=lambda pair: -pair[1]))


def run_head(head: Session, messages: Sequence[Encoded]) -> tuple[np.ndarray, np.ndarray]:
    """Each message's z and logits."""
    tuned, logits = zip(*(head.run(message.inputs()) for message in messages), strict=True)
    return np.stack(tuned), np.stack(logits)


def intent_logits(logits: np.ndarray) -> np.ndarray:
    """Leaves out the classes "off topic" and "between two intents"."""
    return logits[:, :-2]


def as_points(
    tuned: np.ndarray, frozen: np.ndarray, logits: np.ndarray, temperature: float
) -> Points:
    confidences = softmax(intent_logits(logits) / temperature, axis=1)
    return Points(tuned, frozen, confidences, on_topic=1 - softmax(logits, axis=1)[:, -2])
