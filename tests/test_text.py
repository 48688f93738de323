import pytest
from hypothesis import given
from hypothesis import strategies as st

from rasa_mvdb.text import has_words, normalize


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("查 Ｂ超 要 空腹吗\r\n", "查b超要空腹吗"),
        ("發燒應該掛哪科", "发烧应该挂哪科"),
        ("咳\u200b嗽\x00了\ud83d", "咳嗽了"),
        ("好的👨‍👩‍👧👍🏽谢谢❤️", "好的谢谢"),
        ("  Sore\tTHROAT \n today ", "sore throat today"),
        ("cafe\u0301 1️⃣", "café 1"),
    ],
)
def test_spellings_of_one_message_become_one(typed, expected):
    assert normalize(typed).text == expected


def test_offsets_point_into_the_original():
    typed = "🤒 我 頭\u200b痛 ㎎"
    normal = normalize(typed)
    assert normal.text == "我头痛mg"
    assert typed[slice(*normal.original_span(1, 3))] == "頭\u200b痛"
    assert typed[slice(*normal.original_span(3, 5))] == "㎎"


@pytest.mark.parametrize("typed", ["", " \u3000", "😷", "？！…"])
def test_some_messages_have_no_words(typed):
    assert not has_words(normalize(typed).text)


@given(st.text(st.characters()))
def test_any_text_gives_ordered_offsets_and_valid_unicode(typed):
    normal = normalize(typed)
    assert len(normal.origins) == len(normal.text.encode().decode())
    assert normal.origins == sorted(normal.origins)
    assert all(0 <= start < end <= len(typed) for start, end in normal.origins)
