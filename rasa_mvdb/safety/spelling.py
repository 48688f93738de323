"""The spelling that the safety net reads. Unlike `normalize`, it keeps what parts clauses."""

import unicodedata

import regex
from opencc import OpenCC

READ_AT_EACH_END = 20_000
"""Policies run on the event loop, where a pasted megabyte would stall every patient."""

_UNSAID = regex.compile(
    r"[[\p{Cc}\p{Cf}\p{Cs}\p{Co}\p{Me}\p{Variation_Selector}'’`]--\s]+", regex.V1
)
_BREAK = regex.compile(
    r"[\n-\r\x85\u2028\u2029\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}]+"
)
_BLANKS = regex.compile(r"\s{2,}|[^\S\n ]")
_IDLE_BLANK = regex.compile(r"(?<=[\p{Han}。、])\s|\s(?=[\p{Han}。、])")
_SIMPLIFIER = OpenCC("t2s")


def spell(text: str) -> str:
    """Folds width, case and traditional characters. An emoji counts as a line break.

    >>> spell("還活著  Ｉ’m ok😭 好")
    '还活着 im ok\\n好'
    """
    # Cut twice, since folding can make one character eighteen.
    text = _ends(unicodedata.normalize("NFKC", _ends(text))).lower()
    text = _BREAK.sub("\n", _UNSAID.sub("", text))
    text = _BLANKS.sub(lambda blanks: "\n" if "\n" in blanks[0] else " ", text)
    # These two are also simplified characters, so OpenCC leaves them.
    return _SIMPLIFIER.convert(text.strip()).replace("著", "着").replace("妳", "你")


def run_together(spelled: str) -> str:
    """Without the breaks, for when they part no clauses.

    >>> run_together("转 人工\\nright\\nnow")
    '转人工right now'
    """
    return _IDLE_BLANK.sub("", spelled).replace("\n", " ")


def _ends(text: str) -> str:
    if len(text) <= 2 * READ_AT_EACH_END + 1:
        return text
    return f"{text[:READ_AT_EACH_END]}\n{text[-READ_AT_EACH_END:]}"
