"""How alike two texts are spelt: the cosine of their sets of character n-grams."""

from collections.abc import Sequence
from zlib import crc32

import numpy as np
import regex
from scipy.sparse import csr_matrix

from rasa_mvdb.storage import Arrays

BUCKETS = 2**18
_RUN = regex.compile(r"(\p{Han}+)|[^\W\p{Han}]+")


def spellings(texts: Sequence[str]) -> csr_matrix:
    """A unit row for each normalised text.

    >>> rows = spellings(["refund please", "refnud pls", "where is it"])
    >>> (rows[0] @ rows[1:].T > 0.1).toarray().tolist()
    [[True, False]]
    """
    rows = [sorted({crc32(gram.encode()) % BUCKETS for gram in _grams(text)}) for text in texts]
    sizes = np.array([len(row) for row in rows], np.int32)
    values = (
        np.repeat(sizes.clip(1) ** -0.5, sizes).astype(np.float16).astype(np.float32)
    )  # As stored.
    buckets = np.array([bucket for row in rows for bucket in row], np.int32)
    return csr_matrix((values, buckets, np.append(0, sizes.cumsum())), (len(rows), BUCKETS))


def shared(rows: csr_matrix) -> csr_matrix:
    """Without what only one row has, such as a patient's name, which must not be stored."""
    kept = rows.copy()
    kept.data[np.bincount(rows.indices, minlength=BUCKETS)[rows.indices] < 2] = 0
    kept.eliminate_zeros()
    return kept


def to_arrays(rows: csr_matrix) -> Arrays:
    return {"values": rows.data.astype(np.float16), "buckets": rows.indices, "starts": rows.indptr}


def from_arrays(arrays: Arrays) -> csr_matrix:
    parts = arrays["values"].astype(np.float32), arrays["buckets"], arrays["starts"]
    return csr_matrix(parts, (len(arrays["starts"]) - 1, BUCKETS))


def _grams(text: str) -> list[str]:
    grams = []
    for match in _RUN.finditer(text):
        run, sizes = (match[0], (1, 2)) if match[1] else (f" {match[0]} ", (2, 3, 4, 5))
        grams += [run[n : n + size] for size in sizes for n in range(len(run) - size + 1)]
    return grams
