"""The trained network as it serves: ONNX Runtime and a tokenizer, with no torch."""

import logging
from dataclasses import dataclass, field

import numpy as np

from rasa_mvdb.boundary.points import Points
from rasa_mvdb.detector.examples import parent_intent
from rasa_mvdb.detector.migrations import upgraded_network
from rasa_mvdb.detector.ranking import Ranker
from rasa_mvdb.knowledge.base import LinkedText
from rasa_mvdb.model.runtime import Encoded, Session, run_head, run_trunk
from rasa_mvdb.model.sentence_tree import TreeBuilder
from rasa_mvdb.storage import Bundle, unpack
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
        bundle = upgraded_network(bundle)
        discriminants = [rows for _, rows in sorted(unpack(bundle.files["safetensors"]).items())]
        weights = np.array(bundle.values["weights"])
        self._ranker = Ranker(bundle.values["intents"], discriminants, weights)
        self._parents = [parent_intent(name) for name in self._ranker.names]
        self.trees = TreeBuilder(*bundle.values["trees"])
        self._trunk = Session(bundle.files["trunk.onnx"], threads)
        self._head = Session(bundle.files["head.onnx"], threads)

    def read(self, text: LinkedText, encoded: Encoded | None = None) -> Reading:
        """`encoded` spares the frozen layers, for a caller who has already run them."""
        try:
            return self._read(text, encoded)
        except Exception as error:  # One message must not take the bot down, nor get an answer.
            logger.error("A message could not be scored (%s).", type(error).__name__)
            logger.debug("The cause, which may quote the message:", exc_info=True)
            return Reading(text, problem="error")

    def _read(self, text: LinkedText, encoded: Encoded | None) -> Reading:
        if not has_words(text.normal.text):
            return Reading(text, problem="no_words")
        tree = encoded.tree if encoded else self.trees.build(text)
        if tree.cut:
            return Reading(text, problem="too_long")
        if not self.trees.is_legible(tree):
            return Reading(text, problem="unreadable")
        encoded = encoded or Encoded(tree, run_trunk(self._trunk, tree), text.vector)
        outputs = run_head(self._head, [encoded])
        if not np.isfinite(outputs.logits).all():
            raise FloatingPointError("the network's output is not finite")
        point = self._ranker.points(outputs)
        ranking: dict[str, float] = {}
        for intent in np.argsort(-point.confidences[0], kind="stable"):
            ranking.setdefault(self._parents[intent], float(point.confidences[0, intent]))
        return Reading(text, point, list(ranking.items()))
