"""One spelling for every message, example, label and entity name."""

import unicodedata
from dataclasses import dataclass
from functools import lru_cache

import regex
from opencc import OpenCC

MAX_CHARACTERS = 4000
"""Longer messages are not read: they are past every supported encoder's window."""

_GRAPHEME = regex.compile(r"\X")
_INVISIBLE = regex.compile(r"(?!\s)[\p{Cc}\p{Cf}\p{Cs}\p{Co}\p{Me}\p{Variation_Selector}]")
_BLANK = regex.compile(r"[\s\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}]+")
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}。、]")
_UNPRINTABLE = regex.compile(r"[\p{Cc}\p{Cs}\p{Bidi_Control}]")
_WORD = regex.compile(r"[\p{L}\p{N}]")
_SEPARATORS = regex.compile(r"[_\-/+.]+|(?<=\p{Ll})(?=\p{Lu})")
_SIMPLIFIER = OpenCC("t2s")


@dataclass(frozen=True)
class NormalText:
    """Normalised text, with the span in the original of each of its characters."""

    text: str
    origins: list[tuple[int, int]]

    def original_span(self, start: int, end: int) -> tuple[int, int]:
        return self.origins[start][0], self.origins[end - 1][1]


def normalize(text: str) -> NormalText:
    """Folds width, letter case and traditional characters; drops emoji and idle spaces.

    >>> normalize("做 ＣＴ 多少錢🙏").text
    '做ct多少钱'
    """
    characters: list[str] = []
    origins: list[tuple[int, int]] = []
    gap = None
    for grapheme in _GRAPHEME.finditer(text):
        for character in _fold(grapheme.group()):
            if character == " ":
                gap = grapheme.span()
                continue
            if gap and characters and not _UNSPACED.search(characters[-1] + character):
                characters.append(" ")
                origins.append(gap)
            gap = None
            characters.append(character)
            origins.append(grapheme.span())
    return NormalText("".join(characters), origins)


@lru_cache(maxsize=32768)
def _fold(grapheme: str) -> str:
    visible = _BLANK.sub(" ", _INVISIBLE.sub("", grapheme))
    return _SIMPLIFIER.convert(unicodedata.normalize("NFKC", visible).lower())


def has_words(text: str) -> bool:
    return _WORD.search(text) is not None


def splits_word(text: str, position: int) -> bool:
    """Whether `position` lies inside a run of letters or digits of a spaced script."""
    if not 0 < position < len(text):
        return False
    pair = text[position - 1 : position + 1]
    return pair.isalnum() and not _UNSPACED.search(pair)


def printable(text: str) -> str:
    """With escapes for what could steer a terminal, or cannot be encoded.

    >>> print(printable("好\\x1b[2J"))
    好\\x1b[2J
    """
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def primary_language(tag: str) -> str:
    """
    >>> primary_language("zh_CN")
    'zh'
    """
    return tag.lower().replace("_", "-").partition("-")[0]


def readable(identifier: str) -> str:
    """Turns an intent's or relation's name into words.

    >>> readable("faq/askPrice_list")
    'faq ask Price list'
    """
    return " ".join(_SEPARATORS.sub(" ", identifier).split()) or identifier
