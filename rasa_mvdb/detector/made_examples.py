"""Examples that training makes for itself, so that a bot needs no unknown examples."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files

import numpy as np

from rasa_mvdb.boundary.points import unit
from rasa_mvdb.cache import digest
from rasa_mvdb.knowledge.base import KnowledgeBase, LinkedText

_MOST_SWAPS = 400
_MOST_NOUN_SWAPS = 120


@dataclass(frozen=True)
class Variant:
    """A copy of the example in row `source`, held out whenever that example is."""

    text: LinkedText
    source: int
    off_topic: bool


def everyday(language: str, kind: str) -> list[str]:
    """Shipped non-medical `messages` or `nouns`; none for a language without a list."""
    file = files(__package__) / "everyday" / f"{language}.{kind}.txt"
    lines = file.read_text(encoding="utf-8").splitlines() if file.is_file() else []
    return [line for line in lines if not line.startswith("#")]


def graph_variants(
    texts: Sequence[LinkedText], knowledge: KnowledgeBase, language: str, seed: int
) -> list[Variant]:
    """Another entity of the same type keeps a question's intent. An everyday noun does not."""
    names = names_by_type(knowledge)
    nouns = [noun for noun in everyday(language, "nouns") if not knowledge.link(noun).mentions]

    # Each choice depends on its own text, so editing one example leaves the others' cached.
    seeds = {row: digest(seed, t.normal.text) for row, t in enumerate(texts) if t.mentions}
    rows = sorted(seeds, key=seeds.__getitem__)
    variants = []
    for place, row in enumerate(rows[:_MOST_SWAPS]):
        chance = random.Random(seeds[row])
        swapped = with_other_entities(texts[row], names, chance)
        # Half go unlinked, or every disease that the graph lacks would look off topic.
        unlinked = LinkedText.unlinked(swapped, len(texts[row].vector))
        variants.append(Variant(chance.choice([knowledge.link(swapped), unlinked]), row, False))
        if nouns and place < min(_MOST_NOUN_SWAPS, len(texts) // 4):
            mundane = _replace(texts[row], [chance.choice(nouns) for _ in texts[row].mentions])
            variants.append(Variant(knowledge.link(mundane), row, True))
    return variants


def names_by_type(knowledge: KnowledgeBase) -> dict[str | None, list[str]]:
    names = defaultdict(list)
    for entity in knowledge.entities:
        names[entity.type].append(entity.name)
    return names


def with_other_entities(
    text: LinkedText, names: dict[str | None, list[str]], chance: random.Random
) -> str:
    entities = (mention.entity for mention in text.mentions)
    return _replace(text, [chance.choice(names[e.type]) if e.type else e.name for e in entities])


def foreign_to(candidates: np.ndarray, examples: np.ndarray) -> np.ndarray:
    """Which everyday messages are farther from the bot's examples than those are from each other.

    A bot that really does talk about the weather must not be taught that this is off topic.
    """
    origin = examples.mean(axis=0)
    own, others = unit(examples - origin), unit(candidates - origin)
    sample = own[:: max(1, len(own) // 500)]
    usual = np.median(np.sort(sample @ own.T, axis=1)[:, -2])
    return (others @ own.T).max(axis=1) < usual


def _replace(text: LinkedText, substitutes: list[str]) -> str:
    result = text.normal.text
    for mention, substitute in zip(text.mentions[::-1], substitutes[::-1], strict=True):
        result = result[: mention.start] + substitute + result[mention.end :]
    return result
