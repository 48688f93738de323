from rasa_mvdb.analysis.typical import typical_examples
from rasa_mvdb.examples.example import Example


def test_no_name_number_or_bare_reply_stands_for_an_intent():
    texts = {
        "book": ["book a visit", "book a visit for Ingrid", "book a visit at 9", "I want a visit"],
        "name": ["Ingmar", "I am Astrid"],
        "affirm": ["yes", "yes please", "please"],
    }
    examples = [Example(text, name) for name, own in texts.items() for text in own]
    assert typical_examples(examples) == {"book": "book a visit", "name": "", "affirm": ""}


def test_no_disease_or_fragment_stands_for_an_intent():
    diseases = [
        "感冒",
        "肺炎",
        "胃炎",
        "哮喘",
        "痛风",
        "鼻炎",
        "贫血",
        "湿疹",
        "中耳炎",
        "糖尿病",
        "高血压",
    ]
    texts = {
        "cause": [f"{name}{end}" for name in diseases for end in ("的病因", "是什么引起的")],
        "drug": [*(f"{name}吃什么药" for name in diseases), "那吃什么药呢", "应该吃什么药"],
    }
    examples = [Example(text, name) for name, own in texts.items() for text in own]
    assert typical_examples(examples) == {"cause": "", "drug": "应该吃什么药"}
