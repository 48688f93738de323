from dataclasses import replace

import pytest

from rasa_mvdb.dialogue.handoff import OUTCOME
from rasa_mvdb.dialogue.ladder import Ladder
from rasa_mvdb.dialogue.script import Script
from rasa_mvdb.dialogue.settings import DialogueSettings
from rasa_mvdb.dialogue.state import HANDOFF_ACTION, TAKEN, TIMER_INTENT, WAITING, State
from rasa_mvdb.dialogue.turn import TEXT, Form, Turn

AVAILABLE = ["utter_urgent_self_harm", "utter_unknown_intent_drug"]
FOLLOWUPS = ["utter_urgent_followup", "utter_false_alarm"]
NO_SCRIPT = Script()
MONDAY_NOON = 1704110400.0


class Conversation:
    def __init__(self, available=AVAILABLE, script=NO_SCRIPT, **settings):
        defaults = {"urgent_intents": ["emergency"], "restricted_intents": ["ask_dosage"]}
        self.ladder = Ladder(
            DialogueSettings.read({"handoff_route": "broker", **defaults, **settings}), script
        )
        self.available, self.said = available, []
        self.state, self.time, self.raised = State(), MONDAY_NOON, []

    def say(self, text="随便说说", intent="nlu_fallback", after=1, **turn):
        previous, self.time = self.time, self.time + after
        turn = Turn("p", text, intent, self.time, previous, self.said[-2:], **turn)
        plan = self.ladder.decide(turn, self.state, self.available)
        self.said.append((self.time, text))
        self.state = plan.state
        if plan.raised:
            self.raised.append(plan.state.handoff)
        return plan.steps

    def take(self):
        self.state = replace(self.state, status=TAKEN, since=self.time)


def near(*intents, score=1.1):
    return [{"intent": intent, "score": score, "description": intent.title()} for intent in intents]


def test_two_unknowns_in_a_row_hand_off_and_an_understood_turn_resets():
    chat = Conversation()
    assert chat.say() == ["utter_unknown_intent"]
    assert chat.say(intent="greet") is None
    assert chat.say(linked=[{"type": "food"}, {"type": "drug"}]) == ["utter_unknown_intent_drug"]
    assert chat.say() == ["utter_handoff"]
    assert [handoff["reason"] for handoff in chat.raised] == ["repeatedly_unknown"]


@pytest.mark.parametrize(
    ("turn", "reason"),
    [
        ({"text": "我胸口疼", "intent": "ask_dosage"}, "urgent"),
        ({"intent": "emergency"}, "urgent"),
        ({"candidates": near("ask_dosage", "emergency")}, "urgent"),
        ({"candidates": near("emergency"), "form": Form("booking")}, "urgent"),
        ({"candidates": near("ask_dosage"), "form": Form("booking")}, "restricted"),
        ({"intent": "ask_dosage"}, "restricted"),
        ({"candidates": near("greet", "ask_dosage")}, "restricted"),
        ({"text": "转人工", "intent": "greet", "form": Form("booking")}, "person_requested"),
    ],
)
def test_the_first_rung_that_matches_wins(turn, reason):
    chat = Conversation()
    assert chat.say(**turn) == ["utter_urgent"] * (reason == "urgent") + ["utter_handoff"]
    assert chat.raised[0]["reason"] == reason


def test_a_far_miss_neither_escalates_nor_asks():
    assert Conversation().say(candidates=near("ask_dosage", score=2)) == ["utter_unknown_intent"]


def test_a_near_miss_asks_and_a_no_counts_once():
    chat = Conversation()
    assert chat.say(candidates=near("price"), linked=[{"type": "drug"}]) == ["utter_did_you_mean"]
    assert chat.say("不是", intent="greet") == ["utter_unknown_intent_drug"]
    assert chat.say() == ["utter_handoff"]


def test_a_yes_to_two_guesses_asks_which():
    chat = Conversation()
    assert chat.say(candidates=near("price", "hours")) == ["utter_did_you_mean_either"]
    assert chat.say("是") == ["utter_did_you_mean_either"]


def test_an_intent_without_a_description_is_never_offered():
    candidates = [{"intent": "ask_price", "score": 1.1, "description": None}]
    assert Conversation().say(candidates=candidates) == ["utter_unknown_intent"]


def test_one_episode_alerts_once_for_each_kind_of_emergency():
    chat = Conversation()
    chat.say("转人工")
    for text in ("我胸口疼", "胸口好痛", "转人工", "我不想活了", "胸痛"):
        assert chat.say(text)[-1] == "utter_handoff"
    chat.say("胸痛", after=601)
    assert [handoff["category"] for handoff in chat.raised] == [None, "chest", "self_harm", "chest"]
    assert len({handoff["id"] for handoff in chat.raised}) == 4


def test_a_message_sent_again_after_a_crash_keeps_its_handoff_id():
    first, second = Conversation(), Conversation()
    first.say("转人工", after=1)
    second.say("转人工", after=30)
    assert first.raised[0]["id"] == second.raised[0]["id"]


def test_nobody_is_promised_with_no_route_or_outside_hours():
    assert Conversation(handoff_route="none").say("转人工") == ["utter_handoff_unavailable"]
    closed = Conversation(handoff_route="webhook", service_hours="sat 09:00-12:00", timezone="UTC")
    assert closed.say("转人工") == ["utter_handoff_unavailable"]
    assert closed.say("胸痛") == ["utter_urgent", HANDOFF_ACTION, "utter_handoff_unavailable"]
    assert HANDOFF_ACTION in closed.say("胸痛")
    closed.state = replace(closed.state, delivered=True)
    assert closed.say("胸痛") == ["utter_urgent", "utter_handoff_unavailable"]
    assert closed.say("停车场在哪", "ask_parking") is None


def test_a_failed_delivery_is_tried_again_under_the_same_id():
    chat = Conversation(handoff_route="webhook")
    assert chat.say("转人工") == chat.say("转人工") == [HANDOFF_ACTION, OUTCOME]
    assert len(chat.raised) == 1


def test_the_bot_is_silent_only_while_a_person_has_the_conversation():
    chat = Conversation()
    chat.say("转人工")
    assert chat.state.status == WAITING
    assert chat.say(intent="greet") is None
    chat.take()
    assert chat.say(intent="greet") == chat.say() == chat.say("转人工") == []
    assert chat.say("我不想活了") == ["utter_urgent_self_harm"]
    assert chat.say("/restart", "restart") is None
    assert chat.say(intent="greet", after=900) == ["utter_handoff_timeout"]
    assert chat.say(intent="greet") is None


def test_the_timer_speaks_only_once_the_person_has_gone_quiet():
    chat = Conversation(handoff_route="webhook")
    chat.take()
    assert chat.say(intent=TIMER_INTENT, after=300) == [HANDOFF_ACTION]
    assert chat.say(intent=TIMER_INTENT, after=301) == ["utter_handoff_timeout"]
    assert chat.say(intent=TIMER_INTENT) == []


def test_a_free_text_slot_may_hold_a_question():
    turn = {
        "text": "为什么总是失眠",
        "form": Form("intake", "complaint", written={"complaint": TEXT}),
    }
    assert Conversation().say(**turn) == ["utter_unknown_intent"]
    assert Conversation(free_text_slots=["complaint"]).say(**turn) is None


def test_an_emergency_is_followed_up_for_a_while():
    chat = Conversation([*AVAILABLE, *FOLLOWUPS])
    chat.say("我爸晕倒了")
    assert chat.say("拜拜", "greet") == chat.say("木星多大") == ["utter_urgent_followup"]
    assert chat.say("停车场在哪", "ask_parking") is None
    assert chat.say("拜拜", "goodbye", after=900) is None


def test_a_followup_falls_back_to_the_urgent_response_of_its_category():
    plain, crisis = Conversation(), Conversation([*AVAILABLE, *FOLLOWUPS])
    plain.say("我爸晕倒了")
    crisis.say("我想自杀")
    assert plain.say("再见", "goodbye") == ["utter_urgent"]
    assert crisis.say("再见", "goodbye") == ["utter_urgent_self_harm"]


def test_a_mistake_is_let_go_and_the_desk_hears_of_it():
    chat = Conversation([*AVAILABLE, *FOLLOWUPS], handoff_route="webhook")
    chat.say("我爸晕倒了")
    assert chat.say("不好意思弄错了，没有急事") == ["utter_false_alarm", HANDOFF_ACTION]
    assert chat.say("拜拜", "goodbye") is None
    chat.say("我爸又晕倒了")
    assert [handoff["reason"] for handoff in chat.raised] == ["urgent", "withdrawn", "urgent"]


def test_a_correction_that_is_still_an_emergency_withdraws_nothing():
    chat = Conversation([*AVAILABLE, *FOLLOWUPS])
    chat.say("我爸晕倒了")
    assert chat.say("打错了，是我妈晕倒了")[0] == "utter_urgent"


def test_only_recent_speech_is_read_for_an_emergency():
    assert Conversation().say('/deny{"x": "我想自杀"}', "deny", spoken=False) is None
    for pause, steps in [(5, ["utter_urgent", "utter_handoff"]), (3600, None)]:
        chat = Conversation()
        chat.say("家里的降糖药", "inform")
        assert chat.say("四十片都没了", "inform", after=pause) == steps
