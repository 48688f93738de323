"""Trains the question model further on a bot's own examples."""

from collections.abc import Sequence

import numpy as np
import torch

from rasa_mvdb.cache import digest
from rasa_mvdb.errors import MvdbError
from rasa_mvdb.fitting.checkpoint import Checkpoint
from rasa_mvdb.fitting.question_graphs import SAMPLES
from rasa_mvdb.fitting.question_model import QuestionModel
from rasa_mvdb.fitting.training_set import TrainingSet
from rasa_mvdb.model.export import export_int8
from rasa_mvdb.model.labels import encode_labels
from rasa_mvdb.model.settings import NetworkSettings
from rasa_mvdb.model.training import set_weights, train_head, weights_of
from rasa_mvdb.runtime.training_graphs import Graphs


def tune(
    rows: TrainingSet,
    kept: np.ndarray,
    held_out: np.ndarray,
    labels: Sequence[str],
    settings: NetworkSettings,
    language: str,
    earlier: Checkpoint | None,
) -> tuple[Graphs, np.ndarray, Checkpoint]:
    """Also gives the examples that stayed unseen, which follow `earlier` where there is one."""
    model, keys = QuestionModel(settings.encoder_name(language), language), rows.keys
    basis = digest(model.encoder.fingerprint, rows.names)
    if earlier and earlier.basis != basis:
        raise MvdbError("the encoder or the intents have changed. Train without --finetune.")
    if earlier:
        held_out = earlier.keeping_its_split(held_out, keys, rows.intents)
        if earlier.has_seen(keys[held_out]):
            settings, earlier = settings.model_copy(update={"epochs": earlier.epochs}), None

    torch.manual_seed(settings.random_seed)
    frozen, head = model.frozen_layers(settings), model.head(settings, len(rows.names))
    head.reader.label_attention.labels = (
        encode_labels(labels, model.encoder, frozen.trees) / head.reader.scale
    )
    if earlier:
        set_weights(head, earlier.weights)
    texts, classes = rows.lessons(rows.without_outliers(~held_out, kept))
    messages = frozen.encode(texts)
    train_head(head, messages, classes, settings, "Network")

    samples = [message.inputs() for message in messages[:: len(messages) // SAMPLES + 1]]
    checkpoint = Checkpoint(
        weights_of(head, torch.float16),
        basis,
        earlier.epochs if earlier else settings.epochs,
        sorted({*keys[~held_out], *(earlier.trained if earlier else ())}),
        sorted({*keys[held_out]}),
    )
    return Graphs(frozen, export_int8(head, head.outputs, samples)), held_out, checkpoint
