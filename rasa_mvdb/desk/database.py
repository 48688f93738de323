"""The desk's tables. They outlive releases, so a change needs a new version and a migration."""

from pathlib import Path

import sqlalchemy as sql
from sqlalchemy import Boolean, Column, Float, Integer, Table, Text
from sqlalchemy.engine import Engine, make_url
from sqlalchemy.exc import SQLAlchemyError

from rasa_mvdb.errors import MvdbError, first_line

SCHEMA_VERSION = 1

_tables = sql.MetaData()
_Time = Float(precision=53)

schema = Table("mvdb_schema", _tables, Column("version", Integer, primary_key=True))
operators = Table(
    "mvdb_operators", _tables, Column("name", Text, primary_key=True), Column("password", Text)
)
sessions = Table(
    "mvdb_sessions",
    _tables,
    Column("token", Text, primary_key=True),
    Column("operator", Text),
    Column("began", _Time),
    Column("seen", _Time),
)
attempts = Table(
    "mvdb_attempts", _tables, Column("name", Text), Column("address", Text), Column("time", _Time)
)
handoffs = Table(
    "mvdb_handoffs",
    _tables,
    Column("id", Text, primary_key=True),
    Column("conversation", Text, index=True),
    Column("time", _Time),
    Column("payload", Text),
)
conversations = Table(
    "mvdb_conversations",
    _tables,
    Column("id", Text, primary_key=True),
    Column("closed", Boolean, index=True),
    Column("operator", Text),
    Column("urgent", Boolean),
    Column("reason", Text),
    Column("category", Text),
    Column("opened", _Time),
    Column("raised", _Time, doc="When its latest handoff was."),
    Column("timeout", _Time),
    Column("deadline", _Time, doc="When the bot comes back, unless an operator speaks."),
    Column("last_message", Text),
    Column("last_message_time", _Time),
    Column("read_until", _Time),
    Column("checked", _Time, doc="When Rasa was last asked for its messages."),
)
record = Table(
    "mvdb_record",
    _tables,
    Column("time", _Time),
    Column("operator", Text),
    Column("action", Text),
    Column("conversation", Text, index=True),
)


def open_database(address: str) -> Engine:
    try:
        url = make_url(address)
        if is_sqlite := url.get_backend_name() == "sqlite":
            Path(url.database or "").touch(mode=0o600)
        # An error would otherwise quote what it was storing.
        engine = sql.create_engine(url, future=True, pool_pre_ping=True, hide_parameters=True)
        if is_sqlite:
            sql.event.listen(engine, "connect", lambda c, _: c.execute("pragma secure_delete = on"))
        with engine.begin() as database:
            schema.create(database, checkfirst=True)
            version = database.scalar(sql.select(schema))
            if version is None:
                _tables.create_all(database)
                database.execute(schema.insert().values(version=SCHEMA_VERSION))
    except ImportError:
        raise MvdbError(
            "this database needs a driver. For PostgreSQL, install the extra `postgres`."
        ) from None
    except (SQLAlchemyError, OSError) as error:
        raise MvdbError(f"cannot open the desk's database: {first_line(error)}") from None
    if version not in (None, SCHEMA_VERSION):
        raise MvdbError(f"the desk's database has version {version}. Upgrade rasa_mvdb.")
    return engine
