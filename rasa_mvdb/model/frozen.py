"""Runs the frozen layers once for each distinct input, across epochs, folds and trainings."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from rasa_mvdb.cache import digest, open_cache
from rasa_mvdb.errors import MvdbError
from rasa_mvdb.knowledge.base import LinkedText
from rasa_mvdb.model.runtime import Encoded, Session, on_all_cores, run_trunk
from rasa_mvdb.model.sentence_tree import TreeBuilder
from rasa_mvdb.model.settings import NetworkSettings

if TYPE_CHECKING:  # It imports torch.
    from rasa_mvdb.model.encoder import Encoder

MOST_TOKENS = 2_500_000
"""Training holds every token's vector in memory. With BERT, this many fill the cache's 4 GB."""


class FrozenLayers:
    """The int8 trunk that will serve, so the head learns from exactly what it will be given."""

    def __init__(self, trunk: bytes, trees: TreeBuilder) -> None:
        self.trees = trees
        self.trunk = trunk
        self._digest = digest(trunk)

    @classmethod
    def of(cls, encoder: "Encoder", settings: NetworkSettings) -> "FrozenLayers":
        trunk = encoder.exported_trunk(encoder.frozen_depth(settings.trainable_layers))
        return cls(trunk, encoder.tree_builder(settings.max_tokens, settings.max_fact_tokens))

    @cached_property
    def _session(self) -> Session:
        return Session(self.trunk, threads=1)

    def encode(self, texts: Sequence[LinkedText]) -> list[Encoded]:
        trees = [self.trees.build(text) for text in texts]
        if (tokens := sum(len(tree.ids) for tree in trees)) > MOST_TOKENS:
            raise MvdbError(
                f"the examples have {tokens:,} tokens, and the limit is {MOST_TOKENS:,}. "
                "Remove some, or lower max_tokens."
            )
        with open_cache() as cache:

            def encode_one(row: int) -> Encoded:
                tree = trees[row]
                branches = [(branch.start, branch.end, branch.ids) for branch in tree.branches]
                key = digest(self._digest, tree.sentence, branches)
                stored = cache.fetch(key, lambda: run_trunk(self._session, tree).tobytes())
                hidden = np.frombuffer(stored, np.float16).reshape(len(tree.ids), -1)
                return Encoded(tree, hidden, texts[row].vector)

            return on_all_cores(encode_one, range(len(texts)), "Encoding")
