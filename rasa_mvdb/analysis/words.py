"""Splits Chinese or spaced text into words, for showing to people."""

import logging

import jieba
import regex

jieba.setLogLevel(logging.WARNING)

_RUN = regex.compile(r"(\p{Han}+)|(?:(?!\p{Han})[\p{L}\p{M}\p{N}]|(?<=\w)['’](?=[a-z]))+")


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
