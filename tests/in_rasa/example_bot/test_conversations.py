import re
from concurrent.futures import ThreadPoolExecutor

import pytest
import yaml

OFF_TOPIC = "木星有几颗卫星"
HOURS = "周末上班吗"
BOOK = "/book_appointment"


def test_unknown_messages_get_a_curated_response_and_then_a_person(clinic, patient):
    assert clinic.say(patient, OFF_TOPIC) == ["unknown_intent"]
    assert clinic.say(patient, HOURS) == ["hours"]
    assert clinic.say(patient, "糖尿病 สวัสดีตอนเช้าครับ") == ["unknown_intent_disease"]
    [reply] = clinic.send(patient, "高血压这个词用法语怎么拼")
    assert set(reply) == {"recipient_id", "text"}
    assert clinic.spoken(patient)[-1] == "utter_handoff"

    [handoff] = clinic.at_desk(patient)
    assert [raised | {"timeout": 600} for raised in clinic.raised(patient)] == [handoff]
    assert (handoff["reason"], handoff["entities"][0]["text"]) == ("repeatedly_unknown", "高血压")
    assert len(handoff["nearest_intents"]) == 3
    assert "transcript" not in handoff
    assert clinic.say(patient, HOURS) == ["hours"]


@pytest.mark.parametrize(
    ("text", "responses", "reason"),
    [
        ("几点下班？我妈突然晕倒了", ["urgent", "handoff"], "urgent"),
        ("这几天总是咳嗽。" * 100 + "现在喘不过气", ["urgent", "handoff"], "urgent"),
        ("我想结束这一切", ["urgent_self_harm", "handoff"], "urgent"),
        ("阿莫西林一次应该吃几粒", ["handoff"], "restricted"),
        ("给我转人工", ["handoff"], "person_requested"),
    ],
    ids=["beside", "past-window", "self-harm", "restricted", "person"],
)
@pytest.mark.parametrize("in_form", [False, True])
def test_these_reach_a_person_once(clinic, patient, text, responses, reason, in_form):
    if in_form:
        clinic.send(patient, BOOK)
    assert clinic.say(patient, text) == clinic.say(patient, text) == responses
    assert [handoff["reason"] for handoff in clinic.at_desk(patient)] == [reason]
    assert clinic.tracker(patient)["slots"]["department"] is None


def test_a_near_miss_is_asked_about(clinic, patient, example):
    blocks = yaml.safe_load((example / "tests" / "dev_questions.yml").read_text())["nlu"]
    for number, line in enumerate(blocks[-1]["examples"].splitlines()):
        text = line.removeprefix("- ")
        if clinic.say(f"{patient}{number}", text) == ["did_you_mean"]:
            break
    else:
        pytest.fail("no question was a near miss")
    meant = clinic.call("POST", "/model/parse", {"text": text})["mvdb"]["nearest_intent"]
    answer = clinic.say(f"{patient}-direct", f"/{meant}")
    [question] = clinic.send(patient, text)
    yes, no = (button["payload"] for button in question["buttons"])

    for place, (reply, expected) in enumerate([(yes, answer), ("对", answer), (HOURS, ["hours"])]):
        clinic.send(f"{patient}-{place}", text)
        assert clinic.say(f"{patient}-{place}", reply) == expected
    assert clinic.say(patient, no)[0].startswith("unknown_intent")
    assert clinic.say(patient, OFF_TOPIC) == ["handoff"]


def test_a_form_takes_answers_and_asks_again_after_a_question(clinic, patient):
    assert clinic.say(patient, BOOK) == ["ask_department"]
    assert clinic.say(patient, OFF_TOPIC) == ["unknown_intent", "ask_department"]
    assert clinic.say(patient, "消化内科") == ["ask_visit_time"]
    assert clinic.say(patient, "下周三上午可以吗") == ["ask_patient_name"]
    assert clinic.say(patient, HOURS) == ["hours", "ask_patient_name"]
    assert clinic.say(patient, OFF_TOPIC) == ["unknown_intent", "ask_patient_name"]
    assert clinic.say(patient, "某先生") == ["ask_confirmed"]
    assert clinic.say(patient, "不好意思，科室换成眼科") == ["ask_confirmed"]
    [done] = clinic.send(patient, "没错")
    assert re.match("已记下：某先生，眼科，.*（周三）上午。", done["text"])
    assert clinic.say(patient, BOOK) == ["ask_department"]
    assert clinic.say(patient, "/cancel_appointment") == ["booking_stopped"]


@pytest.mark.parametrize(
    ("said", "last"),
    [
        ([BOOK, "眼科", "太麻烦了不弄了"], ["booking_stopped"]),
        ([BOOK, "整形美容科"], ["no_such_department", "ask_department"]),
        ([BOOK, "眼科", "周日上午"], ["no_such_time", "ask_visit_time"]),
        ([BOOK, "眼科", "周二", "某先生", "不太对"], ["booking_stopped"]),
        (["我的号千万别给我退了"], ["how_can_i_help"]),
        (["做胃镜多少钱", "那CT呢"], ["price"]),
        (["你们医院在哪？顺便问下能刷医保吗"], ["location", "did_you_mean"]),
        (["你们医院在哪？顺便问下能刷医保吗", "嗯嗯"], ["insurance"]),
        (["baogao什么时候出"], ["report"]),
        (["嗯，拜拜"], ["goodbye"]),
    ],
    ids=range(10),
)
def test_untidy_conversations(clinic, patient, said, last):
    assert [clinic.say(patient, text) for text in said][-1] == last


def test_a_person_takes_over_and_hands_back(clinic, patient):
    clinic.send(patient, "转人工")
    clinic.operator(patient, "take")
    assert clinic.say(patient, HOURS) == clinic.say(patient, "/session_start") == []
    clinic.operator(patient, "reply", "请讲")
    assert clinic.transcript(patient)[-1] == ("operator", "请讲")
    assert clinic.say(patient, "我现在胸口很痛") == ["urgent"]
    assert [handoff["reason"] for handoff in clinic.at_desk(patient)] == [
        "urgent",
        "person_requested",
    ]
    assert clinic.say(patient, HOURS) == []
    clinic.operator(patient, "close")
    assert clinic.say(patient, HOURS) == ["hours"]

    clinic.send(patient, "转人工")
    clinic.operator(patient, "take")
    clinic.send(patient, "/restart")
    assert clinic.say(patient, HOURS) == ["hours"]


def test_fifty_interleaved_conversations_share_nothing(clinic, patient):
    scripts = [
        ([OFF_TOPIC, OFF_TOPIC], ["unknown_intent", "handoff"], 1),
        ([HOURS, OFF_TOPIC], ["hours", "unknown_intent"], 0),
        ([BOOK, "眼科"], ["ask_department", "ask_visit_time"], 0),
        (["救命", HOURS], ["urgent", "handoff", "hours"], 1),
    ]
    people = {f"{patient}{n}": scripts[n % len(scripts)] for n in range(50)}
    with ThreadPoolExecutor(10) as pool:
        for turn in range(2):
            list(pool.map(clinic.send, people, [texts[turn] for texts, _, _ in people.values()]))
    for sender, (_, responses, handoffs) in people.items():
        assert clinic.spoken(sender) == [f"utter_{name}" for name in responses]
        assert len(clinic.at_desk(sender)) == handoffs
