"""Turns a bot's examples into the rows that are fitted."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rasa_mvdb.cache import digest
from rasa_mvdb.errors import MvdbError
from rasa_mvdb.examples.example import ENOUGH_WORDINGS, Example, frame
from rasa_mvdb.examples.templates import template_frames
from rasa_mvdb.intents import UNKNOWN_INTENTS
from rasa_mvdb.knowledge.base import KnowledgeBase, LinkedText, link
from rasa_mvdb.runtime.legibility import check_legible
from rasa_mvdb.runtime.sentence_tree import SentenceTree, TreeBuilder
from rasa_mvdb.text import has_words

logger = logging.getLogger(__name__)

MOST_EXAMPLES = 100_000
MOST_INTENTS = 1000
MOST_TOKENS = 2_500_000
"""Training holds every token's vector in memory. With BERT, this many fill the cache's 4 GB."""


@dataclass
class TrainingSet:
    """`examples`, `frames`, `intents` and `live` have a row for each example of an intent."""

    names: list[str]
    examples: list[LinkedText]
    frames: list[str]
    intents: np.ndarray
    off_topic: list[LinkedText]
    live: np.ndarray

    @cached_property
    def texts(self) -> list[str]:
        return [example.original for example in self.examples]

    @property
    def wordings(self) -> dict[str, int]:
        counts = Counter(intent for intent, _ in set(zip(self.intents, self.frames, strict=True)))
        return {name: counts[intent] for intent, name in enumerate(self.names)}

    @property
    def keys(self) -> np.ndarray:
        """Hashes by which a later training knows the examples again."""
        pairs = zip(self.intents, self.frames, strict=True)
        return np.array([digest(self.names[intent], wording)[:16] for intent, wording in pairs])

    def lessons(self, trained: np.ndarray) -> tuple[list[LinkedText], np.ndarray]:
        """With their classes. "Off topic" follows the intents."""
        examples = [self.examples[row] for row in np.flatnonzero(trained)]
        off_topic = np.full(len(self.off_topic), len(self.names))
        return examples + self.off_topic, np.concatenate([self.intents[trained], off_topic])

    def without_outliers(self, mask: np.ndarray, kept: np.ndarray) -> np.ndarray:
        """An intent keeps its outliers in a share where it has nothing else."""
        return mask & (kept | ~np.isin(self.intents, self.intents[mask & kept]))


def check_size(examples: Sequence[Example]) -> None:
    intents = {example.intent for example in examples}
    for count, limit, kind in (
        (len(examples), MOST_EXAMPLES, "examples"),
        (len(intents), MOST_INTENTS, "intents and retrieval topics"),
    ):
        if count > limit:
            raise MvdbError(f"the NLU data has {count:,} {kind}, and the limit is {limit:,}.")


def build_training_set(
    examples: Sequence[Example], knowledge: KnowledgeBase | None, trees: TreeBuilder, encoder: str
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
    rows = TrainingSet(
        names,
        [text for _, text in taught],
        [frame(text, example.annotations) for example, text in taught],
        np.array([places[example.intent] for example, _ in taught]),
        [text for example, text in usable if example.parent in UNKNOWN_INTENTS],
        np.array([example.live for example, _ in taught]),
    )
    built = [(example.intent, trees.build(text)) for example, text in taught]
    if (tokens := sum(len(tree.ids) for _, tree in built)) > MOST_TOKENS:
        raise MvdbError(
            f"the examples have {tokens:,} tokens, and the limit is {MOST_TOKENS:,}. "
            "Remove some, or lower max_tokens."
        )
    check_legible(built, trees, encoder)
    if cut := sum(tree.cut for _, tree in built):
        logger.warning("%d examples are longer than max_tokens and were cut.", cut)
    _group_templates(rows, [tree for _, tree in built])
    return rows


def _group_templates(rows: TrainingSet, trees: Sequence[SentenceTree]) -> None:
    intents = rows.intents
    for intent in range(len(rows.names)):
        own = np.flatnonzero(intents == intent).tolist()
        # Without the encoder's start and end marks, which every sentence shares.
        sentences = [tuple(trees[row].sentence[1:-1]) for row in own]
        found = template_frames(sentences)
        # The graph or the annotations may already have grouped them more tightly.
        if len(set(found.values())) < len({rows.frames[row] for row in own}):
            for row, sentence in zip(own, sentences, strict=True):
                if sentence in found:
                    rows.frames[row] = repr(found[sentence])


def report_thin_intents(rows: TrainingSet) -> None:
    thin = [name for name, count in rows.wordings.items() if count < ENOUGH_WORDINGS]
    if thin:
        logger.warning(
            "These intents have fewer than %d differently worded examples, too few to hold "
            "false_rejection_rate for them: %s.",
            ENOUGH_WORDINGS,
            ", ".join(thin),
        )
