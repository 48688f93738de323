"""What the two featurizers share: dense features with one row for each Rasa token."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from pydantic import Field
from rasa.nlu.constants import DENSE_FEATURIZABLE_ATTRIBUTES, TOKENS_NAMES
from rasa.nlu.featurizers.dense_featurizer.dense_featurizer import DenseFeaturizer
from rasa.shared.nlu.training_data.message import Message

from rasa_mvdb.components.base import Component, S
from rasa_mvdb.settings import Settings


class FeaturizerSettings(Settings):
    alias: str | None = Field(
        None, description="The name by which another component's `featurizers` lists this one."
    )


class SpanFeaturizer(Component[S], DenseFeaturizer):
    def __init__(self, config: dict[str, Any], *graph_arguments: Any) -> None:
        Component.__init__(self, config, *graph_arguments)
        DenseFeaturizer.__init__(self, self.context.node_name, config)

    @classmethod
    def validate_config(cls, config: dict[str, Any]) -> None:
        """The settings class has already done so."""

    @staticmethod
    def tokenized_attributes(messages: list[Message]) -> Iterator[tuple[Message, str]]:
        for message in messages:
            for attribute in DENSE_FEATURIZABLE_ATTRIBUTES:
                if message.get(TOKENS_NAMES[attribute]):
                    yield message, attribute

    def add_span_features(
        self,
        message: Message,
        attribute: str,
        spans: list[tuple[tuple[int, int], np.ndarray]],
        sentence: np.ndarray,
    ) -> None:
        """A token's row is the mean of the vectors whose character spans it overlaps."""
        tokens = message.get(TOKENS_NAMES[attribute])
        rows = np.zeros((len(tokens), len(sentence)), np.float32)
        last_end = max((end for (_, end), _ in spans), default=0)
        for row, token in zip(rows, tokens, strict=True):
            if token.start >= last_end:
                break
            vectors = [v for (start, end), v in spans if start < token.end and end > token.start]
            if vectors:
                row[:] = np.mean(vectors, axis=0)
        self.add_features_to_message(rows, sentence[np.newaxis], attribute, message)
