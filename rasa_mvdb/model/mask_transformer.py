"""MSA K-BERT's embedding layer and Mask-Transformer (equations 3 to 5)."""

import math
from typing import Any

import torch
from torch import Tensor, nn

_HIDDEN = -1e4


class SoftPositionEmbedding(nn.Module):
    """Token embeddings, plus the embeddings of soft positions instead of running ones."""

    def __init__(self, tokens: Tensor, positions: Tensor, norm: nn.Module, project: nn.Module):
        super().__init__()
        self.tokens = nn.Embedding.from_pretrained(tokens)
        self.positions = nn.Embedding.from_pretrained(positions)
        self.norm = norm
        self.project = project

    def forward(self, ids: Tensor, positions: Tensor) -> Tensor:
        return self.project(self.norm(self.tokens(ids) + self.positions(positions)))

    @torch.no_grad()
    def word_vectors(self) -> Tensor:
        """Each word of the vocabulary, at no position."""
        return self.project(self.norm(self.tokens.weight))


class MaskSelfAttentionBlock(nn.Module):
    """A BERT layer whose attention is softmax((QKᵀ + M) / √d) V."""

    def __init__(self, heads: int, parts: list[Any], activation: nn.Module) -> None:
        """`parts` are a pretrained layer's modules, in the order in which they are unpacked."""
        super().__init__()
        query, key, value, self.merge, self.norm, self.widen, self.narrow, self.last_norm = parts
        self.heads = heads
        self.head_size = query.out_features // heads
        self.activation = activation
        self.dropout = nn.Dropout(0.1)
        # As one product, the input is quantised once and not three times.
        self.query_key_value = nn.Linear(query.in_features, 3 * query.out_features)
        self.query_key_value.weight.data = torch.cat([p.weight.data for p in (query, key, value)])
        self.query_key_value.bias.data = torch.cat([p.bias.data for p in (query, key, value)])

    def forward(self, hidden: Tensor, mask: Tensor) -> Tensor:
        query, key, value = (
            part.reshape(hidden.shape[0], -1, self.heads, self.head_size).transpose(1, 2)
            for part in self.query_key_value(hidden).split(self.heads * self.head_size, dim=-1)
        )
        scores = query @ key.transpose(2, 3) / math.sqrt(self.head_size) + mask
        attended = (scores.softmax(dim=-1) @ value).transpose(1, 2).flatten(2)
        hidden = self.norm(hidden + self.dropout(self.merge(attended)))
        transformed = self.narrow(self.activation(self.widen(hidden)))
        return self.last_norm(hidden + self.dropout(transformed))


class MaskTransformer(nn.Module):
    """Blocks that all obey one visibility matrix."""

    distance_bias: Tensor | None

    def __init__(self, blocks: list[nn.Module], distance_bias: Tensor | None) -> None:
        """`distance_bias` is MPNet's bias for each head, at distances from -n to n."""
        super().__init__()
        self.blocks = nn.ModuleList(blocks)
        self.register_buffer("distance_bias", distance_bias)

    def forward(self, hidden: Tensor, positions: Tensor, visible: Tensor) -> Tensor:
        mask = as_mask(visible).unsqueeze(1)
        if self.distance_bias is not None:
            distances = positions.unsqueeze(1) - positions.unsqueeze(2)
            bias = self.distance_bias[distances + self.distance_bias.shape[0] // 2]
            mask = mask + bias.permute(0, 3, 1, 2)
        for block in self.blocks:
            hidden = block(hidden, mask)
        return hidden


class Trunk(nn.Module):
    """The frozen lower part of the encoder."""

    def __init__(self, embedding: SoftPositionEmbedding, layers: MaskTransformer) -> None:
        super().__init__()
        self.embedding = embedding
        self.layers = layers

    def forward(self, ids: Tensor, positions: Tensor, visible: Tensor) -> Tensor:
        return self.layers(self.embedding(ids, positions), positions, visible)


def as_mask(allowed: Tensor) -> Tensor:
    """What to add to attention scores so that the softmax is zero where not `allowed`."""
    return (~allowed).float() * _HIDDEN
