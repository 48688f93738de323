"""The policy alone, behind a stock classifier: each way in which an emergency could be lost."""

from importlib.resources import files

import pytest
import yaml
from rasa.core.brokers.file import FileEventBroker
from rasa.core.tracker_store import InMemoryTrackerStore
from rasa.shared.core.events import ConversationPaused
from rasa.shared.exceptions import InvalidConfigException
from rasa.utils.endpoints import EndpointConfig

from rasa_mvdb.cli.local_actions import LocalActions
from rasa_mvdb.dialogue.state import content_of
from tests.support.project import Bot, intent_block
from tests.support.servers import nlg_server

FAINTED, MISTAKE = "我妈晕倒了 在哪挂号", "弄错了，没有急事"


@pytest.fixture
def stock(project):
    project.pipeline = [{"name": "KeywordIntentClassifier"}]
    project.policy["handoff_route"] = "broker"
    project.nlu.append(intent_block("goodbye", ["再见"]))
    project.domain["intents"].append("goodbye")
    project.domain["responses"]["utter_goodbye"] = [{"text": "bye"}]
    steps = [{"intent": "goodbye"}, {"action": "utter_goodbye"}]
    project.rules.append({"rule": "bye", "steps": steps})
    return project


def with_broker(project):
    broker = FileEventBroker(str(project.folder / "events.log"))
    return Bot(project.train(), tracker_store=InMemoryTrackerStore(None, broker))


def reasons(bot):
    notes = (content_of(event.as_dict()) for event in bot.tracker().events)
    return [note["handoff"]["reason"] for note in notes if "handoff" in note]


def test_an_emergency_lasts_and_passes_a_pause(stock):
    bot = with_broker(stock)
    assert bot.say("我想自杀") == ["utter_urgent_self_harm", "utter_handoff"]
    assert bot.say("再见") == ["utter_urgent_followup_self_harm"]
    assert bot.say("几点下班") == ["utter_ask_hours"]

    assert bot.say("再见", "paused") == ["utter_goodbye"]
    bot.add(ConversationPaused(), "paused")
    assert bot.say("几点下班", "paused") == []
    assert bot.say(FAINTED, "paused") == ["utter_urgent"]
    assert bot.say("几点下班", "paused") == []
    assert bot.tracker("paused").is_paused()


def test_a_false_alarm_gives_the_form_back_with_its_slots(stock):
    asked = {"conditions": [{"active_loop": "intake", "requested_slot": "symptoms"}]}
    named = {"conditions": [{"active_loop": "intake", "requested_slot": "name"}]}
    stock.domain["slots"] = {
        "name": {"type": "text", "mappings": [{"type": "from_text", **named}]},
        "symptoms": {"type": "list", "mappings": [{"type": "from_text", **asked}]},
    }
    stock.domain["forms"] = {"intake": {"required_slots": ["name", "symptoms"]}}
    stock.domain["intents"].append("begin")
    stock.domain["responses"] |= {f"utter_ask_{s}": [{"text": s}] for s in ("name", "symptoms")}
    steps = [{"intent": "begin"}, {"action": "intake"}, {"active_loop": "intake"}]
    stock.rules.append({"rule": "begin", "steps": steps})
    ending = [{"action": "intake"}, {"active_loop": None}, {"action": "utter_goodbye"}]
    stock.rules.append({"rule": "end", "condition": [{"active_loop": "intake"}], "steps": ending})
    bot = with_broker(stock)

    bot.send("/begin")
    assert bot.say("某先生") == ["utter_ask_symptoms"]
    assert bot.say(FAINTED) == ["utter_urgent", "utter_handoff"]
    assert (bot.tracker().get_slot("symptoms"), bot.tracker().active_loop_name) == (None, None)
    assert bot.say(MISTAKE) == ["utter_false_alarm", "utter_ask_symptoms"]
    assert reasons(bot) == ["urgent", "withdrawn"]
    bot.send("有点咳嗽")
    slots = bot.tracker().current_slot_values()
    assert (slots["name"], slots["symptoms"]) == ("某先生", ["有点咳嗽"])


def test_responses_on_an_nlg_server_are_chosen_by_category(stock):
    starters = (files("rasa_mvdb.dialogue") / "starter_responses.yml").read_text()
    stock.domain["actions"] = list(yaml.safe_load(starters)["zh"])
    for name in stock.domain["actions"]:
        del stock.domain["responses"][name]
    with nlg_server() as url:
        bot = Bot(stock.train(), generator=EndpointConfig(url))
        assert bot.send("活着真没意思")[0]["text"] == "utter_urgent_self_harm"


def test_a_route_that_cannot_work_promises_nobody_or_is_refused(stock, caplog):
    assert stock.bot().say(FAINTED) == ["utter_urgent", "utter_handoff_unavailable"]
    assert "needs an event_broker" in caplog.text
    stock.policy["handoff_channels"] = ["telegram"]
    with pytest.raises(InvalidConfigException, match="'telegram', which cannot carry"):
        stock.train()


OWN_ACTION = """
from rasa_sdk import Action
from rasa_sdk.events import SlotSet

class Page(Action):
    def name(self):
        return "action_page"

    def run(self, dispatcher, tracker, domain):
        return [SlotSet("paged", tracker.latest_message["text"])]
"""


def test_a_bots_own_action_can_be_the_route(stock):
    stock.policy |= {"handoff_route": "action", "handoff_action": "action_page"}
    stock.domain["actions"] = ["action_page"]
    stock.domain["slots"] = {"paged": {"type": "any", "mappings": [{"type": "custom"}]}}
    (stock.folder / "paging.py").write_text(OWN_ACTION)
    bot = Bot(stock.train(), action_endpoint=LocalActions(stock.folder, "paging"))
    assert bot.say(FAINTED) == ["utter_urgent", "utter_handoff"]
    assert bot.tracker().get_slot("paged") == FAINTED
