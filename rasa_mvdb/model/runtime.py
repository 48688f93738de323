"""Runs exported graphs with ONNX Runtime, one unpadded message a call.

Dynamic int8 scales activations over a whole call, so a batch would change a message's result.
"""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import numpy as np
import onnxruntime
from joblib import Parallel, cpu_count, delayed
from tqdm import tqdm

from rasa_mvdb.model.sentence_tree import SentenceTree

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


def tree_inputs(tree: SentenceTree) -> Inputs:
    ids = np.array(tree.ids, np.int64)
    return {
        "ids": ids,
        "positions": np.array(tree.soft_positions, np.int64),
        "visible": tree.visibility,
        "words": np.arange(len(ids)) < len(tree.sentence),
    }


def run_trunk(trunk: Session, tree: SentenceTree) -> np.ndarray:
    """Half precision, as training caches it, so that serving gives the head the same numbers."""
    return trunk.run(tree_inputs(tree))["hidden"].astype(np.float16)


@dataclass(frozen=True)
class Encoded:
    """A message after the frozen layers: all that the head needs."""

    tree: SentenceTree
    hidden: np.ndarray
    graph: np.ndarray

    @property
    def frozen_mean(self) -> np.ndarray:
        """The sentence as the pretrained layers see it, before training narrows the view."""
        return self.hidden[: len(self.tree.sentence)].mean(axis=0, dtype=np.float32)

    def inputs(self) -> Inputs:
        hidden = self.hidden.astype(np.float32)
        return {**tree_inputs(self.tree), "hidden": hidden, "graph": self.graph}


class Outputs(NamedTuple):
    """One row a message. `frozen` is its `frozen_mean`, unless the head gives its own."""

    tuned: np.ndarray
    z: np.ndarray
    logits: np.ndarray
    frozen: np.ndarray


def run_head(head: Session, messages: Sequence[Encoded]) -> Outputs:
    def run_one(message: Encoded) -> tuple[np.ndarray, ...]:
        results = {"frozen": message.frozen_mean, **head.run(message.inputs())}
        return tuple(results[name] for name in Outputs._fields)

    return Outputs(*map(np.stack, zip(*on_all_cores(run_one, messages, "Reading"), strict=True)))


def on_all_cores(work: Callable[[Item], Result], items: Sequence[Item], title: str) -> list[Result]:
    """Threads are enough, since ONNX Runtime releases the interpreter's lock."""
    if len(items) < 2:
        return [work(item) for item in items]
    jobs = Parallel(n_jobs=-1, prefer="threads", return_as="generator")
    results = jobs(map(delayed(work), items))
    return list(tqdm(results, title, len(items), leave=False, unit="text", delay=2))
