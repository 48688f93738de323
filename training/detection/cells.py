"""Figures as Markdown. A figure from fewer draws than were planned says so."""

from collections.abc import Iterable, Sequence

import numpy as np


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(row)} |" for row in (headings, *rows)]
    return "\n".join([lines[0], "|---" * len(headings) + "|", *lines[1:]])


def mean(values: np.ndarray, spread: bool = False, signed: bool = False) -> str:
    """
    >>> mean(np.array([0.5, 0.7, np.nan]), spread=True)
    '.600 ± .141 (2 of 3)'
    """
    done = values[~np.isnan(values)]
    if not len(done):
        return "not run"
    if done.mean() > 1:
        return f"{done.mean():.0f}"
    text = f"{done.mean():{'+' if signed else ''}.3f}"
    if spread and len(done) > 1:
        text += f" ± {done.std(ddof=1):.3f}"
    count = f" ({len(done)} of {len(values)})" if len(done) < len(values) else ""
    return text.replace("0.", ".") + count


def difference(values: np.ndarray, reference: np.ndarray) -> str:
    """Paired, since draws differ far more than methods do."""
    return mean(values - reference, spread=True, signed=True)
