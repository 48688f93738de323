"""Handoffs that have not been acknowledged yet, in a file that outlives the process."""

import json
import logging
import os
import sqlite3
import time
from pathlib import Path
from typing import NamedTuple

from rasa_mvdb.dialogue.state import Json

logger = logging.getLogger(__name__)

PATH_VARIABLE = "RASA_MVDB_OUTBOX"
ATTEMPT_SECONDS = 8
_FIRST_PAUSE, _LONGEST_PAUSE = 0.25, 30


class Letter(NamedTuple):
    id: str
    call: Json
    """What the action server is sent."""
    attempts: int
    expires: float


def outbox_path() -> Path:
    return Path(os.environ.get(PATH_VARIABLE) or "mvdb_outbox.db")


class Outbox:
    """Workers on one machine may share it: taking a letter leases it for one attempt."""

    def __init__(self, path: Path) -> None:
        try:
            path.touch(mode=0o600)
            self._database = _opened(str(path))
        except (OSError, sqlite3.Error) as error:  # An emergency must still go out.
            advice = f"Until {PATH_VARIABLE} names a writable file, a restart may lose a handoff."
            logger.error("Cannot use the outbox '%s' (%s). %s", path, error, advice)
            self._database = _opened(":memory:")

    def put(self, name: str, call: Json, lifetime: float) -> None:
        """One that is already waiting becomes due now, unless it is being sent."""
        now = time.time()
        self._database.execute(
            "insert into letters values (?, ?, 0, 0, 0, ?) on conflict (id) do update set due = 0",
            (name, json.dumps(call), now + lifetime),
        )

    def take_due(self, most: int) -> list[Letter]:
        now, letters = time.time(), []
        query = (
            "select id, call, attempts, expires from letters where max(due, leased) <= ? limit ?"
        )
        for name, call, *rest in self._database.execute(query, (now, most)).fetchall():
            lease = "update letters set leased = ? where id = ? and leased <= ?"
            if self._database.execute(lease, (now + ATTEMPT_SECONDS + 1, name, now)).rowcount:
                letters.append(Letter(name, json.loads(call), *rest))
        return letters

    def remove(self, letter: Letter) -> None:
        self._database.execute("delete from letters where id = ?", [letter.id])

    def postpone(self, letter: Letter, cause: str) -> None:
        """Logs name the handoff's id, and no text or address."""
        if time.time() >= letter.expires:
            logger.critical("Handoff %s is GIVEN UP (%s). Nobody has it.", letter.id, cause)
            return self.remove(letter)
        if not letter.attempts:
            logger.error(
                "Handoff %s was not delivered (%s), and will be retried.", letter.id, cause
            )
        pause = min(_FIRST_PAUSE * 2 ** min(letter.attempts, 10), _LONGEST_PAUSE)
        update = "update letters set attempts = attempts + 1, due = ?, leased = 0 where id = ?"
        self._database.execute(update, (time.time() + pause, letter.id))


def _opened(path: str) -> sqlite3.Connection:
    database = sqlite3.connect(path, timeout=0.5, isolation_level=None, check_same_thread=False)
    database.execute("pragma secure_delete = on")
    database.execute(
        "create table if not exists letters (id primary key, call, attempts, due, leased, expires)"
    )
    return database
