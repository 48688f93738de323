"""The medical expert's view as a Rasa featurizer."""

from pathlib import Path

from pydantic import Field
from rasa.engine.graph import ExecutionContext
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from rasa_mvdb.cache import file_digest
from rasa_mvdb.components.featurizer import FeaturizerSettings, SpanFeaturizer
from rasa_mvdb.components.lent import KNOWLEDGE, lend
from rasa_mvdb.components.nlu_data import examples_of, lookups_of
from rasa_mvdb.components.stamps import stamp, stamped_folder
from rasa_mvdb.errors import MvdbError
from rasa_mvdb.knowledge.base import BUNDLE, KnowledgeBase, LinkedText
from rasa_mvdb.knowledge.build import build_knowledge, check_links
from rasa_mvdb.knowledge.graph import graph_files
from rasa_mvdb.knowledge.settings import KnowledgeSettings
from rasa_mvdb.text import normalize

_LINKED_TEXT = "mvdb_linked_text"


class GraphFeaturizerSettings(FeaturizerSettings, KnowledgeSettings):
    extract_entities: bool | list[str] = Field(
        False,
        description="The entity types, or `true` for all, whose links also come out as Rasa "
        "entities. The value is the graph's name for the entity.",
    )

    @property
    def listed_types(self) -> dict[str, str]:
        """Each type as the graph keeps it, and as the config and the domain spell it."""
        listed = self.extract_entities if isinstance(self.extract_entities, list) else []
        return {normalize(name).text: name for name in listed}


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.MESSAGE_FEATURIZER, is_trainable=True)
class KGEntityFeaturizer(SpanFeaturizer[GraphFeaturizerSettings]):
    """Links a message to a knowledge graph, and gives the mean RotatE vector of its entities."""

    settings_class = GraphFeaturizerSettings

    @classmethod
    def outside_inputs(cls, settings: GraphFeaturizerSettings, context: ExecutionContext) -> object:
        tables, entities = graph_files(settings)
        return [table.stem for table in tables], file_digest(*filter(None, [*tables, entities]))

    def train(self, training_data: TrainingData) -> Resource:
        with self.one_line_errors(), self.storage.write_to(self.resource) as folder:
            synonyms, lookups = training_data.entity_synonyms, lookups_of(training_data)
            knowledge = build_knowledge(self.settings, synonyms, lookups)
            self._check_types({entity.type for entity in knowledge.entities if entity.type})
            check_links(knowledge, (e.text for e in examples_of(training_data)), self.settings)
            knowledge.save(folder)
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
                message.set(_LINKED_TEXT, text)
                lend(message, KNOWLEDGE, self._knowledge)
                if self.settings.extract_entities:
                    self._add_entities(message, text)
        return messages

    def _check_types(self, types: set[str]) -> None:
        if self.settings.extract_entities and not types:
            raise MvdbError("'extract_entities' needs entity types. Add a table of entities.")
        for kind, name in self.settings.listed_types.items():
            if kind not in types:
                raise MvdbError(
                    f"'extract_entities' lists '{name}'. The types are: {', '.join(sorted(types))}."
                )

    def _add_entities(self, message: Message, text: LinkedText) -> None:
        listed, found = self.settings.listed_types, list(message.get("entities") or [])
        for mention, (start, end) in zip(text.mentions, text.spans, strict=True):
            name = listed.get(mention.entity.type or "") if listed else mention.entity.type
            if name:
                # Ours replaces another extractor's find of the same, for its canonical value.
                own = {"entity": name, "start": start, "end": end}
                same = [entity for entity in found if own.items() <= entity.items()]
                found = [entity for entity in found if entity not in same]
                ours = {"value": mention.entity.name, "extractor": type(self).__name__}
                found.append((same[0] if same else own) | ours)
        message.set("entities", found, add_to_output=True)

    def _featurize(self, message: Message, attribute: str) -> LinkedText:
        text = self._knowledge.link(message.get(attribute))
        spans = [(span, m.vector) for span, m in zip(text.spans, text.mentions, strict=True)]
        self.add_span_features(message, attribute, spans, text.vector)
        return text


def linked_text(message: Message) -> LinkedText:
    """As the featurizer left it, or with no links in a pipeline without one."""
    return message.get(_LINKED_TEXT) or LinkedText.unlinked(message.get("text") or "")


def stamped_knowledge(data: TrainingData, storage: ModelStorage) -> KnowledgeBase | None:
    with stamped_folder(data, BUNDLE, storage) as folder:
        return KnowledgeBase.load(folder) if folder else None
