"""Texts to distil on, since a bot has too few examples."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence

from rasa_mvdb.cache import digest
from rasa_mvdb.knowledge.base import KnowledgeBase
from rasa_mvdb.text import splits_word

_MOST_SPLICES = 1800
_SPLICES_AN_EXAMPLE = 10
_MOST_COPIES = 1500


def transfer_texts(
    examples: Sequence[str], background: Sequence[str], knowledge: KnowledgeBase | None, seed: int
) -> list[str]:
    """Unlabelled texts in and between the intents, which show the student where those end."""
    # Each choice depends on its own text, so editing one example leaves most others cached.
    order = sorted(examples, key=lambda text: digest(seed, text))
    made = []
    for place in range(min(_MOST_SPLICES, _SPLICES_AN_EXAMPLE * len(order))):
        lap, rank = divmod(place, len(order))
        text, chance = order[rank], random.Random(digest(seed, lap, order[rank]))
        made.append(_splice(text, order[(rank + lap + 1) % len(order)], chance))
        first, second = chance.sample([text, chance.choice(background)], 2)
        made.append(_splice(first, second, chance))
    if knowledge:
        made += _renamed([*order[:_MOST_COPIES], *background[:_MOST_COPIES]], knowledge)
    return made


def _renamed(texts: Sequence[str], knowledge: KnowledgeBase) -> Iterator[str]:
    """With other entities of the same type."""
    names = defaultdict(list)
    for entity in knowledge.entities:
        names[entity.type].append(entity.name)
    for linked in map(knowledge.link, texts):
        text, chance = linked.normal.text, random.Random(digest(linked.original))
        for mention in linked.mentions[::-1]:
            if kind := mention.entity.type:
                text = text[: mention.start] + chance.choice(names[kind]) + text[mention.end :]
        if text != linked.normal.text:
            yield text


def _splice(first: str, second: str, chance: random.Random) -> str:
    """The start of one and the end of the other, each cut near its middle."""

    def cut(text: str) -> int:
        start = chance.randint(len(text) // 4, 3 * len(text) // 4)
        return next(n for n in range(start, len(text) + 1) if not splits_word(text, n))

    return f"{first[: cut(first)]} {second[cut(second) :]}"
