"""Runs one function in each process of a torch process group, on this machine."""

import os
import socket
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import torch
from joblib import Parallel, cpu_count, delayed
from torch import distributed

Result = TypeVar("Result")


def in_process_group(work: Callable[[int], Result], processes: int) -> Result:
    """Calls `work` with each rank, and gives the first's result. One failure stops them all."""
    with tempfile.TemporaryDirectory() as folder:
        member = delayed(_as_member)
        meeting = Path(folder, "meeting").as_uri()
        pool = Parallel(processes, backend="loky", batch_size=1, max_nbytes=None)
        return pool(member(work, rank, processes, meeting) for rank in range(processes))[0]


def _as_member(work: Callable[[int], Result], rank: int, processes: int, meeting: str) -> Result:
    # The processes would otherwise listen on the machine's outer address.
    loopback = next(name for _, name in socket.if_nameindex() if name.startswith("lo"))
    for variable in ("GLOO_SOCKET_IFNAME", "NCCL_SOCKET_IFNAME"):
        os.environ.setdefault(variable, loopback)
    torch.set_num_threads(max(1, cpu_count() // processes))
    gpus = torch.cuda.device_count()
    if gpus:
        torch.cuda.set_device(rank % gpus)
    backend = "nccl" if gpus >= processes else "gloo"
    distributed.init_process_group(backend, meeting, rank=rank, world_size=processes)
    try:
        return work(rank)
    finally:
        distributed.destroy_process_group()
