"""Finds phrases in spelled text, unless their own clause denies or only mentions them."""

from collections.abc import Iterable, Iterator
from importlib.resources import files

import regex
import yaml

from rasa_mvdb.safety.spelling import spell

_SHIPPED = yaml.safe_load((files(__package__) / "phrases.yml").read_bytes())
FLOOR: dict[str, list[str]] = _SHIPPED["floor"]

_NOT_LATIN_BEFORE, _NOT_LATIN_AFTER = r"(?<![a-z](?=[a-z]))", r"(?!(?<=[a-z])[a-z])"


def any_of(patterns: Iterable[str], before: str = "", after: str = "") -> regex.Pattern:
    """English is matched as whole words."""
    choices = "|".join(f"(?:{pattern})" for pattern in patterns) or "(?!)"
    return regex.compile(f"{before}{_NOT_LATIN_BEFORE}(?:{choices}){_NOT_LATIN_AFTER}{after}")


def literal(phrases: Iterable[str]) -> list[str]:
    """Patterns for plain phrases, however they are spaced. The longest is tried first."""
    unspaced = sorted(("".join(spell(phrase).split()) for phrase in phrases), key=len, reverse=True)
    return [r"\s?".join(map(regex.escape, phrase)) for phrase in unspaced if phrase]


_BEFORE = any_of(_SHIPPED["before"], before="(?r)")
_AFTER = any_of(_SHIPPED["after"])
_LIST_LINK = any_of(_SHIPPED["list_link"])


def meant(pattern: regex.Pattern, text: str) -> Iterator[regex.Match]:
    dismissed_until = None
    for match in pattern.finditer(text):
        start, end = match.span()
        listed = dismissed_until is not None and _LIST_LINK.fullmatch(text, dismissed_until, start)
        if listed or _BEFORE.match(text, endpos=start) or _AFTER.match(text, end):
            dismissed_until = end
        else:
            yield match


class PhraseList:
    def __init__(self, by_category: dict[str, list[str]]) -> None:
        self._categories = {
            "".join(spell(phrase).split()): category
            for category, phrases in reversed(by_category.items())
            for phrase in phrases
        }
        self._pattern = any_of(literal(self._categories))

    def categories_in(self, text: str) -> list[str]:
        phrases = dict.fromkeys(match[0] for match in meant(self._pattern, text))
        return [self._categories["".join(phrase.split())] for phrase in phrases]
