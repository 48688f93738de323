"""The two attention layers above the encoder."""

import math

import torch
from torch import Tensor, nn

from rasa_mvdb.model.mask_transformer import as_mask


class MultiScaleAttention(nn.Module):
    """MSA K-BERT, section 4.6: O = A X, where A is self-attention on convolutions of X.

    O is added to X, since on its own it blurs the words that the label attention picks from.
    """

    KERNELS = (1, 3, 5)
    CHANNELS = 32

    def __init__(self, width: int) -> None:
        super().__init__()
        self.convolutions = nn.ModuleList(
            nn.Conv1d(width, self.CHANNELS, size, padding=size // 2) for size in self.KERNELS
        )
        self.size = self.CHANNELS * len(self.KERNELS)
        self.query = nn.Linear(self.size, self.size)
        self.key = nn.Linear(self.size, self.size)

    def forward(self, hidden: Tensor, words: Tensor) -> Tensor:
        # Facts and padding become zeros, so the kernels see the sentence end where it ends.
        sentence = (hidden * words.unsqueeze(2)).transpose(1, 2)
        maps = torch.cat([c(sentence) for c in self.convolutions], dim=1).relu().transpose(1, 2)
        scores = self.query(maps) @ self.key(maps).transpose(1, 2) / math.sqrt(self.size)
        return hidden + (scores + as_mask(words).unsqueeze(1)).softmax(dim=-1) @ hidden


class LabelAttention(nn.Module):
    """MVDB, section 3.2: s = softmax(H e / √d) H, where e encodes the intent labels.

    Training adds an offset to e. With e = 0, which is how the view is switched off, s starts as
    the mean of the words.
    """

    labels: Tensor

    def __init__(self, labels: Tensor) -> None:
        super().__init__()
        self.register_buffer("labels", labels)
        self.offset = nn.Parameter(torch.zeros_like(labels))

    def forward(self, hidden: Tensor, words: Tensor) -> tuple[Tensor, Tensor]:
        """s, and each token's share in it."""
        scores = (hidden * (self.labels / math.sqrt(hidden.shape[-1]) + self.offset)).sum(dim=-1)
        attention = (scores + as_mask(words)).softmax(dim=-1)
        return (attention.unsqueeze(1) @ hidden).squeeze(1), attention
