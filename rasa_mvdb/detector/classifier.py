"""The trained network as it serves: ONNX Runtime and a tokenizer, with no torch."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from rasa_mvdb.acts import ACTS, UNCLEAR
from rasa_mvdb.boundary.act_reader import LIKELY, sure_from
from rasa_mvdb.boundary.points import Points
from rasa_mvdb.boundary.ranking import Ranker
from rasa_mvdb.boundary.spelling import spellings
from rasa_mvdb.knowledge.base import LinkedText
from rasa_mvdb.runtime.frozen import FrozenLayers
from rasa_mvdb.runtime.graphs import Encoded, Outputs, run_head, run_trunk
from rasa_mvdb.runtime.sentence_tree import SentenceTree, TreeBuilder
from rasa_mvdb.runtime.session import Session
from rasa_mvdb.runtime.training_graphs import Graphs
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
    act: str | None = None
    """None if the model cannot tell acts apart."""
    act_confidence: float = 0.0
    contrary: bool = False
    """Whether the message does what the examples of its best intent never do."""

    @property
    def sure_act(self) -> str:
        sure = self.act_confidence >= sure_from(self.act, self.text.normal.text)
        return self.act if self.act and sure else UNCLEAR


class Classifier:
    def __init__(self, bundle: Bundle, threads: int | None = None) -> None:
        arrays = unpack(bundle.files["safetensors"])
        self._ranker = Ranker.from_arrays(
            bundle.values["intents"], bundle.values["weights"], arrays
        )
        self._trees = TreeBuilder(*bundle.values["trees"])
        self.vocabulary = bundle.values.get("words", []), bundle.values.get("sounds", {})
        if bundle.values.get("compact"):
            threads = threads or 1  # Waking another takes longer than the work that it would do.
        self._trunk = Session(bundle.files["trunk.onnx"], threads)
        self._head = Session(bundle.files["head.onnx"], threads)

    def read(self, text: LinkedText) -> Reading:
        try:
            tree = self._trees.build(text)
            return self._unusable(text, tree) or self._ranked(text, self._outputs(text, tree))
        except Exception as error:  # One message must not take the bot down, nor get an answer.
            logger.error("A message could not be scored (%s).", type(error).__name__)
            logger.debug("The cause, which may quote the message:", exc_info=True)
            return Reading(text, problem="error")

    def read_examples(self, texts: Sequence[LinkedText]) -> list[Reading]:
        """Through the cache that training fills, which is no place for patients' messages."""
        graphs = Graphs(FrozenLayers(self._trunk.graph, self._trees), self._head.graph)
        outputs = graphs.read(texts)
        return [
            self._unusable(text, self._trees.build(text))
            or self._ranked(text, outputs.rows(slice(row, row + 1)))
            for row, text in enumerate(texts)
        ]

    def is_word(self, letters: str) -> bool:
        """An encoder's vocabulary holds the everyday words whole."""
        return len(self._trees.tokens.ids(letters)) == 1

    def inspect(self, text: LinkedText) -> tuple[SentenceTree, np.ndarray]:
        """The encoder's input, and the attention on each of its tokens."""
        tree = self._trees.build(text)
        encoded = Encoded(tree, run_trunk(self._trunk, tree), text.vector)
        return tree, self._head.run(encoded.inputs())["attention"]

    def _unusable(self, text: LinkedText, tree: SentenceTree) -> Reading | None:
        if not has_words(text.normal.text):
            return Reading(text, problem="no_words")
        if tree.cut:
            return Reading(text, problem="too_long")
        return None if self._trees.is_legible(tree) else Reading(text, problem="unreadable")

    def _outputs(self, text: LinkedText, tree: SentenceTree) -> Outputs:
        return run_head(self._head, [Encoded(tree, run_trunk(self._trunk, tree), text.vector)])

    def _ranked(self, text: LinkedText, outputs: Outputs) -> Reading:
        if not all(np.isfinite(column).all() for column in outputs):
            raise FloatingPointError("the network's output is not finite")
        point, off_topic, chances = self._ranker.read(outputs, spellings([text.normal.text]))
        reading = Reading(text, point, self._ranker.ranking(point), off_topic=float(off_topic[0]))
        if not (reader := self._ranker.acts) or chances is None:
            return reading
        confidence, intent = float(chances.max()), point.intents[0]
        act = ACTS[chances.argmax()] if confidence > LIKELY else UNCLEAR
        least = reader.least_agreement(intent, text.normal.text, act)
        return replace(
            reading,
            act=act,
            act_confidence=confidence,
            contrary=bool(reader.agreement(chances)[0, intent] < least),
        )
