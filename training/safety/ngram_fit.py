"""Fits the screen's n-gram model."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

from rasa_mvdb.safety.ngrams import BUCKET_BITS, NgramModel, ngrams


def fit_ngrams(
    texts: Sequence[str], urgent: Sequence[bool], weights: Sequence[float], c: float = 1.0
) -> NgramModel:
    """Features are scaled by their naive Bayes log-ratio (NBSVM, Wang and Manning, 2012)."""
    features, labels = _features(texts), np.array(urgent)
    counts = [1 + np.asarray((features[labels == side] > 0).sum(axis=0))[0] for side in (1, 0)]
    ratios = np.log(counts[0] / counts[0].sum()) - np.log(counts[1] / counts[1].sum())
    scales = np.abs(ratios) + 0.25
    model = LogisticRegression(alpha=1 / c, max_iter=300)
    model.fit(features.multiply(scales).tocsr(), labels, sample_weight=weights)
    rounded = (model.coef_[0] * scales).astype(np.float16).astype(np.float32)
    return NgramModel(rounded, float(model.intercept_[0]))


def _features(texts: Sequence[str]) -> csr_matrix:
    rows = [ngrams(text)[0] for text in texts]
    values = np.concatenate([np.full(row.size, len(row) ** -0.5) for row in rows])
    columns = np.concatenate([row.ravel() for row in rows]).astype(np.int32)
    offsets = np.cumsum([0, *(row.size for row in rows)], dtype=np.int32)
    features = csr_matrix((values, columns, offsets), shape=(len(rows), 1 << BUCKET_BITS))
    features.sum_duplicates()
    return features
