"""The system developer's view as a Rasa featurizer."""

from pathlib import Path

from pydantic import Field
from rasa.engine.graph import ExecutionContext
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from rasa_mvdb.components.featurizer import FeaturizerSettings, SpanFeaturizer
from rasa_mvdb.components.names import CLASSIFIER
from rasa_mvdb.components.nlu_data import descriptions_of, examples_of
from rasa_mvdb.components.pipeline import language_of
from rasa_mvdb.components.stamps import stamp
from rasa_mvdb.errors import MvdbError
from rasa_mvdb.examples.example import labels_of
from rasa_mvdb.intents import UNKNOWN_INTENTS
from rasa_mvdb.knowledge.base import LinkedText
from rasa_mvdb.model.encoder_files import encoder_digest
from rasa_mvdb.model.settings import EncoderSettings
from rasa_mvdb.runtime.label_view import LabelView
from rasa_mvdb.runtime.legibility import check_legible
from rasa_mvdb.runtime.sentence_tree import TreeBuilder
from rasa_mvdb.storage import Bundle
from rasa_mvdb.text import has_words

BUNDLE = "labels"
WAS_CUT = "mvdb_was_cut"


class LabelFeaturizerSettings(FeaturizerSettings, EncoderSettings):
    standalone: bool = Field(
        False,
        description="Whether to run an encoder here and give dense features, for a pipeline "
        f"without {CLASSIFIER}. `model_name`, `max_tokens` and `threads` apply only then.",
    )

    def model_post_init(self, context: object, /) -> None:
        super().model_post_init(context)
        for key, default in EncoderSettings.defaults().items():
            if not self.standalone and getattr(self, key) != default:
                raise MvdbError(f"'{key}' is set here, so move that to {CLASSIFIER}.")


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.MESSAGE_FEATURIZER, is_trainable=True)
class IntentLabelAttentionFeaturizer(SpanFeaturizer[LabelFeaturizerSettings]):
    """Pools a message's tokens by attention on the intent labels.

    The classifier does the pooling inside its one encoder pass, and this component gives it
    the labels. With `standalone: true` this component does all of it.
    """

    settings_class = LabelFeaturizerSettings

    @classmethod
    def outside_inputs(cls, settings: LabelFeaturizerSettings, context: ExecutionContext) -> object:
        if not settings.standalone:
            return None
        return encoder_digest(settings.encoder_name(language_of(context.graph_schema)))

    def train(self, training_data: TrainingData) -> Resource:
        labels = labels_of(examples_of(training_data), descriptions_of(training_data))
        with self.one_line_errors(), self.storage.write_to(self.resource) as folder:
            if self.settings.standalone:
                self._export_view(list(labels.values()), training_data).save(folder, BUNDLE)
            else:
                Bundle({"labels": labels}).save(folder, BUNDLE)
        return self.resource

    def _export_view(self, labels: list[str], training_data: TrainingData) -> Bundle:
        from rasa_mvdb.model.labels import export_label_view  # Serving needs no torch.

        language = language_of(self.context.graph_schema)
        view = export_label_view(labels, self.settings, language)
        trees = TreeBuilder(*view.values["trees"])
        examples = [
            (example.intent, trees.build(LinkedText.unlinked(example.text)))
            for example in examples_of(training_data)
            if has_words(example.text) and example.parent not in UNKNOWN_INTENTS
        ]
        check_legible(examples, trees, self.settings.encoder_name(language))
        return view

    def restore(self, folder: Path) -> None:
        if self.settings.standalone:
            self._view = LabelView(Bundle.load(folder, BUNDLE), self.settings.threads)

    def process_training_data(self, training_data: TrainingData) -> TrainingData:
        self.process(training_data.training_examples)
        stamp(training_data, BUNDLE, self.storage, self.resource)
        return training_data

    def process(self, messages: list[Message]) -> list[Message]:
        if self.settings.standalone:
            for message, attribute in self.tokenized_attributes(messages):
                tokens, sentence, cut = self._view.read(message.get(attribute))
                self.add_span_features(message, attribute, tokens, sentence)
                if cut and attribute == "text":
                    message.set(WAS_CUT, True)
        return messages
