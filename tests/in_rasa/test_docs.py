import json
import re
from pathlib import Path

import pytest
import yaml

import rasa_mvdb
from rasa_mvdb.components.names import CLASSIFIER, FALLBACK, GRAPH, LABELS, POLICY
from tests.support.clinic import write_graph

ROOT = Path(__file__).parents[2]


def reference_table(component):
    lines = ["| Setting | Default | Meaning |", "|---|---|---|"]
    settings = getattr(rasa_mvdb, component).settings_class
    defaults = settings.defaults()
    for name, field in settings.model_fields.items():
        default = f"`{json.dumps(defaults[name])}`" if name in defaults else "required"
        lines.append(f"| `{name}` | {default} | {field.description} |")
    return "\n".join([f"## {component}", "", *lines, ""])


@pytest.mark.parametrize("component", [GRAPH, LABELS, CLASSIFIER, FALLBACK, POLICY])
def test_the_reference_lists_every_setting_as_declared(component):
    assert (
        reference_table(component) + "\n" in (ROOT / "docs" / "configuration.md").read_text() + "\n"
    )


def example_in(page, language):
    return re.search(f"```{language}\n(.*?)```", (ROOT / page).read_text(), re.S)[1]


@pytest.fixture
def _tiny_default_encoder(tiny_encoder, monkeypatch):
    monkeypatch.setattr("rasa_mvdb.model.settings._ENCODERS", {"zh": tiny_encoder})


@pytest.mark.usefixtures("_tiny_default_encoder")
def test_the_readmes_config_trains_and_replies(project):
    shown = yaml.safe_load(example_in("README.md", "yaml"))
    project.language, project.pipeline, project.policies = shown.values()
    (project.folder / "knowledge").mkdir()
    write_graph(project.folder / "knowledge")
    bot = project.bot()
    assert bot.say("做胃镜多少钱") == ["utter_ask_price"]
    assert bot.say("我爸胸口疼得直冒汗")[0] == "utter_urgent"


@pytest.mark.usefixtures("_tiny_default_encoder")
def test_the_python_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(example_in("docs/python.md", "python"), names)
    assert {intent for intent, _ in names["prediction"].ranking} == set(names["examples"])
