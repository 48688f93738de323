"""What a trained bot keeps of its graph, and what that says about a message."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from rasa_mvdb.knowledge.linker import Linker
from rasa_mvdb.storage import Bundle, pack, unpack
from rasa_mvdb.text import MAX_CHARACTERS, NormalText, normalize

BUNDLE = "knowledge"


class Entity(NamedTuple):
    name: str
    type: str | None
    facts: list[str]


@dataclass(frozen=True)
class Mention:
    """An entity at `start:end` of the normalised text."""

    start: int
    end: int
    entity: Entity
    vector: np.ndarray


@dataclass(frozen=True)
class LinkedText:
    """A message with its entities and the mean of their vectors."""

    original: str
    normal: NormalText
    mentions: list[Mention]
    vector: np.ndarray

    @classmethod
    def unlinked(cls, text: str, dimensions: int = 0) -> "LinkedText":
        return cls(text, normalize(text[:MAX_CHARACTERS]), [], np.zeros(dimensions, np.float32))

    @property
    def spans(self) -> list[tuple[int, int]]:
        """Of the mentions, in the original text."""
        return [self.normal.original_span(m.start, m.end) for m in self.mentions]

    def entities(self) -> list[dict[str, object]]:
        """The mentions as a parse result lists them, with offsets into the original text."""
        return [
            {"text": self.original[start:end], "type": m.entity.type, "start": start, "end": end}
            for m, (start, end) in zip(self.mentions, self.spans, strict=True)
        ]


class KnowledgeBase:
    def __init__(
        self, entities: list[Entity], vectors: np.ndarray, spellings: dict[str, int]
    ) -> None:
        self.entities = entities
        self.vectors = vectors
        self.spellings = spellings
        self._linker = Linker(spellings)

    def link(self, text: str) -> LinkedText:
        plain = LinkedText.unlinked(text, self.vectors.shape[1])
        links = self._linker.link(plain.normal.text)
        if not links:
            return plain
        mentions = [
            Mention(start, end, self.entities[i], self.vectors[i]) for start, end, i in links
        ]
        distinct = sorted({i for _, _, i in links})
        mean = self.vectors[distinct].mean(axis=0, dtype=np.float32)
        return LinkedText(text, plain.normal, mentions, mean)

    def save(self, folder: Path) -> None:
        Bundle(
            {"entities": self.entities, "spellings": self.spellings},
            {"safetensors": pack({"vectors": self.vectors})},
        ).save(folder, BUNDLE)

    @classmethod
    def load(cls, folder: Path) -> "KnowledgeBase":
        bundle = Bundle.load(folder, BUNDLE)
        return cls(
            [Entity(*fields) for fields in bundle.values["entities"]],
            unpack(bundle.files["safetensors"])["vectors"],
            bundle.values["spellings"],
        )


def link(knowledge: KnowledgeBase | None, text: str) -> LinkedText:
    """Links `text`, or only normalises it when the graph's view is switched off."""
    return knowledge.link(text) if knowledge else LinkedText.unlinked(text)
