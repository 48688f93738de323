"""The medical expert's view as a Rasa featurizer."""

from pathlib import Path

from rasa.engine.graph import ExecutionContext
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from rasa_mvdb.cache import file_digest
from rasa_mvdb.components.featurizer import FeaturizerSettings, SpanFeaturizer
from rasa_mvdb.components.nlu_data import lookups_of
from rasa_mvdb.components.stamps import stamp
from rasa_mvdb.knowledge.base import BUNDLE, KnowledgeBase, LinkedText
from rasa_mvdb.knowledge.build import build_knowledge
from rasa_mvdb.knowledge.settings import KnowledgeSettings

LINKED_TEXT = "mvdb_linked_text"


class GraphFeaturizerSettings(FeaturizerSettings, KnowledgeSettings):
    pass


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.MESSAGE_FEATURIZER, is_trainable=True)
class KGEntityFeaturizer(SpanFeaturizer[GraphFeaturizerSettings]):
    """Links a message to a knowledge graph, and gives the mean RotatE vector of its entities."""

    settings_class = GraphFeaturizerSettings

    @classmethod
    def outside_inputs(cls, settings: GraphFeaturizerSettings, context: ExecutionContext) -> object:
        return file_digest(*filter(None, [Path(settings.knowledge_graph), settings.entity_path]))

    def train(self, training_data: TrainingData) -> Resource:
        with self.one_line_errors(), self.storage.write_to(self.resource) as folder:
            synonyms, lookups = training_data.entity_synonyms, lookups_of(training_data)
            build_knowledge(self.settings, synonyms, lookups).save(folder)
        return self.resource

    def restore(self, folder: Path) -> None:
        self._knowledge = KnowledgeBase.load(folder)

    def process_training_data(self, training_data: TrainingData) -> TrainingData:
        for message, attribute in self.tokenized_attributes(training_data.training_examples):
            self._featurize(message, attribute)
        stamp(training_data, BUNDLE, self.storage, self.resource)
        return training_data

    def process(self, messages: list[Message]) -> list[Message]:
        for message, attribute in self.tokenized_attributes(messages):
            text = self._featurize(message, attribute)
            if attribute == "text":
                message.set(LINKED_TEXT, text)
        return messages

    def _featurize(self, message: Message, attribute: str) -> LinkedText:
        text = self._knowledge.link(message.get(attribute))
        spans = [(text.normal.original_span(m.start, m.end), m.vector) for m in text.mentions]
        self.add_span_features(message, attribute, spans, text.vector)
        return text
