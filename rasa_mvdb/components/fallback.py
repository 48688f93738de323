"""The boundaries as a Rasa component."""

from pathlib import Path
from typing import Any

import numpy as np
from rasa.engine.graph import ExecutionContext
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.nlu.classifiers.classifier import IntentClassifier
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from rasa_mvdb.boundary.evidence import Evidence
from rasa_mvdb.components.base import Component
from rasa_mvdb.components.classifier import READING
from rasa_mvdb.components.fallback_settings import FallbackSettings
from rasa_mvdb.components.kg_featurizer import linked_text, stamped_knowledge
from rasa_mvdb.components.label_featurizer import WAS_CUT
from rasa_mvdb.components.lent import KNOWLEDGE, NETWORK, borrow
from rasa_mvdb.components.names import CLASSIFIER, POLICY
from rasa_mvdb.components.nlu_data import descriptions_of, example_of, examples_of, read_examples
from rasa_mvdb.components.parse_result import ranking_of, record_verdict, set_verdict
from rasa_mvdb.components.pipeline import node_of
from rasa_mvdb.components.policy import PolicySettings
from rasa_mvdb.components.stamps import stamped_folder
from rasa_mvdb.components.urgent_examples import report_urgent_examples
from rasa_mvdb.detector.classifier import BUNDLE, Classifier, Reading
from rasa_mvdb.detector.features import Views, feature_evidence, feature_reading
from rasa_mvdb.detector.interpreter import Interpreter
from rasa_mvdb.detector.judge import Judge
from rasa_mvdb.errors import MvdbError
from rasa_mvdb.knowledge.base import link
from rasa_mvdb.storage import Bundle, stored_digest

_MOST_TOKENS = 256
"""Other featurizers cut longer messages without a word, and the rest might change the meaning."""


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.INTENT_CLASSIFIER, is_trainable=True)
class AdaptiveBoundaryFallback(Component[FallbackSettings], IntentClassifier):
    """Turns a message that lies outside its intent's boundary into `nlu_fallback`.

    It measures in our classifier's spaces or, without that, in the pipeline's dense features.
    """

    settings_class = FallbackSettings
    _interpreter: Interpreter | None = None

    @classmethod
    def outside_inputs(cls, settings: FallbackSettings, context: ExecutionContext) -> object:
        path = settings.calibration_data
        messages = path and [(e.text, e.intent) for e in read_examples(Path(path))]
        policy = node_of(context.graph_schema, POLICY)
        return messages, policy and repr(policy.config)

    def train(self, training_data: TrainingData) -> Resource:
        examples = examples_of(training_data)
        with self.one_line_errors(), stamped_folder(training_data, BUNDLE, self.storage) as source:
            judge = Judge.fit(
                Evidence.load(source) if source else _evidence_of_features(training_data),
                examples,
                self.settings,
                descriptions_of(training_data),
                stored_digest(source, BUNDLE) if source else "",
                self._read_calibration_data(training_data, source),
            )
        with self.storage.write_to(self.resource) as folder:
            judge.save(folder)
        # The policy is never given the NLU data, so its check of the examples runs here.
        if policy := node_of(self.context.graph_schema, POLICY):
            report_urgent_examples(PolicySettings.read(policy.config), examples)
        return self.resource

    def restore(self, folder: Path) -> None:
        self.judge = Judge.load(folder)
        if classifier := node_of(self.context.graph_schema, CLASSIFIER):
            with self.storage.read_from(classifier.resource) as source:
                if stored_digest(source, BUNDLE) != self.judge.network:
                    raise MvdbError(
                        "these boundaries belong to another network. Retrain with --force."
                    )

    # An archive of format 3 also passes the tracker.
    def process(self, messages: list[Message], **kwargs: Any) -> list[Message]:
        for message in messages:
            reading = message.get(READING) or self._read_features(message)
            message.set(READING, reading)
            if network := borrow(message, NETWORK):
                self._interpreter = self._interpreter or Interpreter(
                    network, self.judge, borrow(message, KNOWLEDGE)
                )
                reading, verdict = self._interpreter.decide(reading)
            else:
                verdict = self.judge.decide(reading)
            if self.settings.shadow:
                record_verdict(message, reading, verdict, shadow=True)
            else:
                set_verdict(message, reading, verdict)
        return messages

    def _read_features(self, message: Message) -> Reading:
        cut = message.get(WAS_CUT) or len(message.get("text_tokens") or []) > _MOST_TOKENS
        views, ranking = _views(message), ranking_of(message)
        return feature_reading(linked_text(message), views, cut, ranking, self.judge.names)

    def _read_calibration_data(
        self, training_data: TrainingData, network: Path | None
    ) -> list[tuple[Reading, str]] | None:
        if not (network and self.settings.calibration_data):
            return None
        knowledge = stamped_knowledge(training_data, self.storage)
        classifier = Classifier(Bundle.load(network, BUNDLE))
        examples = read_examples(Path(self.settings.calibration_data))
        return [(classifier.read(link(knowledge, e.text)), e.intent) for e in examples]


def _evidence_of_features(data: TrainingData) -> Evidence:
    return feature_evidence([(example_of(m), v) for m in data.intent_examples if (v := _views(m))])


def _views(message: Message) -> Views | None:
    tokens, sentence = message.get_dense_features("text")
    if not (tokens and sentence):
        return None
    return sentence.features[0].astype(np.float32), tokens.features.mean(axis=0, dtype=np.float32)
