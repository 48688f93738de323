"""The shipped catalogue of the kinds of thing that people say to a health service."""

import csv
from collections import Counter
from functools import cache
from pathlib import Path
from typing import NamedTuple

import regex

from rasa_mvdb.cache import digest
from rasa_mvdb.text import readable

FOLDER = Path(__file__).with_suffix("")
_NATURAL_KEPT_APART, _TIDY_IN_BACKGROUND = 6, 4
"""Of each kind."""
_UNIT = regex.compile(r"\p{Han}|\w{1,3}")


class Entry(NamedTuple):
    text: str
    kind: str
    tidy: bool


class Catalogue(NamedTuple):
    lessons: list[Entry]
    """What the question model learns from. Each kind's labels are among them."""
    background: list[Entry]
    """What a bot is set against. The natural ones are no lessons, so they vary as new ones do."""
    kinds: dict[str, dict[str, str]]
    """Each one's row of `kinds.tsv`."""


def catalogue_language(language: str) -> str:
    """A multilingual encoder carries what it learns in English over to other languages."""
    return "zh" if language == "zh" else "en"


@cache
def catalogue(language: str) -> Catalogue:
    language = catalogue_language(language)
    rows = [row for path in (FOLDER / language).glob("*.tsv") for row in _rows(path)]
    entries = [Entry(row["text"], row["label"], row["wording"] == "tidy") for row in rows]
    lessons, background, seen = [], [], Counter[tuple[str, bool]]()
    for entry in sorted(entries, key=digest):
        seen[entry.kind, entry.tidy] += 1
        most = _TIDY_IN_BACKGROUND if entry.tidy else _NATURAL_KEPT_APART
        if chosen := seen[entry.kind, entry.tidy] <= most:
            background.append(entry)
        if entry.tidy or not chosen:
            lessons.append(entry)
    kinds = [row for row in _rows(FOLDER / "kinds.tsv") if (row["kind"], True) in seen]
    for row in kinds:
        # Bots in any language name their intents in English.
        names = dict.fromkeys([row[language], row["en"], readable(row["kind"])])
        lessons += [Entry(name, row["kind"], True) for name in names]
    return Catalogue(lessons, background, {row["kind"]: row for row in kinds})


def act_lessons(language: str) -> list[tuple[str, str]]:
    """Texts and their acts, or none in a language that has no lessons of its own."""
    if language != catalogue_language(language):
        return []
    source = catalogue(language)
    acts = {kind: row["act"] for kind, row in source.kinds.items()}
    own = _rows(FOLDER.with_name("acts") / f"{language}.tsv")
    lessons = [(row["text"], row["label"]) for row in own]
    entries = dict.fromkeys([*source.background, *(e for e in source.lessons if is_short(e.text))])
    return lessons + [(e.text, acts[e.kind]) for e in entries if acts[e.kind]]


def is_short(text: str) -> bool:
    """A word or two."""
    return len(_UNIT.findall(text)) <= 3


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
