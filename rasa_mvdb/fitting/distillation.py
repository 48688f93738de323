"""Distils a bot's network into the compact one."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch

from rasa_mvdb.boundary.points import unit
from rasa_mvdb.boundary.space import Prior, Space
from rasa_mvdb.examples.catalogue import act_lessons, catalogue
from rasa_mvdb.fitting.training_set import TrainingSet
from rasa_mvdb.fitting.transfer_set import transfer_texts
from rasa_mvdb.knowledge.base import KnowledgeBase, link
from rasa_mvdb.model.encoder import Encoder
from rasa_mvdb.model.export import export_int8
from rasa_mvdb.model.settings import NetworkSettings
from rasa_mvdb.model.student import WIDTH, Student, StudentHead
from rasa_mvdb.model.training import limit_threads, train_head
from rasa_mvdb.runtime.frozen import FrozenLayers
from rasa_mvdb.runtime.graphs import Encoded
from rasa_mvdb.runtime.training_graphs import Graphs

_TOKEN_SIZE = 256
_LESSONS = {"epochs": 14, "batch_size": 32, "learning_rate": 3e-4}


def distil(
    teacher: Graphs,
    rows: TrainingSet,
    taught: np.ndarray,
    knowledge: KnowledgeBase | None,
    settings: NetworkSettings,
    language: str,
) -> Graphs:
    """The student sees only the `taught` examples."""
    limit_threads()
    own, intents = rows.lessons(taught)
    background = catalogue(language).background
    texts = [entry.text for entry in background]
    examples = [text for text, seen in zip(rows.texts, taught, strict=True) if seen]
    texts += transfer_texts(examples, texts, knowledge, settings.random_seed)
    texts += sorted({text for text, _ in act_lessons(language)} - set(texts))
    linked = own + [link(knowledge, text) for text in texts]
    outputs = teacher.read(linked)
    kinds = np.unique([entry.kind for entry in background], return_inverse=True)[1]
    targets = []
    for vectors in (outputs.tuned, outputs.frozen):
        prior = Prior(vectors[len(own) :][: len(kinds)], kinds, vectors[:0])
        space = Space.fit(vectors[: len(own)], intents, prior)
        directions = unit(space.project(vectors))
        targets.append(directions @ _principal_axes(directions, WIDTH))
    lessons = _with_token_targets(teacher.frozen.encode(linked))

    encoder = Encoder(settings.encoder_name(language))
    torch.manual_seed(settings.random_seed)
    head = StudentHead(targets[0].shape[1])
    student = Student(encoder.trunk(0).embedding.word_vectors(), head, lessons[0].hidden.shape[1])
    schedule = settings.model_copy(update=_LESSONS)
    train_head(student, lessons, np.hstack(targets), schedule, "Compact network")

    sample = lessons[0].inputs()
    words = student.trunk()(torch.from_numpy(sample["ids"])).numpy()
    trunk = export_int8(student.trunk(), ["hidden"], [sample])
    return Graphs(
        FrozenLayers(trunk, encoder.tree_builder(settings.max_tokens)),
        export_int8(head, head.OUTPUTS, [sample | {"hidden": words}]),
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
