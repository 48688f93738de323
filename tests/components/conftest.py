import pytest

from tests.support.project import Project


@pytest.fixture
def project(tmp_path, tiny_encoder, monkeypatch):
    monkeypatch.setenv("RASA_CACHE_DIRECTORY", str(tmp_path / "rasa-cache"))
    return Project(tmp_path, tiny_encoder)
