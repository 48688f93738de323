"""The baselines' networks: the encoder's last layer, pooling, and a dense layer that gives z.

They differ in their loss. All are trained by the package's own loop.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from rasa_mvdb.model.mask_transformer import MaskTransformer
from rasa_mvdb.model.network import Head


class SoftmaxNetwork(Head):
    """Cross-entropy, for maximum softmax, LOF and ADB. With labels and a graph it is MVDB's."""

    def __init__(
        self, top: MaskTransformer, scale: float, labels: Tensor, graph_width: int, intents: int
    ) -> None:
        super().__init__(top, scale, labels, graph_width, intents, multi_scale=False)
        self.label_attention.requires_grad_(False)
        self.fuse = nn.Sequential(
            nn.Linear(self.width + graph_width, self.width), nn.ReLU(), nn.Dropout(0.1)
        )
        self.classify = nn.Sequential(nn.Linear(self.width, intents))

    def loss(self, batch: dict[str, Tensor], targets: Tensor) -> Tensor:
        return functional.cross_entropy(self(**batch)[2], targets)


class SigmoidNetwork(SoftmaxNetwork):
    """DOC (Shu et al., 2017): one intent against the rest."""

    def loss(self, batch: dict[str, Tensor], targets: Tensor) -> Tensor:
        wanted = functional.one_hot(targets, self.intents).float()
        logits = self(**batch)[2]
        return functional.binary_cross_entropy_with_logits(logits, wanted) * self.intents


class MarginNetwork(SoftmaxNetwork):
    """DeepUnk (Lin and Xu, 2019): the large margin cosine loss."""

    SCALE, MARGIN = 30, 0.35

    def forward(self, *inputs: Tensor, **named: Tensor) -> tuple[Tensor, ...]:
        views, attention = self.views(*inputs, **named)
        z = functional.normalize(self.fuse(views))
        return views, z, self.SCALE * self._cosines(z), attention

    def loss(self, batch: dict[str, Tensor], targets: Tensor) -> Tensor:
        cosines = self(**batch)[2] / self.SCALE
        margins = self.MARGIN * functional.one_hot(targets, self.intents)
        return functional.cross_entropy(self.SCALE * (cosines - margins), targets)

    def _cosines(self, z: Tensor) -> Tensor:
        return torch.matmul(z, functional.normalize(self.classify.get_parameter("0.weight")).T)
