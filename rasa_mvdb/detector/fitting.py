"""MVDB's first stage: trains the network that serves, and the ones that calibrate it."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import torch

from rasa_mvdb.boundary.space import Prior
from rasa_mvdb.cache import digest
from rasa_mvdb.detector.background import background_questions
from rasa_mvdb.detector.checkpoint import Checkpoint
from rasa_mvdb.detector.distillation import distil
from rasa_mvdb.detector.evidence import Evidence
from rasa_mvdb.detector.examples import Example
from rasa_mvdb.detector.observation import Observation, weigh
from rasa_mvdb.detector.outliers import find_outliers, report_dropped
from rasa_mvdb.detector.splits import training_masks
from rasa_mvdb.detector.training_set import build_training_set, check_size, report_weak_spots
from rasa_mvdb.detector.transfer_set import TransferSet
from rasa_mvdb.errors import MvdbError
from rasa_mvdb.knowledge.base import KnowledgeBase, link
from rasa_mvdb.model.encoder import Encoder
from rasa_mvdb.model.encoder_files import encoder_digest
from rasa_mvdb.model.export import export_int8
from rasa_mvdb.model.frozen import FrozenLayers
from rasa_mvdb.model.labels import encode_labels
from rasa_mvdb.model.network import Head
from rasa_mvdb.model.runtime import Encoded, Outputs, Session, run_head
from rasa_mvdb.model.settings import NetworkSettings
from rasa_mvdb.model.training import limit_threads, set_weights, train_head, weights_of
from rasa_mvdb.storage import Bundle, pack


class Trained(NamedTuple):
    network: Bundle
    """What `Classifier` serves from."""
    evidence: Evidence
    checkpoint: Checkpoint


def fit_classifier(
    examples: Sequence[Example],
    settings: NetworkSettings,
    language: str,
    knowledge: KnowledgeBase | None = None,
    labels: Mapping[str, str] | None = None,
    spared: Collection[str] = (),
    earlier: Checkpoint | None = None,
) -> Trained:
    """No `knowledge` or no `labels` turns that view off. `labels` has each intent's text.

    Intents in `spared` keep their outliers. With `earlier`, training goes on from there.
    """
    check_size(examples)
    limit_threads()
    fit = _Fit(examples, settings, language, knowledge, labels)
    rows, keys = fit.rows, fit.rows.keys
    basis = digest(encoder_digest(fit.encoder.name), rows.names)
    masks = training_masks(rows.frames, rows.intents, settings.random_seed)
    if earlier:
        if earlier.basis != basis:
            raise MvdbError("the encoder or the intents have changed. Train without --finetune.")
        masks = earlier.keeping_its_split(masks, keys, rows.intents)
    outliers = find_outliers(rows, settings.outlier_share, spared, settings.random_seed)
    report_dropped(rows, outliers & masks[-1])

    epochs, observations = earlier.epochs if earlier else settings.epochs, []
    for number, mask in enumerate(masks, start=1):
        title, trained = f"{number}/{len(masks)}", _without(outliers, mask, rows.intents)
        start = earlier if earlier and not earlier.has_seen(keys[~mask]) else None
        head = fit.train(trained, start, settings.epochs if start else epochs, f"Network {title}")
        graphs, observation = fit.serve(head, trained, ~mask, f"Compact network {title}")
        observations.append(observation)

    evidence, ranker = weigh(observations, rows.names)
    trees = fit.encoder.tree_builder(settings.max_tokens) if settings.compact else fit.frozen.trees
    values = {"intents": rows.names, "weights": ranker.weights.tolist(), "trees": trees.arguments()}
    discriminants = pack({str(place): one for place, one in enumerate(ranker.discriminants)})
    network = Bundle(
        values | {"compact": settings.compact}, graphs | {"safetensors": discriminants}
    )
    seen = sorted({*keys[mask], *(start.trained if start else ())})
    weights = weights_of(head, torch.float16)
    checkpoint = Checkpoint(weights, basis, epochs, seen, sorted({*keys[~mask]}))
    return Trained(network, evidence, checkpoint)


class _Fit:
    """What the networks of one training share."""

    def __init__(
        self,
        examples: Sequence[Example],
        settings: NetworkSettings,
        language: str,
        knowledge: KnowledgeBase | None,
        labels: Mapping[str, str] | None,
    ) -> None:
        self.settings = settings
        self.encoder = Encoder(settings.encoder_name(language))
        self.frozen = FrozenLayers.of(self.encoder, settings)
        self.rows = build_training_set(examples, knowledge, self.frozen, settings, language)
        report_weak_spots(self.rows)
        label_texts = [labels[name] for name in self.rows.names] if labels else []
        self._label_vector = encode_labels(label_texts, self.encoder, self.frozen.trees)

        questions = background_questions(language) if settings.background_questions else {}
        background = [text for texts in questions.values() for text in texts]
        self._kinds = np.repeat(np.arange(len(questions)), list(map(len, questions.values())))
        priors = self.frozen.encode([link(knowledge, text) for text in background + label_texts])
        self._observed = self.rows.examples + priors
        self._transfer = settings.compact and TransferSet.make(
            self.rows, background, knowledge, self.frozen, language, settings.random_seed
        )

    def train(self, trained: np.ndarray, start: Checkpoint | None, epochs: int, title: str) -> Head:
        torch.manual_seed(self.settings.random_seed)
        head = Head(
            self.encoder.top(self.encoder.frozen_depth(self.settings.trainable_layers)),
            self.encoder.output_scale,
            self._label_vector,
            len(self.rows.examples[0].graph),
            len(self.rows.names),
            self.settings.multi_scale_attention,
        )
        if start:
            set_weights(head, start.weights)
        settings = self.settings.model_copy(update={"epochs": epochs})
        train_head(head, *self.rows.rows_for(trained), settings, title)
        return head

    def serve(
        self, head: Head, trained: np.ndarray, held_out: np.ndarray, title: str
    ) -> tuple[dict[str, bytes], Observation]:
        """The graphs that would serve for `head`, and what they make of the examples."""
        samples = [m.inputs() for m in self.rows.messages[:: len(self.rows.messages) // 32 + 1]]
        trunk, graph = self.frozen.trunk, export_int8(head, list(head.OUTPUTS), samples)
        seen = self._observe(graph, self._observed, trained, held_out)
        if self._transfer:
            texts = self.rows.rows_for(trained)[0] + self._transfer.for_student(trained)
            student = distil(graph, seen.spaces, texts, self.encoder, self.settings, title)
            trunk, graph = student.trunk, student.head
            seen = self._observe(graph, student.encode(self._observed), trained, held_out)
        return {"trunk.onnx": trunk, "head.onnx": graph}, seen

    def _observe(
        self, head: bytes, messages: list[Encoded], trained: np.ndarray, held_out: np.ndarray
    ) -> Observation:
        """`messages` are the examples, then the background questions, then the labels."""
        outputs = run_head(Session(head, threads=1), messages)
        examples, labels = len(trained), len(trained) + len(self._kinds)
        priors = [
            Prior(vectors[examples:labels], self._kinds, vectors[labels:])
            for vectors in (outputs.tuned, outputs.frozen)
        ]
        own = Outputs(*(column[:examples] for column in outputs))
        return Observation(own, self.rows.intents, trained, held_out, priors)


def _without(outliers: np.ndarray, mask: np.ndarray, intents: np.ndarray) -> np.ndarray:
    """An intent keeps its outliers in a share where it has nothing else."""
    return mask & ~(outliers & np.isin(intents, intents[mask & ~outliers]))
