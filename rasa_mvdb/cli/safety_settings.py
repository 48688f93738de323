"""Finds a bot's safety settings, without starting Rasa."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import yaml

from rasa_mvdb.components.names import POLICY
from rasa_mvdb.detector.archive import stored_parts
from rasa_mvdb.errors import MvdbError, one_line
from rasa_mvdb.safety.settings import SafetySettings
from rasa_mvdb.tables import read_text


def of_config(path: Path) -> SafetySettings:
    try:
        policies = yaml.safe_load(read_text(path)).get("policies") or []
        return _of_policy((block["name"], block) for block in policies)
    except yaml.YAMLError as error:
        raise MvdbError(f"{path}: {one_line(error)}") from None
    except (AttributeError, KeyError, TypeError):
        raise MvdbError(f"'{path}' is not a Rasa config with a list of `policies`.") from None


def of_archive(model: Path) -> SafetySettings:
    """The defaults, for a model that was trained without our policy."""
    with stored_parts(model, ["metadata"]) as folder:
        file = folder / "metadata.json"
        schema = json.loads(file.read_bytes())["predict_schema"] if file.exists() else {"nodes": {}}
    return _of_policy((node["uses"], node["config"]) for node in schema["nodes"].values())


def _of_policy(blocks: Iterable[tuple[str, Mapping[str, Any]]]) -> SafetySettings:
    block = next((block for name, block in blocks if name.rpartition(".")[2] == POLICY), {})
    return SafetySettings.read_own(block)
