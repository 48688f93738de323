"""Who may use the desk, and who is there."""

import hashlib
import hmac
import secrets
import time

import sqlalchemy as sql
from sqlalchemy.engine import Engine

from rasa_mvdb.desk.database import attempts, operators, sessions
from rasa_mvdb.errors import MvdbError

SESSION_SECONDS = 12 * 3600
MOST_ATTEMPTS, _ATTEMPTS_SECONDS = 5, 15 * 60
_SHORTEST_PASSWORD = 8
_PRESENT_SECONDS = 90
"""A browser lets a hidden tab call only once a minute."""
_SEEN_EVERY = 10


class TooManyAttempts(Exception):
    pass


class Operators:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def add(self, name: str, password: str) -> None:
        """For one who exists, this sets a new password and ends their sessions."""
        if not (name.strip() and name.isprintable()) or len(password) < _SHORTEST_PASSWORD:
            raise MvdbError(
                f"give a name, and a password of {_SHORTEST_PASSWORD} characters or more."
            )
        self.remove(name)
        with self._engine.begin() as database:
            hashed = _hashed(password, secrets.token_hex(16))
            database.execute(operators.insert().values(name=name, password=hashed))

    def remove(self, name: str) -> bool:
        with self._engine.begin() as database:
            database.execute(sessions.delete().where(sessions.c.operator == name))
            database.execute(attempts.delete().where(attempts.c.name == _digest(name)))
            return bool(
                database.execute(operators.delete().where(operators.c.name == name)).rowcount
            )

    def names(self) -> list[str]:
        with self._engine.begin() as database:
            return list(database.scalars(sql.select(operators.c.name)))

    def sign_in(self, name: str, password: str, address: str) -> str | None:
        """A session's token. Attempts count by name and address, so a stranger locks nobody out."""
        # People sometimes type their password as their name.
        now, key = time.time(), _digest(name)
        own = (attempts.c.name == key) & (attempts.c.address == address)
        with self._engine.begin() as database:
            database.execute(attempts.delete().where(attempts.c.time < now - _ATTEMPTS_SECONDS))
            if len(database.execute(attempts.select().where(own)).all()) >= MOST_ATTEMPTS:
                raise TooManyAttempts
            database.execute(attempts.insert().values(name=key, address=address, time=now))
            stored = database.scalar(
                sql.select(operators.c.password).where(operators.c.name == name)
            )
        # An unknown name takes as long as a known one.
        stored = stored or "00:"
        if not hmac.compare_digest(stored, _hashed(password, stored.partition(":")[0])):
            return None
        token = secrets.token_urlsafe()
        with self._engine.begin() as database:
            database.execute(attempts.delete().where(own))
            database.execute(sessions.delete().where(sessions.c.began < now - SESSION_SECONDS))
            row = {"token": _digest(token), "operator": name, "began": now, "seen": 0}
            database.execute(sessions.insert().values(row))
        return token

    def sign_out(self, token: str) -> None:
        with self._engine.begin() as database:
            database.execute(sessions.delete().where(sessions.c.token == _digest(token)))

    def holder_of(self, token: str, at_the_desk: bool = True) -> str | None:
        now, own = time.time(), sessions.c.token == _digest(token)
        with self._engine.begin() as database:
            current = own & (sessions.c.began > now - SESSION_SECONDS)
            session = database.execute(sessions.select().where(current)).first()
            if session and at_the_desk and session.seen < now - _SEEN_EVERY:
                database.execute(sessions.update().where(own).values(seen=now))
        return session.operator if session else None

    def anyone_there(self) -> bool:
        with self._engine.begin() as database:
            recent = sessions.c.seen > time.time() - _PRESENT_SECONDS
            return database.execute(sessions.select().where(recent)).first() is not None


def _hashed(password: str, salt: str) -> str:
    secret = password.encode(errors="replace")
    return f"{salt}:{hashlib.scrypt(secret, salt=bytes.fromhex(salt), n=2**14, r=8, p=5).hex()}"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
