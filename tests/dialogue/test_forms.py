import pytest

from rasa_mvdb.dialogue.ladder import Ladder
from rasa_mvdb.dialogue.script import DEACTIVATE, Exchange, Script
from rasa_mvdb.dialogue.settings import DialogueSettings
from rasa_mvdb.dialogue.state import State
from rasa_mvdb.dialogue.turn import ENTITY, INTENT, TEXT, Form, Turn

SLOTS = ["department", "visit_time", "patient_name", "symptoms"]
AVAILABLE = ["utter_form_stopped", "utter_what_to_change", "utter_how_can_i_help"]
EXCHANGES = [
    Exchange("book", "", None, ("booking",)),
    Exchange("hours", "", None, ("utter_hours",)),
    Exchange("price", "", None, ("utter_price",)),
    Exchange("affirm", "utter_offer", None, ("utter_good",)),
]
FRESH = State()


def decide(text="随便", intent="nlu_fallback", state=FRESH, more=(), **turn):
    ladder = Ladder(DialogueSettings.read({}), Script.learn([*EXCHANGES, *more], ["booking"]))
    return ladder.decide(Turn("p", text, intent, 1.0, **turn), state, AVAILABLE)


def asking(slot, **changes):
    answered = SLOTS[: SLOTS.index(slot)] if slot in SLOTS else SLOTS[:3]
    usual = {"written": {slot: TEXT}, "answered": answered, "text_slots": SLOTS}
    return Form("booking", slot, **usual | changes)


@pytest.mark.parametrize("act", ["stop", "decline"])
def test_giving_up_empties_the_form_unless_the_bot_has_its_own_way(act):
    plan = decide(act=act, form=asking("visit_time"))
    assert (plan.steps, plan.slots) == ([DEACTIVATE, "utter_form_stopped"], {"department": None})
    own = Exchange("cancel", "", "booking", (DEACTIVATE, "utter_own"))
    assert decide(act=act, form=asking("visit_time"), more=[own]).steps == list(own.actions)


def test_giving_up_after_an_excuse_ends_the_form_but_not_a_story():
    clauses = [("家里有事", "problem"), ("改天吧", "stop")]
    assert decide(act="problem", clauses=clauses, form=asking("visit_time")).ends_form
    assert decide(act="problem", clauses=clauses, form=asking("symptoms")).steps is None


@pytest.mark.parametrize(
    ("other", "act", "value"),
    [
        ("周二不成", "no", "周四"),
        ("有劳了", "courtesy", "周四"),
        ("下午", "time", None),
        ("要带什么", "request", None),
    ],
)
def test_a_slot_takes_only_the_clause_that_answers(other, act, value):
    clauses = [(other, act), ("周四", "time")]
    plan = decide(f"{other}，周四", act="time", clauses=clauses, form=asking("visit_time"))
    assert plan.slots.get("visit_time") == value


def test_an_intent_with_no_rule_gets_a_reply_in_a_form():
    plan = decide(intent="inform", act="complaint", form=asking("visit_time"))
    assert plan.steps == ["utter_unknown_intent"]


def test_an_answer_that_resembles_the_forms_trigger_fills_no_other_slot():
    form = asking("symptoms", written={"symptoms": TEXT, "title": INTENT})
    assert decide(intent="book", act="problem", form=form).withheld == ["title"]


def test_a_no_that_the_bot_maps_to_a_slot_is_the_bots():
    form = asking("confirm", written={"confirm": INTENT})
    plan = decide(intent="deny", act="stop", form=form)
    assert (plan.steps, plan.withheld) == (None, [])


@pytest.mark.parametrize(
    ("slot", "text", "act", "taken"),
    [
        ("patient_name", "欧阳某", "name", True),
        ("visit_time", "礼拜四行不行", "request", True),
        ("department", "有点流鼻涕", "problem", False),
        ("symptoms", "有点流鼻涕", "problem", True),
        ("symptoms", "不想吃饭", "decline", True),
        ("symptoms", "木星多大", "request", True),
        ("symptoms", "木星有多少卫星", "request", False),
        ("patient_name", "真啰嗦", "complaint", False),
        ("patient_name", "好的", "yes", False),
    ],
)
def test_what_a_text_slot_takes(slot, text, act, taken):
    assert (decide(text, act=act, form=asking(slot)).steps is None) == taken


def test_a_patient_who_insists_is_believed():
    turn = {"act": "problem", "form": asking("patient_name"), "earlier": [(0.0, "何苦")]}
    assert decide("何苦", state=State(unknown_turns=1), **turn).steps is None


def test_a_taught_question_is_left_to_the_rules_and_fills_nothing():
    plan = decide("几点开门", "hours", act="request", form=asking("visit_time"))
    assert (plan.steps, plan.withheld) == (None, ["visit_time"])
    assert decide("挂眼科", "book", act="request", form=asking("department")).withheld == []


def test_a_correction_mends_the_slot_of_its_kind_or_asks_which():
    form = asking("confirm", written={"confirm": INTENT})
    plan = decide(intent="deny", act="correction", new_value=("周五", "time"), form=form)
    assert (plan.steps, plan.slots, plan.withheld) == (None, {"visit_time": "周五"}, ["confirm"])

    plan = decide(act="correction", form=asking("patient_name"))
    assert (plan.steps, plan.waits) == (["utter_what_to_change"], True)
    plan = decide("眼科", act="thing", state=plan.state, form=asking("patient_name"))
    assert (plan.slots, plan.withheld) == ({"department": "眼科"}, ["patient_name"])


def test_a_correction_that_an_entity_carries_is_left_to_the_mappings():
    form = asking("symptoms", written={"symptoms": TEXT, "department": ENTITY})
    plan = decide(act="correction", form=form)
    assert (plan.slots, plan.withheld) == ({}, ["symptoms"])


def test_a_yes_is_the_bots_only_where_it_answers_something():
    assert decide(intent="affirm", act="yes").steps == ["utter_how_can_i_help"]
    assert decide(intent="affirm", act="yes", last_action="utter_offer").steps is None
    assert decide(act="keep").state.unknown_turns == 0


def test_of_several_questions_one_is_answered_and_none_is_dropped():
    def steps(*intents, description=None):
        questions = [{"intent": name, "description": name and description} for name in intents]
        return decide(intent=intents[0], questions=questions).steps

    assert steps("hours", "price", description="费用") == ["utter_hours", "utter_did_you_mean"]
    assert steps("book", "price", description="挂号") == ["utter_price", "utter_did_you_mean"]
    assert steps("hours", "price") == ["utter_hours", "utter_price"]
    three = steps("hours", "book", "price", "", description="费用")
    assert three == ["utter_hours", "utter_price", "utter_unknown_intent", "utter_did_you_mean"]
    assert steps("hours", "") == ["utter_hours", "utter_unknown_intent"]
