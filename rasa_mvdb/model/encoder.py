"""Loads a pretrained BERT-style encoder into the Mask-Transformer."""

import copy
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel, AutoTokenizer
from transformers.activations import get_activation
from transformers.utils import logging

from rasa_mvdb.cache import digest, open_cache, source_digest
from rasa_mvdb.compat.tokenizer import portable
from rasa_mvdb.errors import MvdbError, first_line
from rasa_mvdb.model.encoder_files import (
    cannot_load,
    conventions,
    encoder_digest,
    encoder_folder,
)
from rasa_mvdb.model.export import export_int8
from rasa_mvdb.model.mask_transformer import (
    MaskSelfAttentionBlock,
    MaskTransformer,
    SoftPositionEmbedding,
    Trunk,
)
from rasa_mvdb.runtime.graphs import tree_inputs
from rasa_mvdb.runtime.sentence_tree import SentenceTree, TreeBuilder
from rasa_mvdb.runtime.session import Inputs

_TRUNK_SOURCES = [
    *(f"model/{job}.py" for job in ("encoder", "mask_transformer", "smoothing", "export")),
    "compat/exporter.py",
]


@dataclass(frozen=True)
class _Family:
    """Where a family keeps its modules, and how it numbers positions."""

    layers: str = "encoder.layer"
    attention: str = "attention.self.query attention.self.key attention.self.value"
    merge: str = "attention.output.dense attention.output.LayerNorm"
    feed_forward: str = "intermediate.dense output.dense output.LayerNorm"
    counts_from_padding: bool = False


_FAMILIES = {
    "bert": _Family(),
    "electra": _Family(),
    "roberta": _Family(counts_from_padding=True),
    "xlm-roberta": _Family(counts_from_padding=True),
    "mpnet": _Family(
        attention="attention.attn.q attention.attn.k attention.attn.v",
        merge="attention.attn.o attention.LayerNorm",
        counts_from_padding=True,
    ),
    "distilbert": _Family(
        layers="transformer.layer",
        attention="attention.q_lin attention.k_lin attention.v_lin",
        merge="attention.out_lin sa_layer_norm",
        feed_forward="ffn.lin1 ffn.lin2 output_layer_norm",
    ),
}


class Encoder:
    """A pretrained encoder, which can be cut into a frozen trunk and layers to train."""

    def __init__(self, name: str) -> None:
        folder = encoder_folder(name)
        self.name, self.conventions = name, conventions(name)
        try:
            model, self._tokenizer = _load(str(folder))
        except Exception as error:  # Loaders raise many kinds, and each means the same here.
            raise cannot_load(name, first_line(error)) from None
        config, family = model.config, _FAMILIES[model.config.model_type]
        activation = get_activation(getattr(config, "hidden_act", None) or config.activation)
        paths = f"{family.attention} {family.merge} {family.feed_forward}".split()
        self.width: int = config.hidden_size
        self._embedding = _embedding(model, family)
        self._window = self._embedding.positions.num_embeddings
        self._distance_bias = _distance_bias(model, self._window)
        self._blocks: list[nn.Module] = [
            MaskSelfAttentionBlock(
                config.num_attention_heads, [layer.get_submodule(p) for p in paths], activation
            )
            for layer in model.get_submodule(family.layers)
        ]
        self._layers = self.depth
        last = self._blocks[-1].get_parameter("merge.weight").data
        self.fingerprint = digest(last.numpy().tobytes())
        """The same for every copy of these weights, whatever its name and file format."""

    @property
    def depth(self) -> int:
        return len(self._blocks)

    @property
    def output_scale(self) -> float:
        gains = self._blocks[-1].get_parameter("last_norm.weight").data
        return float(gains.square().mean().sqrt())

    def shorten(self, layers: int) -> None:
        del self._blocks[self.depth - layers :]

    def tree_builder(self, max_tokens: int, max_fact_tokens: int = 0) -> TreeBuilder:
        return TreeBuilder(
            portable(self._tokenizer.backend_tokenizer.to_str()),
            min(max_tokens, self._window),
            max_fact_tokens,
            self._tokenizer.unk_token_id,
            self.conventions.prompt,
        )

    def frozen_depth(self, trainable_layers: int | str) -> int:
        layers = self._layers
        trainable = layers if trainable_layers == "all" else int(trainable_layers)
        if not 0 <= trainable <= layers:
            raise MvdbError(
                f"'trainable_layers' cannot be {trainable}: '{self.name}' has {layers} layers. "
                f"Give 0 to {layers}, or all."
            )
        return max(self.depth - trainable, 0)

    def trunk(self, depth: int) -> Trunk:
        layers = MaskTransformer(self._blocks[:depth], self._distance_bias)
        return Trunk(self._embedding, layers).eval()

    def exported_trunk(self, depth: int) -> bytes:
        with open_cache() as cache:
            # Both environments share the cache, and each keeps to its own exporter's graph.
            sources = source_digest(*_TRUNK_SOURCES), torch.__version__
            return cache.fetch(
                digest(sources, encoder_digest(self.name), depth),
                lambda: export_int8(self.trunk(depth), ["hidden"], self._random_sentences()),
            )

    def top(self, depth: int) -> MaskTransformer:
        """A fresh copy of the layers above the trunk."""
        return MaskTransformer(copy.deepcopy(self._blocks[depth:]), self._distance_bias)

    def _random_sentences(self) -> list[Inputs]:
        """They find the huge channels as well as real text does, and keep the trunk shareable."""
        shape = 16, min(24, self._window) - 2
        words = np.random.default_rng(0).integers(self._tokenizer.vocab_size, size=shape)
        tokens = self.tree_builder(self._window).tokens
        sentences = (tokens.start + ids + tokens.end for ids in words.tolist())
        return [tree_inputs(SentenceTree(ids, [], [])) for ids in sentences]


def _load(folder: str) -> tuple[Any, Any]:
    config = AutoConfig.from_pretrained(folder, trust_remote_code=False)
    absolute = getattr(config, "position_embedding_type", "absolute") == "absolute"
    if config.model_type not in _FAMILIES or not absolute:
        raise ValueError(f"its kind is {config.model_type}; use one of {', '.join(_FAMILIES)}")
    with _quietly():
        model, report = AutoModel.from_pretrained(
            folder, trust_remote_code=False, output_loading_info=True
        )
    # We use no pooler, and a masked language model's checkpoint has none.
    missing = [key for key in report["missing_keys"] if "pooler" not in key.split(".")]
    if missing:
        raise ValueError(f"its weights lack {missing[0]}")
    return model.float(), AutoTokenizer.from_pretrained(folder, trust_remote_code=False)


@contextmanager
def _quietly() -> Iterator[None]:
    """Transformers reports the weights that we never use, and draws a bar for a moment's work."""
    level, draws = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(level)
        if draws:
            logging.enable_progress_bar()


def _embedding(model: Any, family: _Family) -> SoftPositionEmbedding:
    """Folds the family's position offset and first segment into one table that counts from 0."""
    embeddings = model.embeddings
    first = embeddings.padding_idx + 1 if family.counts_from_padding else 0
    positions = embeddings.position_embeddings.weight.data[first:]
    if hasattr(embeddings, "token_type_embeddings"):
        positions = positions + embeddings.token_type_embeddings.weight.data[0]
    return SoftPositionEmbedding(
        embeddings.word_embeddings.weight.data,
        positions,
        embeddings.LayerNorm,
        getattr(model, "embeddings_project", nn.Identity()),
    )


def _distance_bias(model: Any, window: int) -> Tensor | None:
    if model.config.model_type != "mpnet":
        return None
    buckets = model.encoder.relative_position_bucket(torch.arange(-window, window + 1))
    return model.encoder.relative_attention_bias.weight.data[buckets]
