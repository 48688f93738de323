import shutil
from pathlib import Path

import pytest
import yaml
from rasa.model_training import train

from tests.support.clinic import write_graph
from tests.support.encoders import make_encoder
from tests.support.project import Bot

PHARMACY = Path(__file__).with_name("pharmacy")


@pytest.fixture
def bot(tmp_path):
    return shutil.copytree(PHARMACY, tmp_path / "bot")


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def names(folder, section="pipeline"):
    return [block["name"] for block in yaml.safe_load((folder / "config.yml").read_text())[section]]


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_it_asks_keeps_every_line_and_changes_nothing_the_second_time(mvdb, bot):
    before = contents(bot)
    assert "+  - name: rasa_mvdb.MSAKBertClassifier" in mvdb(bot, "init", stdin="n\n")
    assert mvdb(bot, "init", "--json")["written"] is False
    assert contents(bot) == before

    mvdb(bot, "init", stdin="y\n")
    after = contents(bot)
    for path, content in before.items():
        assert all(line.strip() in after[path] for line in content.splitlines())
    assert "FallbackClassifier" not in names(bot)
    assert b"random_seed: 1\n    intent_classification: false\n" in after[Path("config.yml")]
    assert "nothing to change" in mvdb(bot, "init")
    assert contents(bot) == after


def test_the_adopted_bot_keeps_its_form_entities_and_wording(mvdb, bot, tmp_path, monkeypatch):
    (folder := tmp_path / "encoder").mkdir()
    encoder = make_encoder(folder, characters=(bot / "data/nlu.yml").read_text())
    monkeypatch.setattr("rasa_mvdb.model.settings._ENCODERS", {"zh": encoder})
    # DIET takes minutes to learn entities, and the lookup table finds them too.
    edit(bot / "config.yml", "epochs: 100", "entity_recognition: false")
    mvdb(bot, "init", "--yes", "--graph", write_graph(bot).name)
    edit(bot / "config.yml", "KBertClassifier", "KBertClassifier\n    background_questions: false")
    adopted = Bot(train("domain.yml", "config.yml", ["data"]).model)

    assert [r["text"] for r in adopted.send("привет")] == ["不好意思，小药没听懂，请换个说法。"]
    assert adopted.say("我要订药") == ["utter_ask_drug"]
    assert [r["text"] for r in adopted.send("扑热息痛")] == ["已为您预留对乙酰氨基酚。"]
    assert adopted.say("转人工") == ["utter_pharmacist"]
    assert adopted.say("我喘不上气了")[0] == "utter_urgent"


def test_descriptions_are_plain_examples_and_never_ids(mvdb, bot):
    edit(
        bot / "data/nlu.yml",
        "intent: greet\n",
        "intent: greet\n    metadata: {description: 问好}\n",
    )
    mvdb(bot, "init", "--yes")
    blocks = [b for b in yaml.safe_load((bot / "data/nlu.yml").read_text())["nlu"] if "intent" in b]
    described = {block["intent"]: block["metadata"]["description"] for block in blocks}
    assert described.pop("greet") == "问好"
    assert described.pop("inform") == ""
    assert any(described.values())
    for block in (block for block in blocks if described.get(block["intent"])):
        assert f"- {described[block['intent']]}\n" in block["examples"]


def test_an_empty_pipeline_gets_what_rasa_would_have_trained(mvdb, bot):
    (bot / "config.yml").write_bytes("\ufefflanguage: zh\r\npipeline: null\r\n# 说明\r\n".encode())
    mvdb(bot, "init", "--yes")
    assert names(bot)[0] == "JiebaTokenizer"
    assert {"DIETClassifier", "ResponseSelector"} & set(names(bot)) == {"DIETClassifier"}
    assert {"TEDPolicy", "RulePolicy", "rasa_mvdb.UnknownIntentPolicy"} < set(
        names(bot, "policies")
    )
    content = (bot / "config.yml").read_bytes()
    assert content.startswith("\ufeff".encode())
    assert content.count(b"\n") == content.count(b"\r\n")


def test_a_bot_with_no_config_gets_one_in_its_language(mvdb, bot):
    (bot / "config.yml").unlink()
    mvdb(bot, "init", "--yes")
    assert (names(bot)[0], names(bot)[-1]) == (
        "JiebaTokenizer",
        "rasa_mvdb.AdaptiveBoundaryFallback",
    )


def test_shadow_only_adds_to_the_pipeline_until_init_runs_again(mvdb, bot):
    before = names(bot)
    assert list(mvdb(bot, "init", "--shadow", "--yes", "--json")["changes"]) == ["config.yml"]
    assert names(bot)[: len(before)] == before
    assert "intent_classification" not in (bot / "config.yml").read_text()
    mvdb(bot, "init", "--yes")
    assert "shadow: false" in (bot / "config.yml").read_text()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("domain.yml", b"intents: [a\nresponses: {", "'domain.yml' is not valid YAML"),
        ("domain.yml", b"responses: [utter_hi]", "'domain.yml': Failed to validate"),
        ("domain.yml", "intents: [问好]".encode("gbk"), "is not UTF-8 text. Save it as UTF-8."),
        ("data/rules.yml", b"rules: [greet]", "Value 'greet' is not a dict"),
        ("config.yml", b"pipeline: 5", "each entry of `pipeline`"),
    ],
)
def test_a_broken_file_stops_it_before_anything_is_written(mvdb, bot, name, content, cause):
    (bot / name).write_bytes(content)
    before = contents(bot)
    assert cause in mvdb(bot, "init", "--yes", status=1)
    assert contents(bot) == before


def test_it_ignores_what_rasa_ignores_and_says_when_there_is_no_domain(mvdb, bot):
    (bot / "data" / "branches.yml").write_text("- north\n- south\n")
    (bot / "domain.yml").rename(bot / "elsewhere.yml")
    assert "the policy is left out" in mvdb(bot, "init", "--yes")
    mvdb(bot, "init", "--yes", "--domain", "elsewhere.yml")
    assert names(bot, "policies")[-1] == "rasa_mvdb.UnknownIntentPolicy"


def test_only_an_empty_folder_gets_the_example_bot(mvdb, tmp_path):
    (tmp_path / "notes.txt").touch()
    assert "there is no 'config.yml'" in mvdb(tmp_path, "init", "--yes", status=1)
    (tmp_path / "notes.txt").unlink()
    mvdb(tmp_path, "init", "--yes")
    assert mvdb(tmp_path, "graph", "--json")["triples"] > 400
    assert "nothing to change" in mvdb(tmp_path, "init")
