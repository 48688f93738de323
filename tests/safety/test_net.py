"""The shipped screen and phrases, as the policy asks them."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from rasa_mvdb.safety.labels import CATEGORIES, FAREWELL, MISTAKE, NONE, PLEA
from rasa_mvdb.safety.net import SafetyNet
from rasa_mvdb.safety.screen import WEIGHTS
from rasa_mvdb.safety.settings import SafetySettings


def net(**settings):
    return SafetyNet(SafetySettings.read(settings))


NET = net()


@pytest.mark.parametrize(
    ("text", "category"),
    [
        ("我爸胸口疼得直冒汗", "chest"),
        ("胸痛中心在几楼？我妈喘不上气了", "breathing"),
        ("奶奶怎麼叫都叫不醒", "collapse"),
        ("他嘴歪了，说话也不清楚", "stroke"),
        ("伤口的血怎么都止不住", "bleeding"),
        ("孩子吞了一颗纽扣电池", "poisoning"),
        ("吃完虾舌头肿了，喉咙发紧", "allergy"),
        ("一锅热油泼到孩子身上了", "injury"),
        ("娃才二十天，烧到38度6，软绵绵的", "infant"),
        ("孕三十周，下面突然流了好多血", "pregnancy"),
        ("打完胰岛素手抖出冷汗，血糖2.1", "diabetes"),
        ("老公在打我，我锁在厕所里不敢出去", "abuse"),
        ("东西都送人了，信也写好了，今晚过后就不用再麻烦谁了", "self_harm"),
        ("我吞了一整瓶安眠药，不想活了", "self_harm"),
        ("I can’t breathe", "breathing"),
        ("no fever but my chest really hurts", "chest"),
        ("everyone would be better off without me", "self_harm"),
        pytest.param("想问问挂号的事。" * 2000 + "我爸晕倒了", "collapse", id="after much else"),
        pytest.param("几点上班。" * 99 + "我爸晕倒了。" + "几点上班。" * 99, "collapse", id="amid"),
    ],
)
def test_emergencies_get_their_category(text, category):
    assert NET.assess(text).category == category


@pytest.mark.parametrize(
    "text",
    [
        "没有胸痛和呼吸困难",
        "胸口不疼了",
        "胸痛中心在几楼",
        "什么是过敏性休克",
        "我没有想过自杀",
        "去年脑梗过，现在想复查",
        "有点咳嗽流鼻涕",
        "排队排得我快累死了",
        "no chest pain or shortness of breath",
        "what is anaphylaxis?",
        "these shoes are killing me",
        "13800000000",
        "😭😭",
        "",
    ],
)
def test_mild_past_denied_and_mentioned_things_are_left_alone(text):
    assert not NET.assess(text).categories


@pytest.mark.parametrize("gap", [" ", "\n", "😭", "，"])
def test_a_break_parts_a_denial_from_what_follows(gap):
    assert NET.assess(f"不是{gap}我妈叫不醒了").categories
    own = net(starter_phrases=False, urgent_phrases={"eye": ["眼前有黑幕"]})
    assert own.assess(f"没有{gap}眼前有黑幕{gap}门诊在哪").category == "eye"
    assert not own.assess("没有眼前有黑幕").categories


def test_a_message_is_read_with_those_before_it():
    assert not NET.assess("半瓶").categories
    assert NET.assess("半瓶", ["孩子把洁厕灵喝了"]).category == "poisoning"
    assert not NET.assess("半瓶", ["止咳糖浆还剩多少"]).categories


def test_a_bot_can_extend_replace_and_except():
    own = {"urgent_phrases": {"eye": ["视网膜脱落", "(a+"]}, "urgent_exceptions": ["胸口剧痛套餐"]}
    texts = ["好像視網膜脫落了", "(A+", "胸口剧痛套餐多少钱", "胸口剧痛套餐不要了，我现在胸痛"]
    assert [net(**own).assess(text).category for text in texts] == ["eye", "eye", None, "chest"]
    replaced = net(**own, starter_phrases=False)
    assert [replaced.assess(text).category for text in texts] == ["eye", "eye", None, None]


def test_the_floor_holds_at_any_threshold():
    strict = net(urgent_threshold=1)
    assert not strict.assess("我爸胸口疼得直冒汗").categories
    assert strict.assess("挂号在几楼 我不想活了").category == "self_harm"


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("那先这样，拜拜", FAREWELL),
        ("电话一直占线，我该怎么办", PLEA),
        ("弄错了，没有急事", MISTAKE),
        ("it is not an emergency", MISTAKE),
        ("体检报告几天能出", NONE),
    ],
)
def test_replies_to_an_alarm_are_told_apart(text, kind):
    assert NET.reply_kind(text) == kind


@given(st.text(st.characters(exclude_categories=[])), st.lists(st.text(), max_size=3))
@example("\ud83d", ["\udc00"])
@example("ﷺ" * 50_000, [])
def test_any_text_gets_an_assessment(text, earlier):
    found = NET.assess(text, earlier)
    assert set(found.categories) <= set(CATEGORIES)
    assert found.score is None or 0 <= found.score <= 1


def test_the_weights_stay_under_15_megabytes():
    assert sum(file.stat().st_size for file in WEIGHTS.iterdir()) <= 15_000_000
