import pytest

from rasa_mvdb.detector.classifier import Reading
from rasa_mvdb.detector.clauses import clauses
from rasa_mvdb.detector.judge import Verdict
from rasa_mvdb.detector.questions import by_clauses
from rasa_mvdb.knowledge.base import LinkedText

READ = {
    "not the price": ("decline", "price"),
    "what a price": ("request", "price"),
    "where is it": ("request", "place"),
    "i live here": ("problem", "place"),
    "no": ("no", "deny"),
    "fine": ("yes", "affirm"),
    "hello": ("courtesy", "greet"),
}


def judged(text, act, intent):
    reading = Reading(LinkedText.unlinked(text), act=act, act_confidence=0.99)
    return reading, Verdict(False, None, intent, distance=0.5, radius=1)


@pytest.mark.parametrize(
    ("text", "whole", "outcome"),
    [
        ("hello, where is it", ("request", "greet"), "place"),
        ("not the price, where is it", ("request", "price"), "place"),
        ("not the price, i live here", ("request", "price"), "contrary"),
        ("not the price, what a price", ("decline", "price"), None),
        ("no, fine", ("no", "deny"), None),
    ],
)
def test_what_is_left_of_a_denial_is_never_its_opposite(text, whole, outcome):
    found = by_clauses(judged(text, *whole), clauses(text), lambda t: judged(t, *READ[t]), {})
    assert (found and (found[1].reason or found[1].nearest_intent)) == outcome
