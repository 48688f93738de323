"""The trained part of the network, which fuses the three views into z."""

import torch
from torch import Tensor, nn

from rasa_mvdb.model.attention import LabelAttention, MultiScaleAttention
from rasa_mvdb.model.mask_transformer import MaskTransformer

Z_SIZE = 256


class Head(nn.Module):
    """Top encoder layers, multi-scale attention, label attention, fusion, classification.

    Two classes follow the intents: "off topic", then "between two intents".
    """

    def __init__(
        self,
        top: MaskTransformer,
        labels: Tensor,
        graph_width: int,
        intents: int,
        multi_scale: bool,
    ) -> None:
        super().__init__()
        self.width, self.graph_width, self.intents = len(labels), graph_width, intents
        self.top = top
        self.multi_scale = MultiScaleAttention(self.width) if multi_scale else None
        self.label_attention = LabelAttention(labels)
        self.fuse = nn.Sequential(nn.Linear(self.width + graph_width, Z_SIZE), nn.ReLU())
        self.classify = nn.Sequential(nn.Dropout(0.1), nn.Linear(Z_SIZE, intents + 2))

    def views(
        self, hidden: Tensor, positions: Tensor, visible: Tensor, words: Tensor, graph: Tensor
    ) -> Tensor:
        """The paper's [s; k]: the label-attended sentence beside the mean entity vector."""
        hidden = self.top(hidden, positions, visible)
        if self.multi_scale is not None:
            hidden = self.multi_scale(hidden, words)
        sentence = self.label_attention(hidden, words)
        return torch.cat([sentence, graph], dim=1) if self.graph_width else sentence

    def forward(
        self, hidden: Tensor, positions: Tensor, visible: Tensor, words: Tensor, graph: Tensor
    ) -> tuple[Tensor, Tensor]:
        z = self.fuse(self.views(hidden, positions, visible, words, graph))
        return z, self.classify(z)
