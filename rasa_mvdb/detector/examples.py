"""Training examples, and how they are split without leaking."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from rasa_mvdb.cache import digest
from rasa_mvdb.errors import MvdbError
from rasa_mvdb.knowledge.base import LinkedText

OUT_OF_SCOPE = "out_of_scope"
"""Rasa's name for examples of what a bot does not handle. They teach "off topic"."""

FOLDS = 3
HELD_OUT_ONE_IN = 7


@dataclass(frozen=True)
class Example:
    text: str
    intent: str
    """For a retrieval intent, with its topic: `faq/parking`. Each topic gets a boundary."""
    annotations: tuple[tuple[int, int], ...] = ()
    """Spans of the entities marked in the NLU data."""

    @property
    def parent(self) -> str:
        return parent_intent(self.intent)


def parent_intent(name: str) -> str:
    return name.partition("/")[0]


def frame(text: LinkedText, annotations: Sequence[tuple[int, int]] = ()) -> str:
    """The wording without entities and punctuation: what copies of one template share."""
    linked = [text.normal.original_span(m.start, m.end) for m in text.mentions]
    kept = [
        None if any(a <= start < b for a, b in (*linked, *annotations)) else character
        for character, (start, _) in zip(text.normal.text, text.normal.origins, strict=True)
        if character.isalnum()
    ]
    return "".join("".join(map(str, run)) if key else "_" for key, run in groupby(kept, bool))


def training_masks(frames: Sequence[str], intents: np.ndarray, seed: int) -> list[np.ndarray]:
    """Which examples each network trains on. The last network serves.

    A large set holds out one share. A small one is trained on whole, after one network on a
    single share, for the learning curve, and one without each share in turn.
    An intent's examples with one frame stay together, and every network sees every intent.
    """
    cross_fit = len(frames) < min(1000 + 50 * len(set(intents)), 2500)
    shares = FOLDS if cross_fit else HELD_OUT_ONE_IN
    groups: dict[int, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for row, (intent, wording) in enumerate(zip(intents, frames, strict=True)):
        groups[intent][wording].append(row)

    share_of = np.full(len(frames), -1)
    for intent, wordings in groups.items():
        if len(wordings) > 1:
            # Ordered by hash, so that the order of a file's lines changes nothing.
            for place, wording in enumerate(sorted(wordings, key=lambda w: digest(seed, w))):
                share_of[wordings[wording]] = (place + intent * cross_fit) % shares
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
    lowest = {j: min(share_of[(intents == j) & (share_of >= 0)], default=-1) for j in groups}
    single = (share_of < 0) | (share_of == np.array([lowest[intent] for intent in intents]))
    return [single, *masks, np.ones(len(frames), bool)]
