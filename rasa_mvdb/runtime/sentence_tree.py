"""K-Inject and the seeing layer: a message and its facts as the encoder's input."""

from dataclasses import dataclass
from itertools import count

import numpy as np

from rasa_mvdb.knowledge.base import LinkedText
from rasa_mvdb.runtime.tokens import Tokens
from rasa_mvdb.text import MAX_CHARACTERS


@dataclass(frozen=True)
class Branch:
    """A fact's tokens, hung on the sentence tokens `start:end` that name its entity."""

    start: int
    end: int
    ids: list[int]
    fact: str = ""


@dataclass(frozen=True)
class SentenceTree:
    """A tree of depth 1, flattened as the sentence and then its branches.

    The encoder knows order only through soft positions, so this equals the paper's interleaved
    layout and leaves the sentence in one piece for the convolutions.
    """

    sentence: list[int]
    spans: list[tuple[int, int]]
    """Each sentence token's characters in the normalised text; empty for special tokens."""
    branches: list[Branch]
    cut: bool = False
    """Whether the message ran past the window."""

    @property
    def ids(self) -> list[int]:
        return self.sentence + [token for branch in self.branches for token in branch.ids]

    @property
    def soft_positions(self) -> list[int]:
        """A branch counts on from its entity, as if it were the rest of the sentence."""
        hung = [b.end + step for b in self.branches for step in range(len(b.ids))]
        return list(range(len(self.sentence))) + hung

    @property
    def visibility(self) -> np.ndarray:
        """The matrix M: a branch sees, and is seen by, only itself and its entity."""
        start, size = len(self.sentence), len(self.ids)
        visible = np.zeros((size, size), bool)
        visible[:start, :start] = True
        for branch in self.branches:
            own, entity = slice(start, start + len(branch.ids)), slice(branch.start, branch.end)
            visible[own, own] = visible[own, entity] = visible[entity, own] = True
            start = own.stop
        return visible


class TreeBuilder:
    def __init__(
        self,
        tokenizer_json: str,
        window: int,
        max_fact_tokens: int,
        unknown_id: int | None,
        prompt: str = "",
    ) -> None:
        self._tokenizer_json = tokenizer_json
        self._window = window
        self._max_fact_tokens = max_fact_tokens
        self._unknown_id = unknown_id
        self._prompt = prompt
        self.tokens = Tokens(tokenizer_json, unknown_id)
        self.tokens.start += self.tokens.ids(prompt.strip())[: window // 2]

    def arguments(self) -> list[object]:
        """JSON values that make this builder again."""
        return [
            self._tokenizer_json,
            self._window,
            self._max_fact_tokens,
            self._unknown_id,
            self._prompt,
        ]

    def build(self, text: LinkedText) -> SentenceTree:
        tokens = self.tokens
        ids = tokens.ids(text.normal.text)
        room = self._window - len(tokens.start) - len(tokens.end)
        cut = len(ids) > room or len(text.original) > MAX_CHARACTERS
        # One more token shows where an unknown last one ends.
        inner, ids = tokens.spans(text.normal.text, ids[: room + 1])[:room], ids[:room]
        spans = [(0, 0)] * len(tokens.start) + inner + [(0, 0)] * len(tokens.end)
        if self._unknown_id is not None:  # A SentencePiece vocabulary finds its marks in text too.
            ids = [self._unknown_id if number in tokens.marks else number for number in ids]
        sentence = tokens.start + ids + tokens.end
        return SentenceTree(sentence, spans, self._branches(text, spans), cut)

    def is_legible(self, tree: SentenceTree) -> bool:
        """Whether the encoder's vocabulary covers most of the message."""
        characters = [
            (end - start) * (1 if token != self._unknown_id else -1)
            for token, (start, end) in zip(tree.sentence, tree.spans, strict=True)
        ]
        return sum(characters) > 0

    def _branches(self, text: LinkedText, spans: list[tuple[int, int]]) -> list[Branch]:
        """Every entity gets its first fact before any gets a second, within the budget."""
        anchors: dict[str, tuple[list[int], list[str]]] = {}
        for mention in text.mentions:
            tokens = [i for i, (a, b) in enumerate(spans) if a < mention.end and b > mention.start]
            if tokens:
                anchors.setdefault(mention.entity.name, (tokens, mention.entity.facts))

        branches: list[Branch] = []
        budget = self._max_fact_tokens
        for rank in count():
            offers = [(tokens, facts[rank]) for tokens, facts in anchors.values() if facts[rank:]]
            if not offers or not budget:
                break
            for tokens, fact in offers:
                ids = self.tokens.ids(fact)
                end = tokens[-1] + 1
                if 0 < len(ids) <= min(budget, self._window - end):
                    branches.append(Branch(tokens[0], end, ids, fact))
                    budget -= len(ids)
        return branches
