"""A Rasa project on a tiny encoder, trained by Rasa's own training function."""

import asyncio
import contextlib
import os
from importlib.resources import files

import yaml
from rasa.core.agent import Agent
from rasa.core.channels.channel import UserMessage
from rasa.engine.constants import PLACEHOLDER_MESSAGE, PLACEHOLDER_TRACKER
from rasa.model_training import train

from tests.support import clinic


class Project:
    def __init__(self, folder, encoder):
        self.folder = folder
        self.graph_file = clinic.write_graph(folder)
        self.language = "zh"
        self.graph = {"name": "rasa_mvdb.KGEntityFeaturizer", "knowledge_graph": "triples.tsv"}
        self.graph |= {"dimensions": 4, "graph_epochs": 2}
        self.labels = {"name": "rasa_mvdb.IntentLabelAttentionFeaturizer"}
        self.classifier = {"name": "rasa_mvdb.MSAKBertClassifier", "model_name": encoder}
        self.classifier |= {"background_questions": False}
        self.fallback = {"name": "rasa_mvdb.AdaptiveBoundaryFallback"}
        self.policy = {"name": "rasa_mvdb.UnknownIntentPolicy"}
        self.tokenizer = {"name": "JiebaTokenizer"}
        self.pipeline = [self.tokenizer, self.graph, self.labels, self.classifier, self.fallback]
        self.policies = [{"name": "RulePolicy"}, self.policy]
        self.nlu = [intent_block(name, texts) for name, texts in clinic.EXAMPLES.items()]
        starters = (files("rasa_mvdb.dialogue") / "starter_responses.yml").read_text()
        responses = yaml.safe_load(starters)["zh"]
        responses |= {f"utter_{name}": [{"text": name}] for name in clinic.EXAMPLES}
        self.domain = {"intents": list(clinic.EXAMPLES), "responses": responses}
        self.rules = [
            {"rule": name, "steps": [{"intent": name}, {"action": f"utter_{name}"}]}
            for name in clinic.EXAMPLES
        ]
        self.stories = []

    def write(self, name, **content):
        text = yaml.safe_dump({"version": "3.1", **content}, allow_unicode=True)
        (self.folder / name).write_text(text)
        return name

    def write_all(self):
        """Gives the names of the data files."""
        config = {"recipe": "default.v1", "assistant_id": "test", "language": self.language}
        self.write("config.yml", **config, pipeline=self.pipeline, policies=self.policies)
        self.write("domain.yml", **self.domain)
        return [
            self.write("nlu.yml", nlu=self.nlu),
            self.write("dialogue.yml", rules=self.rules, stories=self.stories),
        ]

    def train(self, **options):
        with _inside(self.folder):
            result = train("domain.yml", "config.yml", self.write_all(), **options)
        return self.folder / result.model

    def bot(self):
        return Bot(self.train())


class Bot:
    def __init__(self, archive, **endpoints):
        self.agent = Agent.load(str(archive), **endpoints)

    def parse(self, text):
        return asyncio.run(self.agent.parse_message(text))

    def featurized(self, text):
        processor = self.agent.processor
        target = processor.model_metadata.nlu_target
        inputs = {PLACEHOLDER_MESSAGE: [UserMessage(text)], PLACEHOLDER_TRACKER: None}
        return processor.graph_runner.run(inputs, [target])[target][0]

    def send(self, text, sender="patient", channel="rest"):
        message = UserMessage(text, sender_id=sender, input_channel=channel)
        return asyncio.run(self.agent.handle_message(message))

    def say(self, text, sender="patient", channel="rest"):
        """The names of the responses that a message gets."""
        count = len(self.send(text, sender, channel))
        spoken = [
            e.metadata["utter_action"] for e in self.tracker(sender).events if e.type_name == "bot"
        ]
        return spoken[len(spoken) - count :]

    def add(self, event, sender="patient"):
        tracker = self.tracker(sender)
        tracker.update(event)
        asyncio.run(self.agent.tracker_store.save(tracker))

    def tracker(self, sender="patient"):
        return asyncio.run(self.agent.tracker_store.retrieve_full_tracker(sender))


def intent_block(name, texts, description=None):
    block = {"intent": name, "examples": "".join(f"- {text}\n" for text in texts)}
    return block | {"metadata": {"description": description}} if description else block


@contextlib.contextmanager
def _inside(folder):
    before = os.getcwd()
    os.chdir(folder)
    try:
        yield
    finally:
        os.chdir(before)
