"""Training examples."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from rasa_mvdb.cache import digest
from rasa_mvdb.intents import UNKNOWN_INTENTS, parent_intent
from rasa_mvdb.knowledge.base import LinkedText
from rasa_mvdb.text import MAX_CHARACTERS, has_words, readable

ENOUGH_WORDINGS = 15
"""With fewer, the rate that an intent's boundary rejects at is a guess."""

_END_MARKS = " .,!?~。"


@dataclass(frozen=True)
class Example:
    text: str
    intent: str
    """For a retrieval intent, with its topic: `faq/parking`. Each topic gets a boundary."""
    annotations: tuple[tuple[int, int], ...] = ()
    """Spans of the entities marked in the NLU data."""
    live: bool = False
    """Whether it is from a random sample of real messages, and so shows what the rate really is."""

    @property
    def parent(self) -> str:
        return parent_intent(self.intent)


def labels_of(examples: Sequence[Example], descriptions: Mapping[str, str]) -> dict[str, str]:
    """Each taught intent's description, or else its name as words."""
    names = sorted({e.intent for e in examples if e.parent not in UNKNOWN_INTENTS})
    return {name: descriptions.get(name) or readable(name) for name in names}


def frame(text: LinkedText, annotations: Sequence[tuple[int, int]] = ()) -> str:
    """The wording without entities and punctuation: what copies of one template share."""
    blanks = [*text.spans, *annotations]
    kept = [
        None if any(a <= start < b for a, b in blanks) else character
        for character, (start, _) in zip(text.normal.text, text.normal.origins, strict=True)
        if character.isalnum()
    ]
    return "".join("".join(map(str, run)) if key else "_" for key, run in groupby(kept, bool))


def listing(text: LinkedText) -> str:
    """The look-up key of a text, or nothing for one that is blank or was not read whole."""
    normal = text.normal.text
    spelling = normal.rstrip(_END_MARKS) if has_words(normal) else text.original.strip()
    return digest(spelling)[:24] if spelling and len(text.original) <= MAX_CHARACTERS else ""
