"""MVDB's first stage: trains the network that serves, and the ones that calibrate it."""

from collections.abc import Sequence

import numpy as np
import torch
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax

from rasa_mvdb.boundary.boundary import Run
from rasa_mvdb.detector.classifier import as_points, intent_logits, run_head
from rasa_mvdb.detector.evidence import Evidence
from rasa_mvdb.detector.examples import Example, training_masks
from rasa_mvdb.detector.training_set import build_training_set
from rasa_mvdb.knowledge.base import KnowledgeBase
from rasa_mvdb.model.encoder import Encoder
from rasa_mvdb.model.export import export_int8
from rasa_mvdb.model.frozen import FrozenLayers
from rasa_mvdb.model.labels import encode_labels
from rasa_mvdb.model.network import Head
from rasa_mvdb.model.runtime import Session
from rasa_mvdb.model.settings import NetworkSettings
from rasa_mvdb.model.training import train_head
from rasa_mvdb.storage import Bundle


def fit_classifier(
    examples: Sequence[Example],
    settings: NetworkSettings,
    language: str,
    knowledge: KnowledgeBase | None = None,
    labels: Sequence[str] = (),
) -> tuple[Bundle, Evidence]:
    """Returns what `Classifier` serves from. No `knowledge` or no `labels` turns that view off."""
    encoder = Encoder(settings.encoder_name(language))
    depth = encoder.frozen_depth(settings.trainable_layers)
    trees = encoder.tree_builder(settings.max_tokens, settings.max_fact_tokens)
    trunk = encoder.exported_trunk(depth)
    rows = build_training_set(examples, knowledge, FrozenLayers(trunk, trees), settings, language)
    masks = training_masks(rows.frames, rows.intents, settings.random_seed)
    label_vector = encode_labels(labels, encoder, trees)
    graph_width = len(rows.examples[0].graph)
    samples = [message.inputs() for message in rows.messages[:: len(rows.messages) // 32 + 1]]

    outputs = []
    for number, trained in enumerate(masks, start=1):
        torch.manual_seed(settings.random_seed)
        head = Head(
            encoder.top(depth),
            label_vector,
            graph_width,
            len(rows.names),
            settings.multi_scale_attention,
        )
        train_head(head, *rows.rows_for(trained), settings, f"Network {number}/{len(masks)}")
        exported = export_int8(head, ["z", "logits"], samples)
        outputs.append(run_head(Session(exported), rows.examples))

    temperature = _fit_temperature(
        np.concatenate([logits[~mask] for (_, logits), mask in zip(outputs, masks, strict=True)]),
        np.concatenate([rows.intents[~mask] for mask in masks]),
    )
    frozen = np.stack([message.frozen_mean for message in rows.examples])
    runs = [
        Run(as_points(tuned, frozen, logits, temperature), trained)
        for (tuned, logits), trained in zip(outputs, masks, strict=True)
    ]
    bundle = Bundle(
        {"intents": rows.names, "temperature": temperature, "trees": trees.arguments()},
        {"trunk.onnx": trunk, "head.onnx": exported},
    )
    return bundle, Evidence(rows.names, rows.intents, runs)


def _fit_temperature(logits: np.ndarray, intents: np.ndarray) -> float:
    """Makes confidences match how often held-out predictions are right (Guo et al., 2017)."""

    def loss(temperature: float) -> float:
        log_confidences = log_softmax(intent_logits(logits) / temperature, axis=1)
        return -log_confidences[np.arange(len(intents)), intents].mean()

    return float(minimize_scalar(loss, bounds=(0.5, 10), method="bounded").x)
