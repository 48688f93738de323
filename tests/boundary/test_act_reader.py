import pytest

from rasa_mvdb.boundary.act_reader import SURE, sure_from


@pytest.mark.parametrize(
    "text", ["not quite", "no", "nooo", "nope", "nobody said so", "it isn't", "incorrect", "不对"]
)
def test_a_yes_with_a_negative_word_must_be_surer(text):
    assert sure_from("yes", text) > SURE


@pytest.mark.parametrize("text", ["fine now", "noon works", "noted"])
def test_a_word_that_only_begins_like_one_is_no_negative(text):
    assert sure_from("yes", text) == SURE
