import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.support.servers import command

SERVE_ALONE = """
import asyncio, json, socket, sys
from rasa.core.agent import Agent

socket.socket.connect = None
parse = asyncio.run(Agent.load("clinic.tar.gz").parse_message("做一次胃镜大概要花多少钱"))
print(json.dumps([parse, sorted({"torch", "transformers", "pykeen"} & set(sys.modules))]))
"""


def test_the_bot_answers_what_it_knows_and_rejects_the_rest(example):
    output = command(
        "rasa-mvdb", "evaluate", "--nlu", "tests/test_questions.yml", "--json", folder=example
    )
    report, _ = json.JSONDecoder().raw_decode(output)
    assert report["metrics"]["false_rejection"] <= 0.15
    assert report["metrics"]["valid_answers_right"] >= 0.9
    # Looser than the figures in the docs, since another processor trains another network.
    for label in ("untaught_medical", "off_topic"):
        assert report["labels"][label]["rejected"] >= 0.6 * report["labels"][label]["messages"]


def test_an_archive_serves_alone_and_without_torch(example, clinic, tmp_path):
    shutil.copy(example / "models" / "clinic.tar.gz", tmp_path)
    nowhere = {name: str(tmp_path / "nowhere") for name in ("HF_HOME", "RASA_MVDB_CACHE")}
    output = subprocess.check_output(
        [sys.executable, "-c", SERVE_ALONE], cwd=tmp_path, env=os.environ | nowhere
    )
    parse, heavy_imports = json.loads(output.splitlines()[-1])
    assert heavy_imports == []
    assert parse["intent"]["name"] == "ask_price"
    assert parse["mvdb"] == clinic.call("POST", "/model/parse", {"text": parse["text"]})["mvdb"]


def test_rasa_test_passes_the_test_stories(example):
    command("rasa", "test", "--nlu", "tests/dev_questions.yml", "--no-plot", folder=example)
    assert json.loads((example / "results" / "story_report.json").read_text())["accuracy"] == 1
    assert (
        json.loads((example / "results" / "intent_report.json").read_text())["greet"]["recall"]
        > 0.7
    )


def test_chat_reads_a_pipe_and_shows_the_handoff(example):
    output = command(
        "rasa-mvdb", "chat", folder=example, stdin="周末上班吗\n木星有几颗卫星\n怎么修自行车链条\n"
    )
    places = [
        output.index(part)
        for part in ("周一至周六", "回答不了", "已请工作人员", "called: repeatedly unknown")
    ]
    assert places == sorted(places)


def test_a_rejection_parses_as_documented(clinic):
    parse = clinic.call("POST", "/model/parse", {"text": "糖尿病会遗传给下一代吗"})
    verdict = parse["mvdb"]
    assert parse["intent"] == parse["intent_ranking"][0]
    assert [i["name"] for i in parse["intent_ranking"][:2]] == [
        "nlu_fallback",
        verdict["nearest_intent"],
    ]
    assert (verdict["unknown"], verdict["reason"]) == (True, "outside_boundary")
    assert verdict["distance"] > verdict["radius"]
    assert verdict["entities"] == [{"text": "糖尿病", "type": "disease", "start": 0, "end": 3}]


@pytest.mark.parametrize(
    "text",
    [
        "",
        " \u200b",
        "🙂🙂",
        "。。。",
        "xkcv bnmq wzzt",
        "مرحبا بالعالم",
        "\x00\ud800",
        pytest.param("咳嗽" * 5000, id="long"),
    ],
    ids=ascii,
)
def test_an_awkward_message_is_unknown_with_a_reason(clinic, text):
    parse = clinic.call("POST", "/model/parse", {"text": text})
    assert parse["intent"]["name"] == "nlu_fallback"
    assert parse["mvdb"]["reason"]
