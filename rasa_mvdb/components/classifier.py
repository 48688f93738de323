"""The user's view, fused with the other two, as a Rasa intent classifier."""

from pathlib import Path

from rasa.engine.graph import ExecutionContext
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.nlu.classifiers.classifier import IntentClassifier
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from rasa_mvdb.boundary import evidence
from rasa_mvdb.components import label_featurizer
from rasa_mvdb.components.base import Component
from rasa_mvdb.components.kg_featurizer import linked_text, stamped_knowledge
from rasa_mvdb.components.lent import NETWORK, lend
from rasa_mvdb.components.names import POLICY
from rasa_mvdb.components.nlu_data import examples_of
from rasa_mvdb.components.parse_result import set_ranking
from rasa_mvdb.components.pipeline import in_shadow, language_of, node_of
from rasa_mvdb.components.policy import PolicySettings
from rasa_mvdb.components.stamps import stamp, stamped_folder
from rasa_mvdb.detector.classifier import BUNDLE, Classifier
from rasa_mvdb.fitting.checkpoint import Checkpoint
from rasa_mvdb.intents import FALLBACK_INTENT
from rasa_mvdb.model.encoder_files import conventions, encoder_digest, is_sentence_encoder
from rasa_mvdb.model.settings import NetworkSettings
from rasa_mvdb.storage import Bundle

READING = "mvdb_reading"


# Only a featurizer's output reaches later components in training, and the fallback needs ours.
@DefaultV1Recipe.register(
    [
        DefaultV1Recipe.ComponentType.INTENT_CLASSIFIER,
        DefaultV1Recipe.ComponentType.MESSAGE_FEATURIZER,
    ],
    is_trainable=True,
)
class MSAKBertClassifier(Component[NetworkSettings], IntentClassifier):
    """Ranks intents with MSA K-BERT. It adds no features, so nothing leaks into a later DIET."""

    settings_class = NetworkSettings
    _classifier: Classifier | None = None
    _earlier: Checkpoint | None = None

    @classmethod
    def outside_inputs(cls, settings: NetworkSettings, context: ExecutionContext) -> object:
        language = language_of(context.graph_schema)
        name = settings.encoder_name(language)
        spared = _spared_intents(settings, context)
        return language, encoder_digest(name), is_sentence_encoder(name), conventions(name), spared

    def train(self, training_data: TrainingData) -> Resource:
        from rasa_mvdb.fitting.network import fit_network  # Serving needs none of its libraries.

        with self.one_line_errors():
            with stamped_folder(training_data, label_featurizer.BUNDLE, self.storage) as folder:
                labels = (
                    Bundle.load(folder, label_featurizer.BUNDLE).values["labels"] if folder else {}
                )
            fitted = fit_network(
                examples_of(training_data),
                self.settings,
                language_of(self.context.graph_schema),
                stamped_knowledge(training_data, self.storage),
                labels,
                _spared_intents(self.settings, self.context),
                self._earlier,
            )
        with self.storage.write_to(self.resource) as folder:
            fitted.network.save(folder, BUNDLE)
            fitted.evidence.save(folder)
            if fitted.checkpoint:
                fitted.checkpoint.save(folder)
        return self.resource

    def resume(self, folder: Path) -> None:
        self._earlier = Checkpoint.load(folder)

    def restore(self, folder: Path) -> None:
        # Rasa also loads featurizers in training and for end-to-end stories: neither classifies.
        name = self.context.node_name
        if self.context.graph_schema.nodes[name].fn == "process" and not name.startswith("e2e"):
            self._classifier = Classifier(Bundle.load(folder, BUNDLE), self.settings.threads)
            self._in_shadow = in_shadow(self.context.graph_schema)

    def process_training_data(self, training_data: TrainingData) -> TrainingData:
        for bundle in (BUNDLE, evidence.BUNDLE):
            stamp(training_data, bundle, self.storage, self.resource)
        return training_data

    def process(self, messages: list[Message]) -> list[Message]:
        if self._classifier:
            for message in messages:
                reading = self._classifier.read(linked_text(message))
                message.set(READING, reading)
                lend(message, NETWORK, self._classifier)  # The fallback may have other texts read.
                if not (self._in_shadow and message.get("intent")):
                    set_ranking(message, reading.ranking or [(FALLBACK_INTENT, 1.0)])
        return messages


def _spared_intents(settings: NetworkSettings, context: ExecutionContext) -> list[str]:
    """Urgent and restricted intents, whose oddest examples matter most."""
    policy = node_of(context.graph_schema, POLICY)
    if not (policy and settings.outlier_share):
        return []
    dialogue = PolicySettings.read(policy.config)
    return sorted({*dialogue.urgent_intents, *dialogue.restricted_intents})
