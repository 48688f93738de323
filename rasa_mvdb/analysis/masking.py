"""Hides what is personal in a message. Some names and addresses get through."""

import unicodedata

import regex
from jieba import dt, posseg

_INVISIBLE = regex.compile(r"[\p{Cf}\p{Variation_Selector}]")
_KEPT = (
    r"(?<!\d)(?:(?:19|20)\d\d[-/.](?:0?[1-9]|1[0-2])[-/.][0-3]?\d|[0-3]?\d[-/.][0-3]?\d[-/.]20\d\d|\d\d?:\d\d)(?!\d)"
    # A run of readings has short numbers, and follows the name of what was measured.
    r"|(?<=(?:血压|血糖|体温|心率|脉搏|体重|pressure|bp|sugar|glucose|pulse|readings?)\D{0,6})"
    r"(?:[1-9]\d{0,2}(?:\.\d)?(?!\d)[ /]?)++(?!\d)"
)
_HAN_NAME = r"(?:(?![的了今想要来是有在和得最就请])\p{Han}){2,4}"
_PATTERNS = [
    ("<email>", r"[A-Za-z0-9._%+'-]{1,64} ?@ ?[A-Za-z0-9-]{1,63}(?:[.。][A-Za-z0-9-]{1,63})+"),
    (
        "<id>",
        r"(?i)wxid_\w+|(?<=(?:微信号?|v信|vx|wx|wechat(?: id)?)"
        r"(?:是| is)?[:： ]{0,2})[a-z][a-z\d_-]{5,}",
    ),
    # A national ID or a bank card, a social security number, and a passport or a record.
    (
        "<id>",
        rf"(?i)(?:{_KEPT})(*SKIP)(*FAIL)|\d(?:[ -]?\d){{14,}}x?|"
        r"(?<!\d)\d{3}-\d\d-\d{4}(?!\d)|[a-z]{1,4}\d{6,}[a-z]?",
    ),
    (
        "<phone>",
        rf"(?i)(?:{_KEPT})(*SKIP)(*FAIL)|[+(]{{0,2}}\d(?:[ ().–—-]{{0,2}}\d){{6,}}|"
        r"1\d\d/\d{4}/\d{4}",
    ),
    ("<phone>", r"[零〇一幺二三四五六七八九](?:[ ,，-]?[零〇一幺二三四五六七八九]){6,}"),
    (
        "<address>",
        r"(?:(?![住在是到去])\p{Han}){1,12}(?:[路街巷弄道村]\d+号|(?:小区|花园|公寓|苑)(?=\d))(?:\d+(?:号楼|[栋幢号室楼层]|单元)?-?)*",
    ),
    (
        "<address>",
        r"\b\d+ (?:[A-Z][a-z]+ ){1,3}(?i:street|st|road|rd|avenue|ave|lane|drive|close)\b",
    ),
    (
        "<name>",
        rf"(?<=(?:我|孩子|宝宝|他|她|[爸妈]|儿子|女儿|患者|名字?)叫|"
        rf"(?:姓名|名字)[是:： ]){_HAN_NAME}(?!\p{{Han}})",
    ),
    ("<name>", r"(?<=\b(?i:my name is|my name's|named|mrs?\.?|ms\.?) )\p{L}+(?: \p{Lu}\p{Ll}+)*"),
]
_SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭"
    "曾肖田董袁潘蒋蔡余杜叶程魏吕丁任沈姚卢姜崔钟谭陆汪范廖贾韦邹孟熊秦邱尹薛闫段雷侯陶黎贺顾郝龚邵"
)
PLACEHOLDER = regex.compile("|".join({placeholder for placeholder, _ in _PATTERNS}))


def masked(text: str) -> str:
    """
    >>> masked("电话１３８ 0013 8000，体温38.5度")
    '电话<phone>，体温38.5度'
    """
    # Only letters, digits and their separators are folded, so that the rest reads as typed.
    text = regex.sub(r"[\w＠．＋－\s]+", _folded, _INVISIBLE.sub("", text))
    for placeholder, pattern in _PATTERNS:
        text = regex.sub(pattern, placeholder, text)
    return regex.sub(r"\p{Han}{3,}", _without_names, text)


def _folded(match: regex.Match) -> str:
    return unicodedata.normalize("NFKC", match[0])


def _without_names(match: regex.Match) -> str:
    """Jieba tags many medical words as names, so its word must also begin with a surname."""
    return "".join(
        "<name>"
        if tag.startswith("nr")
        and len(word) == 3
        and word[0] in _SURNAMES
        and dt.FREQ.get(word, 0) < 30
        else word
        for word, tag in posseg.cut(match[0])
    )
