"""The question model: an encoder that has learned from the catalogue how people ask."""

import logging

import numpy as np
import torch

from rasa_mvdb.cache import digest, open_cache, source_digest
from rasa_mvdb.examples.catalogue import Catalogue, catalogue, catalogue_language
from rasa_mvdb.fitting.question_graphs import SHIPPED
from rasa_mvdb.knowledge.base import KnowledgeBase, link
from rasa_mvdb.model.delta import KindLearner, apply_delta
from rasa_mvdb.model.encoder import Encoder
from rasa_mvdb.model.encoder_files import is_sentence_encoder
from rasa_mvdb.model.labels import encode_labels
from rasa_mvdb.model.network import Head, Reader
from rasa_mvdb.model.settings import NetworkSettings
from rasa_mvdb.model.training import limit_threads, train_head
from rasa_mvdb.runtime.frozen import FrozenLayers
from rasa_mvdb.storage import Bundle, is_stored

logger = logging.getLogger(__name__)

_LESSONS = NetworkSettings.read({"epochs": 3, "batch_size": 32, "learning_rate": 1e-4})
_LESSON_TOKENS, _LESSON_FACT_TOKENS = 128, 12


class QuestionModel:
    def __init__(self, encoder_name: str, language: str) -> None:
        limit_threads()
        self.encoder, self.language = Encoder(encoder_name), catalogue_language(language)
        self._keeps_untouched = is_sentence_encoder(encoder_name)
        # A masked language model's top third serves that task alone, and costs time.
        self.encoder.shorten(0 if self._keeps_untouched else self.encoder.depth // 3)
        self._taught_from = max(self.encoder.depth - (2 if self._keeps_untouched else 3), 0)

    def trunk_depth(self, settings: NetworkSettings) -> int:
        return min(self._taught_from, self.encoder.frozen_depth(settings.trainable_layers or 0))

    def frozen_layers(self, settings: NetworkSettings) -> FrozenLayers:
        trees = self.encoder.tree_builder(settings.max_tokens, settings.max_fact_tokens)
        return FrozenLayers(self.encoder.exported_trunk(self.trunk_depth(settings)), trees)

    def head(self, settings: NetworkSettings, intents: int = 0) -> Head:
        """With `intents`, it has a classifier, and `trainable_layers` of it can train."""
        reader, depth = self._reader(torch.zeros(self.encoder.width)), self.trunk_depth(settings)
        apply_delta(reader, self._delta())
        below = self.encoder.top(depth).blocks[: self._taught_from - depth]
        reader.top.blocks = below + reader.top.blocks
        trainable = settings.trainable_layers or 0
        reader.top.blocks[: self.encoder.frozen_depth(trainable) - depth].requires_grad_(False)
        if not settings.multi_scale_attention:
            reader.multi_scale = None
        # A sentence encoder's last layer knows much that the catalogue does not.
        keeps = self._keeps_untouched and not below
        untouched = self.encoder.top(depth).requires_grad_(False) if keeps else None
        return Head(reader, untouched, intents, self.encoder.conventions.pools_first_token).eval()

    def pretrain(self, source: Catalogue, knowledge: KnowledgeBase | None = None) -> Bundle:
        """Half of the lessons get facts from `knowledge`, so that a bot may have a graph or not."""
        trees = self.encoder.tree_builder(_LESSON_TOKENS, _LESSON_FACT_TOKENS)
        frozen = FrozenLayers(self.encoder.exported_trunk(self._taught_from), trees)
        texts = [link(knowledge if n % 2 else None, e.text) for n, e in enumerate(source.lessons)]
        legible = [n for n, text in enumerate(texts) if trees.is_legible(trees.build(text))]
        kinds, targets = np.unique([source.lessons[n].kind for n in legible], return_inverse=True)
        torch.manual_seed(0)
        labels = [row[self.language] for row in source.kinds.values()]
        reader = self._reader(encode_labels(labels, self.encoder, trees))
        learner = KindLearner(reader, len(kinds))
        if legible:
            messages = frozen.encode([texts[n] for n in legible])
            train_head(learner, messages, targets, _LESSONS, "Question model")
        return Bundle({"encoder": self.encoder.fingerprint}, {"safetensors": learner.delta()})

    def _reader(self, labels: torch.Tensor) -> Reader:
        return Reader(self.encoder.top(self._taught_from), self.encoder.output_scale, labels)

    def _delta(self) -> bytes:
        if is_stored(SHIPPED, self.language):
            shipped = Bundle.load(SHIPPED, self.language)
            if shipped.values["encoder"] == self.encoder.fingerprint:
                return shipped.files["safetensors"]

        def learn() -> bytes:
            logger.info("'%s' learns how people ask. This is done once.", self.encoder.name)
            return self.pretrain(source).files["safetensors"]

        source = catalogue(self.language)
        code = source_digest("fitting/question_model.py", "model/delta.py", "model/network.py")
        with open_cache() as cache, torch.random.fork_rng():
            return cache.fetch(
                digest(code, self.encoder.fingerprint, self.encoder.conventions, source), learn
            )
