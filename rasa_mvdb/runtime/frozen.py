"""Runs the frozen layers once for each distinct input, across epochs and trainings."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from rasa_mvdb.cache import digest, open_cache
from rasa_mvdb.knowledge.base import LinkedText
from rasa_mvdb.runtime.graphs import Encoded, run_trunk
from rasa_mvdb.runtime.sentence_tree import SentenceTree, TreeBuilder
from rasa_mvdb.runtime.session import Session, on_all_cores


class FrozenLayers:
    """The int8 trunk that will serve, so the head learns from exactly what it will be given."""

    def __init__(self, trunk: bytes, trees: TreeBuilder) -> None:
        self.trees = trees
        self.trunk = trunk
        self._digest = digest(trunk)

    @cached_property
    def _session(self) -> Session:
        return Session(self.trunk, threads=1)

    def key(self, tree: SentenceTree) -> str:
        branches = [(branch.start, branch.end, branch.ids) for branch in tree.branches]
        return digest(self._digest, tree.sentence, branches)

    def encode(self, texts: Sequence[LinkedText]) -> list[Encoded]:
        trees = [self.trees.build(text) for text in texts]
        with open_cache() as cache:

            def encode_one(row: int) -> Encoded:
                tree = trees[row]
                stored = cache.fetch(
                    self.key(tree), lambda: run_trunk(self._session, tree).tobytes()
                )
                hidden = np.frombuffer(stored, np.float16).reshape(len(tree.ids), -1)
                return Encoded(tree, hidden, texts[row].vector)

            return on_all_cores(encode_one, range(len(texts)), "Encoding")
