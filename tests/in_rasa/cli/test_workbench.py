"""The commands that read a trained bot, on the tiny clinic."""

import asyncio
import shutil
import subprocess
import sys
import time
from datetime import date

import pytest
from click.testing import CliRunner
from playwright.sync_api import sync_playwright
from rasa.core.tracker_store import SQLTrackerStore
from rasa.shared.importers.importer import TrainingDataImporter
from rasa.validator import Validator

from rasa_mvdb import Detector
from rasa_mvdb.cli.main import main
from rasa_mvdb.components.nlu_data import read_examples
from tests.support import clinic
from tests.support.project import Bot, Project, intent_block

MARKUP = "明天<script>alert(1)</script>股市[red]会\x1b[2J涨吗{{7*7}}=1+1"
STOCKS = [f"{a}股市会{b}" for a in ("明天", "早上", "晚上") for b in ("涨吗", "涨不涨", "好吗")]
HELD_OUT = {
    "ask_price": ["看胃炎要多少钱", "挂号多少钱", "做胃镜花多少钱呢", "一次多少钱"],
    "ask_hours": ["你们几点下班", "门诊几点开门", "周末几点关门"],
    "$x^$<i>股市": STOCKS,
}


@pytest.fixture(scope="module")
def trained(tmp_path_factory, tiny_encoder):
    project = Project(tmp_path_factory.mktemp("workbench"), tiny_encoder)
    project.fallback["false_rejection_rate"] = 0.5
    project.train(fixed_model_name="clinic")
    project.write("test.yml", nlu=[intent_block(*pair) for pair in HELD_OUT.items()])
    return project


@pytest.fixture(scope="module")
def folder(trained):
    return trained.folder


@pytest.fixture(scope="module")
def talked(trained, folder):
    """A tracker store with one ordinary conversation, an emergency, and many unknown questions."""
    bot = Bot(folder / "models" / "clinic.tar.gz")
    store = SQLTrackerStore(bot.agent.domain, db=str(folder / "talks.db"))
    talks = [["一共多少钱", "几点下班"], ["救命"], ["明天股市会涨吗13800138000", "привет"]]
    for sender, messages in enumerate([*talks, *([text] for text in STOCKS)]):
        for text in messages:
            bot.send(text, str(sender))
        asyncio.run(store.save(bot.tracker(str(sender))))
    trained.write("endpoints.yml", tracker_store={"type": "SQL", "db": "talks.db"})
    return bot


def test_help_imports_nothing_heavy():
    code = "import sys, rasa_mvdb.cli.main; print({'rasa', 'numpy', 'rich'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_the_report_is_one_file_in_which_markup_stays_text(mvdb, trained, folder):
    text = MARKUP.replace("\x1b", "")
    more = [{"intent": "ask_hours", "examples": [{"text": text}]}]
    trained.write("marked.yml", nlu=[intent_block(*pair) for pair in HELD_OUT.items()] + more)
    report = mvdb(folder, "evaluate", "--nlu", "marked.yml", "--json")
    assert report["labels"]["$x^$<i>股市"]["known"] is False
    assert text in [row["text"] for row in report["wrong_answers"] + report["wrong_rejections"]]
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.goto((folder / report["report"]).as_uri())
        assert text in page.inner_text("body")
        assert (page.locator("svg").count(), page.locator("script, i").count()) == (2, 0)
        assert len(requests) == 1


def test_thresholds_and_a_baseline_set_the_exit_status(mvdb, trained, folder):
    trained.fallback["false_rejection_rate"] = 0.99
    strict = trained.train(output="strict")
    options = (
        "-u",
        "test.yml",
        "--baseline",
        "models",
        "--max-worse",
        0,
        "--min-unknown-rejected",
        0.5,
    )
    report = mvdb(folder, "evaluate", "-m", strict, *options, "--json", status=1)
    [failure] = report["failed"]
    assert failure.startswith("--max-worse 0 is not met")
    assert {(row["now"], row["change"]) for row in report["changed"]} <= {
        (None, "worse"),
        (None, "better"),
    }
    assert report["baseline_metrics"]["false_rejection"] < report["metrics"]["false_rejection"]
    assert "Changed since the baseline" in mvdb(folder, "evaluate", *options)
    trained.fallback["false_rejection_rate"] = 0.5


def test_leaving_intents_out_scores_each_as_unknown_once(mvdb, folder):
    report = mvdb(folder, "evaluate", "--leave-intents-out", "--nlu", "nlu.yml", "--json")
    unknown = {label for label, row in report["labels"].items() if not row["known"]}
    assert unknown == {f"{name} (left out)" for name in clinic.EXAMPLES}
    assert report["training_examples"] == 0
    assert report["metrics"]["auroc"] > 0.5


def test_explain_agrees_with_the_bot(mvdb, folder, talked):
    text = "頭疼掛什麼科呢"
    report, served = mvdb(folder, "explain", text, "-u", "nlu.yml", "--json"), talked.parse(text)
    assert report["distance"] == served["mvdb"]["distance"]
    assert report["nearest_examples"][0]["text"] == "头痛挂什么科"
    assert [(e["text"], e["name"]) for e in report["entities"]] == [("頭疼", "头痛")]
    assert "".join(word["word"] for word in report["attention"]) == text
    assert 0.3 < sum(word["weight"] for word in report["attention"]) <= 1


@pytest.mark.parametrize("text", [MARKUP, "", "\udc80", "几点[/bold]开门\x1b[2J"], ids=ascii)
def test_explain_prints_any_text_as_text(mvdb, folder, text):
    assert "\x1b" not in mvdb(folder, "explain", text)
    assert mvdb(folder, "explain", text, "--json")["text"] == text


def test_audit_finds_planted_faults_and_changes_no_file(mvdb, trained, folder):
    more = {name: [f"{a}{t}" for a in "你我" for t in own] for name, own in clinic.EXAMPLES.items()}
    more["ask_hours"] += ["做个检查多少钱", "一共多少钱？"]
    blocks = [*trained.nlu, *(intent_block(*pair) for pair in more.items())]
    trained.write("faulty.yml", nlu=[*blocks, intent_block("greet", ["你好"])])
    before = (folder / "faulty.yml").read_bytes()
    report = mvdb(folder, "audit", "--nlu", "faulty.yml", "--json", status=1)
    assert [row["intents"] for row in report["conflicts"]] == [["ask_hours", "ask_price"]]
    suggestions = {row["text"]: row["suggested"] for row in report["wrong_labels"][:3]}
    assert suggestions["做个检查多少钱"] == "ask_price"
    assert report["small_intents"] == [{"intent": "greet", "wordings": 1}]
    assert [row["intent"] for row in report["outliers"]] == ["ask_hours"]
    assert "Likely wrong labels" in mvdb(folder, "audit", "--nlu", "faulty.yml", status=1)
    for fault in ("No live", "no route", "no description", "as they came", "tiny"):
        assert fault in " ".join(report["failed"])
    assert (folder / "faulty.yml").read_bytes() == before


def test_stats_counts_by_day_and_model(mvdb, folder, talked):
    [row] = mvdb(folder, "stats", "--json")["days"]
    assert (row["model"], row["messages"]) == (talked.agent.model_id, 14)
    assert (row["rejected"], row["urgent"], row["handoff"]) == (11, 1, 2)
    tomorrow = date.fromtimestamp(time.time() + 86400)
    assert "none" in mvdb(folder, "stats", "--since", tomorrow)


@pytest.mark.parametrize(
    ("store", "advice"),
    [
        (None, "has no tracker_store"),
        ({"type": "SQL", "db": "typo.db"}, "there is no database 'typo.db'"),
        ({"type": "our.Store"}, "there is no class 'our.Store'"),
    ],
)
def test_a_missing_store_is_an_error_and_not_an_empty_result(mvdb, trained, folder, store, advice):
    file = trained.write("other.yml", **({"tracker_store": store} if store else {}))
    assert advice in mvdb(folder, "stats", "--endpoints", file, status=1)


def test_discover_add_retrain_answered(mvdb, trained, folder, talked):
    report = mvdb(folder, "discover", "--clusters", 1, "--out", "draft.yml", "--json")
    [found] = report["intents"]
    assert {*STOCKS, "明天股市会涨吗…"} == set(found["examples"])
    assert any("股市" in phrase for phrase in found["key_phrases"])
    assert "--force" in mvdb(folder, "discover", "--out", "draft.yml", status=1)
    importer = TrainingDataImporter.load_from_config(
        "config.yml", "domain.yml", ["nlu.yml", "draft.yml"]
    )
    assert Validator.from_importer(importer).verify_nlu()

    examples = read_examples(folder / "draft.yml")
    taught = clinic.EXAMPLES | {examples[0].intent: [example.text for example in examples]}
    settings = {key: value for key, value in trained.classifier.items() if key != "name"}
    assert talked.parse("周末股市会涨吗")["mvdb"]["unknown"]
    assert Detector.fit(taught, "zh", **settings).predict("周末股市会涨吗").intent == "discovered_1"


def test_discover_drafts_no_emergency_and_explain_shows_why(mvdb, folder):
    emergencies = [f"我{who}突然晕倒叫不醒了" for who in ("爸", "妈", "哥", "姐")]
    (folder / "mixed.txt").write_text("\n".join([*STOCKS, *emergencies]))
    options = "--messages", "mixed.txt", "--clusters", 1, "--out", "mixed.yml", "--json"
    report = mvdb(folder, "discover", *options)
    assert report["urgent"] == 4
    assert set(report["intents"][0]["examples"]) <= set(STOCKS)
    safety = mvdb(folder, "explain", emergencies[0], "--json")["safety"]
    assert (safety["category"], safety["score"] > safety["threshold"]) == ("collapse", True)


def test_a_draft_holds_any_message_as_text(mvdb, folder):
    lines = [
        "股市[涨](x)吗",
        '股市[涨]{"entity": "x"}吗',
        "股市: ${HOME} # 涨\\u4e",
        "股市\x07涨\u2028吗",
    ]
    (folder / "lines.txt").write_bytes("\r\n\r\n".join(lines).encode("gb18030"))
    options = (
        "--messages",
        "lines.txt",
        "--encoding",
        "gb18030",
        "--clusters",
        1,
        "--out",
        "odd.yml",
    )
    [found] = mvdb(folder, "discover", *options, "--json")["intents"]
    examples = read_examples(folder / "odd.yml")
    assert [example.text for example in examples] == found["examples"]
    assert lines[2] in found["examples"]
    assert len(examples) == 4
    assert not any(example.annotations for example in examples)


def test_graph_gives_statistics_coverage_and_neighbours(mvdb, folder):
    report = mvdb(folder, "graph", "--nlu", "nlu.yml", "--json")
    assert (report["triples"], report["relations"]["症状"], report["types"]["disease"]) == (7, 4, 3)
    assert report["coverage"]["intents"]["ask_department"] == {"examples": 6, "linked": 4}
    assert "33%" in mvdb(folder, "graph", "--nlu", "nlu.yml")
    assert "感冒  症状" in mvdb(folder, "graph", "头疼")
    assert "Did you mean '布洛芬'" in mvdb(folder, "graph", "布洛分", status=1)


def test_a_table_prints_where_the_terminal_has_no_chinese(folder, monkeypatch):
    monkeypatch.chdir(folder)
    result = CliRunner(charset="latin-1").invoke(main, ["graph", "--nlu", "nlu.yml"])
    assert ascii("症状")[1:-1] in result.stdout


def test_chat_gives_a_json_line_a_turn(mvdb, folder):
    reply = mvdb(folder, "chat", "--json", stdin="一共多少钱\n")
    assert reply["replies"][0]["text"] == "ask_price"


def test_a_cut_archive_is_one_line(mvdb, folder):
    whole = (folder / "models" / "clinic.tar.gz").read_bytes()
    (folder / "cut.tar.gz").write_bytes(whole[: len(whole) // 2])
    for command in (["explain", "你好"], ["evaluate", "-u", "test.yml"]):
        output = mvdb(folder, *command, "-m", "cut.tar.gz", status=1)
        assert output.startswith("Error: cannot load a model from 'cut.tar.gz'")
        assert output.count("\n") == 1
