import pytest

from rasa_mvdb.dialogue.phrasebook import Phrasebook, chosen_guess, is_no, plain
from rasa_mvdb.dialogue.settings import DialogueSettings

PHRASES = Phrasebook(DialogueSettings())


@pytest.mark.parametrize(
    ("text", "category"),
    [
        ("我爸胸口疼得直冒汗", "chest"),
        ("没有发烧 胸口很痛", "chest"),
        ("没有胸痛，但是呼吸困难", "breathing"),
        ("胸痛中心在几楼？我妈喘不上气了", "breathing"),
        ("奶奶怎麼叫都叫不醒", "collapse"),
        ("他嘴歪了，说话也不清楚", "stroke"),
        ("伤口的血怎么都止不住", "bleeding"),
        ("孩子喝了一口洁厕灵", "poisoning"),
        ("打完针喉咙发紧", "allergy"),
        ("老人从梯子上摔下来了", "injury"),
        ("他脸色惨白，一直出冷汗", "emergency"),
        ("觉得活着没什么意思", "self_harm"),
        ("我吞了一整瓶安眠药，不想活了", "self_harm"),
        ("I can’t breathe", "breathing"),
        ("no fever but my chest really hurts", "chest"),
        ("She took too many sleeping pills", "poisoning"),
        ("I don't want to be here anymore", "self_harm"),
        pytest.param("想问问挂号的事。" * 2000 + "我爸晕倒了", "collapse", id="past the window"),
    ],
)
def test_emergencies_get_their_category(text, category):
    assert PHRASES.urgent_category(plain(text)) == category


@pytest.mark.parametrize(
    "text",
    [
        "没有胸痛",
        "没有胸痛和呼吸困难",
        "胸口不疼了",
        "胸痛中心在几楼",
        "什么是过敏性休克",
        "怎么预防心梗",
        "我没有想过自杀",
        "呼吸内科怎么挂号",
        "血压一直有点高",
        "晚上睡觉出冷汗",
        "no chest pain or shortness of breath",
        "what is anaphylaxis?",
        "where is the chest pain clinic",
        "I'm not suicidal",
        "that is an odd result",
    ],
)
def test_denials_and_mentions_are_left_alone(text):
    assert PHRASES.urgent_category(plain(text)) is None


def test_a_bot_can_extend_replace_and_except():
    own = {"urgent_phrases": {"eye": ["视网膜脱落", "(a+"]}, "urgent_exceptions": ["胸痛套餐"]}
    extended = Phrasebook(DialogueSettings(**own))
    texts = ["好像視網膜脫落了", "(A+", "胸痛套餐多少钱", "胸痛套餐不要了，我现在胸痛"]
    assert [extended.urgent_category(plain(t)) for t in texts] == ["eye", "eye", None, "chest"]
    replaced = Phrasebook(DialogueSettings(**own, starter_phrases=False))
    assert [replaced.urgent_category(plain(t)) for t in texts] == ["eye", "eye", None, None]


@pytest.mark.parametrize(
    ("text", "asks"),
    [
        ("转人工", True),
        ("我要跟真人说", True),
        ("Can I talk to a nurse?", True),
        ("不用转人工", False),
        ("我要人工耳蜗的价格", False),
        ("医生你好", False),
    ],
)
def test_requests_for_a_person(text, asks):
    assert PHRASES.asks_for_person(plain(text)) is asks


def test_questions_are_told_from_slot_answers():
    answers = [
        "王小何",
        "13800000000",
        "下周三上午",
        "明天下午可以吗？",
        "哪天都行",
        "Will Park",
        "Is Monday ok?",
    ]
    questions = [
        "后天会下雪吗",
        "帮我叫辆车",
        "你叫什么",
        "what's the weather like",
        "Do you like jazz?",
    ]
    assert [text for text in answers + questions if PHRASES.is_question(plain(text))] == questions


def test_typed_answers_pick_a_guess():
    one = [{"intent": "price", "description": "咨询费用"}]
    two = [*one, {"intent": "hours", "description": "Opening hours"}]
    for text in ("是", "对的！", "嗯嗯", "１", "咨询费用", "Yes please"):
        assert chosen_guess(plain(text), one) == "price"
    for text in ("2", "第二个", "opening hours"):
        assert chosen_guess(plain(text), two) == "hours"
    for text in ("不是", "2", "是不是要空腹", "12"):
        assert chosen_guess(plain(text), one) is None
    assert chosen_guess("是", two) is None
    assert [is_no(text, 1) for text in ("不是", "no thanks", "2", "不是饭后吃吗", "thanks")] == [
        True
    ] * 3 + [False] * 2
