"""The baselines' networks: the encoder's last layer, pooling, and a dense layer that gives z.

They differ in their loss. All are trained by the package's own loop.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from rasa_mvdb.model.mask_transformer import MaskTransformer
from rasa_mvdb.model.network import INPUTS, Reader


class SoftmaxNetwork(nn.Module):
    """Cross-entropy, for maximum softmax, LOF and ADB. With labels and a graph it is MVDB's."""

    INPUTS = (*INPUTS, "graph")

    def __init__(
        self, top: MaskTransformer, scale: float, labels: Tensor, graph_width: int, intents: int
    ) -> None:
        super().__init__()
        self.reader, self.intents, width = Reader(top, scale, labels), intents, len(labels)
        self.reader.multi_scale = None
        self.reader.label_attention.requires_grad_(False)
        self.fuse = nn.Sequential(nn.Linear(width + graph_width, width), nn.ReLU(), nn.Dropout(0.1))
        self.classify = nn.Linear(width, intents)

    def forward(self, graph: Tensor, **inputs: Tensor) -> tuple[Tensor, Tensor]:
        """z and the logits."""
        z = self.fuse(torch.cat([self.reader(**inputs)[0], graph], dim=1))
        return z, self.classify(z)

    def pretrained_parameters(self) -> set[nn.Parameter]:
        return set(self.reader.top.parameters())

    def loss(self, batch: dict[str, Tensor], targets: Tensor) -> Tensor:
        return functional.cross_entropy(self(**batch)[1], targets)


class SigmoidNetwork(SoftmaxNetwork):
    """DOC (Shu et al., 2017): one intent against the rest."""

    def loss(self, batch: dict[str, Tensor], targets: Tensor) -> Tensor:
        wanted = functional.one_hot(targets, self.intents).float()
        logits = self(**batch)[1]
        return functional.binary_cross_entropy_with_logits(logits, wanted) * self.intents


class MarginNetwork(SoftmaxNetwork):
    """DeepUnk (Lin and Xu, 2019): the large margin cosine loss."""

    SCALE, MARGIN = 30, 0.35

    def forward(self, graph: Tensor, **inputs: Tensor) -> tuple[Tensor, Tensor]:
        z = functional.normalize(super().forward(graph, **inputs)[0])
        return z, self.SCALE * z @ functional.normalize(self.classify.weight).T

    def loss(self, batch: dict[str, Tensor], targets: Tensor) -> Tensor:
        margins = self.MARGIN * functional.one_hot(targets, self.intents)
        return functional.cross_entropy(self(**batch)[1] - self.SCALE * margins, targets)
