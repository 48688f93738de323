"""When a person is there to take a conversation."""

import re
from collections.abc import Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from rasa_mvdb.errors import MvdbError

_DAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_DAY = 24 * 60
_WEEK = 7 * _DAY
_NAME = f"({'|'.join(_DAYS)})[a-z]*"
_CLOCK = r"([01]?\d|2[0-3]|24(?=:00)):([0-5]\d)"
_LINE = re.compile(rf"(?:{_NAME}(?: ?- ?{_NAME})? +)?{_CLOCK} ?- ?{_CLOCK}")


def parse_hours(line: str) -> list[tuple[int, int]]:
    """Each shift's start, in minutes from Monday, and its length. Shifts may pass midnight.

    >>> parse_hours("sun-mon 22:00-06:00")
    [(9960, 480), (1320, 480)]
    """
    match = _LINE.fullmatch(line.strip().lower())
    if not match:
        raise MvdbError(f"'service_hours' cannot hold {line!r}: write it as mon-fri 08:00-17:30.")
    first, last = _DAYS.index(match[1] or "mon"), _DAYS.index(match[2] or match[1] or "sun")
    start, end = (int(match[i]) * 60 + int(match[i + 1]) for i in (3, 5))
    days = [(first + step) % 7 for step in range((last - first) % 7 + 1)]
    return [(day * _DAY + start, (end - start) % _DAY or _DAY) for day in days]


def in_service(hours: Sequence[str], timezone: str | None, timestamp: float) -> bool:
    if not hours or not timezone:
        return True
    now = datetime.fromtimestamp(timestamp, ZoneInfo(timezone))
    minute = now.weekday() * _DAY + now.hour * 60 + now.minute
    shifts = [shift for line in hours for shift in parse_hours(line)]
    return any((minute - start) % _WEEK < length for start, length in shifts)
