import os
from importlib.util import find_spec
from pathlib import Path

import pytest
from hypothesis import settings

from tests.support.encoders import make_encoder

os.environ["RASA_TELEMETRY_ENABLED"] = "false"
os.environ["TF_CPP_MIN_LOG_LEVEL"] = "3"

_HAS_RASA = find_spec("rasa") is not None

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    os.environ["RASA_MVDB_CACHE"] = str(tmp_path_factory.mktemp("cache"))
    os.environ["RASA_MVDB_OUTBOX"] = str(tmp_path_factory.mktemp("outbox") / "outbox.db")


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("RASA_MVDB_CACHE", str(tmp_path / "empty-cache"))


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    return make_encoder(tmp_path_factory.mktemp("encoder"))


def pytest_ignore_collect(collection_path):
    """Tests under in_rasa/ run only in Rasa's environment, and the rest only in the core's."""
    in_rasa = collection_path.is_relative_to(Path(__file__).with_name("in_rasa"))
    if collection_path != Path(__file__).parent:
        return in_rasa != _HAS_RASA or None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share a trained bot share a worker. The example bot takes longest, and leads."""
    for item in items:
        group = "example" if "example" in item.fixturenames else item.path.stem
        item.add_marker(pytest.mark.xdist_group(group))
    items.sort(key=lambda item: "example" not in item.fixturenames)
