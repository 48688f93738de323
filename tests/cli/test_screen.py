import json

import pytest
from click.testing import CliRunner

from rasa_mvdb.cli.main import main

ROWS = [("我爸晕倒了，叫不醒", "collapse"), ("周末上班吗", "none"), ("指甲劈了", "injury")]
CONFIG = "policies:\n- {name: rasa_mvdb.UnknownIntentPolicy, urgent_phrases: {own: [周末]}}\n"


@pytest.fixture
def screen(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(content, *options):
        (tmp_path / "messages.csv").write_text(content)
        return CliRunner().invoke(main, ["screen", "messages.csv", *options])

    return run


def table(separator=",", header=("text", "label")):
    return "".join(f"{separator.join(row)}\n" for row in [header, *ROWS])


def test_misses_and_false_alarms_follow_the_bots_own_settings(screen, tmp_path):
    assert json.loads(screen(table(), "--json").stdout)["false_alarms"] == []
    (tmp_path / "config.yml").write_text(CONFIG)
    report = json.loads(screen(table(), "--json").stdout)
    assert [(miss["line"], miss["label"]) for miss in report["misses"]] == [(4, "injury")]
    assert [alarm["category"] for alarm in report["false_alarms"]] == ["own"]
    assert {row["false_alarms"] for row in report["curve"]} == {1}
    assert "Missed 1 of 2 emergencies. False alarms on 1 of 1" in screen(table()).stdout


@pytest.mark.parametrize(
    "content",
    [
        table("\t"),
        table(";", ("Message", "Category")),
        "\ufeff急诊抽查\n\n" + table(",", ("消息", "标签")).replace("\n", "\r\n,\r\n"),
        table().replace("none", "No").replace("collapse", '"Collapse "'),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(screen, content):
    messages = json.loads(screen(content, "--json").stdout)["messages"]
    assert [(message["text"], message["label"]) for message in messages] == ROWS


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        ("help, he is not breathing\nopen today?\n", ["help, he is not breathing", "open today?"]),
        (
            'text,label\n"he fell\nand is not breathing",\nhi,\n',
            ["he fell\nand is not breathing", "hi"],
        ),
    ],
)
def test_unlabelled_messages_are_scored_whole(screen, content, texts):
    messages = json.loads(screen(content, "--json").stdout)["messages"]
    assert [message["text"] for message in messages] == texts
    assert [message["urgent"] for message in messages] == [True, False]


@pytest.mark.parametrize(
    ("content", "error"),
    [
        ("text,label\nhi,none\nouch,bad\n", "line 3: 'bad' is not a label"),
        ("text,label\nhi, there,none\n", "line 2: there are more cells than headings"),
        ('text,label\n"hi,none\nouch,none\n', "line 2: mend its quotes"),
        ("hi,none\nouch,injury\n", "has labels but no header"),
        ("text,label\n", "holds no message"),
    ],
)
def test_an_unclear_table_is_refused_with_its_cause(screen, content, error):
    result = screen(content)
    assert result.exit_code == 1
    assert error in result.stderr
