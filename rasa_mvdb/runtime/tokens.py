"""A text's tokens, and the characters that each came from.

Tokenizers 1 gives no offsets, so they are found here, in one way for every release of it.
"""

import json
import unicodedata
from bisect import bisect_left
from functools import lru_cache

import regex

from rasa_mvdb.compat.tokenizer import encoder_of

Span = tuple[int, int]

# What BERT looks up as one word, and replaces whole when it cannot spell it.
_ALONE = r"\p{P}!-/:-@\[-`{-~\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0002fa1f"
_BERT_WORD = regex.compile(rf"[^\s{_ALONE}]+|.", regex.S)
_ACCENT = regex.compile(r"\p{Mn}")
_WORD_START, _BYTE_SPACE = "▁", "Ġ"


class Tokens:
    def __init__(self, spec: str, unknown_id: int | None) -> None:
        """`spec` is the text of a `tokenizer.json`."""
        self._encode, self._token = encoder_of(spec)
        self._unknown_id = unknown_id
        parts = json.loads(spec)
        self.marks = {token["id"] for token in parts["added_tokens"] if token["special"]}
        splitting, cleaning = str(parts["pre_tokenizer"]), parts["normalizer"] or {}
        self._by_words = "BertPreTokenizer" in splitting
        self._by_bytes = "ByteLevel" in splitting
        self._marks_spaces = "Metaspace" in splitting and "WhitespaceSplit" not in splitting
        strips = cleaning.get("strip_accents")
        self._strips_accents = bool(cleaning.get("lowercase") if strips is None else strips)
        marked, bare = self._encode("a", True), self.ids("a")
        first = marked.index(bare[0])
        self.start, self.end = marked[:first], marked[first + len(bare) :]

    def ids(self, text: str) -> list[int]:
        """Without the `start` and `end` marks."""
        return self._encode(text, False)

    def spans(self, text: str, ids: list[int]) -> list[Span]:
        """Lays the first tokens of `text` along it."""
        spelled = [_spelling(c, self._by_bytes, self._strips_accents) for c in text]
        letters = "".join(spelled)
        owners = [place for place, own in enumerate(spelled) for _ in own] + [len(text)]
        spans, done = [], 0
        for place, number in enumerate(ids):
            token, first = self._token(number), owners[done]
            if number != self._unknown_id:
                piece = self._piece(token)
                found = letters.find(piece, done)
                done, stop = (found, found + len(piece)) if found >= 0 else (done, done)
            elif self._by_words and (word := _BERT_WORD.match(text, first)):
                stop = bisect_left(owners, word.end())
            else:
                stop = self._end_of_unknown(text, letters, owners, done, ids[place + 1 : place + 2])
            start = owners[done]
            end = owners[stop - 1] + 1 if stop > done else start
            if token.startswith(_WORD_START):
                if self._marks_spaces and text[start - 1 : start] == " ":
                    start -= 1
                end = max(end, min(start + 1, len(text)))
            spans.append((start, end))
            done = stop
        return spans

    def _piece(self, token: str) -> str:
        if self._by_bytes:
            return "." * len(token.replace(_BYTE_SPACE, ""))
        return token.removeprefix("##" if self._by_words else _WORD_START)

    def _end_of_unknown(
        self, text: str, letters: str, owners: list[int], start: int, following: list[int]
    ) -> int:
        """SentencePiece joins a word's unknown characters, up to the next that it knows."""
        space = text.find(" ", owners[start])
        stop = bisect_left(owners, space if space >= 0 else len(text))
        piece = self._piece(self._token(following[0])) if following else ""
        found = letters.find(piece, start + 1, stop) if piece else -1
        return found if found >= 0 else stop


@lru_cache(maxsize=32768)
def _spelling(character: str, by_bytes: bool, strips_accents: bool) -> str:
    """As it stands in tokens. Of bytes, only the count matters."""
    if character == " ":
        return ""
    if by_bytes:
        return "." * len(character.encode())
    return _ACCENT.sub("", unicodedata.normalize("NFD", character)) if strips_accents else character
