"""The made-up clinic's departments and hours, and how patients name them."""

import re
from datetime import date, timedelta
from zoneinfo import ZoneInfo

from pypinyin import lazy_pinyin

TIMEZONE = ZoneInfo("Asia/Shanghai")
DEPARTMENTS = {
    "全科": [],
    "内科": [],
    "外科": [],
    "儿科": [],
    "妇科": [],
    "骨科": [],
    "眼科": ["眼睛"],
    "口腔科": ["口腔", "牙"],
    "皮肤科": ["皮肤"],
    "耳鼻喉科": ["耳鼻"],
    "心内科": ["心内", "心血管内科"],
    "消化内科": ["消化"],
    "呼吸内科": ["呼吸"],
    "神经内科": ["神内"],
    "内分泌科": ["内分泌"],
}
"""Each with its other names."""

_WEEKDAYS = "一二三四五六日"
_NUMERALS = ["一", "两", "三", "四", "五", "六", "七", "八", "九", "十", "十一", "十二"]
_OPENS, _CLOSES, _DAYS_AHEAD = 8, 17, 14


def find_department(text: str) -> str | None:
    """
    >>> find_department("就挂消化内科吧"), find_department("整形科")
    ('消化内科', None)
    """
    names = {name: own for own, others in DEPARTMENTS.items() for name in (own, *others)}
    # By sound too, for the wrong character or pinyin that a keyboard leaves.
    found = [name for name in names if name in text or (name[1:] and _sound(name) in _sound(text))]
    return names.get(max(found, key=len, default=""))


def _sound(text: str) -> str:
    return "".join(lazy_pinyin(text)).lower().replace(" ", "")


def find_time(text: str, today: date) -> str | None:
    """As it is read back, or None unless it is a time at which the clinic is open.

    >>> find_time("下周二下午3点行吗", date(2027, 1, 6)), find_time("周日", date(2027, 1, 6))
    ('1月12日（周二）下午3点', None)
    """
    day = _day(text, today)
    if not day or day.weekday() == 6 or not 0 <= (day - today).days <= _DAYS_AHEAD or "晚" in text:
        return None
    part = "下午" if "下午" in text else "上午" if re.search("上午|早", text) else ""
    if clock := re.search(
        r"(?<!周|期|拜)(\d{1,2}|十[一二]?|[一两三四五六七八九])(点半?|[:：]\d\d)", text
    ):
        hour = int(clock[1]) if clock[1].isdecimal() else _NUMERALS.index(clock[1]) + 1
        if (
            not _OPENS
            <= (hour + 12 if hour < _OPENS or (part == "下午" and hour < 12) else hour)
            <= _CLOSES
        ):
            return None
        part += clock[0]
    return f"{day.month}月{day.day}日（周{_WEEKDAYS[day.weekday()]}）{part}"


def _day(text: str, today: date) -> date | None:
    if week := re.search("(下*)个?(?:周|星期|礼拜)([一二三四五六日天1-7])", text):
        weekday = "一二三四五六日1234567".index(week[2].replace("天", "日")) % 7
        ahead = weekday - today.weekday()
        return today + timedelta(ahead + 7 * len(week[1]) if week[1] else ahead % 7)
    if near := re.search("大后天|后天|明[天早]|今天", text):
        return today + timedelta("今明后大".index(near[0][0]))
    if numbers := re.search(r"(?:(\d{1,2})月)?(\d{1,2})[日号]", text):
        coming = (today + timedelta(days) for days in range(_DAYS_AHEAD + 1))
        month, day = int(numbers[1] or 0), int(numbers[2])
        return next((d for d in coming if d.day == day and month in (0, d.month)), None)
    return None


def find_name(text: str) -> str:
    """
    >>> find_name("孩子叫某某。")
    '某某'
    """
    return re.sub(r"^.*(?:叫|名字?是|就诊人是|^我?是)[:： ]*|[吧，。！ ]+$", "", text) or text
