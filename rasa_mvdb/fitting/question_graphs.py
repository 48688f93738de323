"""The question model as ONNX graphs."""

import json
from importlib.metadata import version
from pathlib import Path

import numpy as np

from rasa_mvdb.cache import digest, open_cache, source_digest
from rasa_mvdb.examples.catalogue import catalogue, catalogue_language
from rasa_mvdb.knowledge.base import LinkedText
from rasa_mvdb.model.encoder_files import conventions, encoder_digest, is_sentence_encoder
from rasa_mvdb.model.settings import NetworkSettings
from rasa_mvdb.runtime.frozen import FrozenLayers
from rasa_mvdb.runtime.sentence_tree import TreeBuilder
from rasa_mvdb.runtime.training_graphs import Graphs
from rasa_mvdb.storage import pack, unpack

SHIPPED = Path(__file__).with_name("deltas")
SAMPLES = 32
"""Messages that show the export what ranges to expect."""
_SHAPING = {"trainable_layers", "multi_scale_attention", "max_tokens", "max_fact_tokens"}


def question_graphs(settings: NetworkSettings, language: str) -> Graphs:
    """They are the same for every bot, so a retraining need not even import torch."""
    name = settings.encoder_name(language)

    def export() -> bytes:
        from rasa_mvdb.fitting.question_model import QuestionModel
        from rasa_mvdb.model.export import export_int8

        model = QuestionModel(name, language)
        frozen, head = model.frozen_layers(settings), model.head(settings)
        texts = [LinkedText.unlinked(e.text) for e in catalogue(language).background[:SAMPLES]]
        parts = {
            "trunk": frozen.trunk,
            "head": export_int8(head, head.outputs, [m.inputs() for m in frozen.encode(texts)]),
            "trees": json.dumps(frozen.trees.arguments()).encode(),
        }
        return pack({key: np.frombuffer(part, np.uint8) for key, part in parts.items()})

    encoder = (
        encoder_digest(name),
        is_sentence_encoder(name),
        conventions(name),
        catalogue_language(language),
    )
    sources = source_digest(
        "model",
        "compat",
        "fitting/deltas/zh.json",
        "fitting/deltas/en.json",
        "fitting/question_model.py",
        "fitting/question_graphs.py",
    )
    key = digest(
        sources,
        version("torch"),
        catalogue(language),
        encoder,
        settings.model_dump(include=_SHAPING),
    )
    with open_cache() as cache:
        parts = {key: part.tobytes() for key, part in unpack(cache.fetch(key, export)).items()}
    trees = TreeBuilder(*json.loads(parts["trees"]))
    return Graphs(FrozenLayers(parts["trunk"], trees), parts["head"])
