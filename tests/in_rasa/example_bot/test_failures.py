import time

import pytest
import requests
import yaml

from rasa_mvdb.dialogue.state import TAKEN, note
from tests.support.servers import Clinic, command, eventually

HOURS = "周末上班吗"
TIMEOUT, SESSION = 4, 7


@pytest.mark.parametrize(
    ("faults", "attempts", "response"),
    [
        ([500], 2, "handoff"),
        (["slow"], 2, "handoff"),
        (["slow", 503, 500], 3, "handoff_unavailable"),
        ([400], 1, "handoff_unavailable"),
    ],
    ids=["500-once", "slow-once", "always", "refused"],
)
def test_retries_are_bounded_and_make_one_handoff(clinic, patient, faults, attempts, response):
    clinic.faults[:] = faults
    assert clinic.say(patient, "我爸胸口剧烈疼痛") == ["urgent", response]
    [handoff] = clinic.at_desk(patient)
    assert clinic.deliveries.count(handoff["id"]) == attempts


def test_with_the_desk_down_nobody_is_promised_and_the_bot_goes_on(clinic, patient):
    clinic.close_desk()
    try:
        assert clinic.say(patient, "我爸胸口剧烈疼痛") == ["urgent", "handoff_unavailable"]
        assert clinic.say(patient, HOURS) == ["hours"]
    finally:
        clinic.open_desk()
    assert clinic.say(patient, "转人工") == ["handoff"]
    assert clinic.at_desk(patient) == clinic.raised(patient)
    assert "was not delivered" in clinic.actions.log.read_text()
    assert "胸口" not in clinic.actions.log.read_text() + clinic.rasa.log.read_text()


def test_with_the_action_server_down_the_urgent_response_still_goes_out(clinic, patient):
    clinic.actions.kill()
    try:
        assert clinic.say(patient, "孩子在抽搐") == ["urgent", "handoff_unavailable"]
    finally:
        clinic.actions.start()


def test_a_restart_of_rasa_loses_no_handoff(clinic, patient):
    waiting, taken, unsure = (f"{patient}-{name}" for name in ("waiting", "taken", "unsure"))
    clinic.send(waiting, "转人工")
    clinic.send(taken, "转人工")
    clinic.operator(taken, "take")
    clinic.send(unsure, HOURS)
    clinic.faults[:] = ["slow"]
    with pytest.raises(requests.Timeout):
        requests.post(
            f"{clinic.rasa.url}/webhooks/rest/webhook",
            json={"sender": unsure, "message": "转人工"},
            timeout=1,
        )
    clinic.rasa.kill()
    clinic.rasa.start()

    assert clinic.say(taken, HOURS) == []
    clinic.operator(taken, "return")
    assert clinic.say(taken, HOURS) == ["hours"]
    for sender in (waiting, unsure):
        assert clinic.say(sender, "转人工") == ["handoff"]
        assert len(clinic.at_desk(sender)) == 1


def test_the_desk_refuses_callers_without_its_token_or_signature(clinic):
    wrong = {"Authorization": "Bearer guess", "X-Mvdb-Timestamp": str(int(time.time()))}
    assert requests.get(f"{clinic.desk_url}/api/handoffs", headers=wrong).status_code == 401
    assert (
        requests.post(f"{clinic.desk_url}/handoffs", json={"id": "x"}, headers=wrong).status_code
        == 401
    )
    assert requests.get(f"{clinic.desk_url}/chat", cookies={"patient": "1"}).status_code == 401


@pytest.fixture(scope="module")
def hasty(example):
    """The same bot with time-outs of seconds, which sends transcripts."""
    config = yaml.safe_load((example / "config.yml").read_text())
    config["policies"][-1] |= {"handoff_timeout": TIMEOUT, "send_transcript": True}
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
    assert hasty.say(patient, HOURS) == ["hours"]


def test_session_expiry_does_not_put_the_bot_into_a_persons_conversation(hasty, patient):
    hasty.send(patient, HOURS)
    time.sleep(SESSION - 1)
    hasty.call("POST", f"/conversations/{patient}/tracker/events", [note(status=TAKEN)])
    time.sleep(1.1)
    assert hasty.say(patient, HOURS) == hasty.say(patient, HOURS) == []
    assert sum(e["event"] == "session_started" for e in hasty.tracker(patient)["events"]) == 2
