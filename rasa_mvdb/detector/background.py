"""Shipped healthcare questions of many kinds, which show how questions vary in general.

None is labelled, and none counts as unknown: a bot may well teach the same kinds.
"""

import random
import re
from importlib.resources import files

import yaml

_COPIES = 3
_BLANK = re.compile(r"\{(\w+)\}")


def background_questions(language: str) -> dict[str, list[str]]:
    """The questions of each kind; none for a language without a list."""
    file = files(__package__) / "questions" / f"{language}.yml"
    if not file.is_file():
        return {}
    content = yaml.safe_load(file.read_text(encoding="utf-8"))
    words = {blank: text.split(", ") for blank, text in content["blanks"].items()}
    choose = random.Random(0).choice

    def fill(frame: str) -> str:
        return _BLANK.sub(lambda blank: choose(words[blank[1]]), frame) + choose(["", "", "", "?"])

    return {
        kind: sorted({fill(frame) for frame in frames.splitlines() * _COPIES})
        for kind, frames in content["kinds"].items()
    }
