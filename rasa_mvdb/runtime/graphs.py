"""What goes into the trunk and the head, and what comes out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rasa_mvdb.runtime.sentence_tree import SentenceTree
from rasa_mvdb.runtime.session import Inputs, Session, on_all_cores


def tree_inputs(tree: SentenceTree) -> Inputs:
    ids = np.array(tree.ids, np.int64)
    return {
        "ids": ids,
        "positions": np.array(tree.soft_positions, np.int64),
        "visible": tree.visibility,
        "words": np.arange(len(ids)) < len(tree.sentence),
    }


def run_trunk(trunk: Session, tree: SentenceTree) -> np.ndarray:
    """Half precision, as training caches it, so that serving gives the head the same numbers."""
    return trunk.run(tree_inputs(tree))["hidden"].astype(np.float16)


@dataclass(frozen=True)
class Encoded:
    """A message after the frozen layers: all that the head needs."""

    tree: SentenceTree
    hidden: np.ndarray
    graph: np.ndarray

    @property
    def frozen_mean(self) -> np.ndarray:
        """The sentence as the pretrained layers see it, before training narrows the view."""
        return self.hidden[: len(self.tree.sentence)].mean(axis=0, dtype=np.float32)

    def inputs(self) -> Inputs:
        hidden = self.hidden.astype(np.float32)
        return {**tree_inputs(self.tree), "hidden": hidden, "graph": self.graph}


class Outputs(NamedTuple):
    """One row a message."""

    tuned: np.ndarray
    frozen: np.ndarray
    """Its `frozen_mean`, unless the head gives its own."""
    graph: np.ndarray
    """With no columns if the bot has no graph."""
    logits: np.ndarray
    """With no columns unless the head was trained on the bot. The last two are no intents."""
    z: np.ndarray

    @classmethod
    def of_views(cls, tuned: np.ndarray, frozen: np.ndarray) -> "Outputs":
        return cls(tuned, frozen, tuned[:, :0], tuned[:, :0], frozen)

    @property
    def views(self) -> np.ndarray:
        return np.stack([self.tuned, self.frozen])

    def rows(self, chosen: slice | np.ndarray) -> "Outputs":
        return Outputs(*(column[chosen] for column in self))


def run_head(head: Session, messages: Sequence[Encoded]) -> Outputs:
    def run_one(message: Encoded) -> tuple[np.ndarray, ...]:
        given = {"frozen": message.frozen_mean, "graph": message.graph, "logits": message.graph[:0]}
        results = given | head.run(message.inputs())
        return tuple(results[name] for name in Outputs._fields)

    return Outputs(*map(np.stack, zip(*on_all_cores(run_one, messages, "Reading"), strict=True)))
