import sqlite3
import time

import pytest

from rasa_mvdb.desk import operators as accounts
from rasa_mvdb.desk.database import open_database
from rasa_mvdb.desk.operators import Operators, TooManyAttempts
from rasa_mvdb.desk.queue import Queue
from rasa_mvdb.errors import MvdbError

PASSWORD = "a long password"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "desk.db"


@pytest.fixture
def engine(file):
    return open_database(f"sqlite:///{file}")


def handoff(conversation, reason="person_requested", ago=0, **more):
    named = {"id": f"{conversation} {reason} {ago}", "conversation_id": conversation}
    return (
        named
        | {"reason": reason, "category": None, "time": time.time() - ago, "timeout": 600}
        | more
    )


def shown(queue, *keys):
    return [tuple(row[key] for key in keys) for row in queue.rows()]


def test_a_conversation_has_one_row_and_emergencies_lead_after_a_restart(engine, file):
    queue = Queue(engine)
    for one in [
        handoff("old", ago=700),
        handoff("b", ago=9),
        handoff("a", ago=20),
        *[handoff("b", "urgent")] * 2,
    ]:
        queue.receive(one)
    again = Queue(open_database(f"sqlite:///{file}"))
    assert shown(again, "id", "state") == [("b", "waiting"), ("old", "timed_out"), ("a", "waiting")]


@pytest.mark.parametrize("order", [1, -1])
def test_only_the_patient_takes_an_emergency_back_whatever_the_order(engine, order):
    queue = Queue(engine)
    for name, later in (("a", "restricted"), ("b", "withdrawn")):
        for one in [handoff(name, "urgent", ago=5), handoff(name, later)][::order]:
            queue.receive(one)
    assert shown(queue, "id", "urgent") == [("a", True), ("b", False)]


def test_one_operator_has_a_conversation_and_closing_hides_no_new_handoff(engine):
    queue = Queue(engine)
    queue.receive(first := handoff("a", ago=5))
    assert [queue.claim("a", name) for name in ("one", "two", "one")] == [True, False, True]
    assert queue.claim("a", "two", instead_of="one")
    queue.receive(second := handoff("a", "urgent"))
    queue.close("a", first["time"])
    assert shown(queue, "state") == [("waiting",)]
    queue.close("a", second["time"])
    queue.receive(second)
    assert queue.rows() == []


def test_old_text_is_gone_from_the_file_and_the_row_stays(engine, file):
    queue = Queue(engine)
    queue.receive(handoff("a", entities=["private"]))
    queue.observe("a", [{"from": "user", "text": "private\0\ud800", "time": time.time()}])
    queue.forget_text(days=1)
    assert b"private" in file.read_bytes()
    queue.forget_text(days=0)
    assert b"private" not in file.read_bytes()
    assert shown(queue, "id", "unread") == [("a", True)]


def test_sessions_expire_and_attempts_are_limited(engine, file, monkeypatch):
    operators = Operators(engine)
    operators.add("one", PASSWORD)
    assert not operators.anyone_there()
    token = operators.sign_in("one", PASSWORD, "here")
    assert (operators.holder_of(token), operators.anyone_there()) == ("one", True)
    assert not any(secret.encode() in file.read_bytes() for secret in (PASSWORD, token))
    monkeypatch.setattr(accounts, "SESSION_SECONDS", 0)
    assert operators.holder_of(token) is None

    assert not any(operators.sign_in("one", "a guess", "there") for _ in range(5))
    with pytest.raises(TooManyAttempts):
        operators.sign_in("one", PASSWORD, "there")
    assert operators.sign_in("one", PASSWORD, "here")


def test_a_newer_database_is_refused(engine, file):
    with sqlite3.connect(file) as database:
        database.execute("update mvdb_schema set version = 99")
    with pytest.raises(MvdbError, match="Upgrade rasa_mvdb"):
        open_database(f"sqlite:///{file}")
