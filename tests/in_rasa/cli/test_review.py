"""From a tracker store, through the page and training, to a question that is answered."""

import asyncio
import shutil

from playwright.sync_api import expect, sync_playwright
from rasa.core.tracker_store import SQLTrackerStore
from rasa.model_training import train

from rasa_mvdb.components.nlu_data import read_examples
from tests.support.project import Bot
from training.servers import Service, program

PASSWORD = "a long password"
ODD = "股市: <b>涨</b> # [会](x) ${HOME}吗"
STOCKS = [f"{a}股市会{b}" for a in ("明天", "早上", "晚上") for b in ("涨吗", "涨不涨", "好吗")]
PRICES = [
    f"{a}{b}要多少钱"
    for a in "你我这做看门"
    for b in ("个胃镜", "个检查", "一次", "胃炎", "感冒", "挂号", "个ct", "咳嗽")
]
OWN_COMPONENT = """
from rasa.engine.recipes.default_recipe import DefaultV1Recipe as Recipe
from rasa.nlu.tokenizers.jieba_tokenizer import JiebaTokenizer

@Recipe.register(Recipe.ComponentType.MESSAGE_TOKENIZER, is_trainable=True)
class Own(JiebaTokenizer):
    pass
"""


def test_reviewed_messages_teach_and_calibrate_the_bot(project, mvdb, monkeypatch, caplog):
    folder = project.folder
    (folder / "own_code.py").write_text(OWN_COMPONENT)
    monkeypatch.syspath_prepend(folder)
    project.tokenizer["name"] = "own_code.Own"
    bot = project.bot()
    store = SQLTrackerStore(bot.agent.domain, db=str(folder / "talks.db"))
    for sender, text in enumerate([ODD, *STOCKS, *PRICES, "股市涨吗13800138000"]):
        bot.send(text, str(sender))
        asyncio.run(store.save(bot.tracker(str(sender))))
    assert bot.say("周末股市会涨吗") != ["utter_stocks"]
    project.write("endpoints.yml", tracker_store={"type": "SQL", "db": "talks.db"})
    (folder / "data").mkdir()
    mvdb(folder, "operator", "reviewer", stdin=f"{PASSWORD}\n{PASSWORD}\n")

    with (
        Service([program("rasa-mvdb"), "review", "--port"], folder) as server,
        sync_playwright() as playwright,
    ):
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(
            locale="en"
        )
        page.goto(server.url)
        page.locator("[name=name]").fill("reviewer")
        page.keyboard.press("Tab")
        page.keyboard.type(f"{PASSWORD}\n")
        first = page.locator(".asked").inner_text()
        page.keyboard.press("s")
        expect(page.locator("#done")).to_have_text("Labelled: 1")
        page.reload()
        expect(page.locator("#done")).to_have_text("Labelled: 1")
        page.keyboard.press("u")
        expect(page.locator(".asked")).to_have_text(first)
        while not (text := page.locator(".asked").inner_text()).startswith("All are"):
            assert not page.locator("b").count()
            page.keyboard.type("xn" + ("stocks" if "股市" in text else "ask_price") + "\n")
            expect(page.locator(".asked")).not_to_have_text(text)

    examples = read_examples(folder / "data")
    assert {ODD.replace("]", "］"), "股市涨吗…"} <= {example.text for example in examples}
    assert not any(example.annotations for example in examples)
    with caplog.at_level("INFO", "rasa_mvdb"):
        archive = train("domain.yml", "config.yml", ["nlu.yml", "dialogue.yml", "data"]).model
    assert f"On {sum(example.live for example in examples)} live messages" in caplog.text
    assert Bot(folder / archive).say("周末股市会涨吗") == ["utter_stocks"]
    assert " to " in mvdb(folder, "stats", "--json")["reviewed"]["valid_rejected"]
    assert "utter_stocks" in mvdb(folder, "audit", "--nlu", "data", status=1)
