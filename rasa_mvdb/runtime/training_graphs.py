"""A trunk and a head as they read training texts, through the cache."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rasa_mvdb.cache import digest, open_cache, source_digest
from rasa_mvdb.knowledge.base import LinkedText
from rasa_mvdb.runtime.frozen import FrozenLayers
from rasa_mvdb.runtime.graphs import Outputs, run_head
from rasa_mvdb.runtime.session import Session
from rasa_mvdb.storage import pack, unpack


@dataclass(frozen=True)
class Graphs:
    frozen: FrozenLayers
    head: bytes

    def read(self, texts: Sequence[LinkedText]) -> Outputs:
        if not texts:
            return self.read([LinkedText.unlinked("", 1)]).rows(slice(0))

        def run(missing: list[int]) -> list[bytes]:
            outputs = run_head(
                Session(self.head, 1), self.frozen.encode([texts[n] for n in missing])
            )
            return [pack(outputs.rows(slice(n, n + 1))._asdict()) for n in range(len(missing))]

        head, trees = digest(source_digest("runtime/graphs.py"), self.head), self.frozen.trees
        keys = [digest(head, self.frozen.key(trees.build(t)), t.vector.tobytes()) for t in texts]
        with open_cache() as cache:
            rows = [Outputs(**unpack(row)) for row in cache.fetch_all(keys, run)]
        return Outputs(*map(np.concatenate, zip(*rows, strict=True)))
