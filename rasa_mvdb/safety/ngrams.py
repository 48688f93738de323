"""The screen's quick reader: logistic regression on hashed n-grams of a text's UTF-8 bytes.

Bytes treat both languages alike: three of them are a Chinese character, or part of a word.
"""

from dataclasses import dataclass

import numpy as np

BUCKET_BITS = 18
PASSAGE_BYTES = 300
"""About 100 Chinese characters or 60 English words."""

_CLAUSE_BYTES = 36
_LENGTHS = (3, 4, 6, 9)
_MIXER = np.uint32(0x9E3779B1)


def ngrams(text: str) -> tuple[np.ndarray, np.ndarray]:
    """The buckets of the n-grams that start at each character, and its place in the bytes."""
    padded = np.frombuffer(f" {text}".encode() + b" " * max(_LENGTHS), np.uint8)
    starts = np.flatnonzero(padded[: -max(_LENGTHS)] & 0xC0 != 0x80)
    hashes, buckets = np.zeros(len(starts), np.uint32), []
    for length in range(1, max(_LENGTHS) + 1):
        hashes = (hashes + padded[starts + length - 1]) * _MIXER
        if length in _LENGTHS:
            buckets.append(hashes >> 32 - BUCKET_BITS)
    return np.stack(buckets, axis=1), starts


@dataclass(frozen=True)
class NgramModel:
    weights: np.ndarray
    bias: float

    def passages(self, text: str, most: int) -> list[tuple[str, float]]:
        """The most alarming passages and their log-odds. A short text is its only passage."""
        buckets, places = ngrams(text)
        totals = np.append(0, np.cumsum(self.weights[buckets].sum(axis=1), dtype=np.float64))

        def odds(starts: np.ndarray | int, ends: np.ndarray | int) -> np.ndarray:
            return self.bias + (totals[ends] - totals[starts]) / np.sqrt(ends - starts)

        ends = np.searchsorted(places, places + _CLAUSE_BYTES, side="right")
        clauses = odds(np.arange(len(places)), ends)
        padded = f" {text}"
        found: list[tuple[str, float]] = []
        while len(found) < most and clauses.max() > -np.inf:
            worst = clauses.argmax()
            first = min(places[worst] - PASSAGE_BYTES // 2, places[-1] - PASSAGE_BYTES)
            start = int(np.searchsorted(places, first))
            end = int(np.searchsorted(places, places[start] + PASSAGE_BYTES, side="right"))
            # Other talk cannot drown a clause. Alone, it only leaves the verdict to the network.
            passage_odds = max(odds(start, end), min(clauses[worst], 0))
            found.append((padded[start:end].strip(), float(passage_odds)))
            clauses[start:end] = -np.inf
        return found
