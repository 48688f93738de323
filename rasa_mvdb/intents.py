"""What Rasa's intent names mean, for code that does not import Rasa."""

from collections import defaultdict
from collections.abc import Sequence

FALLBACK_INTENT = "nlu_fallback"
OUT_OF_SCOPE = "out_of_scope"
UNKNOWN_INTENTS = (FALLBACK_INTENT, OUT_OF_SCOPE)
"""What a bot does not handle. Examples of either teach "off topic"."""


def parent_intent(name: str) -> str:
    """
    >>> parent_intent("faq/parking")
    'faq'
    """
    return name.partition("/")[0]


def topics_by_intent(names: Sequence[str]) -> dict[str, list[int]]:
    """The places in `names` of each intent's topics. An ordinary intent is its own one topic."""
    topics = defaultdict(list)
    for place, name in enumerate(names):
        topics[parent_intent(name)].append(place)
    return dict(topics)
