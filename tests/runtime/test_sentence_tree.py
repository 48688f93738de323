import numpy as np
import pytest
from tokenizers import Tokenizer
from tokenizers.models import Unigram
from tokenizers.processors import TemplateProcessing

from rasa_mvdb.knowledge.base import Entity, KnowledgeBase, LinkedText
from rasa_mvdb.model.encoder import Encoder
from rasa_mvdb.model.labels import label_sentences
from rasa_mvdb.runtime.sentence_tree import Branch, SentenceTree, TreeBuilder

KNOWLEDGE = KnowledgeBase(
    [Entity("感冒", None, ["症状咳嗽", "常用药"]), Entity("胃炎", None, ["检查"])],
    np.zeros((2, 2)),
    {"感冒": 0, "胃炎": 1},
)


@pytest.fixture(scope="module")
def encoder(tiny_encoder):
    return Encoder(tiny_encoder)


def test_a_branch_counts_on_from_its_entity_and_is_seen_only_by_it():
    tree = SentenceTree([0, 5, 6, 2], [], [Branch(1, 2, [7, 8]), Branch(1, 2, [9])])
    assert tree.soft_positions == [0, 1, 2, 3, 2, 3, 2]
    assert tree.visibility.astype(int).tolist() == [
        [1, 1, 1, 1, 0, 0, 0],
        [1, 1, 1, 1, 1, 1, 1],
        [1, 1, 1, 1, 0, 0, 0],
        [1, 1, 1, 1, 0, 0, 0],
        [0, 1, 0, 0, 1, 1, 0],
        [0, 1, 0, 0, 1, 1, 0],
        [0, 1, 0, 0, 0, 0, 1],
    ]


def test_every_entity_gets_a_fact_before_any_gets_two(encoder):
    tree = encoder.tree_builder(64, max_fact_tokens=7).build(KNOWLEDGE.link("感冒胃炎感冒"))
    assert [(b.start, b.end, len(b.ids)) for b in tree.branches] == [(1, 3, 4), (3, 5, 2)]


def test_facts_never_displace_words_nor_leave_the_window(encoder):
    text = KNOWLEDGE.link("感冒你们几点胃炎")
    tree = encoder.tree_builder(10, max_fact_tokens=50).build(text)
    assert tree.sentence == encoder.tree_builder(10).build(text).sentence
    assert tree.branches
    assert not tree.cut
    assert max(tree.soft_positions) < 10


def test_typed_special_tokens_stay_text(encoder):
    sentence = encoder.tree_builder(64).build(LinkedText.unlinked("[SEP]感冒[CLS]")).sentence
    assert not {sentence[0], sentence[-1]} & set(sentence[1:-1])


def test_a_sentencepiece_vocabulary_finds_no_mark_in_text():
    tokenizer = Tokenizer(Unigram([("<unk>", 0), ("</s>", 0), ("a", -1)], unk_id=0))
    tokenizer.add_special_tokens(["<unk>", "</s>"])
    tokenizer.post_processor = TemplateProcessing(single="$A </s>", special_tokens=[("</s>", 1)])
    trees = TreeBuilder(tokenizer.to_str(), window=8, max_fact_tokens=0, unknown_id=0)
    assert trees.build(LinkedText.unlinked("a</s>a")).sentence == [2, 0, 2, 1]


def test_labels_that_overflow_the_window_are_all_encoded(encoder):
    trees = encoder.tree_builder(12)
    assert len(label_sentences(["感冒咳嗽"] * 2, trees)) == 1
    assert [len(s.sentence) - 2 for s in label_sentences(["感冒咳嗽"] * 5, trees)] == [8, 8, 4]
