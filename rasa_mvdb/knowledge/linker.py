"""Finds a graph's names in a message with HanLP's dictionary matcher."""

from collections import defaultdict

from hanlp_trie import Trie

from rasa_mvdb.text import splits_word


class Linker:
    def __init__(self, spellings: dict[str, int]) -> None:
        """`spellings` maps each normalised name and alias to its entity's number."""
        self._trie = Trie()
        # A trie of a large graph is slow to build and ten times the size of its names, so
        # names enter it when their first character first turns up.
        self._waiting: dict[str, dict[str, int]] = defaultdict(dict)
        for spelling, entity in spellings.items():
            self._waiting[spelling[0]][spelling] = entity

    def link(self, text: str) -> list[tuple[int, int, int]]:
        """The (start, end, entity) of the leftmost, longest matches that split no word."""
        for character in self._waiting.keys() & set(text):
            self._trie.update(self._waiting.get(character, {}))
            self._waiting.pop(character, None)
        links = []
        free_from = 0
        for start, end, entity in sorted(self._trie.parse(text), key=lambda m: (m[0], -m[1])):
            if start >= free_from and not splits_word(text, start) and not splits_word(text, end):
                links.append((start, end, entity))
                free_from = end
        return links
