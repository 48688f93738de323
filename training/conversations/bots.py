"""The two bots, each with our components and with Rasa's defaults."""

import shutil
from pathlib import Path

import yaml

from training.commands import run
from training.data import write_yaml
from training.pipelines import diet_pipeline
from training.servers import copy_example_bot


def clinic(data: Path, project: Path, stock: bool) -> None:
    copy_example_bot(project)
    if stock:
        pipeline, policies = diet_pipeline(False, epochs=100), [{"name": "RulePolicy"}]
        _configure(project, language="zh", pipeline=pipeline, policies=policies)
        steps = [{"intent": "nlu_fallback"}, {"action": "utter_unknown_intent"}]
        rules = {"version": "3.1", "rules": [{"rule": "fallback", "steps": steps}]}
        write_yaml(project / "data" / "fallback.yml", rules)


def helpdesk(data: Path, project: Path, stock: bool) -> None:
    shutil.copytree(data / "helpdesk_bot", project, copy_function=shutil.copyfile)
    shutil.copy(Path(__file__).with_name("helpdesk_actions.py"), project / "actions.py")
    domain = yaml.safe_load((project / "domain.yml").read_bytes())
    for name in ("utter_incident_opened", "utter_incident_status"):
        domain["responses"][name] = [{"text": "Done."}]
    for button in domain["responses"]["utter_ask_confirm"][0]["buttons"]:
        button["title"] = str(button["title"])  # PyYAML reads Yes as a boolean.
    write_yaml(project / "domain.yml", domain)
    # The bot finds addresses with a Duckling server, for which a pattern stands in.
    pattern = {"regex": "email", "examples": "- [\\w.+-]+@[\\w.-]+\\w\n"}
    marked = {"intent": "inform", "examples": "- use [someone@example.com](email)\n"}
    write_yaml(project / "data" / "email.yml", {"version": "3.1", "nlu": [pattern, marked]})
    _, *classifier, fallback = diet_pipeline(False, epochs=100)
    extractors = [{"name": "RegexEntityExtractor"}, {"name": "EntitySynonymMapper"}]
    pipeline = [{"name": "WhitespaceTokenizer"}, *classifier, *extractors, fallback]
    _configure(project, language="en", pipeline=pipeline, policies=None)
    if not stock:
        run("rasa-mvdb", "init", "--yes", folder=project)


def _configure(project: Path, **config: object) -> None:
    write_yaml(project / "config.yml", {"recipe": "default.v1", "assistant_id": "trial", **config})
