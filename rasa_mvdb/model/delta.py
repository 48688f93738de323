"""What the catalogue teaches a reader, as a low-rank change to its layers (Hu et al., 2022)."""

import safetensors.torch
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, normalize

from rasa_mvdb.model.network import INPUTS, Reader

_RANK = 32
_SHARPNESS = 16


class _LowRank(nn.Module):
    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self.linear = linear
        self.down = nn.Linear(linear.in_features, _RANK, bias=False)
        self.up = nn.Linear(_RANK, linear.out_features, bias=False)
        nn.init.zeros_(self.up.weight)

    def forward(self, values: Tensor) -> Tensor:
        return self.linear(values) + self.up(self.down(values))


class KindLearner(nn.Module):
    """Learns to point each message in its kind's direction, since bots measure by cosine."""

    INPUTS = INPUTS

    def __init__(self, reader: Reader, kinds: int) -> None:
        super().__init__()
        self.reader = reader
        self.directions = nn.Parameter(0.02 * torch.randn(kinds, reader.width))
        reader.top.requires_grad_(False)
        for name, linear in _linears(reader):
            owner, _, attribute = name.rpartition(".")
            setattr(reader.get_submodule(owner), attribute, _LowRank(linear))

    def pretrained_parameters(self) -> set[nn.Parameter]:
        return set()

    def loss(self, batch: dict[str, Tensor], targets: Tensor) -> Tensor:
        cosines = normalize(self.reader(**batch)[0]) @ normalize(self.directions).T
        return cross_entropy(_SHARPNESS * cosines, targets)

    def delta(self) -> bytes:
        learned = {n: p.detach() for n, p in self.reader.named_parameters() if p.requires_grad}
        learned["label_attention.labels"] = self.reader.label_attention.labels
        return safetensors.torch.save({name: tensor.half() for name, tensor in learned.items()})


def apply_delta(reader: Reader, delta: bytes) -> None:
    """The change is merged into the weights, so it costs nothing to serve."""
    learned = {name: tensor.float() for name, tensor in safetensors.torch.load(delta).items()}
    for name, linear in _linears(reader):
        linear.weight.data += learned.pop(f"{name}.up.weight") @ learned.pop(f"{name}.down.weight")
    reader.load_state_dict(reader.state_dict() | learned)


def _linears(reader: Reader) -> list[tuple[str, nn.Linear]]:
    parts = reader.top.named_modules(prefix="top")
    return [(name, part) for name, part in parts if isinstance(part, nn.Linear)]
