"""Completes a fragment such as 那B超呢 from the question before it."""

import regex

from rasa_mvdb.detector.questions import WELL_INSIDE
from rasa_mvdb.dialogue.state import Json

_FRAME = regex.compile(
    r"^\W*(?:那么?|还有|如果是?|要是|换成|and|(?:what|how) about|same for|for|\W)*"
    r"|(?:的话|呢|怎么样|也一样吗|\b(?:then|too)|\W)*$",
    regex.IGNORECASE,
)


def completed(fragment: Json, earlier: Json) -> str | None:
    """Both are parse results. None if the fragment is a question in its own right."""
    text, own, linked = earlier["text"], fragment["mvdb"], earlier["mvdb"]["entities"]
    for new in own["entities"]:
        if old := next((entity for entity in linked if entity["type"] == new["type"]), None):
            return text[: old["start"]] + new["text"] + text[old["end"] :]
    if not own["unknown"] and (own["distance"] or 0) <= WELL_INSIDE * (own["radius"] or 0):
        return None
    subject = _FRAME.sub("", fragment["text"])
    if linked and own["entities"]:
        return text[: linked[0]["start"]] + subject + text[linked[0]["end"] :]
    return f"{subject} {text}" if subject else None
