"""Gives an intent that a reviewer has made up its domain entry, a rule and a response."""

from collections.abc import Collection
from pathlib import Path

import yaml

from rasa_mvdb.cli.output import write_file
from rasa_mvdb.cli.project import read_domain
from rasa_mvdb.cli.yaml_edits import YamlFile
from rasa_mvdb.dialogue.responses import UNKNOWN

TO_FILL_IN = "fill_in"
"""A key of a response's metadata, which `audit` looks for."""


class NewIntents:
    def __init__(self, domain: Path, rules: Path) -> None:
        self._before = read_domain(domain)
        self._domain, self._rules = domain / "reviewed.yml" if domain.is_dir() else domain, rules
        self._written: set[str] = set()

    def write(self, names: Collection[str]) -> None:
        """An undone one loses its rule, and keeps its domain entry, which may have been edited."""
        new = {name for name in names if name not in self._before.intents}
        if new == self._written:
            return
        domain = YamlFile(self._domain)
        intents, responses = (
            domain.values.get("intents") or [],
            domain.values.get("responses") or {},
        )
        # Until it is filled in, a patient gets what they got before.
        words = (self._before.responses.get(UNKNOWN) or [{}])[0].get("text", "…")
        for name in sorted(new - self._written):
            intents += [] if name in intents else [name]
            if f"utter_{name}" not in self._before.responses:
                responses.setdefault(
                    f"utter_{name}", [{"text": words, "metadata": {TO_FILL_IN: True}}]
                )
        domain.values |= {"intents": intents, "responses": responses}
        write_file(self._domain, domain.edited().encode(), private=False)
        rules = [
            {"rule": n, "steps": [{"intent": n}, {"action": f"utter_{n}"}]} for n in sorted(new)
        ]
        content = yaml.safe_dump(
            {"version": "3.1", "rules": rules}, allow_unicode=True, sort_keys=False
        )
        write_file(self._rules, content.encode(), private=False)
        self._written = new
