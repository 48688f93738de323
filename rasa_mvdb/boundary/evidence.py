"""What fitting leaves for the boundary: every example as the network sees it."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix

from rasa_mvdb.boundary import spelling
from rasa_mvdb.boundary.act_reader import NO_ACTS, ActReader
from rasa_mvdb.boundary.points import centroids
from rasa_mvdb.boundary.ranking import Ranker, fit_weights, votes
from rasa_mvdb.boundary.rivals import Rivals
from rasa_mvdb.boundary.run import Run
from rasa_mvdb.boundary.space import NO_PRIOR, Prior, Space
from rasa_mvdb.boundary.support import Support
from rasa_mvdb.runtime.graphs import Outputs
from rasa_mvdb.storage import Bundle, flatten, pack, part_of, unpack

BUNDLE = "evidence"
_ENOUGH_TO_WEIGH = 10_000
"""Examples, for a few weights."""


@dataclass(frozen=True)
class Surroundings:
    """What is known besides the examples. The first three are views by rows by columns."""

    off_topic: np.ndarray
    labels: np.ndarray
    background: np.ndarray
    kinds: np.ndarray
    tidy: np.ndarray
    """Both are of the background's rows."""
    act_weights: np.ndarray


_NO_ROWS = np.empty((2, 0, 0), np.float32)
NOTHING_AROUND = Surroundings(
    _NO_ROWS, _NO_ROWS, _NO_ROWS, np.empty(0, int), np.empty(0, bool), NO_ACTS
)


@dataclass(frozen=True)
class Evidence:
    names: list[str]
    intents: np.ndarray
    """Each example's place in `names`."""
    outputs: Outputs
    trained: np.ndarray
    held_out: np.ndarray
    """Both are runs by examples. The last run serves."""
    around: Surroundings = NOTHING_AROUND
    live: np.ndarray | None = None
    """Which examples are a random sample of real messages."""
    spellings: csr_matrix | None = None
    """Of the examples, then of the off-topic ones. Without them, the examples give no support."""
    large: bool = False

    @classmethod
    def rounded(
        cls,
        names: list[str],
        intents: np.ndarray,
        outputs: Outputs,
        trained: np.ndarray,
        held_out: np.ndarray,
        around: Surroundings,
        live: np.ndarray,
        spellings: csr_matrix,
        large: bool,
    ) -> "Evidence":
        """As `save` rounds it, so that Rasa and the Python API fit the same boundaries."""
        outputs = Outputs(*(_widened(_narrowed(column)) for column in outputs))
        around = Surroundings(*(_widened(_narrowed(part)) for part in vars(around).values()))
        return cls(
            names,
            intents,
            outputs,
            trained,
            held_out,
            around,
            live,
            spelling.shared(spellings),
            large,
        )

    @property
    def ranker(self) -> Ranker:
        return self._rankers[-1]

    @cached_property
    def runs(self) -> list[Run]:
        parts = zip(self._rankers, self._spaces, self.trained, self.held_out, strict=True)
        return [
            Run(self.outputs, ranker.read(*self._rows(held)).points, spaces[:2], trained, held)
            for ranker, spaces, trained, held in parts
        ]

    def _rows(self, mask: np.ndarray) -> tuple[Outputs, csr_matrix]:
        rows = np.flatnonzero(mask)
        return self.outputs.rows(rows), None if self.spellings is None else self.spellings[rows]

    def _support(self, trained: np.ndarray) -> Support | None:
        if self.spellings is None:
            return None
        views, others = self.outputs.views[:, trained], self.around.off_topic
        classes = np.append(self.intents[trained], np.full(others.shape[1], len(self.names)))
        rows = np.flatnonzero(np.append(trained, np.ones(others.shape[1], bool)))
        views = np.concatenate([views, others], axis=1) if others.size else views
        return Support.fit(views, self.spellings[rows], classes, len(self.names))

    @cached_property
    def _spaces(self) -> list[tuple[Space, ...]]:
        """Fitted anew in each run, or they would have muted the left-out wordings."""
        around, outputs = self.around, self.outputs
        priors = [Prior(around.background[n], around.kinds, around.labels[n]) for n in range(2)]
        views = [*zip((outputs.tuned, outputs.frozen), priors, strict=True)]
        if outputs.graph.any():
            views.append((outputs.graph, NO_PRIOR))
        return [
            tuple(Space.fit(vectors[mask], self.intents[mask], prior) for vectors, prior in views)
            for mask in self.trained
        ]

    @cached_property
    def _rankers(self) -> list[Ranker]:
        around, outputs = self.around, self.outputs
        discriminants = [[space.discriminant() for space in spaces] for spaces in self._spaces]
        supports, held, gold = [self._support(mask) for mask in self.trained], [], []
        sampled = np.arange(len(self.intents)) % (len(self.intents) // _ENOUGH_TO_WEIGH + 1) == 0
        for own, support, mask in zip(
            discriminants, supports, self.held_out & sampled, strict=True
        ):
            unseen, spellings = self._rows(mask)
            backing = support.read(unseen.views, spellings) if support else None
            held.append(votes(unseen, own, backing))
            gold.append(self.intents[mask])
        weights = fit_weights(np.hstack(held), np.hstack(gold), len(discriminants[0]))
        rivals: list[Rivals | None] = [None] * len(supports)
        if len(around.kinds):
            kinds = centroids(around.background[0], around.kinds)
            rivals = [Rivals.fit(outputs.tuned[m], self.intents[m], kinds) for m in self.trained]
        acts = None
        if len(around.act_weights):
            acts = ActReader.fit(
                around.act_weights, *self._rows(np.ones(len(self.intents), bool)), self.intents
            )
        return [
            Ranker(self.names, own, weights, others, acts, support)
            for own, others, support in zip(discriminants, rivals, supports, strict=True)
        ]

    def save(self, folder: Path) -> None:
        arrays = {"intents": self.intents, "trained": self.trained, "held_out": self.held_out}
        arrays |= {} if self.live is None else {"live": self.live}
        if self.spellings is not None:
            arrays |= flatten("spellings", spelling.to_arrays(self.spellings))
        arrays |= flatten("outputs", self.outputs._asdict()) | flatten("around", vars(self.around))
        content = pack({name: _narrowed(array) for name, array in arrays.items()})
        values = {"names": self.names, "large": self.large}
        Bundle(values, {"safetensors": content}).save(folder, BUNDLE)

    @classmethod
    def load(cls, folder: Path) -> "Evidence":
        bundle = Bundle.load(folder, BUNDLE)
        arrays = {name: _widened(a) for name, a in unpack(bundle.files["safetensors"]).items()}
        spellings = part_of(arrays, "spellings")
        return cls(
            bundle.values["names"],
            arrays["intents"],
            Outputs(**part_of(arrays, "outputs")),
            arrays["trained"],
            arrays["held_out"],
            Surroundings(**part_of(arrays, "around")),
            arrays.get("live"),
            spelling.from_arrays(spellings) if spellings else None,
            bundle.values["large"],
        )


def _narrowed(array: np.ndarray) -> np.ndarray:
    """Half precision, since Rasa packs all of this into the archive."""
    return array.astype(np.float16) if array.dtype.kind == "f" else array


def _widened(array: np.ndarray) -> np.ndarray:
    return array.astype(np.float32) if array.dtype.kind == "f" else array
