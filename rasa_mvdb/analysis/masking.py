"""Hides what is plainly personal in a message. Names and addresses are not found."""

import unicodedata

import regex

_INVISIBLE = regex.compile(r"[\p{Cf}\p{Variation_Selector}]")
_PATTERNS = {
    "<email>": r"[A-Za-z0-9._%+'-]{1,64} ?@ ?[A-Za-z0-9-]{1,63}(?:[.。][A-Za-z0-9-]{1,63})+",
    # A national ID or a bank card, a social security number, and a passport or a record.
    "<id>": r"\d(?:[ -]?\d){14,}[Xx]?|(?<!\d)\d{3}-\d\d-\d{4}(?!\d)|[A-Za-z]{1,4}\d{6,}[A-Za-z]?",
    "<phone>": r"[+(]{0,2}\d(?:[ ().–—-]{0,2}\d){6,}|[零〇一幺二三四五六七八九]{7,}",
}


def masked(text: str) -> str:
    """
    >>> masked("电话１３８ 0013 8000，体温38.5度")
    '电话<phone>，体温38.5度'
    """
    # Only letters, digits and their separators are folded, so that the rest reads as typed.
    text = regex.sub(r"[\w＠．＋－\s]+", _folded, _INVISIBLE.sub("", text))
    for placeholder, pattern in _PATTERNS.items():
        text = regex.sub(pattern, placeholder, text)
    return text


def _folded(match: regex.Match) -> str:
    return unicodedata.normalize("NFKC", match[0])
