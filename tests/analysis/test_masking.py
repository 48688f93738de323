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
        ("138/0013/8000", "<phone>"),
        ("幺三八 零零一三 八零零零", "<phone>"),
        ("wxid_a1b2c3d4", "<id>"),
        ("示例区健康路12号3栋201室", "<address>"),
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


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("我叫王某某，微信是abc_12345", "我叫<name>，微信是<id>"),
        ("请帮张某华查报告", "请帮<name>查报告"),
        ("my name is Jane Doe, 12 Example Road", "my name is <name>, <address>"),
        ("血压高，13800138000", "血压高，<phone>"),
    ],
)
def test_names_and_accounts_are_hidden(text, left):
    assert masked(text) == left


@pytest.mark.parametrize(
    "text",
    [
        "血压120/80，体温38.5，吃了B12 500mg，3-5天？",
        "2027-01-04 9:30",
        "血压 120 80 130 85",
        "高血压能吃罗红霉素和阿莫西林吗，谢谢",
    ],
)
def test_dates_readings_and_medical_words_stay(text):
    assert masked(text) == text
