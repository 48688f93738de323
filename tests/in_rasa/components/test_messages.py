"""Awkward text, through real Rasa: as a message, and as a training example."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.project import Bot, Project

AWKWARD = [
    "\u3000\u200b ",
    "😷🤧",
    "！？…",
    "做 ＣＴ  要 多少钱\r",
    "頭\u200d痛掛什麼科👍🏽",
    "[CLS]几点[MASK]开门</s>",
    "{text}{0}%s<i>多少钱",
    "/broken{多少钱",
    "咳嗽\x00多少钱\ud83e",
    "مرحبا สวัสดี",
    "ﷺ㍿İß多少钱",
    "感冒咳嗽头痛" * 900,
]


@pytest.fixture(scope="module")
def bot(tmp_path_factory, tiny_encoder):
    project = Project(tmp_path_factory.mktemp("messages"), tiny_encoder)
    project.graph["extract_entities"] = True
    # No YAML file can hold a lone surrogate.
    examples = [{"text": text.encode(errors="ignore").decode()} for text in AWKWARD]
    project.nlu.append({"intent": "ask_price", "examples": examples})
    return Bot(project.train())


@pytest.mark.parametrize("text", AWKWARD, ids=lambda text: ascii(text[:12]))
def test_an_awkward_example_trains_and_gets_a_reply(bot, text):
    assert bot.parse(text).get("mvdb", {}).get("reason") != "error"
    assert bot.send(text, sender=str(AWKWARD.index(text)))


@given(st.lists(st.characters() | st.sampled_from(["頭疼", "ＣＴ", " ", "\u200b", "ﬃ", "多少钱"])))
def test_any_text_gives_valid_json_true_offsets_and_a_row_a_token(bot, parts):
    text = "".join(parts).lstrip().lstrip("/")
    parse, message = bot.parse(text), bot.featurized(text)
    json.dumps(parse, allow_nan=False)
    assert parse["mvdb"]["reason"] != "error"
    for entity in parse["mvdb"]["entities"]:
        assert parse["text"][entity["start"] : entity["end"]] == entity["text"]
    if tokens := message.get("text_tokens"):
        rows = message.get_dense_features("text")[0].features
        assert len(rows) == len(tokens)
        assert np.isfinite(rows).all()


def test_a_long_message_is_not_answered_from_its_first_sentence(bot):
    assert bot.parse("一共多少钱？" + "明天股市会涨吗。" * 40)["mvdb"]["reason"] == "too_long"
