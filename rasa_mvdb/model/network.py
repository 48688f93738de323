"""The head: all of the network that lies above the frozen trunk."""

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, normalize

from rasa_mvdb.model.attention import LabelAttention, MultiScaleAttention
from rasa_mvdb.model.mask_transformer import MaskTransformer

Z_SIZE = 256
INPUTS = ("hidden", "positions", "visible", "words")


class Reader(nn.Module):
    """Top encoder layers, multi-scale attention and label attention."""

    def __init__(self, top: MaskTransformer, scale: float, labels: Tensor) -> None:
        """`scale` is the usual size of `top`'s outputs, which differs tenfold between encoders."""
        super().__init__()
        self.top, self.scale, self.width = top, scale, len(labels)
        self.multi_scale: MultiScaleAttention | None = MultiScaleAttention(self.width)
        self.label_attention = LabelAttention(labels / scale)

    def forward(
        self, hidden: Tensor, positions: Tensor, visible: Tensor, words: Tensor
    ) -> tuple[Tensor, Tensor]:
        """The sentence's vector, and each token's share in it."""
        hidden = self.top(hidden, positions, visible) / self.scale
        if self.multi_scale is not None:
            hidden = self.multi_scale(hidden, words)
        return self.label_attention(hidden, words)


class Head(nn.Module):
    """The reader and, for a bot that trains, a classifier.

    Two classes follow the intents: "off topic", then "between two intents".
    """

    INPUTS = INPUTS

    def __init__(
        self,
        reader: Reader,
        untouched: MaskTransformer | None,
        intents: int = 0,
        pools_first_token: bool = False,
    ) -> None:
        """`untouched` are the reader's layers as they came, which then give the frozen view."""
        super().__init__()
        self.reader, self.untouched, self.intents = reader, untouched, intents
        self.pools_first_token = pools_first_token
        self.outputs = ["tuned", "attention", "z"]
        if intents:
            self.fuse = nn.Sequential(nn.Linear(reader.width, Z_SIZE), nn.ReLU())
            self.classify = nn.Sequential(nn.Dropout(0.1), nn.Linear(Z_SIZE, intents + 2))
            self.outputs.append("logits")
        if untouched:
            self.outputs.append("frozen")

    def forward(
        self, hidden: Tensor, positions: Tensor, visible: Tensor, words: Tensor
    ) -> tuple[Tensor, ...]:
        tuned, attention = self.reader(hidden, positions, visible, words)
        z = self.fuse(tuned) if self.intents else normalize(tuned)
        results = [tuned, attention, z, *([self.classify(z)] if self.intents else [])]
        if self.untouched:
            shares = words.float().unsqueeze(2)
            tokens = self.untouched(hidden, positions, visible)
            mean = (tokens * shares).sum(dim=1) / shares.sum(dim=1)
            results.append(tokens[:, 0] if self.pools_first_token else mean)
        return tuple(results)

    def pretrained_parameters(self) -> set[nn.Parameter]:
        return set(self.reader.top.parameters())

    def loss(self, batch: dict[str, Tensor], targets: Tensor) -> Tensor:
        tuned, _ = self.reader(**batch)
        loss = cross_entropy(self.classify(self.fuse(tuned)), targets)
        mixes = _mixes(tuned, targets)
        if len(mixes):
            between = torch.full((len(mixes),), self.intents + 1, device=tuned.device)
            loss = loss + cross_entropy(self.classify(self.fuse(mixes)), between)
        return loss


def _mixes(vectors: Tensor, targets: Tensor) -> Tensor:
    """Points between two intents, which stand in for the unknown questions that nobody has."""
    first, second = torch.randint(len(vectors), (2, 2 * len(vectors)), device=vectors.device)
    share = torch.empty(len(first), 1, device=vectors.device).uniform_(0.3, 0.7)
    mixes = share * vectors[first] + (1 - share) * vectors[second]
    return mixes[targets[first] != targets[second]]
