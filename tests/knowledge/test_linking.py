import random

import numpy as np
import pytest

from rasa_mvdb.knowledge import rotate
from rasa_mvdb.knowledge.base import KnowledgeBase
from rasa_mvdb.knowledge.build import build_knowledge
from rasa_mvdb.knowledge.facts import choose_facts
from rasa_mvdb.knowledge.graph import Graph
from rasa_mvdb.knowledge.linker import Linker
from rasa_mvdb.knowledge.settings import KnowledgeSettings
from tests.support.clinic import write_graph


@pytest.fixture
def settings(tmp_path):
    return KnowledgeSettings(
        knowledge_graph=str(write_graph(tmp_path)), dimensions=4, graph_epochs=2
    )


def names(knowledge, text):
    return [mention.entity.name for mention in knowledge.link(text).mentions]


def test_the_longest_match_wins_unless_it_splits_a_word():
    linker = Linker({"ct": 0, "头痛": 1, "偏头痛": 2, "vitamin": 3, "vitamin d": 4})
    assert linker.link("偏头痛做ct") == [(0, 3, 2), (4, 6, 0)]
    assert linker.link("the doctor acts on ct2") == []
    assert linker.link("vitamin deficiency") == [(0, 7, 3)]


def test_the_vector_is_the_mean_of_distinct_entities(settings):
    knowledge = build_knowledge(settings)
    cold, headache = (knowledge.link(name).vector for name in ("感冒", "头痛"))
    assert np.allclose(knowledge.link("感冒头痛，头疼啊").vector, (cold + headache) / 2)
    assert knowledge.link("你好").vector.tolist() == [0] * 8


def test_entities_keep_the_users_spelling_and_offsets(settings, tmp_path):
    build_knowledge(settings).save(tmp_path)
    assert KnowledgeBase.load(tmp_path).link("🙏 做 ＣＴ").entities() == [
        {"text": "ＣＴ", "type": "check", "start": 4, "end": 6}
    ]


def test_synonyms_and_lookups_are_aliases(settings):
    synonyms = {"伤风": "感冒", "咳嗽": "cough", "阿莫仙": "阿莫西林", "北平": "北京"}
    knowledge = build_knowledge(settings, synonyms, {"drug": ["阿莫西林"], "腹痛": ["肚子疼"]})
    assert names(knowledge, "伤风 cough 肚子疼，在北平吃阿莫仙") == [
        "感冒",
        "咳嗽",
        "腹痛",
        "阿莫西林",
    ]
    assert np.allclose(knowledge.link("阿莫西林").vector, knowledge.link("布洛芬").vector)


def test_vectors_are_learned_once_for_a_graph_and_its_settings(settings, monkeypatch):
    build_knowledge(settings)
    monkeypatch.setattr(rotate, "_learn", lambda *_: pytest.fail("learned again"))
    assert names(build_knowledge(settings, {"伤风": "感冒"}), "伤风") == ["感冒"]
    with pytest.raises(pytest.fail.Exception):
        build_knowledge(settings.model_copy(update={"dimensions": 5}))


def test_entities_with_the_same_neighbours_get_near_vectors():
    triples = [
        (f"{side}{i}", "has", f"sign {side}{j}")
        for side in "ab"
        for i in range(4)
        for j in range(4)
    ]
    graph = Graph(triples)
    vectors = rotate.entity_vectors(graph, KnowledgeSettings(knowledge_graph="-", graph_epochs=5))
    a0, a1, b0 = (vectors[graph.connected_names.index(name)] for name in ("a0", "a1", "b0"))
    assert a0 @ a1 > a0 @ b0 + 0.3


def test_a_graph_of_one_entity_trains_and_leaves_the_callers_random_state_alone():
    before = random.getstate()
    vectors = rotate.entity_vectors(
        Graph([("a", "is", "a")]), KnowledgeSettings(knowledge_graph="-")
    )
    assert vectors.shape == (1, 64)
    assert random.getstate() == before


def test_facts_are_capped_and_start_with_the_type():
    triples = [("flu", "has_symptom", tail) for tail in ("ache", "cough", "fever")]
    triples += [("cold", "has_symptom", "cough"), ("flu", "seen_in", "GP")]
    assert choose_facts(triples, {"flu": "disease"}, 3)["flu"] == [
        "disease",
        "seen in gp",
        "has symptom cough",
    ]
    assert choose_facts(triples, {"flu": "disease"}, 1)["flu"] == ["disease"]


def test_rotate_is_scored_on_links_that_it_was_not_given(caplog):
    groups = [[f"{group} {member}" for member in range(10)] for group in range(25)]
    graph = Graph([(a, "beside", b) for group in groups for a in group for b in group if a != b])
    with caplog.at_level("INFO", "rasa_mvdb"):
        rotate.entity_vectors(graph, KnowledgeSettings(knowledge_graph="-", graph_epochs=5))
    _, hits = caplog.records[-1].args
    assert hits > 0.9
