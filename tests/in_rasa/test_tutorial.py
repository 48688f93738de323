"""The tutorial's commands. Nothing listens, and one message stands for the traffic."""

import asyncio
import re
import shlex
import sys
from pathlib import Path

from click.testing import CliRunner
from rasa.__main__ import main as rasa
from rasa.core.tracker_store import SQLTrackerStore

from rasa_mvdb.cli.main import main
from tests.support.project import Bot

TUTORIAL = (Path(__file__).parents[2] / "docs" / "tutorial.md").read_text()


def blocks(language):
    return re.findall(f"```{language}\n(.*?)```", TUTORIAL, re.S)


def test_the_tutorial_leads_from_a_stock_bot_to_a_live_one(project, tiny_encoder, monkeypatch):
    monkeypatch.chdir(folder := project.folder)
    monkeypatch.setattr("rasa_mvdb.model.settings._ENCODERS", {"zh": tiny_encoder})
    pages = []
    monkeypatch.setattr("aiohttp.web.run_app", lambda app, **_: pages.append(app))
    for name in ("data", "tests"):
        (folder / name).mkdir()
    pipeline = [project.tokenizer, {"name": "KeywordIntentClassifier"}]
    config = {
        "recipe": "default.v1",
        "assistant_id": "test",
        "language": "zh",
        "pipeline": pipeline,
    }
    project.write("config.yml", **config, policies=project.policies[:1])
    project.write("data/bot.yml", nlu=project.nlu, rules=project.rules)
    own = {f"utter_{name}": [{"text": name}] for name in project.domain["intents"]}
    project.write("domain.yml", intents=project.domain["intents"], responses=own)
    for name, text in zip(("tests/questions.yml", "endpoints.yml"), blocks("yaml"), strict=True):
        (folder / name).write_text(text)

    said = {}
    for line in "".join(blocks("sh")).splitlines():
        program, command, *options = words = shlex.split(line)
        if program == "rasa-mvdb":
            result = CliRunner().invoke(main, words[1:], "a password\n" * 2, catch_exceptions=False)
            assert result.exit_code == (command == "audit"), result.output
            said[command] = result.output
        elif command == "train":
            monkeypatch.setattr(sys, "argv", [program, command, *options])
            rasa()
        else:
            bot = Bot(folder / "models" / "shadow.tar.gz")
            bot.send("挂号要花多少钱")
            asyncio.run(
                SQLTrackerStore(bot.agent.domain, db="conversations.db").save(bot.tracker())
            )

    assert "baseline" in said["evaluate"]
    assert ("1 messages wait" in said["review"], len(pages)) == (True, 1)
    assert "no route to a person" in said["audit"]
    assert "(shadow)" in said["stats"]
    assert Bot(folder / "models").say("救命")[0] == "utter_urgent"
