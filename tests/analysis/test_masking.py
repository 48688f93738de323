import pytest

from rasa_mvdb.analysis.masking import masked


@pytest.mark.parametrize(
    ("secret", "placeholder"),
    [
        ("13800138000", "<phone>"),
        ("+86 138-0013-8000", "<phone>"),
        ("(010) 6552 9988", "<phone>"),
        ("１３８\u200b００１３８０００", "<phone>"),
        ("幺三八零零一三八零零零", "<phone>"),
        ("11010519491231002X", "<id>"),
        ("110105 19491231 002x", "<id>"),
        ("078-05-1120", "<id>"),
        ("E12345678", "<id>"),
        ("li.si+1@mail.example.com", "<email>"),
        ("13800138000＠example.com", "<email>"),
    ],
)
def test_these_are_hidden(secret, placeholder):
    assert masked(f"我的是{secret}，请查") == f"我的是{placeholder}，请查"


def test_measurements_stay():
    text = "血压120/80，体温38.5，吃了B12 500mg，3-5天？"
    assert masked(text) == text
