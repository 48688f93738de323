"""Trains one baseline network, and scores every rule that can share it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from scipy.special import softmax

from rasa_mvdb.analysis.metrics import Outcome
from rasa_mvdb.model.labels import encode_labels
from rasa_mvdb.model.settings import NetworkSettings
from rasa_mvdb.model.training import best_device, collate, train_head
from rasa_mvdb.runtime.graphs import Encoded
from rasa_mvdb.text import readable
from training.detection.baseline_networks import SoftmaxNetwork
from training.detection.baseline_rules import Features, Rule, Taught
from training.detection.frozen_inputs import below_the_last_layer, load_encoder
from training.detection.task import Rows, Scores

_LARGEST_BATCH = 64


@dataclass(frozen=True)
class Baselines:
    network: type[SoftmaxNetwork]
    rules: dict[str, Rule]
    multi_view: bool = False

    def run(self, rows: Rows, out: Path) -> dict[str, Scores]:
        judged = rows.dev + rows.scored
        messages, unseen = (
            below_the_last_layer(rows, [text for text, _ in part], self.multi_view)
            for part in (rows.train, judged)
        )
        intents = np.array([rows.known.index(label) for _, label in rows.train])
        head = self._train(rows, messages, intents)
        taught = Taught(intents, _features(head, messages), _features(head.train(), messages))
        new = _features(head.eval(), unseen)
        confidences = softmax(new.logits, axis=1).max(axis=1)

        results = {}
        for name, rule in self.rules.items():
            outcomes = [
                Outcome(gold, rows.known[guess], confidence, score > 1, score)
                for (_, gold), guess, score, confidence in zip(
                    judged, *rule(taught, new), confidences, strict=True
                )
            ]
            for threshold, scores in rows.scores_by_threshold(outcomes).items():
                results[f"{name}, {threshold}"] = scores
        return results

    def _train(self, rows: Rows, messages: list[Encoded], intents: np.ndarray) -> SoftmaxNetwork:
        size = int(np.clip(len(messages) // 64, 4, _LARGEST_BATCH))
        settings = NetworkSettings.read({"batch_size": size})
        encoder = load_encoder(settings.encoder_name(rows.task.language))
        labels = [readable(name) for name in rows.known] if self.multi_view else []
        torch.manual_seed(settings.random_seed)
        head = self.network(
            encoder.top(encoder.frozen_depth(1)),
            encoder.output_scale,
            encode_labels(labels, encoder, encoder.tree_builder(settings.max_tokens)),
            len(messages[0].graph),
            len(rows.known),
        )
        train_head(head, messages, intents, settings, self.network.__name__)
        return head


@torch.no_grad()
def _features(head: SoftmaxNetwork, messages: Sequence[Encoded]) -> Features:
    device = best_device()
    head.to(device)
    order = np.argsort([len(message.hidden) for message in messages])
    batches = [rows.tolist() for rows in np.array_split(order, len(order) // 128 + 1)]
    results = [head(**collate([messages[i] for i in b], device, head.INPUTS)) for b in batches]
    z, logits = (torch.cat(column).cpu().numpy() for column in zip(*results, strict=True))
    return Features(z[np.argsort(order)], logits[np.argsort(order)])
