"""Cuts a message into clauses, and finds the new value in a correction."""

from typing import NamedTuple

import regex

from rasa_mvdb.text import has_words

_CUT = regex.compile(
    r"(?P<sharp>[?？\n]+|(?<=吗)(?![啡丁啉])(?=\p{Han}{3})|"
    r"[,，。;；!！ ]*(?:另外|(?<=[,，。;；吗呢 ])还有|"
    r"(?<![能以])顺便|对了|再问|此外|以及)"
    r"|[,.;! ]+(?:and )?(?:also|plus|by the way|btw|"
    r"and(?= (?:what|how|when|can|could|is|are|i)\b))\b)"
    r"|[,，。;；!！]+|\. |(?<=\p{Han}) +(?=\p{Han})|(?<=[^酒网贴]吧)(?=\p{Han}{3})",
    regex.IGNORECASE,
)
_DENIED = regex.compile(
    r"(?:不是|不要|别|\bnot |\binstead of )(?:(?!是|改|换)[^,，。;；])*", regex.I
)
_CHANGE = regex.compile(
    r"[改换][成到为]|\b(?:change|switch|move) [\w ]{0,20}\bto\b|\binstead\b", regex.I
)
_BEFORE_VALUE = regex.compile(
    r".*(?:[改换][成到为挂看约个]|[改换]|应该是|其实是|还是[挂看约]?|"
    r"(?<!不)是|叫|[要想][挂看约]|^[挂看约]|[错了对][,， ]*"
    r"|\b(?:meant?|make (?:it|that)|to|it'?s|is|be|use|actually|sorry|rather|wait|no)\b)",
    regex.IGNORECASE | regex.DOTALL,
)
_AFTER_VALUE = regex.compile(
    r"(?:[吧啊呀哈哦啦的了]|才对|好了|[可行好]以?[吗不]|\b(?:instead|please|sorry)\b|[^\w@])*$",
    regex.IGNORECASE,
)


class Clause(NamedTuple):
    text: str
    apart: bool
    """Whether a question mark or a word such as "also" parts it from the one before."""


def clauses(text: str) -> list[Clause]:
    """
    >>> [tuple(clause) for clause in clauses("你好，怎么走？另外贵吗")]
    [('你好', False), ('怎么走', False), ('贵吗', True)]
    """
    found, start, apart = [], 0, False
    for cut in (*_CUT.finditer(text), None):
        if has_words(piece := text[start : cut.start() if cut else None].strip()):
            found.append(Clause(piece, apart))
            apart = False
        if cut:
            start, apart = cut.end(), apart or bool(cut["sharp"])
    return found


def asks_for_a_change(text: str) -> bool:
    return bool(_CHANGE.search(text))


def new_values(correction: str) -> list[str]:
    """The likeliest first: what follows "change to", then the last clause.

    >>> new_values("不是眼科是骨科哈"), new_values("make it Friday, not Monday")
    (['骨科'], ['Friday'])
    >>> new_values("换到周四吧，孩子要考试")
    ['周四', '孩子要考试']
    """
    texts = [clause.text for clause in reversed(clauses(_DENIED.sub(",", correction)))]
    values = []
    for text in sorted(texts, key=lambda text: not regex.search("[改换]|change|make", text)):
        cue = _BEFORE_VALUE.match(text)
        values.append(_AFTER_VALUE.sub("", text[cue.end() if cue else 0 :]).strip(" :："))
    return [value for value in values if value[1:] or value.isdecimal()]
