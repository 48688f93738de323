"""Distils a trained network into the compact one, on more texts than a bot has examples."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch

from rasa_mvdb.boundary.points import unit
from rasa_mvdb.boundary.space import Space
from rasa_mvdb.cache import digest
from rasa_mvdb.detector.made_examples import everyday, names_by_type, with_other_entities
from rasa_mvdb.detector.training_set import TrainingSet
from rasa_mvdb.knowledge.base import KnowledgeBase, link
from rasa_mvdb.model.encoder import Encoder
from rasa_mvdb.model.export import export_int8
from rasa_mvdb.model.frozen import FrozenLayers
from rasa_mvdb.model.runtime import Encoded, Session, run_head, run_trunk
from rasa_mvdb.model.settings import NetworkSettings
from rasa_mvdb.model.student import WIDTH, Student, StudentHead
from rasa_mvdb.model.training import train_head
from rasa_mvdb.text import splits_word

_MOST_SPLICES = 1800
_SPLICES_AN_EXAMPLE = 10
_MOST_COPIES = 1500
_MUNDANE_SHARE = 0.25
_TOKEN_SIZE = 256
_LESSONS = {"epochs": 14, "batch_size": 32, "learning_rate": 3e-4}


@dataclass(frozen=True)
class TransferSet:
    """Unlabelled texts in and between the intents, which show the student where those end."""

    messages: list[Encoded]
    sources: list[list[int]]
    """The examples that each was made from. A student sees nothing of its held-out ones."""

    @classmethod
    def make(
        cls,
        rows: TrainingSet,
        background: Sequence[str],
        knowledge: KnowledgeBase | None,
        frozen: FrozenLayers,
        language: str,
        seed: int,
    ) -> "TransferSet":
        # Each choice depends on its own text, so editing one example leaves most others cached.
        order = sorted(range(len(rows.texts)), key=lambda row: digest(seed, rows.texts[row]))
        made: list[tuple[str, list[int]]] = [(text, []) for text in background]
        for place in range(min(_MOST_SPLICES, _SPLICES_AN_EXAMPLE * len(order))):
            lap, rank = divmod(place, len(order))
            row, other = order[rank], order[(rank + lap + 1) % len(order)]
            chance = random.Random(digest(seed, lap, rows.texts[row]))
            made.append((_splice(rows.texts[row], rows.texts[other], chance), [row, other]))
            if background:
                pair = chance.sample([rows.texts[row], chance.choice(background)], 2)
                made.append((_splice(pair[0], pair[1], chance), [row]))
        if knowledge:
            others = random.Random(seed).choices(background, k=_MOST_COPIES) if background else []
            originals = [(rows.texts[row], [row]) for row in order[:_MOST_COPIES]]
            made += _renamed([*originals, *((text, []) for text in others)], knowledge, language)
        return cls(
            frozen.encode([link(knowledge, text) for text, _ in made]), [own for _, own in made]
        )

    def for_student(self, trained: np.ndarray) -> list[Encoded]:
        return [m for m, own in zip(self.messages, self.sources, strict=True) if trained[own].all()]


def _renamed(
    texts: list[tuple[str, list[int]]], knowledge: KnowledgeBase, language: str
) -> Iterator[tuple[str, list[int]]]:
    """With other entities of the same type or, now and then, everyday nouns in their place."""
    names, nouns = names_by_type(knowledge), everyday(language, "nouns")
    mundane = dict.fromkeys(names, nouns)
    for place, (text, sources) in enumerate(texts):
        chance = random.Random(digest(text, 0 if sources else place))
        if (linked := knowledge.link(text)).mentions:
            pool = mundane if nouns and chance.random() < _MUNDANE_SHARE else names
            yield with_other_entities(linked, pool, chance), sources


def _splice(first: str, second: str, chance: random.Random) -> str:
    """The start of one and the end of the other, each cut near its middle."""

    def cut(text: str) -> int:
        start = chance.randint(len(text) // 4, 3 * len(text) // 4)
        return next(n for n in range(start, len(text) + 1) if not splits_word(text, n))

    return f"{first[: cut(first)]} {second[cut(second) :]}"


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
    train_head(student, lessons, np.hstack(targets), settings.copy(update=_LESSONS), title)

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
