"""Rescales a module so that int8 loses little. In float, its result stays the same.

BERT's activations have a few huge channels and a few huge tokens, and ONNX Runtime gives a whole
tensor one int8 scale, which leaves the rest with only a few levels.
"""

import copy
from collections.abc import Sequence

import torch
from torch import Tensor, nn

from rasa_mvdb.model.mask_transformer import MaskSelfAttentionBlock

_TINY = 1e-6


class _SmoothLinear(nn.Module):
    """Moves half of each channel's range into the weights (SmoothQuant, Xiao et al., 2023)."""

    def __init__(self, linear: nn.Linear, peaks: Tensor, per_token: bool) -> None:
        super().__init__()
        weights = linear.weight.data
        ratios = peaks.clamp(min=peaks.median() + _TINY) / (weights.abs().amax(dim=0) + _TINY)
        self.scales = nn.Parameter(ratios.rsqrt())
        self.weights = nn.Parameter((weights * ratios.sqrt()).T.contiguous())
        self.bias = linear.bias
        self.per_token = per_token

    def forward(self, values: Tensor) -> Tensor:
        values = values * self.scales
        if not self.per_token:
            return values @ self.weights + self.bias
        peaks = values.abs().amax(dim=-1, keepdim=True) + _TINY
        return (values / peaks) @ self.weights * peaks + self.bias


@torch.no_grad()
def smoothed(module: nn.Module, samples: Sequence[tuple[Tensor, ...]]) -> nn.Module:
    """A copy of `module`, fitted to the ranges that `samples` give its encoder layers."""
    module = copy.deepcopy(module)
    places = [
        (block, name, child)
        for block in module.modules()
        if isinstance(block, MaskSelfAttentionBlock)
        for name, child in block.named_children()
        if isinstance(child, nn.Linear)
    ]
    peaks: dict[nn.Module, Tensor] = {linear: torch.zeros(1) for _, _, linear in places}

    def observe(linear: nn.Module, inputs: tuple[Tensor]) -> None:
        peaks[linear] = torch.maximum(peaks[linear], inputs[0].abs().amax(dim=(0, 1)))

    for linear in peaks:
        linear.register_forward_pre_hook(observe)
    for sample in samples:
        module(*sample)
    for block, name, linear in places:
        # The huge tokens, [SEP] above all, arise only in the feed-forward layer's wide middle.
        setattr(block, name, _SmoothLinear(linear, peaks[linear], per_token=name == "narrow"))
    return module
