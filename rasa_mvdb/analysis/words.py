"""Splits Chinese or spaced text into words, for showing to people."""

import logging

import jieba
import regex
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

jieba.setLogLevel(logging.WARNING)

_RUN = regex.compile(r"(\p{Han}+)|(?:(?!\p{Han})[\p{L}\p{M}\p{N}]|(?<=\w)['’](?=[a-z]))+")
_EVERYDAY_COUNT = 5000
"""In jieba's dictionary of sixty million words."""


def is_everyday(word: str) -> bool:
    """
    >>> [is_everyday(word) for word in ("怎么", "感冒", "would", "flu")]
    [True, False, True, False]
    """
    jieba.initialize()
    return word in ENGLISH_STOP_WORDS or jieba.dt.FREQ.get(word, 0) >= _EVERYDAY_COUNT


def word_spans(text: str) -> list[tuple[int, int]]:
    """
    >>> word_spans("我要挂号 it's 9?")
    [(0, 2), (2, 4), (5, 9), (10, 11)]
    """
    spans = []
    for run in _RUN.finditer(text):
        words = jieba.tokenize(run[0]) if run[1] else [(run[0], 0, len(run[0]))]
        spans += [(run.start() + start, run.start() + end) for _, start, end in words]
    return spans
