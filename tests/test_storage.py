import json

import pytest

from rasa_mvdb.cache import open_cache
from rasa_mvdb.errors import MvdbError
from rasa_mvdb.storage import FORMAT_VERSION, Bundle


@pytest.fixture
def saved(tmp_path):
    Bundle({"intents": ["问诊"]}, {"onnx": b"weights"}).save(tmp_path, "part")
    return tmp_path


def test_a_bundle_comes_back_whole(saved):
    assert Bundle.load(saved, "part") == Bundle({"intents": ["问诊"]}, {"onnx": b"weights"})


@pytest.mark.parametrize("name", ["part.onnx", "part.json"])
def test_a_cut_file_is_refused(saved, name):
    (saved / name).write_bytes((saved / name).read_bytes()[:-2])
    with pytest.raises(MvdbError, match="'part' is damaged"):
        Bundle.load(saved, "part")


def test_a_newer_format_is_refused(saved):
    (saved / "part.json").write_text(json.dumps({"format": FORMAT_VERSION + 1}))
    with pytest.raises(MvdbError, match="Upgrade rasa_mvdb"):
        Bundle.load(saved, "part")


def test_the_cache_keeps_only_finished_results():
    with open_cache() as cache:
        with pytest.raises(ZeroDivisionError):
            cache.fetch("key", lambda: bytes(1 // 0))
        assert cache.fetch("key", lambda: b"first") == b"first"
    with open_cache() as cache:
        assert cache.fetch("key", lambda: b"second") == b"first"
