"""Trains the head on the frozen layers' outputs."""

import math
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from tqdm import tqdm

from rasa_mvdb.model.network import Head
from rasa_mvdb.model.runtime import Encoded
from rasa_mvdb.model.settings import NetworkSettings

_HEAD_INPUTS = ("hidden", "positions", "visible", "words", "graph")
_WARM_UP = 0.1
_NEW_LAYER_RATE = 10


def best_device() -> str:
    return "cuda" if torch.cuda.is_available() else "cpu"


def collate(messages: Sequence[Encoded], device: str = "cpu") -> dict[str, Tensor]:
    """Pads with zeros, which no token can see and which count as no word."""
    rows = [message.inputs() for message in messages]
    batch = {}
    for name in _HEAD_INPUTS:
        shape = max(row[name].shape for row in rows)
        padded = np.zeros((len(rows), *shape), rows[0][name].dtype)
        for target, row in zip(padded, rows, strict=True):
            target[tuple(map(slice, row[name].shape))] = row[name]
        batch[name] = torch.from_numpy(padded).to(device)
    return batch


# cuDNN plans the convolutions anew for each sentence length, which takes gigabytes.
@torch.backends.cudnn.flags(enabled=False)
def train_head(
    head: Head,
    messages: Sequence[Encoded],
    classes: np.ndarray,
    settings: NetworkSettings,
    title: str,
) -> None:
    """`classes` numbers each message's intent; `head.intents` stands for off topic."""
    device = best_device()
    head.to(device).train()
    random = np.random.default_rng(settings.random_seed)
    size = settings.batch_size or int(np.clip(len(messages) // 64, 4, 32))
    lengths = np.array([len(message.hidden) for message in messages])
    batches = [b for _ in range(settings.epochs) for b in _epoch(lengths, size, random)]

    pretrained = set(head.top.parameters())
    rate = settings.learning_rate
    optimizer = torch.optim.AdamW(
        [
            {"params": [p for p in head.parameters() if p in pretrained], "lr": rate},
            {
                "params": [p for p in head.parameters() if p not in pretrained],
                "lr": rate * _NEW_LAYER_RATE,
            },
        ],
        fused=True,
    )
    steps = len(batches)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / math.ceil(_WARM_UP * steps), 1 - step / steps)
    )
    for rows in tqdm(batches, title, unit="step", mininterval=1):
        views = head.views(**collate([messages[row] for row in rows], device))
        loss = head.loss(views, torch.from_numpy(classes[rows]).to(device))
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        schedule.step()
    head.cpu().eval()


def _epoch(lengths: np.ndarray, size: int, random: np.random.Generator) -> list[np.ndarray]:
    """Batches of roughly equal lengths, which waste little work on padding."""
    order = np.argsort(lengths * random.uniform(0.8, 1.25, len(lengths)))
    batches = np.array_split(order, math.ceil(len(order) / size))
    return [batches[i] for i in random.permutation(len(batches))]
