import pytest


@pytest.fixture
def project(tmp_path, tiny_encoder, monkeypatch):
    from tests.support.project import Project  # Only these tests need wait for Rasa's import.

    monkeypatch.setenv("RASA_CACHE_DIRECTORY", str(tmp_path / "rasa-cache"))
    return Project(tmp_path, tiny_encoder)
