"""The encoder's frozen layers and the graph, loaded once a process and shared between runs."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from rasa_mvdb.knowledge.base import KnowledgeBase, link
from rasa_mvdb.knowledge.build import build_knowledge
from rasa_mvdb.knowledge.settings import KnowledgeSettings
from rasa_mvdb.model.encoder import Encoder
from rasa_mvdb.model.frozen import FrozenLayers
from rasa_mvdb.model.runtime import Encoded
from rasa_mvdb.model.settings import NetworkSettings
from training.detection.task import Rows

load_encoder = lru_cache(maxsize=1)(Encoder)


@dataclass(frozen=True)
class FrozenInputs:
    """All that decides what the frozen layers give for a text."""

    encoder: str
    trainable_layers: int | str | None
    max_tokens: int
    max_fact_tokens: int
    graph: Path | None

    @classmethod
    def of(cls, rows: Rows, settings: NetworkSettings, graph: bool) -> FrozenInputs:
        """DiseaseKG is the only graph, so the English sets have none."""
        language = rows.task.language
        triples = rows.data / "diseasekg" / "triples.tsv" if graph and language == "zh" else None
        return cls(
            settings.encoder_name(language),
            settings.trainable_layers,
            settings.max_tokens,
            settings.max_fact_tokens if triples else 0,
            triples,
        )

    @property
    def knowledge(self) -> KnowledgeBase | None:
        return _knowledge(self.graph) if self.graph else None

    def encode(self, texts: Sequence[str]) -> list[Encoded]:
        return _layers(self).encode([link(self.knowledge, text) for text in texts])


@cache
def _knowledge(graph: Path) -> KnowledgeBase:
    return build_knowledge(KnowledgeSettings.read({"knowledge_graph": str(graph)}))


@lru_cache(maxsize=2)
def _layers(inputs: FrozenInputs) -> FrozenLayers:
    keys = ("trainable_layers", "max_tokens", "max_fact_tokens")
    settings = NetworkSettings.read({key: getattr(inputs, key) for key in keys})
    return FrozenLayers.of(load_encoder(inputs.encoder), settings)
