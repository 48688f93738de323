"""The bot's own words, which slips of the thumb are mended towards."""

from collections import Counter, defaultdict

import regex

from rasa_mvdb.fitting.training_set import TrainingSet

_WORD = regex.compile(r"(?=(\p{Han}{2}))|\b([a-z]{4,})\b")


def vocabulary(rows: TrainingSet) -> dict[str, object]:
    """Only words that several wordings share, so that no patient's name is stored."""
    texts = dict(zip(rows.frames, (example.normal.text for example in rows.examples), strict=True))
    counts = Counter(word for text in texts.values() for word in _words(text))
    words = [word for word, count in sorted(counts.most_common(), key=_by_use) if count > 1]
    return {"words": words, "sounds": {} if all(map(str.isascii, words)) else _sounds()}


def _words(text: str) -> set[str]:
    return {chinese or english for chinese, english in _WORD.findall(text)}


def _by_use(pair: tuple[str, int]) -> tuple[int, str]:
    return -pair[1], pair[0]


def _sounds() -> dict[str, str]:
    """The characters of each syllable. With this table, serving needs no pinyin library."""
    from pypinyin import lazy_pinyin

    characters = [chr(code) for code in range(0x4E00, 0x9FA6)]
    sounds: dict[str, str] = defaultdict(str)
    for character, sound in zip(characters, lazy_pinyin(characters), strict=True):
        if sound.isascii():
            sounds[sound] += character
    return dict(sounds)
