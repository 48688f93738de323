import pytest

from rasa_mvdb.dialogue.phrasebook import Phrasebook, chosen_guess, is_no
from rasa_mvdb.dialogue.settings import DialogueSettings

PHRASES = Phrasebook(DialogueSettings())


@pytest.mark.parametrize(
    ("text", "asks"),
    [
        ("转人工", True),
        ("我要跟真人说", True),
        ("不是 转人工", True),
        ("转 人工", True),
        ("Can I talk to a nurse?", True),
        ("不用转人工", False),
        ("我要人工耳蜗的价格", False),
        ("医生你好", False),
        ("你是真人客服吗", False),
        ("你是真人吗？不是就转人工", True),
        ("is that an actual human", False),
        ("is this a real person? if not get me an agent", True),
    ],
)
def test_requests_for_a_person(text, asks):
    assert PHRASES.asks_for_person(text) is asks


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
    assert [text for text in answers + questions if PHRASES.is_question(text)] == questions


def test_typed_answers_pick_a_guess():
    one = [{"intent": "price", "description": "咨询费用"}]
    two = [*one, {"intent": "hours", "description": "Opening hours"}]
    for text in ("是", "对的！", "嗯嗯", "１", "咨询费用", "Yes please"):
        assert chosen_guess(text, one) == "price"
    for text in ("2", "第二个", "opening hours"):
        assert chosen_guess(text, two) == "hours"
    for text in ("不是", "2", "是不是要空腹", "12"):
        assert chosen_guess(text, one) is None
    assert chosen_guess("是", two) is None
    assert [is_no(text, 1) for text in ("不是", "no thanks", "2", "不是饭后吃吗", "thanks")] == [
        True
    ] * 3 + [False] * 2
