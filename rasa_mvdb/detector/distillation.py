"""Distils a trained network into the compact one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch

from rasa_mvdb.boundary.points import unit
from rasa_mvdb.boundary.space import Space
from rasa_mvdb.model.encoder import Encoder
from rasa_mvdb.model.export import export_int8
from rasa_mvdb.model.runtime import Encoded, Session, run_head, run_trunk
from rasa_mvdb.model.settings import NetworkSettings
from rasa_mvdb.model.student import WIDTH, Student, StudentHead
from rasa_mvdb.model.training import train_head

_TOKEN_SIZE = 256
_LESSONS = {"epochs": 14, "batch_size": 32, "learning_rate": 3e-4}


@dataclass(frozen=True)
class Distilled:
    trunk: bytes
    head: bytes

    def encode(self, messages: Sequence[Encoded]) -> list[Encoded]:
        """The same messages as the student's head takes them."""
        trunk = Session(self.trunk, threads=1)
        trees = (replace(message.tree, branches=[]) for message in messages)
        pairs = zip(trees, messages, strict=True)
        return [Encoded(tree, run_trunk(trunk, tree), message.graph) for tree, message in pairs]


def distil(
    teacher: bytes,
    spaces: Sequence[Space],
    messages: Sequence[Encoded],
    encoder: Encoder,
    settings: NetworkSettings,
    title: str,
) -> Distilled:
    """The student learns the teacher's logits, its tokens, and its directions in `spaces`."""
    outputs = run_head(Session(teacher, threads=1), messages)
    views = zip(spaces, (outputs.tuned, outputs.frozen), strict=True)
    directions = (unit(space.project(vectors)) for space, vectors in views)
    targets = [*(rows @ _principal_axes(rows, WIDTH) for rows in directions), outputs.logits]
    lessons = _with_token_targets(messages)

    torch.manual_seed(settings.random_seed)
    head = StudentHead(len(messages[0].graph), [target.shape[1] for target in targets])
    student = Student(encoder.trunk(0).embedding.word_vectors(), head, lessons[0].hidden.shape[1])
    train_head(student, lessons, np.hstack(targets), settings.model_copy(update=_LESSONS), title)

    sample = lessons[0].inputs()
    words = student.trunk()(torch.from_numpy(sample["ids"])).numpy()
    return Distilled(
        export_int8(student.trunk(), ["hidden"], [sample]),
        export_int8(head, list(head.OUTPUTS), [sample | {"hidden": words}]),
    )


def _with_token_targets(messages: Sequence[Encoded]) -> list[Encoded]:
    """Without their facts, and with the frozen layers' main components as `hidden`."""
    sentences = [message.hidden[: len(message.tree.sentence)] for message in messages]
    # The start and end marks have huge vectors that say little.
    sample = np.concatenate([rows[1:-1] for rows in sentences[:: len(sentences) // 2000 + 1]])
    origin = sample.mean(axis=0, dtype=np.float32)
    axes = _principal_axes(sample - origin, _TOKEN_SIZE)
    return [
        Encoded(replace(m.tree, branches=[]), ((rows - origin) @ axes).astype(np.float16), m.graph)
        for m, rows in zip(messages, sentences, strict=True)
    ]


def _principal_axes(rows: np.ndarray, count: int) -> np.ndarray:
    """Scaled together, so that the coordinates' mean square is 1."""
    variances, axes = np.linalg.eigh(rows.T @ rows / len(rows))
    return (axes[:, -count:] / np.sqrt(variances[-count:].mean() + 1e-12)).astype(np.float32)
