"""Turns a bot's examples into the rows that the networks train on."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rasa_mvdb.cache import digest
from rasa_mvdb.detector.examples import ENOUGH_WORDINGS, Example, frame
from rasa_mvdb.detector.made_examples import everyday, foreign_to, graph_variants
from rasa_mvdb.detector.templates import template_frames
from rasa_mvdb.errors import MvdbError
from rasa_mvdb.intents import UNKNOWN_INTENTS
from rasa_mvdb.knowledge.base import KnowledgeBase, link
from rasa_mvdb.model.frozen import FrozenLayers
from rasa_mvdb.model.legibility import check_legible
from rasa_mvdb.model.runtime import Encoded
from rasa_mvdb.model.settings import NetworkSettings
from rasa_mvdb.text import has_words

logger = logging.getLogger(__name__)

MOST_EXAMPLES = 100_000
MOST_INTENTS = 1000
_NO_SOURCE = -1


@dataclass
class TrainingSet:
    """The bot's own examples of its intents come first, one for each of `frames`."""

    names: list[str]
    texts: list[str]
    frames: list[str]
    messages: list[Encoded]
    classes: list[int]
    sources: list[int]
    """The example that each row is, or was made from."""

    @property
    def examples(self) -> list[Encoded]:
        return self.messages[: len(self.frames)]

    @property
    def intents(self) -> np.ndarray:
        return np.array(self.classes[: len(self.frames)])

    @property
    def wordings(self) -> dict[str, int]:
        counts = Counter(intent for intent, _ in set(zip(self.intents, self.frames, strict=True)))
        return {name: counts[intent] for intent, name in enumerate(self.names)}

    @property
    def keys(self) -> np.ndarray:
        """Hashes by which a later training knows the examples again."""
        pairs = zip(self.intents, self.frames, strict=True)
        return np.array([digest(self.names[intent], wording)[:16] for intent, wording in pairs])

    def rows_for(self, trained: np.ndarray) -> tuple[list[Encoded], np.ndarray]:
        rows = [i for i, row in enumerate(self.sources) if row == _NO_SOURCE or trained[row]]
        return [self.messages[row] for row in rows], np.array(self.classes)[rows]

    def add(self, message: Encoded, source: int = _NO_SOURCE, off_topic: bool = True) -> None:
        self.messages.append(message)
        self.classes.append(len(self.names) if off_topic else self.classes[source])
        self.sources.append(source)


def check_size(examples: Sequence[Example]) -> None:
    intents = {example.intent for example in examples}
    for count, limit, kind in (
        (len(examples), MOST_EXAMPLES, "examples"),
        (len(intents), MOST_INTENTS, "intents and retrieval topics"),
    ):
        if count > limit:
            raise MvdbError(f"the NLU data has {count:,} {kind}, and the limit is {limit:,}.")


def build_training_set(
    examples: Sequence[Example],
    knowledge: KnowledgeBase | None,
    frozen: FrozenLayers,
    settings: NetworkSettings,
    language: str,
) -> TrainingSet:
    ordered = sorted(examples, key=lambda example: (example.intent, example.text))
    linked = [(example, link(knowledge, example.text)) for example in ordered]
    # An example such as a lone emoji is served by the look-up, since it has nothing to encode.
    usable = [(example, text) for example, text in linked if has_words(text.normal.text)]
    taught = [(example, text) for example, text in usable if example.parent not in UNKNOWN_INTENTS]
    if not taught:
        raise MvdbError("there are no intent examples to learn from. Add some to the NLU data.")
    names = sorted({example.intent for example, _ in taught})
    places = {name: place for place, name in enumerate(names)}
    texts = [text for _, text in taught]
    rows = TrainingSet(
        names,
        [example.text for example, _ in taught],
        [frame(text, example.annotations) for example, text in taught],
        frozen.encode(texts),
        [places[example.intent] for example, _ in taught],
        list(range(len(taught))),
    )
    trees = [(e.intent, m.tree) for (e, _), m in zip(taught, rows.examples, strict=True)]
    check_legible(trees, frozen.trees, settings.encoder_name(language))
    _group_templates(rows)
    for message in frozen.encode([text for e, text in usable if e.parent in UNKNOWN_INTENTS]):
        rows.add(message)
    if settings.made_examples:
        _add_everyday_messages(
            rows, frozen.encode([link(knowledge, t) for t in everyday(language, "messages")])
        )
    if settings.made_examples and knowledge:
        variants = graph_variants(texts, knowledge, language, settings.random_seed)
        for variant, message in zip(
            variants, frozen.encode([v.text for v in variants]), strict=True
        ):
            rows.add(message, variant.source, variant.off_topic)
    return rows


def _group_templates(rows: TrainingSet) -> None:
    intents = rows.intents
    for intent in range(len(rows.names)):
        own = np.flatnonzero(intents == intent)
        # Without the encoder's start and end marks, which every sentence shares.
        sentences = [tuple(rows.messages[row].tree.sentence[1:-1]) for row in own]
        found = template_frames(sentences)
        # The graph or the annotations may already have grouped them more tightly.
        if len(set(found.values())) < len({rows.frames[row] for row in own}):
            for row, sentence in zip(own, sentences, strict=True):
                if sentence in found:
                    rows.frames[row] = repr(found[sentence])


def _add_everyday_messages(rows: TrainingSet, messages: list[Encoded]) -> None:
    if messages and len(rows.examples) > 1:
        vectors = [np.stack([m.frozen_mean for m in part]) for part in (messages, rows.examples)]
        for index in np.flatnonzero(foreign_to(*vectors)):
            rows.add(messages[index])


def report_weak_spots(rows: TrainingSet) -> None:
    thin = [name for name, count in rows.wordings.items() if count < ENOUGH_WORDINGS]
    if thin:
        logger.warning(
            "These intents have fewer than %d differently worded examples, too few to hold "
            "false_rejection_rate for them: %s.",
            ENOUGH_WORDINGS,
            ", ".join(thin),
        )
    if cut := sum(message.tree.cut for message in rows.examples):
        logger.warning("%d examples are longer than max_tokens and were cut.", cut)
