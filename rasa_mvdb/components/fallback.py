"""The boundaries as a Rasa component."""

from pathlib import Path
from typing import Optional

from rasa.engine.graph import ExecutionContext
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.nlu.classifiers.classifier import IntentClassifier
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from rasa_mvdb.boundary.settings import BoundarySettings
from rasa_mvdb.components.base import Component
from rasa_mvdb.components.classifier import READING, stamped_knowledge
from rasa_mvdb.components.nlu_data import descriptions_of, examples_of, read_examples
from rasa_mvdb.components.parse_result import set_verdict
from rasa_mvdb.components.pipeline import CLASSIFIER, POLICY, node_of
from rasa_mvdb.components.policy import PolicySettings, report_urgent_examples
from rasa_mvdb.components.stamps import stamped_folder
from rasa_mvdb.components.tracker import state_of
from rasa_mvdb.detector.classifier import BUNDLE, Classifier, Reading
from rasa_mvdb.detector.evidence import Evidence
from rasa_mvdb.detector.judge import Judge, Verdict
from rasa_mvdb.dialogue.phrasebook import chosen_guess, plain
from rasa_mvdb.errors import MvdbError
from rasa_mvdb.knowledge.base import link
from rasa_mvdb.storage import Bundle, stored_digest


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.INTENT_CLASSIFIER, is_trainable=True)
class AdaptiveBoundaryFallback(Component[BoundarySettings], IntentClassifier):
    """Turns a message that lies outside its intent's boundary into `nlu_fallback`."""

    settings_class = BoundarySettings

    @classmethod
    def outside_inputs(cls, settings: BoundarySettings, context: ExecutionContext) -> object:
        path = settings.calibration_data
        messages = path and [(e.text, e.intent) for e in read_examples(Path(path))]
        policy = node_of(context.graph_schema, POLICY)
        return messages, policy and repr(policy.config)

    def train(self, training_data: TrainingData) -> Resource:
        with self.one_line_errors(), stamped_folder(training_data, BUNDLE, self.storage) as source:
            assert source, "check_pipeline has put a classifier first"
            judge = Judge.fit(
                Evidence.load(source),
                examples_of(training_data),
                self.settings,
                descriptions_of(training_data),
                stored_digest(source, BUNDLE),
                self._read_calibration_data(training_data, source),
            )
        with self.storage.write_to(self.resource) as folder:
            judge.save(folder)
        # The policy is never given the NLU data, so its check of the examples runs here.
        if policy := node_of(self.context.graph_schema, POLICY):
            report_urgent_examples(PolicySettings.read(policy.config), examples_of(training_data))
        return self.resource

    def restore(self, folder: Path) -> None:
        self._judge = Judge.load(folder)
        classifier = node_of(self.context.graph_schema, CLASSIFIER)
        assert classifier, "check_pipeline has put a classifier first"
        with self.storage.read_from(classifier.resource) as source:
            if stored_digest(source, BUNDLE) != self._judge.network:
                raise MvdbError("these boundaries belong to another network. Retrain with --force.")

    def process(
        self,
        messages: list[Message],
        tracker: Optional[DialogueStateTracker] = None,  # noqa: UP045 - Rasa cannot read `|`.
    ) -> list[Message]:
        offer = state_of(tracker).offer if tracker else None
        for message in messages:
            reading = message.data.pop(READING)
            # A yes to "did you mean" parses as what was meant, so the bot's own rules go on.
            meant = offer and chosen_guess(plain(reading.text.original), offer["guesses"])
            if offer and meant:
                set_verdict(message, reading, Verdict(False, "confirmed", meant))
                message.set("entities", list(offer["entities"]), add_to_output=True)
            else:
                set_verdict(message, reading, self._judge.decide(reading))
        return messages

    @property
    def taught_intents(self) -> set[str]:
        return self._judge.taught_intents

    def _read_calibration_data(
        self, training_data: TrainingData, network: Path
    ) -> list[tuple[Reading, str]] | None:
        if not self.settings.calibration_data:
            return None
        knowledge = stamped_knowledge(training_data, self.storage)
        classifier = Classifier(Bundle.load(network, BUNDLE))
        examples = read_examples(Path(self.settings.calibration_data))
        return [(classifier.read(link(knowledge, e.text)), e.intent) for e in examples]
