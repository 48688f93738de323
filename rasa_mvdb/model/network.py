"""The trained part of the network, which fuses the three views into z."""

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from rasa_mvdb.model.attention import LabelAttention, MultiScaleAttention
from rasa_mvdb.model.mask_transformer import MaskTransformer

Z_SIZE = 256


class Head(nn.Module):
    """Top encoder layers, multi-scale attention, label attention, fusion, classification.

    Two classes follow the intents: "off topic", then "between two intents".
    """

    INPUTS = ("hidden", "positions", "visible", "words", "graph")
    OUTPUTS = ("tuned", "z", "logits", "attention")

    def __init__(
        self,
        top: MaskTransformer,
        scale: float,
        labels: Tensor,
        graph_width: int,
        intents: int,
        multi_scale: bool,
    ) -> None:
        """`scale` is the usual size of `top`'s outputs, which differs tenfold between encoders."""
        super().__init__()
        self.width, self.graph_width, self.intents = len(labels), graph_width, intents
        self.top, self.scale = top, scale
        self.multi_scale = MultiScaleAttention(self.width) if multi_scale else None
        self.label_attention = LabelAttention(labels / scale)
        self.fuse = nn.Sequential(nn.Linear(self.width + graph_width, Z_SIZE), nn.ReLU())
        self.classify = nn.Sequential(nn.Dropout(0.1), nn.Linear(Z_SIZE, intents + 2))

    def views(
        self, hidden: Tensor, positions: Tensor, visible: Tensor, words: Tensor, graph: Tensor
    ) -> tuple[Tensor, Tensor]:
        """The paper's [s; k], a label-attended sentence and an entity vector; and the attention."""
        hidden = self.top(hidden, positions, visible) / self.scale
        if self.multi_scale is not None:
            hidden = self.multi_scale(hidden, words)
        sentence, attention = self.label_attention(hidden, words)
        return torch.cat([sentence, graph], dim=1) if self.graph_width else sentence, attention

    def forward(
        self, hidden: Tensor, positions: Tensor, visible: Tensor, words: Tensor, graph: Tensor
    ) -> tuple[Tensor, ...]:
        views, attention = self.views(hidden, positions, visible, words, graph)
        z = self.fuse(views)
        return views, z, self.classify(z), attention

    def pretrained_parameters(self) -> set[nn.Parameter]:
        return set(self.top.parameters())

    def loss(self, batch: dict[str, Tensor], targets: Tensor) -> Tensor:
        views, _ = self.views(**batch)
        loss = cross_entropy(self.classify(self.fuse(views)), targets)
        mixes = _mixes(views, targets)
        if len(mixes):
            between = torch.full((len(mixes),), self.intents + 1, device=views.device)
            loss = loss + cross_entropy(self.classify(self.fuse(mixes)), between)
        return loss


def _mixes(views: Tensor, targets: Tensor) -> Tensor:
    """Points between two intents, which stand in for the unknown questions that nobody has."""
    first, second = torch.randint(len(views), (2, 2 * len(views)), device=views.device)
    share = torch.empty(len(first), 1, device=views.device).uniform_(0.3, 0.7)
    mixes = share * views[first] + (1 - share) * views[second]
    return mixes[targets[first] != targets[second]]
