import json

import pytest

from rasa_mvdb.dialogue.state import content_of
from tests.support.project import intent_block

UNKNOWN = "привет"


class NluServer:
    """Like one, it is given the text and no tracker."""

    def __init__(self, bot):
        self.bot = bot

    async def parse(self, message):
        return json.loads(json.dumps(await self.bot.agent.parse_message(message.text)))


def test_with_no_route_the_payload_is_in_the_tracker_and_nobody_is_promised(project):
    project.policy["handoff_channels"] = ["desk"]
    bot = project.bot()
    assert bot.say(UNKNOWN) == ["utter_unknown_intent"]
    assert bot.say(f"{UNKNOWN * 3}感冒") == ["utter_handoff_unavailable"]
    notes = [content_of(event.as_dict()) for event in bot.tracker().events]
    [payload] = [note["handoff"] for note in notes if "handoff" in note]
    assert (payload["reason"], payload["entities"][0]["text"]) == ("repeatedly_unknown", "感冒")

    bot.send(UNKNOWN, "other", channel="desk")
    promise, custom = bot.send(UNKNOWN, "other", channel="desk")
    assert promise["text"] == project.domain["responses"]["utter_handoff"][0]["text"]
    assert json.loads(custom["custom"]["mvdb_handoff"])["conversation_id"] == "other"


def test_stories_go_on_beside_other_policies_and_a_fallback_rule(project, caplog, capsys):
    project.policies += [
        {"name": "MemoizationPolicy"},
        {"name": "TEDPolicy", "epochs": 1},
    ]
    project.domain["responses"] |= {
        "utter_own": [{"text": "own"}],
        "utter_next": [{"text": "next"}],
    }
    project.rules = [
        {"rule": "own", "steps": [{"intent": "nlu_fallback"}, {"action": "utter_own"}]}
    ]
    turns = [
        {"intent": "ask_hours"},
        {"action": "utter_ask_hours"},
        {"intent": "ask_price"},
        {"action": "utter_next"},
    ]
    end_to_end = [{"user": "你好吗"}, {"action": "utter_own"}]
    project.stories = [
        {"story": "two turns", "steps": turns},
        {"story": "text", "steps": end_to_end},
    ]
    project.nlu.append(intent_block("ask_department", ["突然胸痛出冷汗挂什么科"]))
    bot = project.bot()
    assert "the rules and stories for it never run" in caplog.text
    assert "ask_department: 突然胸痛出冷汗挂什么科" in capsys.readouterr().out

    assert bot.say("几点下班") == ["utter_ask_hours"]
    assert bot.say(UNKNOWN) == ["utter_unknown_intent"]
    assert bot.say("一共多少钱") == ["utter_next"]
    assert bot.say("救命") == ["utter_urgent", "utter_handoff_unavailable"]


@pytest.mark.parametrize(("answer", "remote"), [("是", True), ("1", False), ("咨询{费用}", False)])
def test_a_yes_runs_the_bots_own_rule_with_the_first_messages_entities(project, answer, remote):
    project.nlu[0]["metadata"] = {"description": "咨询{费用}"}
    project.nlu.append(intent_block("ask_price", ["[胃镜](check)花多少", "问[CT](check)的费"]))
    project.nlu.append({"regex": "check", "examples": "- 胃镜\n"})
    project.pipeline.append({"name": "RegexEntityExtractor", "use_word_boundaries": False})
    project.domain["entities"] = ["check"]
    mapping = {"type": "from_entity", "entity": "check", "intent": "ask_price"}
    project.domain["slots"] = {"check": {"type": "any", "mappings": [mapping]}}
    project.domain["responses"]["utter_ask_price"] = [{"text": "price of {check}"}]
    project.fallback["false_rejection_rate"] = 0.99
    project.policy["near_miss_ratio"] = 100
    bot = project.bot()
    if remote:
        bot.agent.processor.http_interpreter = NluServer(project.bot())

    [question] = bot.send("你们的胃镜是不是要花多少钱呢")
    assert question["buttons"][0] == {"title": "咨询{费用}", "payload": "咨询{费用}"}
    assert [reply["text"] for reply in bot.send(answer)] == ["price of 胃镜"]
    assert bot.say(UNKNOWN) == ["utter_unknown_intent"]
