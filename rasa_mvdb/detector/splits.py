"""Splits examples into those that a network trains on and those that calibrate it."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from rasa_mvdb.cache import digest
from rasa_mvdb.errors import MvdbError

FOLDS = 3
HELD_OUT_ONE_IN = 7
NEVER_HELD_OUT = -1

# From this size, one held-out share has enough examples of each intent to set its radius.
_LARGE_SET, _MORE_AN_INTENT, _ALWAYS_LARGE = 1000, 50, 2500


def training_masks(
    frames: Sequence[str], intents: np.ndarray, seed: int, folds: int = FOLDS
) -> list[np.ndarray]:
    """Which examples each network trains on. The last network serves.

    A large set holds out one share. A small one is trained on whole, after one network on a
    single share, for the learning curve, and one without each share in turn.
    """
    cross_fit = len(frames) < min(_LARGE_SET + _MORE_AN_INTENT * len(set(intents)), _ALWAYS_LARGE)
    shares = folds if cross_fit else HELD_OUT_ONE_IN
    share_of = deal(frames, intents, seed, shares, stagger=cross_fit)
    held = range(shares) if cross_fit else [shares - 1]
    masks = [share_of != share for share in held if share in share_of]
    if not masks:
        raise MvdbError(
            "no example can be held out to set the boundaries, since each intent's examples "
            "differ at most by an entity. Add examples in other words; 15 an intent work well."
        )
    if not cross_fit:
        return masks
    # Two wordings may both miss the first share, so each intent brings its own lowest one.
    kept = share_of == NEVER_HELD_OUT
    lowest = {j: min(share_of[(intents == j) & ~kept], default=0) for j in set(intents)}
    single = kept | (share_of == np.array([lowest[intent] for intent in intents]))
    return [single, *masks, np.ones(len(frames), bool)]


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
