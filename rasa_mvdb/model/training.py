"""Trains a head on the frozen layers' outputs."""

import math
import os
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
import safetensors.torch
import torch
from joblib import cpu_count
from torch import Tensor, nn
from torch.nn.parallel import DistributedDataParallel
from tqdm import tqdm

from rasa_mvdb.cache import digest, open_cache, source_digest
from rasa_mvdb.model.network import INPUTS
from rasa_mvdb.model.parallel import in_process_group
from rasa_mvdb.model.settings import NetworkSettings
from rasa_mvdb.runtime.graphs import Encoded

Learner = Any
"""A module with `INPUTS`, `loss` and `pretrained_parameters`."""

_SOURCES = [
    f"model/{job}.py"
    for job in ("training", "network", "student", "delta", "attention", "mask_transformer")
]
_STEERING = {"epochs", "batch_size", "learning_rate", "random_seed", "training_processes"}
_WARM_UP = 0.1
_NEW_LAYER_RATE = 10


def best_device() -> str:
    return "cuda" if torch.cuda.is_available() else "cpu"


def multiplies_in_bfloat16() -> bool:
    """Where the processor has instructions for it. Emulated, it is slower than float32."""
    return best_device() == "cpu" and torch.cpu._is_avx512_bf16_supported()


if multiplies_in_bfloat16():
    # Torch and oneDNN keep a plan for each shape of batch, which takes a gigabyte and saves no
    # time. They read these at their first use. So does TensorFlow, which is slower with no plans.
    os.environ.setdefault("LRU_CACHE_CAPACITY", "1")
    os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "128")


def limit_threads() -> None:
    """Torch counts the host's cores, however few a container may use."""
    torch.set_num_threads(min(torch.get_num_threads(), cpu_count()))


def weights_of(module: nn.Module, dtype: torch.dtype = torch.float32) -> bytes:
    """Those that train."""
    parameters = module.named_parameters()
    return safetensors.torch.save(
        {name: p.detach().to(dtype).contiguous() for name, p in parameters if p.requires_grad}
    )


def set_weights(module: nn.Module, weights: bytes) -> None:
    module.load_state_dict(module.state_dict() | safetensors.torch.load(weights))
    module.eval()


def collate(
    messages: Sequence[Encoded], device: str = "cpu", names: Sequence[str] = INPUTS
) -> dict[str, Tensor]:
    """Pads with zeros, which no token can see and which count as no word."""
    rows = [message.inputs() for message in messages]
    batch = {}
    for name in names:
        shape = max(row[name].shape for row in rows)
        padded = np.zeros((len(rows), *shape), rows[0][name].dtype)
        for target, row in zip(padded, rows, strict=True):
            target[tuple(map(slice, row[name].shape))] = row[name]
        batch[name] = torch.from_numpy(padded).to(device)
    return batch


def train_head(
    head: Learner,
    messages: Sequence[Encoded],
    targets: np.ndarray,
    settings: NetworkSettings,
    title: str,
) -> None:
    """`targets` has a row for each message, which `head.loss` is given.

    The result is cached, so an edit that Rasa sees but the network does not, such as a retrieval
    response, trains nothing.
    """
    processes = min(settings.training_processes, len(messages))
    descend = partial(_descend, head, messages, targets, settings, title, processes)
    key = digest(
        source_digest(*_SOURCES),
        type(head).__name__,
        [digest(tensor.numpy().tobytes()) for tensor in head.state_dict().values()],
        [parameter.requires_grad for parameter in head.parameters()],
        settings.model_dump(include=_STEERING),
        multiplies_in_bfloat16(),
        [digest(m.hidden.tobytes(), m.graph.tobytes(), m.tree.sentence) for m in messages],
        targets.tobytes(),
    )
    with open_cache() as cache:
        train = partial(in_process_group, descend, processes) if processes > 1 else descend
        set_weights(head, cache.fetch(key, train))


class _Objective(nn.Module):
    """DistributedDataParallel sees only what goes through `forward`."""

    def __init__(self, head: Learner) -> None:
        super().__init__()
        self.head = head

    def forward(self, batch: dict[str, Tensor], targets: Tensor) -> Tensor:
        with torch.autocast("cpu", torch.bfloat16, enabled=multiplies_in_bfloat16()):
            return self.head.loss(batch, targets)


def _descend(
    head: Learner,
    messages: Sequence[Encoded],
    targets: np.ndarray,
    settings: NetworkSettings,
    title: str,
    processes: int,
    rank: int = 0,
) -> bytes:
    device = best_device()
    objective: nn.Module = _Objective(head).to(device).train()
    if processes > 1:
        torch.manual_seed(settings.random_seed + rank)
        objective = DistributedDataParallel(objective, broadcast_buffers=False)
    batches = _batches(messages, settings, processes)
    optimizer, schedule = _optimizer(head, settings.learning_rate, len(batches))
    # cuDNN plans the convolutions anew for each sentence length, which takes gigabytes.
    with torch.backends.cudnn.flags(enabled=False):
        for rows in batches if rank else tqdm(batches, title, unit="step", mininterval=1):
            own = rows[rank::processes]
            batch = collate([messages[row] for row in own], device, head.INPUTS)
            loss = objective(batch, torch.from_numpy(targets[own]).to(device))
            optimizer.zero_grad()
            # The processes' gradients are averaged, though their shares may differ by a row.
            (loss * (len(own) * processes / len(rows))).backward()
            optimizer.step()
            schedule.step()
    return weights_of(head.cpu())


def _optimizer(
    head: Learner, rate: float, steps: int
) -> tuple[torch.optim.Optimizer, torch.optim.lr_scheduler.LRScheduler]:
    pretrained = head.pretrained_parameters()
    old = [parameter for parameter in head.parameters() if parameter in pretrained]
    new = [parameter for parameter in head.parameters() if parameter not in pretrained]
    groups = [{"params": old, "lr": rate}, {"params": new, "lr": rate * _NEW_LAYER_RATE}]
    optimizer = torch.optim.AdamW(groups, fused=True)
    return optimizer, torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / math.ceil(_WARM_UP * steps), 1 - step / steps)
    )


def _batches(
    messages: Sequence[Encoded], settings: NetworkSettings, processes: int
) -> list[np.ndarray]:
    """Of roughly equal lengths, which waste little work on padding, with a row for each process."""
    random = np.random.default_rng(settings.random_seed)
    size = settings.batch_size or int(np.clip(len(messages) // 64, 4, 32))
    count = min(math.ceil(len(messages) / size), len(messages) // processes)
    lengths = np.array([len(message.hidden) for message in messages])
    batches = []
    for _ in range(settings.epochs):
        order = np.argsort(lengths * random.uniform(0.8, 1.25, len(lengths)))
        epoch = np.array_split(order, count)
        batches += [epoch[place] for place in random.permutation(count)]
    return batches
