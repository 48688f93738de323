"""The Python API: the graph, the network and the boundaries as one object, with no Rasa."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from rasa_mvdb.boundary.settings import BoundarySettings
from rasa_mvdb.detector import classifier, judge
from rasa_mvdb.detector.archive import stored_parts
from rasa_mvdb.detector.classifier import Classifier, Reading
from rasa_mvdb.detector.interpreter import Interpreter
from rasa_mvdb.detector.judge import Judge, Verdict
from rasa_mvdb.errors import MvdbError, naming_missing_libraries
from rasa_mvdb.examples.example import Example, labels_of
from rasa_mvdb.knowledge import base
from rasa_mvdb.knowledge.base import KnowledgeBase, link
from rasa_mvdb.knowledge.build import build_knowledge, check_links
from rasa_mvdb.knowledge.settings import KnowledgeSettings
from rasa_mvdb.model.settings import NetworkSettings
from rasa_mvdb.storage import Bundle, is_stored
from rasa_mvdb.text import primary_language

TextsByIntent = Mapping[str, Iterable[str]]

_GRAPH_KEYS = KnowledgeSettings.model_fields.keys() - NetworkSettings.model_fields.keys()


class DetectorSettings(BoundarySettings, NetworkSettings):
    pass


@dataclass(frozen=True)
class Prediction(Verdict):
    ranking: Sequence[tuple[str, float]] = ()
    """The taught intents and their confidences, best first, whatever the verdict."""
    entities: list[dict[str, object]] = field(default_factory=list)
    act: str | None = None

    @property
    def intent(self) -> str | None:
        """What to answer with, or None if the message is unknown."""
        return None if self.unknown else self.nearest_intent


class Detector:
    def __init__(
        self,
        network: Bundle,
        boundaries: Judge,
        knowledge: KnowledgeBase | None,
        threads: int | None = None,
    ) -> None:
        self._network = network
        self.classifier = Classifier(network, threads)
        self.judge = boundaries
        self.knowledge = knowledge
        self.interpreter = Interpreter(self.classifier, boundaries, knowledge)

    @classmethod
    def fit(
        cls,
        examples: TextsByIntent,
        language: str,
        descriptions: Mapping[str, str] | None = None,
        **settings: Any,
    ) -> "Detector":
        """`settings` are those of the graph featurizer, the classifier and the fallback."""
        graph = {key: settings.pop(key) for key in _GRAPH_KEYS & settings.keys()}
        chosen, rows = DetectorSettings.read(settings), _examples(examples)
        graph_settings = graph and KnowledgeSettings.read(
            graph | {"random_seed": chosen.random_seed}
        )
        described = dict(descriptions or {})
        with naming_missing_libraries("Detector.fit", needs="transformers"):
            knowledge = build_knowledge(graph_settings) if graph_settings else None
            if knowledge and graph_settings:
                check_links(knowledge, (row.text for row in rows), graph_settings)
            labels = labels_of(rows, described)
            return cls.assemble(rows, chosen, language, knowledge, labels, described)

    @classmethod
    def assemble(
        cls,
        examples: Sequence[Example],
        settings: DetectorSettings,
        language: str,
        knowledge: KnowledgeBase | None,
        labels: Mapping[str, str],
        descriptions: dict[str, str],
    ) -> "Detector":
        """The two stages in a row. In Rasa, each is a component, so that each is cached."""
        from rasa_mvdb.fitting.network import fit_network  # Serving needs none of its libraries.

        fitted = fit_network(examples, settings, primary_language(language), knowledge, labels)
        boundaries = Judge.fit(fitted.evidence, examples, settings, descriptions, network="")
        return cls(fitted.network, boundaries, knowledge, settings.threads)

    def read(self, text: str) -> Reading:
        return self.classifier.read(link(self.knowledge, text))

    def predict(self, text: str) -> Prediction:
        reading, verdict = self.interpreter.decide(self.read(text))
        entities = reading.text.entities()
        return Prediction(
            **vars(verdict), ranking=reading.ranking, entities=entities, act=reading.act
        )

    def save(self, folder: str | Path) -> None:
        folder = Path(folder)
        if folder.exists() and any(folder.iterdir()):
            raise MvdbError(f"'{folder}' is not empty. Save into a new folder.")
        self._network.save(folder, classifier.BUNDLE)
        if self.knowledge:
            self.knowledge.save(folder)
        self.judge.save(folder)  # Last, so that a save that was cut short does not load.

    @classmethod
    def load(cls, path: str | Path, threads: int | None = None) -> "Detector":
        """From a folder that `save` wrote, a Rasa archive, or the latest archive in a folder."""
        with stored_parts(Path(path), [classifier.BUNDLE, judge.BUNDLE, base.BUNDLE]) as folder:
            if not (is_stored(folder, classifier.BUNDLE) and is_stored(folder, judge.BUNDLE)):
                raise MvdbError(
                    f"'{path}' holds no model with MSAKBertClassifier and AdaptiveBoundaryFallback."
                )
            knowledge = KnowledgeBase.load(folder) if is_stored(folder, base.BUNDLE) else None
            network = Bundle.load(folder, classifier.BUNDLE)
            return cls(network, Judge.load(folder), knowledge, threads)


def _examples(texts_by_intent: TextsByIntent) -> list[Example]:
    rows = []
    for intent, texts in texts_by_intent.items():
        own = [None] if isinstance(texts, str) else list(texts)
        if not all(isinstance(text, str) for text in (intent, *own)):
            raise MvdbError(f"the examples of {intent!r} must be a list of strings.")
        rows += [Example(str(text), intent) for text in own]
    return rows
