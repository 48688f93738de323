import pytest

from rasa_mvdb.detector.background import background_questions


@pytest.mark.parametrize("language", ["zh", "en"])
def test_every_blank_is_filled_the_same_way_each_time(language):
    kinds = background_questions(language)
    assert kinds == background_questions(language)
    assert len(kinds) > 50
    assert all(len(texts) > 3 and "{" not in "".join(texts) for texts in kinds.values())


def test_a_language_without_a_list_has_none():
    assert background_questions("de") == {}
