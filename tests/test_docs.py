import json
import re
from pathlib import Path

import pytest
import yaml

import rasa_mvdb
from rasa_mvdb.components.names import CLASSIFIER, FALLBACK, GRAPH, LABELS, POLICY

ROOT = Path(__file__).parents[1]


def reference_table(component):
    lines = ["| Setting | Default | Meaning |", "|---|---|---|"]
    for name, field in getattr(rasa_mvdb, component).settings_class.__fields__.items():
        default = "required" if field.required else f"`{json.dumps(field.get_default())}`"
        lines.append(f"| `{name}` | {default} | {field.field_info.description} |")
    return "\n".join([f"## {component}", "", *lines, ""])


@pytest.mark.parametrize("component", [GRAPH, LABELS, CLASSIFIER, FALLBACK, POLICY])
def test_the_reference_lists_every_setting_as_declared(component):
    assert (
        reference_table(component) + "\n" in (ROOT / "docs" / "configuration.md").read_text() + "\n"
    )


def test_the_readmes_pipeline_is_the_one_that_the_example_bot_trains():
    shown = yaml.safe_load(
        re.search(r"```yaml\n(.*?)```", (ROOT / "README.md").read_text(), re.S)[1]
    )
    trained = yaml.safe_load((ROOT / "bot_example" / "config.yml").read_text())
    for section in ("pipeline", "policies"):
        for ours, theirs in zip(shown[section], trained[section], strict=True):
            assert ours.items() <= theirs.items()


def test_the_python_example_runs(tiny_encoder, tmp_path, monkeypatch):
    monkeypatch.setattr("rasa_mvdb.model.settings._ENCODERS", {"zh": tiny_encoder})
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(
        re.search(r"```python\n(.*?)```", (ROOT / "docs" / "python.md").read_text(), re.S)[1], names
    )
    assert {intent for intent, _ in names["prediction"].ranking} == set(names["examples"])
