"""Cuts a 250,000-piece multilingual vocabulary down to Chinese and English."""

import json
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from rasa_mvdb.compat.tokenizer import encoder_of, portable

_MARKS = 4
"""The start, padding, end and unknown marks come first."""


def smaller_vocabulary(folder: Path, texts: Iterable[str], size: int) -> tuple[str, list[int]]:
    """A `tokenizer.json`, and the rows of the embedding table that it keeps."""
    spec = json.loads((folder / "tokenizer.json").read_bytes())
    # `spell` has already normalised.
    spec |= {"normalizer": None, "padding": None, "truncation": None}
    spec["added_tokens"] = spec["added_tokens"][:_MARKS]
    pieces = spec["model"]["vocab"]
    encode, _ = encoder_of(json.dumps(spec))
    uses = Counter(piece for text in texts for piece in encode(text, False))

    def priority(row: int) -> tuple[bool, int, float]:
        piece, log_frequency = pieces[row]
        return row < _MARKS or _is_common_character(piece), uses[row], log_frequency

    rows = sorted(sorted(range(len(pieces)), key=priority, reverse=True)[:size])
    spec["model"]["vocab"] = [[pieces[row][0], round(pieces[row][1], 2)] for row in rows]
    return portable(json.dumps(spec)), rows


def _is_common_character(piece: str) -> bool:
    """ASCII, and the 3,755 characters of GB 2312's first level."""
    code = piece.encode("gb2312", errors="ignore")
    return len(piece) == 1 and (piece.isascii() or b"\xb0" <= code < b"\xd8")
