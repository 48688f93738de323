"""Reads every conversation in a bot's tracker store."""

import asyncio
import logging
import threading
from concurrent.futures import Future, TimeoutError
from datetime import datetime
from pathlib import Path

from rasa.core.tracker_store import InMemoryTrackerStore, TrackerStore
from rasa.shared.exceptions import RasaException
from rasa.utils.endpoints import EndpointConfig, read_endpoint_config
from tqdm import tqdm

from rasa_mvdb.analysis.conversations import Exchange, exchanges_of
from rasa_mvdb.errors import MvdbError, first_line, one_line

_SECONDS_TO_CONNECT = 15


def stored_exchanges(endpoints: Path, since: datetime | None) -> list[Exchange]:
    config = _store_config(endpoints)
    # With no domain, Rasa logs an error for every slot that a conversation set.
    logging.getLogger("rasa.shared.core.trackers").disabled = True
    try:
        store = _connect(config)
        if isinstance(store, InMemoryTrackerStore):
            raise ImportError(f"there is no class '{config.type}'")
        return asyncio.run(_read(store, since.timestamp() if since else 0))
    except Exception as error:  # Each store's client has its own kinds.
        cause = "it does not answer" if isinstance(error, TimeoutError) else first_line(error)
        raise MvdbError(f"cannot read the tracker store in '{endpoints}': {cause}") from None


def _store_config(endpoints: Path) -> EndpointConfig:
    if not endpoints.is_file():
        raise MvdbError(f"there is no '{endpoints}'. Give the bot's --endpoints.")
    try:
        config = read_endpoint_config(str(endpoints), "tracker_store")
    except RasaException as error:
        raise MvdbError(one_line(error)) from None
    if not (config and config.type):
        raise MvdbError(
            f"'{endpoints}' has no tracker_store, so the bot keeps no conversation. Add one, such "
            "as `tracker_store: {type: SQL, dialect: sqlite, db: conversations.db}`."
        )
    # Rasa would make an empty one, and the result would be "no messages".
    database = Path(str(config.kwargs.get("db", "rasa.db")))
    is_sqlite = config.type.lower() == "sql" and config.kwargs.get("dialect", "sqlite") == "sqlite"
    if is_sqlite and not config.url and not database.exists():
        raise MvdbError(f"there is no database '{database}'. Run this where the bot runs.")
    return config


def _connect(config: EndpointConfig) -> TrackerStore:
    """In a thread that can be left behind, since Rasa's SQL store may retry for ever."""
    future: Future[TrackerStore] = Future()

    def connect() -> None:
        try:
            future.set_result(TrackerStore.create(config))
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=connect, daemon=True).start()
    return future.result(_SECONDS_TO_CONNECT)


async def _read(store: TrackerStore, since: float) -> list[Exchange]:
    exchanges = []
    for key in tqdm(list(await store.keys()), "Reading", unit="conversation", delay=2, leave=False):
        # The Redis store lists its keys with the prefix that it then adds again.
        tracker = await store.retrieve_full_tracker(
            key.removeprefix(getattr(store, "key_prefix", ""))
        )
        events = [event.as_dict() for event in tracker.events] if tracker else []
        exchanges += [exchange for exchange in exchanges_of(events) if exchange.time >= since]
    return exchanges
