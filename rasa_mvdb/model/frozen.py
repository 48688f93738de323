"""Runs the frozen layers once for each distinct input, across epochs, folds and trainings."""

from collections.abc import Sequence
from dataclasses import astuple

import numpy as np
from joblib import Parallel, delayed
from tqdm import tqdm

from rasa_mvdb.cache import digest, open_cache
from rasa_mvdb.knowledge.base import LinkedText
from rasa_mvdb.model.runtime import Encoded, Session, run_trunk
from rasa_mvdb.model.sentence_tree import TreeBuilder


class FrozenLayers:
    """The int8 trunk that will serve, so the head learns from exactly what it will be given."""

    def __init__(self, trunk: bytes, trees: TreeBuilder) -> None:
        self._trees = trees
        self._trunk = Session(trunk, threads=1)
        self._digest = digest(trunk)

    def encode(self, texts: Sequence[LinkedText]) -> list[Encoded]:
        with open_cache() as cache:

            def encode_one(text: LinkedText) -> Encoded:
                tree = self._trees.build(text)
                key = digest(self._digest, tree.sentence, [astuple(b) for b in tree.branches])
                stored = cache.fetch(key, lambda: run_trunk(self._trunk, tree).tobytes())
                hidden = np.frombuffer(stored, np.float16).reshape(len(tree.ids), -1)
                return Encoded(tree, hidden, text.vector)

            jobs = Parallel(n_jobs=-1, prefer="threads", return_as="generator")
            results = jobs(map(delayed(encode_one), texts))
            return list(tqdm(results, "Encoding", len(texts), unit="text", delay=2))
