"""Splits examples into those that are fitted on and those that calibrate the result."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from rasa_mvdb.cache import digest
from rasa_mvdb.errors import MvdbError
from rasa_mvdb.examples.example import ENOUGH_WORDINGS

NEVER_HELD_OUT = -1

# From this size, one held-out share has enough examples of each intent to set its radius.
_LARGE_SET, _MORE_AN_INTENT, _ALWAYS_LARGE = 1000, 50, 2500
_SHARES_OF_A_LARGE_SET, _SHARES_OF_A_SMALL_SET = 7, 3
_RUNS_OF_A_LARGE_SET = 5


def is_large(frames: Sequence[str], intents: np.ndarray) -> bool:
    """By wordings, since a thousand copies of a template teach no more than a few."""
    wordings = len(set(zip(frames, intents, strict=True)))
    return wordings >= min(_LARGE_SET + _MORE_AN_INTENT * len(set(intents)), _ALWAYS_LARGE)


def left_out_wordings(frames: Sequence[str], intents: np.ndarray, seed: int) -> np.ndarray:
    """What each run leaves out: one wording of each intent, or a fifteenth of a larger intent.

    The last run, which serves, leaves out nothing. A large set is left out in fifths.
    """
    shares = _RUNS_OF_A_LARGE_SET if is_large(frames, intents) else ENOUGH_WORDINGS
    share_of = _checked(deal(frames, intents, seed, shares))
    return share_of == np.array([*sorted({*share_of} - {NEVER_HELD_OUT}), shares])[:, None]


def held_out_share(frames: Sequence[str], intents: np.ndarray, seed: int) -> np.ndarray:
    """For a network that takes gradient steps, and so cannot be fitted many times."""
    shares = _SHARES_OF_A_LARGE_SET if is_large(frames, intents) else _SHARES_OF_A_SMALL_SET
    return _checked(deal(frames, intents, seed, shares, stagger=False)) == 1


def deal(
    frames: Sequence[str], intents: np.ndarray, seed: int, shares: int, stagger: bool = True
) -> np.ndarray:
    """Each example's share. An intent's examples with one frame stay together.

    An intent with one frame is `NEVER_HELD_OUT`, so that every network sees every intent.
    With `stagger`, intents start at different shares, which keeps those even.
    """
    groups: dict[int, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for row, (intent, wording) in enumerate(zip(intents, frames, strict=True)):
        groups[intent][wording].append(row)
    share_of = np.full(len(frames), NEVER_HELD_OUT)
    for intent, wordings in groups.items():
        if len(wordings) > 1:
            # Ordered by hash, so that the order of a file's lines changes nothing.
            for place, wording in enumerate(sorted(wordings, key=lambda w: digest(seed, w))):
                share_of[wordings[wording]] = (place + intent * stagger) % shares
    return share_of


def _checked(share_of: np.ndarray) -> np.ndarray:
    if (share_of == NEVER_HELD_OUT).all():
        raise MvdbError(
            "no example can be held out to set the boundaries, since each intent's examples "
            "differ at most by an entity. Add examples in other words; 15 an intent work well."
        )
    return share_of
