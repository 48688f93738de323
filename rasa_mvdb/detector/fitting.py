"""MVDB's first stage: trains the network that serves, and the ones that calibrate it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import torch

from rasa_mvdb.boundary.run import Run
from rasa_mvdb.boundary.space import Prior, Space
from rasa_mvdb.detector.background import background_questions
from rasa_mvdb.detector.evidence import Evidence
from rasa_mvdb.detector.examples import Example, training_masks
from rasa_mvdb.detector.outliers import find_outliers, report_dropped
from rasa_mvdb.detector.ranking import Ranker, fit_weights, votes
from rasa_mvdb.detector.training_set import TrainingSet, build_training_set
from rasa_mvdb.knowledge.base import KnowledgeBase, link
from rasa_mvdb.model.encoder import Encoder
from rasa_mvdb.model.export import export_int8
from rasa_mvdb.model.frozen import FrozenLayers
from rasa_mvdb.model.labels import encode_labels
from rasa_mvdb.model.network import Head
from rasa_mvdb.model.runtime import Encoded, Outputs, Session, run_head
from rasa_mvdb.model.settings import NetworkSettings
from rasa_mvdb.model.training import train_head
from rasa_mvdb.storage import Bundle, pack


@dataclass(frozen=True)
class _Known:
    """The messages that make a `Prior`."""

    background: list[Encoded]
    kinds: np.ndarray
    labels: list[Encoded]


@dataclass(frozen=True)
class _Network:
    """A trained head's outputs for the examples, and the spaces that it gives."""

    outputs: Outputs
    spaces: tuple[Space, ...]
    trained: np.ndarray
    held_out: np.ndarray

    @property
    def discriminants(self) -> list[np.ndarray]:
        return [space.discriminant() for space in self.spaces]

    def as_run(self, names: list[str], weights: np.ndarray) -> Run:
        points = Ranker(names, self.discriminants, weights).points(self.outputs)
        return Run(points, self.spaces, self.trained, self.held_out)


def fit_classifier(
    examples: Sequence[Example],
    settings: NetworkSettings,
    language: str,
    knowledge: KnowledgeBase | None = None,
    labels: Mapping[str, str] | None = None,
    spared: Collection[str] = (),
) -> tuple[Bundle, Evidence]:
    """Returns what `Classifier` serves from. No `knowledge` or no `labels` turns that view off.

    `labels` has each intent's text. Intents in `spared` keep their outliers.
    """
    encoder = Encoder(settings.encoder_name(language))
    depth = encoder.frozen_depth(settings.trainable_layers)
    trees = encoder.tree_builder(settings.max_tokens, settings.max_fact_tokens)
    trunk = encoder.exported_trunk(depth)
    frozen = FrozenLayers(trunk, trees)
    rows = build_training_set(examples, knowledge, frozen, settings, language)
    label_texts = [labels[name] for name in rows.names] if labels else []
    questions = background_questions(language) if settings.background_questions else {}
    known = _Known(
        frozen.encode([link(knowledge, text) for texts in questions.values() for text in texts]),
        np.repeat(np.arange(len(questions)), [len(texts) for texts in questions.values()]),
        frozen.encode([link(knowledge, text) for text in label_texts]),
    )
    masks = training_masks(rows.frames, rows.intents, settings.random_seed)
    outliers = find_outliers(rows, settings.outlier_share, spared, settings.random_seed)
    report_dropped(rows, outliers & masks[-1])
    label_vector = encode_labels(label_texts, encoder, trees)
    samples = [message.inputs() for message in rows.messages[:: len(rows.messages) // 32 + 1]]

    networks = []
    for number, mask in enumerate(masks, start=1):
        torch.manual_seed(settings.random_seed)
        head = Head(
            encoder.top(depth),
            encoder.output_scale,
            label_vector,
            len(rows.examples[0].graph),
            len(rows.names),
            settings.multi_scale_attention,
        )
        trained = _without(outliers, mask, rows.intents)
        train_head(head, *rows.rows_for(trained), settings, f"Network {number}/{len(masks)}")
        exported = export_int8(head, ["tuned", "z", "logits"], samples)
        networks.append(_Network(*_observe(exported, rows, known, trained), trained, ~mask))

    # In a cross-fit, the first network saw too little to speak for the one that serves.
    folds = networks[1:] or networks
    weights = fit_weights(
        np.concatenate([votes(n.outputs, n.discriminants)[:, n.held_out] for n in folds], axis=1),
        np.concatenate([rows.intents[n.held_out] for n in folds]),
    )
    discriminants = {str(place): one for place, one in enumerate(networks[-1].discriminants)}
    bundle = Bundle(
        {"intents": rows.names, "weights": weights.tolist(), "trees": trees.arguments()},
        {"trunk.onnx": trunk, "head.onnx": exported, "safetensors": pack(discriminants)},
    )
    runs = [network.as_run(rows.names, weights) for network in networks]
    return bundle, Evidence(rows.names, rows.intents, runs)


def _without(outliers: np.ndarray, mask: np.ndarray, intents: np.ndarray) -> np.ndarray:
    """An intent keeps its outliers in a share where it has nothing else."""
    return mask & ~(outliers & np.isin(intents, intents[mask & ~outliers]))


def _observe(
    head: bytes, rows: TrainingSet, known: _Known, trained: np.ndarray
) -> tuple[Outputs, tuple[Space, ...]]:
    """Runs the head as it will serve, and fits a space to its vectors and to the frozen ones."""
    outputs = run_head(Session(head, threads=1), rows.examples + known.background + known.labels)
    ends = [len(rows.examples), len(rows.examples) + len(known.background)]
    spaces = []
    for vectors in (outputs.tuned, outputs.frozen):
        own, background, labels = np.split(vectors, ends)
        prior = Prior(background, known.kinds, labels)
        spaces.append(Space.fit(own[trained], rows.intents[trained], prior))
    return Outputs(*(column[: ends[0]] for column in outputs)), tuple(spaces)
