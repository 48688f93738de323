"""Clusters unknown messages into intents that a bot could be taught."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS
from sklearn.metrics import silhouette_score

from rasa_mvdb.analysis.words import word_spans
from rasa_mvdb.errors import MvdbError
from rasa_mvdb.text import normalize

_MOST_MESSAGES = 10_000
_COMPONENTS = 50
_TRIES = 16
_SILHOUETTE_SAMPLE = 3000
_KEY_PHRASES = 4


@dataclass(frozen=True)
class CandidateIntent:
    times_asked: int
    key_phrases: list[str]
    examples: list[str]
    """The most typical first."""


def check_count(messages: int) -> None:
    if messages > _MOST_MESSAGES:
        raise MvdbError(
            f"there are {messages:,} distinct messages, and the limit is {_MOST_MESSAGES:,}. "
            "Give --since, or a shorter file."
        )


def candidate_intents(
    times: Mapping[str, int], coordinates: np.ndarray, clusters: int | None, min_size: int
) -> list[CandidateIntent]:
    """`coordinates` has a row for each message in `times`. The most asked come first."""
    if not times:
        return []
    texts, labels = list(times), cluster(coordinates, clusters)
    phrases = [_phrases(text) for text in texts]
    everywhere = Counter(phrase for own in phrases for phrase in own)
    candidates = []
    for label in np.unique(labels):
        rows = np.flatnonzero(labels == label)
        rows = rows[np.argsort(-coordinates[rows] @ coordinates[rows].mean(axis=0))]
        if (asked := sum(times[texts[row]] for row in rows)) >= min_size:
            keys = _key_phrases([phrases[row] for row in rows], everywhere, len(texts))
            candidates.append(CandidateIntent(asked, keys, [texts[row] for row in rows]))
    return sorted(candidates, key=lambda candidate: -candidate.times_asked)


def cluster(coordinates: np.ndarray, count: int | None = None) -> np.ndarray:
    """K-means. Without a `count`, that with the best silhouette."""
    distinct = len(np.unique(coordinates, axis=0))
    most = min(round(2 * math.sqrt(distinct)), distinct - 1)
    if most < 2:
        return np.zeros(len(coordinates), int)
    # The main components hold what messages share, and the rest is each one's own wording.
    components = PCA(min(_COMPONENTS, *coordinates.shape), random_state=0)
    points = components.fit_transform(coordinates)
    counts = [min(count, distinct)] if count else np.unique(np.geomspace(2, most, _TRIES).round())
    tries = [KMeans(int(n), n_init=4, random_state=0).fit_predict(points) for n in counts]
    if count:
        return tries[0]
    sample = {"sample_size": _SILHOUETTE_SAMPLE, "random_state": 0}
    return max(tries, key=lambda labels: silhouette_score(points, labels, **sample))


def _phrases(text: str) -> set[str]:
    """Words, and pairs of words that follow each other."""
    normal = normalize(text).text
    spans = word_spans(normal)
    pairs = [(a, d) for (a, b), (c, d) in pairwise(spans) if not normal[b:c].strip()]
    phrases = {normal[start:end] for start, end in (*spans, *pairs) if end - start > 1}
    return phrases - ENGLISH_STOP_WORDS


def _key_phrases(own: Sequence[set[str]], everywhere: Counter[str], total: int) -> list[str]:
    """Common in the cluster and rare outside it, with none that is part of another."""
    counts = Counter(phrase for phrases in own for phrase in phrases)

    def worth(phrase: str) -> tuple[float, int, str]:
        lift = counts[phrase] / len(own) / (everywhere[phrase] / (total + 1))
        return counts[phrase] * math.log(lift), len(phrase), phrase

    chosen: list[str] = []
    shared = [phrase for phrase, count in counts.items() if count > 1]
    for phrase in sorted(shared or counts, key=worth, reverse=True)[: 10 * _KEY_PHRASES]:
        if not any(phrase in other or other in phrase for other in chosen):
            chosen.append(phrase)
    return chosen[:_KEY_PHRASES]
