"""A size-capped store for results that are slow to compute, keyed by their content."""

import hashlib
import json
import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import diskcache
from platformdirs import user_cache_path

from rasa_mvdb.errors import MvdbError, cannot_read

SIZE_LIMIT = 4 * 2**30
FOLDER_VARIABLE = "RASA_MVDB_CACHE"


def digest(*parts: object) -> str:
    """A hash of byte strings and JSON values."""
    hasher = hashlib.sha256()
    for part in parts:
        data = part if isinstance(part, bytes) else json.dumps(part, sort_keys=True).encode()
        hasher.update(len(data).to_bytes(8, "little"))
        hasher.update(data)
    return hasher.hexdigest()


def file_digest(*paths: Path) -> str:
    """A hash of the files' contents, whatever their names and dates."""
    chunks = []
    for path in paths:
        try:
            with path.open("rb") as file:
                while chunk := file.read(2**24):
                    chunks.append(digest(chunk))
        except OSError as error:
            raise cannot_read(path, error) from None
    return digest(chunks)


@cache
def source_digest(*names: str) -> str:
    """A hash of the package's named files and folders, or of all, which an upgrade changes."""
    named = [Path(__file__).parent / name for name in names or [""]]
    paths = sorted(path for place in named for path in (place, *place.rglob("*")))
    return file_digest(*(p for p in paths if p.suffix in (".py", ".yml", ".tsv", ".json")))


class Cache:
    """Entries are written atomically, so killed and concurrent trainings can share it."""

    def __init__(self, store: diskcache.Cache) -> None:
        self._store = store

    def fetch(self, key: str, compute: Callable[[], bytes]) -> bytes:
        value = self._store.get(key)
        if value is None:
            value = compute()
            self._store.set(key, value, retry=True)
        return value

    def fetch_all(
        self, keys: list[str], compute: Callable[[list[int]], list[bytes]]
    ) -> list[bytes]:
        """`compute` is given the places of the keys that are missing."""
        values = [self._store.get(key) for key in keys]
        missing = [place for place, value in enumerate(values) if value is None]
        for place, value in zip(missing, compute(missing) if missing else [], strict=True):
            values[place] = value
            self._store.set(keys[place], value, retry=True)
        return values


def cache_folder() -> Path:
    return Path(os.environ.get(FOLDER_VARIABLE) or user_cache_path("rasa_mvdb"))


@contextmanager
def open_cache() -> Iterator[Cache]:
    folder = cache_folder()
    try:
        # Private, because encoder outputs can be traced back to the training texts.
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        store = diskcache.Cache(
            str(folder), size_limit=SIZE_LIMIT, eviction_policy="least-recently-stored"
        )
    except (OSError, sqlite3.Error) as error:
        raise MvdbError(
            f"cannot use the cache folder '{folder}' ({error}). "
            f"Delete it, or set {FOLDER_VARIABLE} to a writable folder."
        ) from None
    with store:
        yield Cache(store)
