from datetime import datetime

import pytest

from rasa_mvdb.dialogue.service_hours import in_service

HOURS = ["Mon-Fri 8:00-17:30", "sunday 22:00 - 06:00"]


@pytest.mark.parametrize(
    ("moment", "staffed"),
    [
        ("2024-01-01 08:00+08:00", True),
        ("2024-01-01 17:30+08:00", False),
        ("2024-01-01 10:00+00:00", False),
        ("2024-01-06 10:00+08:00", False),
        ("2024-01-07 23:00+08:00", True),
        ("2024-01-08 05:59+08:00", True),
        ("2024-01-09 05:59+08:00", False),
    ],
)
def test_hours_follow_the_zone_and_pass_midnight(moment, staffed):
    assert in_service(HOURS, "Asia/Shanghai", datetime.fromisoformat(moment).timestamp()) is staffed
