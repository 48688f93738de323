"""Texts to distil on, since a bot has too few examples."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from rasa_mvdb.cache import digest
from rasa_mvdb.detector.made_examples import everyday, names_by_type, with_other_entities
from rasa_mvdb.detector.training_set import TrainingSet
from rasa_mvdb.knowledge.base import KnowledgeBase, link
from rasa_mvdb.model.frozen import FrozenLayers
from rasa_mvdb.model.runtime import Encoded
from rasa_mvdb.text import splits_word

_MOST_SPLICES = 1800
_SPLICES_AN_EXAMPLE = 10
_MOST_COPIES = 1500
_MUNDANE_SHARE = 0.25


@dataclass(frozen=True)
class TransferSet:
    """Unlabelled texts in and between the intents, which show the student where those end."""

    messages: list[Encoded]
    sources: list[list[int]]
    """The examples that each was made from. A student sees nothing of its held-out ones."""

    @classmethod
    def make(
        cls,
        rows: TrainingSet,
        background: Sequence[str],
        knowledge: KnowledgeBase | None,
        frozen: FrozenLayers,
        language: str,
        seed: int,
    ) -> "TransferSet":
        # Each choice depends on its own text, so editing one example leaves most others cached.
        order = sorted(range(len(rows.texts)), key=lambda row: digest(seed, rows.texts[row]))
        made: list[tuple[str, list[int]]] = [(text, []) for text in background]
        for place in range(min(_MOST_SPLICES, _SPLICES_AN_EXAMPLE * len(order))):
            lap, rank = divmod(place, len(order))
            row, other = order[rank], order[(rank + lap + 1) % len(order)]
            chance = random.Random(digest(seed, lap, rows.texts[row]))
            made.append((_splice(rows.texts[row], rows.texts[other], chance), [row, other]))
            if background:
                pair = chance.sample([rows.texts[row], chance.choice(background)], 2)
                made.append((_splice(pair[0], pair[1], chance), [row]))
        if knowledge:
            others = random.Random(seed).choices(background, k=_MOST_COPIES) if background else []
            originals = [(rows.texts[row], [row]) for row in order[:_MOST_COPIES]]
            made += _renamed([*originals, *((text, []) for text in others)], knowledge, language)
        return cls(
            frozen.encode([link(knowledge, text) for text, _ in made]), [own for _, own in made]
        )

    def for_student(self, trained: np.ndarray) -> list[Encoded]:
        return [m for m, own in zip(self.messages, self.sources, strict=True) if trained[own].all()]


def _renamed(
    texts: list[tuple[str, list[int]]], knowledge: KnowledgeBase, language: str
) -> Iterator[tuple[str, list[int]]]:
    """With other entities of the same type or, now and then, everyday nouns in their place."""
    names, nouns = names_by_type(knowledge), everyday(language, "nouns")
    mundane = dict.fromkeys(names, nouns)
    for place, (text, sources) in enumerate(texts):
        chance = random.Random(digest(text, 0 if sources else place))
        if (linked := knowledge.link(text)).mentions:
            pool = mundane if nouns and chance.random() < _MUNDANE_SHARE else names
            yield with_other_entities(linked, pool, chance), sources


def _splice(first: str, second: str, chance: random.Random) -> str:
    """The start of one and the end of the other, each cut near its middle."""

    def cut(text: str) -> int:
        start = chance.randint(len(text) // 4, 3 * len(text) // 4)
        return next(n for n in range(start, len(text) + 1) if not splits_word(text, n))

    return f"{first[: cut(first)]} {second[cut(second) :]}"
