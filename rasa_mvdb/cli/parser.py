"""A trained archive's NLU pipeline, run by Rasa, less the parts that decide no intent."""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from rasa.core.channels.channel import UserMessage
from rasa.engine.constants import PLACEHOLDER_MESSAGE, PLACEHOLDER_TRACKER
from rasa.engine.graph import ExecutionContext, GraphSchema
from rasa.engine.runner.dask import DaskGraphRunner
from rasa.engine.storage.local_model_storage import LocalModelStorage
from tqdm import tqdm

from rasa_mvdb.analysis.metrics import Outcome, outcome_of
from rasa_mvdb.cli.loading import loading
from rasa_mvdb.components.classifier import READING
from rasa_mvdb.components.fallback import AdaptiveBoundaryFallback
from rasa_mvdb.components.parse_result import ranking_of
from rasa_mvdb.detector.classifier import Reading
from rasa_mvdb.detector.judge import Judge, Verdict
from rasa_mvdb.errors import MvdbError
from rasa_mvdb.intents import OUT_OF_SCOPE, UNKNOWN_INTENTS


class Parsed(NamedTuple):
    result: dict[str, Any]
    reading: Reading | None
    """None for a `/intent` payload, or a model without our fallback."""

    @property
    def reason(self) -> str | None:
        return self.result.get("mvdb", {}).get("reason")

    @property
    def verdict(self) -> Verdict:
        """Of a model with our fallback."""
        keys = "unknown", "reason", "nearest_intent", "distance", "radius"
        return Verdict(*(self.result["mvdb"][key] for key in keys))

    def outcome(self, gold: str) -> Outcome:
        """Of a model in shadow, what it would have done."""
        block, ranking = self.result.get("mvdb", {}), ranking_of(self.result)
        unknown = self.result["intent"]["name"] in UNKNOWN_INTENTS
        if self.reading and block.get("shadow"):
            listed = [(block["nearest_intent"], 1.0)] if self.reason == "listed_example" else []
            unknown, ranking = block["unknown"], listed or self.reading.ranking
        verdict = Verdict(unknown, self.reason, None, block.get("distance"), block.get("radius"))
        return outcome_of(gold, [entry for entry in ranking if entry[0] != OUT_OF_SCOPE], verdict)


class Parser:
    def __init__(self, model: Path) -> None:
        with loading(model) as self.archive, tempfile.TemporaryDirectory() as folder:
            storage, metadata = LocalModelStorage.from_model_archive(Path(folder), self.archive)
            self._target = metadata.nlu_target
            schema = _bypassing_idle_models(metadata.predict_schema)
            schema = schema.minimal_graph_schema([self._target])
            context = ExecutionContext(schema, metadata.model_id)
            self._runner = DaskGraphRunner.create(schema, storage, context)

    @property
    def judge(self) -> Judge:
        for node in self._runner._instantiated_nodes.values():
            if isinstance(node._component, AdaptiveBoundaryFallback):
                return node._component.judge
        raise MvdbError("this model has no rasa_mvdb.AdaptiveBoundaryFallback. Add it and retrain.")

    def parse(self, texts: Sequence[str]) -> list[Parsed]:
        progress = tqdm(texts, "Parsing", unit="message", delay=2, mininterval=1, leave=False)
        return [self._parse(text) for text in progress]

    def _parse(self, text: str) -> Parsed:
        # What `Agent.parse_message` runs, before it drops all but the result.
        inputs = {PLACEHOLDER_MESSAGE: [UserMessage(text)], PLACEHOLDER_TRACKER: None}
        [message] = self._runner.run(inputs, [self._target])[self._target]
        result = {"intent": {"name": None}, **message.as_dict(only_output_properties=True)}
        return Parsed(result, message.get(READING))


def _bypassing_idle_models(schema: GraphSchema) -> GraphSchema:
    """Each TensorFlow model that is left out saves half a minute of loading."""
    for name, node in schema.nodes.items():
        is_selector = node.uses.__name__ == "ResponseSelector"
        if is_selector or node.config.get("intent_classification") is False:
            for later in schema.nodes.values():
                if later.needs.get("messages") == name:
                    later.needs["messages"] = node.needs["messages"]
    return schema
