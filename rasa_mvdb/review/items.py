"""What a model makes of the messages to review."""

from collections.abc import Sequence

from rasa_mvdb.detector.classifier import Reading
from rasa_mvdb.detector.judge import Judge, Verdict
from rasa_mvdb.review.pool import Item

_SHOWN = 5


def items_of(judge: Judge, judged: Sequence[tuple[Reading, Verdict]]) -> list[Item]:
    """Less those that were not measured, and those that are examples already."""
    usable = [(r, v) for r, v in judged if r.point and v.radius and v.reason != "listed_example"]
    vectors = judge.coordinates([reading for reading, _ in usable])
    return [
        Item(
            reading.text.original,
            None if verdict.unknown else verdict.nearest_intent,
            _likeliest(judge, reading, verdict),
            verdict.score,
            vector,
        )
        for (reading, verdict), vector in zip(usable, vectors, strict=True)
    ]


def _likeliest(judge: Judge, reading: Reading, verdict: Verdict) -> list[str]:
    """With a retrieval intent's topic, since an example needs one."""
    assert reading.point
    names = dict.fromkeys([verdict.nearest_intent, *(name for name, _ in reading.ranking)])
    return [judge.names[judge.likeliest_topic(reading.point, name)] for name in names if name][
        :_SHOWN
    ]
