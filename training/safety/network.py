"""The screen's careful reader: the lower layers of a sentence encoder, fine-tuned."""

import random
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy
from tqdm import tqdm

from rasa_mvdb.model.encoder import Encoder
from rasa_mvdb.model.mask_transformer import Trunk, as_mask
from rasa_mvdb.safety.labels import CATEGORIES, REPLY_KINDS

UNLABELLED = -100
_BATCH_TOKENS = 1200
_PADDING = 1
_SMOOTHING = 0.01


class Lesson(NamedTuple):
    ids: list[int]
    urgent: float = UNLABELLED
    category: int = UNLABELLED
    reply: int = UNLABELLED


class Network(nn.Module):
    def __init__(self, trunk: Trunk, width: int) -> None:
        super().__init__()
        self.trunk = trunk
        self.heads = nn.Linear(2 * width, 1 + len(CATEGORIES) + len(REPLY_KINDS))

    @classmethod
    def cut_from(cls, encoder: Encoder, depth: int, vocabulary: list[int], tokens: int) -> Network:
        """Word vectors stay frozen, so words that no lesson has keep their place among the rest."""
        trunk = encoder.trunk(depth)
        embedding = trunk.embedding
        embedding.tokens = nn.Embedding.from_pretrained(embedding.tokens.weight[vocabulary])
        embedding.positions = nn.Embedding.from_pretrained(embedding.positions.weight[:tokens])
        return cls(trunk, encoder.width)

    def forward(self, ids: Tensor) -> tuple[Tensor, ...]:
        real = ids != _PADDING
        positions = torch.arange(ids.shape[1], device=ids.device)[None]
        hidden = self.trunk(ids, positions, real[:, None])
        shares = real / real.sum(dim=1, keepdim=True)
        # The peak keeps a few alarming words from being averaged away.
        peak = (hidden + as_mask(real)[..., None]).amax(dim=1)
        outputs = self.heads(torch.cat([(hidden * shares[..., None]).sum(dim=1), peak], dim=1))
        return outputs.split([1, len(CATEGORIES), len(REPLY_KINDS)], dim=1)


def fit_network(
    network: Network, lessons: Callable[[], list[Lesson]], epochs: int, rate: float
) -> None:
    """`lessons` gives each epoch its own variations."""
    shuffler = random.Random(0)
    batches = [batch for _ in range(epochs) for batch in _batches(lessons(), shuffler)]
    groups = [
        {"params": [p for p in network.trunk.parameters() if p.requires_grad], "lr": rate},
        {"params": network.heads.parameters(), "lr": 10 * rate},
    ]
    optimiser = torch.optim.AdamW(groups, fused=True)
    steps = len(batches)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (0.05 * steps), 1 - step / steps)
    )
    network.train()
    for batch in tqdm(batches, "Training", mininterval=30):
        _loss(network, batch).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
    network.eval()


def _batches(lessons: list[Lesson], shuffler: random.Random) -> Iterator[list[Lesson]]:
    """Of like lengths, so that little is spent on padding."""
    batches: list[list[Lesson]] = [[]]
    for lesson in sorted(lessons, key=lambda lesson: len(lesson.ids) + 3 * shuffler.random()):
        if len(batches[-1]) * len(lesson.ids) > _BATCH_TOKENS:
            batches.append([])
        batches[-1].append(lesson)
    shuffler.shuffle(batches)
    yield from batches


def padded(rows: Sequence[list[int]]) -> Tensor:
    tensors = [torch.tensor(ids) for ids in rows]
    return nn.utils.rnn.pad_sequence(tensors, batch_first=True, padding_value=_PADDING)


def _loss(network: Network, batch: list[Lesson]) -> Tensor:
    ids, *targets = zip(*batch, strict=True)
    device = network.heads.weight.device
    urgent, category, reply = (torch.tensor(target, device=device) for target in targets)
    odds, categories, replies = network(padded(ids).to(device))
    known = urgent != UNLABELLED
    soft = urgent[known] * (1 - 2 * _SMOOTHING) + _SMOOTHING
    return (
        binary_cross_entropy_with_logits(odds[known, 0], soft, reduction="sum")
        + 0.3 * cross_entropy(categories, category, reduction="sum")
        + 0.5 * cross_entropy(replies, reply, reduction="sum")
    ) / 48
