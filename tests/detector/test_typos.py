import pytest
from hypothesis import given
from hypothesis import strategies as st

from rasa_mvdb.detector.clauses import clauses, new_values
from rasa_mvdb.detector.typos import Typos
from rasa_mvdb.knowledge.base import LinkedText

SOUNDS = {"gua": "挂瓜", "hao": "号好", "shi": "是事", "ta": "他它她", "ba": "巴吧", "zuo": "唑坐"}
WORDS = ["挂号", "好事", "refund", "cart", "quinine"]
TYPOS = Typos(WORDS, SOUNDS, ["他巴唑", "它巴唑"], {"refund", "cart", "card"}.__contains__)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("我要瓜号", "我要挂号"),
        ("我要gua hao", "我要挂号"),
        ("挂hao吗", "挂号吗"),
        ("a refnud please", "a refund please"),
    ],
)
def test_slips_are_mended(typed, meant):
    assert TYPOS.mended(LinkedText.unlinked(typed)) == meant


@pytest.mark.parametrize(
    "typed", ["瓜好", "挂好事", "她巴唑", "my card", "quinone", "refnud@x.org"]
)
def test_real_words_and_names_of_drugs_are_left(typed):
    assert TYPOS.mended(LinkedText.unlinked(typed)) == typed


@given(st.text(st.characters() | st.sampled_from("挂瓜号 guahao,?不是改成")))
def test_any_text_can_be_cut_and_mended(text):
    assert all(clause.text in text for clause in clauses(text))
    assert all(len(value) <= len(text) for value in new_values(text))
    assert isinstance(TYPOS.mended(LinkedText.unlinked(text)), str)
