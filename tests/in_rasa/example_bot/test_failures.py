import json
import signal
import time
from threading import Thread

import pytest
import requests
import socketio
import yaml

from rasa_mvdb.dialogue.state import TAKEN, note
from tests.support.servers import Clinic, command, eventually

HOURS, CHEST = "周末上班吗", "我爸胸口剧烈疼痛"
TIMEOUT, SESSION = 4, 7


@pytest.mark.parametrize("faults", [[500], ["slow", 503], [401, 500, 500, 500]], ids=range(3))
def test_a_failed_delivery_is_retried_unprompted_and_makes_one_handoff(clinic, patient, faults):
    clinic.faults[:] = faults
    assert clinic.say(patient, CHEST)[0] == "urgent"
    eventually(lambda: clinic.at_desk(patient))
    [handoff] = clinic.at_desk(patient)
    attempts = 1 if "slow" in faults else len(faults) + 1
    eventually(lambda: clinic.deliveries.count(handoff["id"]) == attempts)
    clinic.faults.clear()


def test_with_the_desk_down_nobody_is_promised_and_the_emergency_outlives_a_restart(
    clinic, patient
):
    taken = f"{patient}-taken"
    clinic.send(taken, "转人工")
    clinic.operator(taken, "take")
    clinic.close_desk()
    try:
        assert clinic.say(patient, CHEST) == ["urgent", "handoff_unavailable"]
        assert clinic.say(patient, HOURS) == ["hours"]
        clinic.rasa.kill()
    finally:
        clinic.open_desk()
    clinic.rasa.start()
    eventually(lambda: clinic.at_desk(patient))
    assert [h["id"] for h in clinic.at_desk(patient)] == [h["id"] for h in clinic.raised(patient)]
    assert clinic.say(taken, HOURS) == []
    assert "was not delivered" in clinic.rasa.log.read_text()
    assert "胸口" not in clinic.actions.log.read_text() + clinic.rasa.log.read_text()


def test_a_hung_action_server_holds_up_no_emergency_even_from_an_earlier_turn(clinic, patient):
    clinic.send(patient, "/book_appointment")
    clinic.actions.signal(signal.SIGSTOP)
    try:
        Thread(target=clinic.send, args=(patient, "眼科"), daemon=True).start()
        time.sleep(0.5)
        assert clinic.say(patient, CHEST, "rest") == ["urgent", "handoff_unavailable"]
    finally:
        clinic.actions.signal(signal.SIGCONT)
    eventually(lambda: clinic.at_desk(patient))


def test_nobody_is_promised_while_no_operator_is_signed_in(clinic, patient):
    clinic.desk.operators.sign_out(clinic.session)
    try:
        assert clinic.say(patient, "转人工") == ["handoff_unavailable"]
        assert clinic.at_desk(patient)
    finally:
        clinic.sign_in()
    assert clinic.say(patient, "转人工") == ["handoff"]


def test_on_rest_an_operators_words_come_with_the_next_reply(clinic, patient):
    clinic.send(patient, "转人工", "rest")
    clinic.operator(patient, "reply", "请讲")
    assert [reply["text"] for reply in clinic.send(patient, "在吗", "rest")] == ["请讲"]
    assert clinic.say(patient, "在吗", "rest") == ["with_person"]


def test_the_callback_channel_gets_the_emergency_reply_and_the_operators(clinic, patient):
    def texts():
        return [m["text"] for m in clinic.called_back if m["recipient_id"] == patient]

    requests.post(
        f"{clinic.rasa.url}/webhooks/callback/webhook", json={"sender": patient, "message": CHEST}
    )
    clinic.operator(patient, "reply", "请讲")
    assert "120" in texts()[0]
    assert texts()[-1] == "请讲"


def test_a_new_session_erases_no_handoff(clinic, patient):
    clinic.send(patient, "转人工")
    clinic.send(patient, "/session_start")
    assert clinic.say(patient, "转人工") == ["handoff"]
    assert len(clinic.raised(patient)) == 1


@pytest.mark.parametrize("key", ["mvdb_operator", "is_external"])
def test_a_patients_metadata_changes_nothing(clinic, patient, key):
    assert "120" in clinic.send(patient, CHEST, metadata={key: True})[0]["text"]
    assert clinic.transcript(patient)[0] == ("user", CHEST)


@pytest.mark.parametrize(
    "text", ["/ 我有隐疾", "/我有隐疾", "/greet 我有隐疾", '/greet{"x": 我有隐疾}']
)
def test_a_message_that_begins_with_a_slash_is_not_logged(clinic, patient, text):
    assert clinic.send(patient, text)
    log = clinic.rasa.log.read_text()
    assert "隐疾" not in log
    assert ascii("隐疾")[1:-1] not in log


@pytest.mark.parametrize("more", [{}, {"not_invented_yet": 1}], ids=["0.3.1", "newer"])
def test_another_releases_notes_are_read(clinic, patient, more):
    handoff = {"id": "1", "reason": "person_requested", "category": None}
    state = {"unknown_turns": 0, "offer": None, "handoff": handoff, "delivered": True}
    state |= {"status": TAKEN, "since": time.time(), "alerted": [], **more}
    clinic.send(patient, HOURS)
    event = note(state=state, steps=[], timeout=600)
    clinic.call("POST", f"/conversations/{patient}/tracker/events", [event])
    assert clinic.say(patient, HOURS) == []


@pytest.fixture(scope="module")
def hasty(example):
    """The same bot with time-outs of seconds, which sends transcripts."""
    config = yaml.safe_load((example / "config.yml").read_text())
    config["policies"][-1] |= {"handoff_timeout": TIMEOUT, "send_transcript": True}
    config["policies"][-1]["handoff_channels"] = ["socketio"]
    (example / "hasty.yml").write_text(yaml.safe_dump(config))
    domain = (example / "domain.yml").read_text()
    expiry = f"session_expiration_time: {SESSION / 60}"
    (example / "hasty-domain.yml").write_text(domain.replace("session_expiration_time: 60", expiry))
    log = command(
        "rasa",
        "train",
        "-c",
        "hasty.yml",
        "-d",
        "hasty-domain.yml",
        "--out",
        "hasty",
        folder=example,
    )
    assert "Restored component 'MSAKBertClassifier' from cache" in log
    with Clinic(example, "hasty") as running:
        yield running


def test_the_transcript_is_sent_when_asked_for(hasty, patient):
    hasty.send(patient, "转人工")
    assert [m["text"] for m in hasty.at_desk(patient)[0]["transcript"]] == ["转人工"]


def test_the_bot_comes_back_unprompted_when_the_person_goes_quiet(hasty, patient):
    hasty.send(patient, "转人工")
    hasty.operator(patient, "take")
    assert hasty.say(patient, HOURS) == []
    eventually(lambda: hasty.spoken(patient)[-1] == "utter_handoff_timeout")
    assert hasty.say(patient, HOURS, "rest") == ["handoff_timeout", "hours"]


def test_socketio_carries_a_handoff_itself(hasty):
    client, heard = socketio.Client(), []
    client.on("bot_uttered", heard.append)
    client.connect(hasty.rasa.url, transports=["polling"])
    try:
        patient = client.get_sid()
        client.emit("user_uttered", {"message": CHEST})
        eventually(lambda: len(heard) == 3)
    finally:
        client.disconnect()
    assert "120" in heard[0]["text"]
    assert [json.loads(heard[2]["mvdb_handoff"])] == hasty.raised(patient)


def test_session_expiry_does_not_put_the_bot_into_a_persons_conversation(hasty, patient):
    hasty.send(patient, HOURS)
    time.sleep(SESSION - 1)
    hasty.call("POST", f"/conversations/{patient}/tracker/events", [note(status=TAKEN)])
    time.sleep(1.1)
    assert hasty.say(patient, HOURS) == hasty.say(patient, HOURS) == []
    assert sum(e["event"] == "session_started" for e in hasty.tracker(patient)["events"]) == 2
