"""The conversations that need a person, one row each."""

import json
import time
from typing import Any

import sqlalchemy as sql
from sqlalchemy.engine import Connection, Engine

from rasa_mvdb.desk.database import conversations, handoffs, record
from rasa_mvdb.dialogue.handoff import WITHDRAWN
from rasa_mvdb.dialogue.state import TAKEN, WAITING, Json

TIMED_OUT, CLOSED = "timed_out", "closed"
_PREVIEW = 120
_SAME_READING = 600
"""Seconds in which an open page's refreshes are recorded as one reading."""

_row = conversations.c


class Queue:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def receive(self, handoff: Json) -> None:
        """A retry has the same id and changes nothing. Retries may also come out of order."""
        now, name, raised = time.time(), handoff["conversation_id"], handoff["time"]
        with self._engine.begin() as database:
            if database.execute(handoffs.select().where(handoffs.c.id == handoff["id"])).first():
                return
            entry = {"id": handoff["id"], "conversation": name, "time": now}
            database.execute(handoffs.insert().values(payload=json.dumps(handoff), **entry))
            old = self._find(database, name)
            if not old:
                database.execute(conversations.insert().values(id=name, read_until=0))
            elif old.closed and handoff["reason"] == WITHDRAWN:
                return
            news: Json = {"closed": False, "timeout": handoff["timeout"], "checked": 0}
            state = _state(old, now) if old else CLOSED
            if state != TAKEN:
                news |= {"operator": None, "deadline": raised + handoff["timeout"]}
            if state == CLOSED:
                news["opened"] = raised
            if state == CLOSED or _replaces(handoff, old):
                news |= {key: handoff[key] for key in ("reason", "category")}
                news |= {"urgent": handoff["reason"] == "urgent", "raised": raised}
            self._set(database, name, **news)

    def rows(self) -> list[Json]:
        """Emergencies first, and then those who have waited longest."""
        order = _row.urgent.desc(), _row.opened
        with self._engine.begin() as database:
            found = database.execute(conversations.select().where(~_row.closed).order_by(*order))
            return [_shown(row) for row in found]

    def row(self, name: str) -> Json | None:
        with self._engine.begin() as database:
            return _shown(row) if (row := self._find(database, name)) else None

    def claim(self, name: str, operator: str, instead_of: str | None = None) -> bool:
        """One statement, so that of two operators at once only one succeeds."""
        now = time.time()
        holders = _row.operator.in_([operator, instead_of or operator])
        free = _row.operator.is_(None) | holders | (_row.deadline < now)
        claim = conversations.update().where((_row.id == name) & ~_row.closed & free)
        with self._engine.begin() as database:
            taken = claim.values(operator=operator, deadline=now + _row.timeout, checked=now)
            return bool(database.execute(taken).rowcount)

    def put_back(self, row: Json) -> None:
        """Undoes a claim that Rasa never heard of."""
        with self._engine.begin() as database:
            self._set(database, row["id"], operator=row["operator"], deadline=row["deadline"])

    def close(self, name: str, raised: float) -> None:
        """Unless a handoff has come since the one at `raised`, which nobody has seen."""
        with self._engine.begin() as database:
            self._set(database, name, operator=None)
            unchanged = (_row.id == name) & (_row.raised <= raised)
            database.execute(conversations.update().where(unchanged).values(closed=True))

    def observe(self, name: str, messages: list[Json], reader: str | None = None) -> None:
        """What Rasa has of a conversation."""
        news: Json = {"checked": time.time()}
        if said := [message for message in messages if message["from"] == "user"]:
            # PostgreSQL stores no NUL, and no database stores half a surrogate pair.
            preview = "".join(c if c.isprintable() else " " for c in said[-1]["text"][:_PREVIEW])
            news |= {"last_message": preview, "last_message_time": said[-1]["time"]}
            news |= {"read_until": said[-1]["time"]} if reader else {}
        with self._engine.begin() as database:
            self._set(database, name, **news)

    def least_checked(self) -> str | None:
        oldest = sql.select(_row.id).where(~_row.closed & (_row.checked < time.time() - 2))
        with self._engine.begin() as database:
            return database.scalar(oldest.order_by(_row.checked).limit(1))

    def note_down(self, operator: str, action: str, name: str) -> None:
        now, entry = time.time(), {"operator": operator, "action": action, "conversation": name}
        with self._engine.begin() as database:
            same = record.select().filter_by(**entry).where(record.c.time > now - _SAME_READING)
            if action != "read" or not database.execute(same).first():
                database.execute(record.insert().values(time=now, **entry))

    def history(self, name: str) -> list[Json]:
        own = record.select().filter_by(conversation=name).order_by(record.c.time)
        with self._engine.begin() as database:
            return [dict(row) for row in database.execute(own).mappings()]

    def forget_text(self, days: float) -> None:
        """Ids, states and the record stay, so an open conversation is never lost."""
        limit = time.time() - days * 24 * 3600
        with self._engine.begin() as database:
            database.execute(handoffs.update().where(handoffs.c.time < limit).values(payload=None))
            old = conversations.update().where(_row.last_message_time < limit)
            database.execute(old.values(last_message=None))

    @staticmethod
    def _find(database: Connection, name: str) -> Any:
        return database.execute(conversations.select().where(_row.id == name)).first()

    @staticmethod
    def _set(database: Connection, name: str, **values: object) -> None:
        database.execute(conversations.update().where(_row.id == name).values(**values))


def _replaces(handoff: Json, old: Any) -> bool:
    """An emergency stays one until the patient takes it back."""
    later = handoff["time"] >= old.raised
    if handoff["reason"] == "urgent":
        return later or not (old.urgent or old.reason == WITHDRAWN)
    return later and (handoff["reason"] == WITHDRAWN or not old.urgent)


def _state(row: Any, now: float) -> str:
    if row.closed:
        return CLOSED
    return TIMED_OUT if row.deadline < now else TAKEN if row.operator else WAITING


def _shown(row: Any) -> Json:
    now = time.time()
    unread = not row.read_until or (row.last_message_time or 0) > row.read_until
    return dict(row._mapping) | {
        "state": _state(row, now),
        "unread": unread,
        "waited": now - row.opened,
    }
