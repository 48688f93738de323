"""A trained archive, loaded and run as `rasa run` does it."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from rasa.core.agent import Agent
from rasa.core.channels.channel import UserMessage
from rasa.engine.constants import PLACEHOLDER_MESSAGE, PLACEHOLDER_TRACKER
from rasa.engine.exceptions import GraphComponentException
from rasa.shared.exceptions import RasaException
from rasa.utils.endpoints import read_endpoint_config
from rasa.utils.log_utils import configure_structlog
from tqdm import tqdm

from rasa_mvdb.analysis.metrics import Outcome, outcome_of
from rasa_mvdb.components.classifier import READING
from rasa_mvdb.components.fallback import AdaptiveBoundaryFallback
from rasa_mvdb.components.parse_result import FALLBACK_INTENT, ranking_of
from rasa_mvdb.detector.archive import DAMAGE, cannot_load, latest_archive
from rasa_mvdb.detector.classifier import Reading
from rasa_mvdb.detector.examples import OUT_OF_SCOPE
from rasa_mvdb.detector.judge import Judge, Verdict
from rasa_mvdb.errors import MvdbError


class Parsed(NamedTuple):
    result: dict[str, Any]
    reading: Reading | None
    """None for a `/intent` payload, or a model without our fallback."""

    @property
    def reason(self) -> str | None:
        return self.result.get("mvdb", {}).get("reason")

    def outcome(self, gold: str) -> Outcome:
        """Of a model in shadow, what it would have done."""
        block, ranking = self.result.get("mvdb", {}), ranking_of(self.result)
        unknown = self.result["intent"]["name"] in (FALLBACK_INTENT, OUT_OF_SCOPE)
        if self.reading and block.get("shadow"):
            listed = [(block["nearest_intent"], 1.0)] if self.reason == "listed_example" else []
            unknown, ranking = block["unknown"], listed or self.reading.ranking
        verdict = Verdict(unknown, self.reason, None, block.get("distance"), block.get("radius"))
        return outcome_of(gold, [entry for entry in ranking if entry[0] != OUT_OF_SCOPE], verdict)


def quieten_rasa() -> None:
    """Left unconfigured, Rasa prints every message at debug level."""
    configure_structlog(logging.WARNING)
    logging.getLogger("jieba").disabled = True


class Bot:
    def __init__(self, model: Path, endpoints: Path | None = None) -> None:
        quieten_rasa()
        self.archive = latest_archive(model)
        try:
            actions = read_endpoint_config(str(endpoints), "action_endpoint") if endpoints else None
            self._agent = Agent.load(str(self.archive), action_endpoint=actions)
        except (RasaException, GraphComponentException, ValueError, *DAMAGE) as error:
            raise cannot_load(self.archive, error) from None

    @property
    def judge(self) -> Judge:
        for node in self._agent.processor.graph_runner._instantiated_nodes.values():
            if isinstance(node._component, AdaptiveBoundaryFallback):
                return node._component.judge
        raise MvdbError("this model has no rasa_mvdb.AdaptiveBoundaryFallback. Add it and retrain.")

    async def reply_to(self, text: str) -> list[dict[str, Any]]:
        return await self._agent.handle_message(UserMessage(text, input_channel="cmdline")) or []

    def parse(self, texts: Sequence[str]) -> list[Parsed]:
        progress = tqdm(texts, "Parsing", unit="message", delay=2, mininterval=1, leave=False)
        return [self._parse(text) for text in progress]

    def _parse(self, text: str) -> Parsed:
        # What `Agent.parse_message` runs, before it drops all but the result.
        processor = self._agent.processor
        target = processor.model_metadata.nlu_target
        inputs = {PLACEHOLDER_MESSAGE: [UserMessage(text)], PLACEHOLDER_TRACKER: None}
        [message] = processor.graph_runner.run(inputs, [target])[target]
        result = {"intent": {"name": None}, **message.as_dict(only_output_properties=True)}
        return Parsed(result, message.get(READING))
