"""Mends a keyboard's slips: the wrong character of a sound, stray pinyin, or one wrong letter."""

from collections.abc import Callable, Collection, Iterator
from functools import cached_property

import regex

from rasa_mvdb.knowledge.base import LinkedText

_LONGEST_NAME = 8
_LATIN_WORD = regex.compile(r"(?<![a-z\d@.])[a-z]{4,20}(?![a-z\d@])")


class Typos:
    def __init__(
        self,
        words: list[str],
        sounds: dict[str, str],
        names: Collection[str],
        is_word: Callable[[str], bool],
    ) -> None:
        """`words` are the bot's, commonest first, and `names` the graph's."""
        self._words, self._names, self._is_word = dict.fromkeys(words), names, is_word
        self._sound = {character: sound for sound, own in sounds.items() for character in own}
        self._syllables = regex.compile(r"(?:(\L<all>) ?)+(?![a-z])", all=list(sounds) or ["\0"])

    def mended(self, text: LinkedText) -> str:
        """What the graph has linked is left alone, so no drug becomes another."""
        pieces, done = [], 0
        for mention in text.mentions:
            pieces += [
                text.normal.text[done : mention.start],
                text.normal.text[mention.start : mention.end],
            ]
            done = mention.end
        pieces.append(text.normal.text[done:])
        pieces[::2] = [_LATIN_WORD.sub(self._respelt, self._by_sound(p)) for p in pieces[::2]]
        return "".join(pieces)

    def _by_sound(self, text: str) -> str:
        units = list(self._units(text)) if self._sound else []
        typed = [surface for surface, _ in units]
        sure = {
            n + k
            for n in range(len(typed))
            if "".join(typed[n : n + 2]) in self._words
            for k in (0, 1)
        }
        for size in range(_LONGEST_NAME, 1, -1):
            for start in range(len(units) - size + 1):
                places = range(start, start + size)
                word = self._homophones.get(tuple(units[n][1] for n in places))
                if word and self._is_slip(
                    word, typed[start : start + size], [n in sure for n in places]
                ):
                    typed[start : start + size] = word
                    sure.update(places)
        return "".join(typed) or text

    @staticmethod
    def _is_slip(word: str, typed: list[str], sure: list[bool]) -> bool:
        """At most half of a word's characters are wrong, and none that is part of another word."""
        wrong = [n for n, character in enumerate(word) if typed[n] != character]
        characters = sum(not typed[n].isascii() for n in wrong)
        return 2 * characters <= len(word) and not any(sure[n] for n in wrong)

    def _units(self, text: str) -> Iterator[tuple[str, str]]:
        """Each character or typed syllable, with its sound."""
        for piece in regex.findall(r"[a-z]{1,24}(?: [a-z]{1,6}\b){0,7}|.", text, regex.DOTALL):
            if pinyin := self._syllables.fullmatch(piece):
                ends = [*pinyin.starts(1)[1:], len(piece)]
                yield from (
                    (piece[a:b], piece[a:b].strip())
                    for a, b in zip(pinyin.starts(1), ends, strict=True)
                )
            else:
                yield piece, self._sound.get(piece, "")

    @cached_property
    def _homophones(self) -> dict[tuple[str, ...], str]:
        """Blank for a sound that two of the graph's names share."""
        found: dict[tuple[str, ...], str] = {}
        # Too many pairs of characters sound like one of a large graph's shortest names.
        for word in (*(name for name in self._names if len(name) > 2), *self._words):
            sounds = tuple(self._sound.get(character, "") for character in word)
            if all(sounds) and found.setdefault(sounds, word) != word and word in self._names:
                found[sounds] = ""
        return found

    def _respelt(self, match: regex.Match) -> str:
        typed = match[0]
        if typed in self._words or self._is_word(typed):
            return typed
        return next(
            (self._near[key] for key in _with_a_letter_less(typed) if key in self._near), typed
        )

    @cached_property
    def _near(self) -> dict[str, str]:
        """Only everyday words, since two drugs' names may differ by a letter."""
        words = (w for w in reversed(self._words) if w.isascii() and w not in self._names)
        return {key: w for w in words if self._is_word(w) for key in _with_a_letter_less(w)}


def _with_a_letter_less(word: str) -> list[str]:
    """Two words one slip apart have one of these in common (Garbe's symmetric deletion)."""
    return [word, *(word[:place] + word[place + 1 :] for place in range(len(word)))]
