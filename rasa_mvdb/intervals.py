"""How sure a share is."""

from scipy.stats import binomtest


def share_with_interval(count: int, total: int) -> str:
    """With Wilson's 95% interval.

    >>> share_with_interval(10, 100)
    '10% (6% to 17%)'
    """
    if not total:
        return "unknown"
    low, high = binomtest(count, total).proportion_ci(method="wilson")
    return f"{count / total:.0%} ({low:.0%} to {high:.0%})"
