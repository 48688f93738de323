import numpy as np

from rasa_mvdb.analysis.conversations import Exchange
from rasa_mvdb.review.estimates import estimates
from rasa_mvdb.review.labels import EMERGENCY, Label
from rasa_mvdb.review.pool import Item, Pool


def label(intent, answer, random=True):
    return Label("text", intent, random, intent == "price", answer, "price", False, "model", 1.0)


def test_the_random_sample_does_not_depend_on_what_the_model_thinks():
    def asked(scores):
        vectors = np.eye(3)[np.arange(len(scores)) % 3]
        pool = Pool([Item(str(n), None, ["a"], s, vectors[n]) for n, s in enumerate(scores)])
        questions, done = [], []
        while question := pool.next(done, len(questions)):
            questions.append(question)
            done += [item.text for item in question.items]
        assert sorted(done) == sorted(map(str, range(len(scores))))
        assert max(len(question.items) for question in questions) > 1
        return [question.items[0].text for question in questions if question.random]

    assert asked(np.linspace(0.5, 2, 60)) == asked(np.linspace(2, 0.5, 60))


def test_only_the_random_sample_is_counted_and_drift_is_noticed():
    labels = [label("price", "price")] * 36 + [label("price", None)] * 4
    labels += [label("price", None, random=False)] * 50 + [label(EMERGENCY, None, random=False)]

    def after(nearest):
        return estimates(labels, [Exchange("", 2.0, "", False, False, False, nearest)] * 40)

    assert after("price")["valid_rejected"] == "10% (4% to 23%)"
    assert after("price")["missed_emergencies"] == ["text"]
    assert (after("price")["drifted"], after("hours")["drifted"]) == (False, True)
