"""The trained network as it serves: ONNX Runtime and a tokenizer, with no torch."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy.special import softmax

from rasa_mvdb.boundary.points import Points
from rasa_mvdb.detector.migrations import upgraded_network
from rasa_mvdb.detector.ranking import Ranker
from rasa_mvdb.knowledge.base import LinkedText
from rasa_mvdb.model.frozen import FrozenLayers
from rasa_mvdb.model.runtime import Encoded, Session, on_all_cores, run_head, run_trunk
from rasa_mvdb.model.sentence_tree import SentenceTree, TreeBuilder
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
    off_topic: float = 0.0
    """The network's probability that the message is off topic, and not one of the intents."""


class Classifier:
    def __init__(self, bundle: Bundle, threads: int | None = None) -> None:
        bundle = upgraded_network(bundle)
        discriminants = [rows for _, rows in sorted(unpack(bundle.files["safetensors"]).items())]
        weights = np.array(bundle.values["weights"])
        self._ranker = Ranker(bundle.values["intents"], discriminants, weights)
        self._trees = TreeBuilder(*bundle.values["trees"])
        if bundle.values.get("compact"):
            threads = threads or 1  # Waking another takes longer than the work that it would do.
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

    def read_examples(self, texts: Sequence[LinkedText]) -> list[Reading]:
        """Through the cache that training fills, which is no place for patients' messages."""
        encoded = FrozenLayers(self._trunk.graph, self._trees).encode(texts)
        pairs = list(zip(texts, encoded, strict=True))
        return on_all_cores(lambda pair: self.read(*pair), pairs, "Reading")

    def inspect(self, text: LinkedText) -> tuple[SentenceTree, np.ndarray | None]:
        """The encoder's input, and the attention on each of its tokens if the network gives it."""
        tree = self._trees.build(text)
        encoded = Encoded(tree, run_trunk(self._trunk, tree), text.vector)
        return tree, self._head.run(encoded.inputs()).get("attention")

    def _read(self, text: LinkedText, encoded: Encoded | None) -> Reading:
        if not has_words(text.normal.text):
            return Reading(text, problem="no_words")
        tree = encoded.tree if encoded else self._trees.build(text)
        if tree.cut:
            return Reading(text, problem="too_long")
        if not self._trees.is_legible(tree):
            return Reading(text, problem="unreadable")
        encoded = encoded or Encoded(tree, run_trunk(self._trunk, tree), text.vector)
        outputs = run_head(self._head, [encoded])
        if not np.isfinite(outputs.logits).all():
            raise FloatingPointError("the network's output is not finite")
        point = self._ranker.points(outputs)
        off_topic = float(softmax(outputs.logits[0, :-1])[-1])
        return Reading(text, point, self._ranker.ranking(point), off_topic=off_topic)
