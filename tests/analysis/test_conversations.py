from zoneinfo import ZoneInfo

from rasa_mvdb.analysis.conversations import daily_rates, exchanges_of
from rasa_mvdb.dialogue.state import TAKEN, note


def said(intent, time=0, model="a", **verdict):
    parse = {"intent": {"name": intent}, "mvdb": verdict}
    return {
        "event": "user",
        "text": "…",
        "timestamp": time,
        "parse_data": parse,
        "metadata": {"model_id": model},
    }


def test_what_a_form_or_a_person_takes_is_no_rejection():
    events = [
        {"event": "active_loop", "name": "booking"},
        said("nlu_fallback"),
        said("nlu_fallback"),
        note(steps=["utter_unknown_intent", "mvdb_resume"]),
        {"event": "active_loop", "name": None},
        said("nlu_fallback"),
        note(status=TAKEN) | {"timestamp": 0},
        said("nlu_fallback"),
        note(steps=["action_mvdb_handoff"]),
    ]
    exchanges = exchanges_of(events)
    assert [exchange.rejected for exchange in exchanges] == [False, True, True, False]
    assert [exchange.aside for exchange in exchanges] == [True, True, False, True]


def test_days_follow_the_zone_and_shadow_verdicts_count():
    evening = 17 * 3600
    events = [said("greet"), said("greet", evening, "b", unknown=True, shadow=True)]
    rows = daily_rates(exchanges_of(events), ZoneInfo("Asia/Shanghai"))
    assert [(r["day"], r["model"], r["shadow"], r["rejected_rate"]) for r in rows] == [
        ("1970-01-01", "a", False, 0),
        ("1970-01-02", "b", True, 1),
    ]
