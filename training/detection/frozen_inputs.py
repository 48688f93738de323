"""The encoder's frozen layers and the graph, loaded once a process and shared between runs."""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

from rasa_mvdb.knowledge.base import KnowledgeBase, link
from rasa_mvdb.knowledge.build import build_knowledge
from rasa_mvdb.knowledge.settings import KnowledgeSettings
from rasa_mvdb.model.encoder import Encoder
from rasa_mvdb.model.settings import EncoderSettings
from rasa_mvdb.runtime.frozen import FrozenLayers
from rasa_mvdb.runtime.graphs import Encoded
from training.detection.task import Rows

load_encoder = lru_cache(maxsize=1)(Encoder)


def knowledge_for(rows: Rows) -> KnowledgeBase | None:
    """DiseaseKG is the only graph, so the English sets have none."""
    chinese = rows.task.language == "zh"
    return _knowledge(rows.data / "diseasekg" / "triples.tsv") if chinese else None


def below_the_last_layer(rows: Rows, texts: Sequence[str], graph: bool) -> list[Encoded]:
    """For the baselines, which have neither the question model nor facts."""
    knowledge = knowledge_for(rows) if graph else None
    layers = _layers(EncoderSettings.read({}).encoder_name(rows.task.language))
    return layers.encode([link(knowledge, text) for text in texts])


@cache
def _knowledge(graph: Path) -> KnowledgeBase:
    return build_knowledge(KnowledgeSettings.read({"knowledge_graph": str(graph)}))


@lru_cache(maxsize=1)
def _layers(name: str) -> FrozenLayers:
    encoder = load_encoder(name)
    trees = encoder.tree_builder(EncoderSettings.read({}).max_tokens)
    return FrozenLayers(encoder.exported_trunk(encoder.frozen_depth(1)), trees)
