"""Splits Chinese or spaced text into words, for showing to people."""

import logging

import jieba

from rasa_mvdb.text import has_words

jieba.setLogLevel(logging.WARNING)


def word_spans(text: str) -> list[tuple[int, int]]:
    """
    >>> word_spans("挂号 at 9?")
    [(0, 2), (3, 5), (6, 7)]
    """
    return [(start, end) for word, start, end in jieba.tokenize(text) if has_words(word)]
