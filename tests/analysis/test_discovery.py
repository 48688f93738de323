import numpy as np
import pytest

from rasa_mvdb.analysis.discovery import candidate_intents
from rasa_mvdb.boundary.points import unit

TOPICS = ["where can i park", "is there wifi", "我要开发票"]


def test_the_number_of_intents_is_found_and_the_most_asked_leads():
    times = {f"{topic} {n}": 1 + place for place, topic in enumerate(TOPICS) for n in range(10)}
    noise = np.random.default_rng(0).normal(0, 0.1, (30, 16))
    found = candidate_intents(times, unit(np.repeat(np.eye(16)[:3], 10, axis=0) + noise), None, 15)
    assert [candidate.times_asked for candidate in found] == [30, 20]
    assert all(text.startswith(TOPICS[2]) for text in found[0].examples)
    assert "there wifi" in found[1].key_phrases


@pytest.mark.parametrize("count", [0, 1, 2, 3])
@pytest.mark.parametrize("clusters", [None, 5])
def test_a_handful_of_messages_is_no_error(count, clusters):
    found = candidate_intents(dict.fromkeys(TOPICS[:count], 1), np.eye(3)[:count], clusters, 1)
    assert sum(candidate.times_asked for candidate in found) == count
