"""Finds examples that a script made from a few sentence frames, with no entity marked.

A held-out copy of a frame lies next to the trained copies. Boundaries set on such distances
would reject all natural wording.
"""

from collections import Counter
from collections.abc import Sequence

Tokens = tuple[int, ...]
Frame = tuple[Tokens, Tokens]
"""What comes before the blanks, and what comes after them."""

_LONGEST_END = 8
_LEAST_COPIES = 8
# In natural wording too, many examples start or end alike, but not nearly all, nor at length.
_LEAST_SHARE_OF_EXAMPLES = 0.9
_LEAST_SHARE_OF_TOKENS = 0.35


def template_frames(sentences: Sequence[Tokens]) -> dict[Tokens, Frame]:
    """The frame of each of one intent's sentences that has one; none if its wording is natural."""
    distinct = set(sentences)
    copies = Counter(frame for sentence in distinct for frame in _possible_frames(sentence))
    frames = {}
    for sentence in distinct:
        common = [frame for frame in _possible_frames(sentence) if copies[frame] >= _LEAST_COPIES]
        if common:
            frames[sentence] = max(common, key=lambda frame: copies[frame] * _length(frame) ** 2)
    is_scripted = (
        len(frames) >= _LEAST_SHARE_OF_EXAMPLES * len(distinct)
        and sum(map(_length, frames.values())) >= _LEAST_SHARE_OF_TOKENS * sum(map(len, distinct))
        and len(set(frames.values())) > 1
    )
    return frames if is_scripted else {}


def _possible_frames(sentence: Tokens) -> list[Frame]:
    ends = range(_LONGEST_END + 1)
    return [
        (sentence[:before], sentence[len(sentence) - after :])
        for before in ends
        for after in ends
        if 2 <= before + after < len(sentence)
    ]


def _length(frame: Frame) -> int:
    return len(frame[0]) + len(frame[1])
