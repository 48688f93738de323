"""MVDB's first stage: the network that serves a bot, and what it makes of the bot's examples."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from rasa_mvdb.boundary.act_reader import NO_ACTS
from rasa_mvdb.boundary.evidence import Evidence, Surroundings
from rasa_mvdb.boundary.spelling import spellings
from rasa_mvdb.examples.catalogue import Entry, catalogue
from rasa_mvdb.examples.example import Example
from rasa_mvdb.examples.splits import held_out_share, is_large, left_out_wordings
from rasa_mvdb.fitting.act_weights import act_weights
from rasa_mvdb.fitting.checkpoint import Checkpoint
from rasa_mvdb.fitting.outliers import find_outliers, report_dropped
from rasa_mvdb.fitting.question_graphs import question_graphs
from rasa_mvdb.fitting.training_set import build_training_set, check_size, report_thin_intents
from rasa_mvdb.fitting.vocabulary import vocabulary
from rasa_mvdb.knowledge.base import KnowledgeBase, LinkedText, link
from rasa_mvdb.model.settings import NetworkSettings
from rasa_mvdb.runtime.training_graphs import Graphs
from rasa_mvdb.storage import Bundle, pack


class Fitted(NamedTuple):
    network: Bundle
    """What `Classifier` serves from."""
    evidence: Evidence
    checkpoint: Checkpoint | None
    """None for a bot that took no gradient step."""


def fit_network(
    examples: Sequence[Example],
    settings: NetworkSettings,
    language: str,
    knowledge: KnowledgeBase | None = None,
    labels: Mapping[str, str] | None = None,
    spared: Collection[str] = (),
    earlier: Checkpoint | None = None,
) -> Fitted:
    """No `knowledge` or no `labels` turns that view off. `labels` has each intent's text.

    Intents in `spared` keep their outliers. With `earlier`, training goes on from there.
    """
    check_size(examples)
    graphs = question_graphs(settings, language)
    trees, seed, checkpoint = graphs.frozen.trees, settings.random_seed, None
    rows = build_training_set(examples, knowledge, trees, settings.encoder_name(language))
    report_thin_intents(rows)
    label_texts = [labels[name] for name in rows.names] if labels else []
    kept = np.ones(len(rows.examples), bool)
    if share := settings.outlier_share:
        kept = ~find_outliers(rows, graphs.read(rows.examples).tuned, share, spared, seed)
        report_dropped(rows, ~kept)

    left_out = held_out = left_out_wordings(rows.frames, rows.intents, seed)
    unseen = held_out_share(rows.frames, rows.intents, seed)
    if settings.trainable_layers is not None:
        from rasa_mvdb.fitting.tuning import tune  # No other bot needs torch.

        graphs, unseen, checkpoint = tune(
            rows, kept, unseen, label_texts, settings, language, earlier
        )
        left_out = held_out = unseen[np.newaxis]
    if settings.compact:
        from rasa_mvdb.fitting.distillation import distil

        graphs = distil(graphs, rows, ~unseen, knowledge, settings, language)
        held_out = left_out & unseen  # A student reads best what it was taught on.

    background, acts = [], NO_ACTS
    if settings.background_questions:
        background, acts = (
            catalogue(language).background,
            act_weights(graphs, settings, language, knowledge),
        )
    evidence = Evidence.rounded(
        rows.names,
        rows.intents,
        graphs.read(rows.examples),
        np.stack([rows.without_outliers(~mask, kept) for mask in left_out]),
        held_out,
        _surroundings(graphs, rows.off_topic, label_texts, background, acts, knowledge),
        rows.live,
        spellings([text.normal.text for text in (*rows.examples, *rows.off_topic)]),
        is_large(rows.frames, rows.intents),
    )
    ranker, trees = evidence.ranker, graphs.frozen.trees
    values = {"intents": rows.names, "weights": ranker.weights.tolist(), "trees": trees.arguments()}
    files = {"trunk.onnx": graphs.frozen.trunk, "head.onnx": graphs.head}
    files["safetensors"] = pack(ranker.arrays())
    values |= {"compact": settings.compact, **vocabulary(rows)}
    return Fitted(Bundle(values, files), evidence, checkpoint)


def _surroundings(
    graphs: Graphs,
    off_topic: Sequence[LinkedText],
    labels: Sequence[str],
    background: Sequence[Entry],
    acts: np.ndarray,
    knowledge: KnowledgeBase | None,
) -> Surroundings:
    def views(texts: Sequence[LinkedText]) -> np.ndarray:
        return graphs.read(texts).views

    return Surroundings(
        views(off_topic),
        views([link(knowledge, text) for text in labels]),
        views([link(knowledge, entry.text) for entry in background]),
        np.unique([entry.kind for entry in background], return_inverse=True)[1],
        np.array([entry.tidy for entry in background], bool),
        acts,
    )
