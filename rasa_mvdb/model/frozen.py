"""Runs the frozen layers once for each distinct input, across epochs, folds and trainings."""

from collections.abc import Sequence
from dataclasses import astuple
from functools import cached_property

import numpy as np

from rasa_mvdb.cache import digest, open_cache
from rasa_mvdb.knowledge.base import LinkedText
from rasa_mvdb.model.runtime import Encoded, Session, on_all_cores, run_trunk
from rasa_mvdb.model.sentence_tree import TreeBuilder


class FrozenLayers:
    """The int8 trunk that will serve, so the head learns from exactly what it will be given."""

    def __init__(self, trunk: bytes, trees: TreeBuilder) -> None:
        self._trees = trees
        self._trunk = trunk
        self._digest = digest(trunk)

    @cached_property
    def _session(self) -> Session:
        return Session(self._trunk, threads=1)

    def encode(self, texts: Sequence[LinkedText]) -> list[Encoded]:
        with open_cache() as cache:

            def encode_one(text: LinkedText) -> Encoded:
                tree = self._trees.build(text)
                key = digest(self._digest, tree.sentence, [astuple(b) for b in tree.branches])
                stored = cache.fetch(key, lambda: run_trunk(self._session, tree).tobytes())
                hidden = np.frombuffer(stored, np.float16).reshape(len(tree.ids), -1)
                return Encoded(tree, hidden, text.vector)

            return on_all_cores(encode_one, texts, "Encoding")
