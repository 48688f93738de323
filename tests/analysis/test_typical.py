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
