"""Runs an exported graph with ONNX Runtime, one unpadded message a call.

Dynamic int8 scales activations over a whole call, so a batch would change a message's result.
"""

import os
from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np
import onnxruntime
from joblib import Parallel, cpu_count, delayed
from tqdm import tqdm

onnxruntime.disable_telemetry_events()  # Its Windows build reports to Microsoft otherwise.

_MAX_DEFAULT_THREADS = 4

Inputs = dict[str, np.ndarray]
Item = TypeVar("Item")
Result = TypeVar("Result")


def default_threads() -> int:
    """This Rasa worker's share of the cores. joblib's count respects a container's limit."""
    workers = os.environ.get("SANIC_WORKERS", "")
    share = cpu_count() // max(1, int(workers) if workers.isdecimal() else 1)
    return min(max(share, 1), _MAX_DEFAULT_THREADS)


class Session:
    def __init__(self, graph: bytes, threads: int | None = None) -> None:
        self.graph = graph
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads or default_threads()
        # Threads left spinning after a call would slow the next graph, and Rasa itself.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
        self._inputs = [node.name for node in self._session.get_inputs()]
        self._outputs = [node.name for node in self._session.get_outputs()]

    def run(self, inputs: Inputs) -> dict[str, np.ndarray]:
        outputs = self._session.run(None, {name: inputs[name][None] for name in self._inputs})
        return {name: rows[0] for name, rows in zip(self._outputs, outputs, strict=True)}


def on_all_cores(work: Callable[[Item], Result], items: Sequence[Item], title: str) -> list[Result]:
    """Threads are enough, since ONNX Runtime releases the interpreter's lock."""
    if len(items) < 2:
        return [work(item) for item in items]
    jobs = Parallel(n_jobs=-1, prefer="threads", return_as="generator")
    results = jobs(map(delayed(work), items))
    return list(tqdm(results, title, len(items), leave=False, unit="text", delay=2))
