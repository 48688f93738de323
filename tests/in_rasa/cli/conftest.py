import json

import pytest
from click.testing import CliRunner

from rasa_mvdb.cli.main import main


@pytest.fixture
def mvdb(monkeypatch):
    """Runs `rasa-mvdb` in a folder. Gives its JSON if asked for, and otherwise all that it said."""
    monkeypatch.setenv("RASA_MAX_CACHE_SIZE", "1000")  # `evaluate` sets it for its process.

    def run(folder, *arguments, status=0, stdin=None):
        monkeypatch.chdir(folder)
        result = CliRunner().invoke(main, list(map(str, arguments)), stdin, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return json.loads(result.stdout) if "--json" in arguments else result.output

    return run
