"""What the random sample of the latest review says about the bot."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from scipy.stats import chi2_contingency

from rasa_mvdb.analysis.conversations import Exchange
from rasa_mvdb.intents import parent_intent
from rasa_mvdb.intervals import share_with_interval
from rasa_mvdb.review.labels import EMERGENCY, SKIP, Label

_FEWEST_TO_COMPARE, _CHANCE = 30, 0.01


def estimates(labels: Sequence[Label], traffic: Sequence[Exchange]) -> dict[str, Any] | None:
    if not labels:
        return None
    model = labels[-1].model
    sample = [one for one in labels if one.random and one.model == model and one.intent != SKIP]
    valid = [one for one in sample if one.taught]
    answered = [one for one in sample if one.answer and not one.urgent]
    wrong = sum(one.answer != parent_intent(one.intent) for one in answered)
    since = [e.nearest for e in traffic if e.time > labels[-1].time and e.nearest and not e.aside]
    return {
        "model": model,
        "sample": len(sample),
        "valid_rejected": share_with_interval(sum(not one.answer for one in valid), len(valid)),
        "answers_wrong": share_with_interval(wrong, len(answered)),
        "missed_emergencies": [
            one.text for one in labels if one.intent == EMERGENCY and not one.urgent
        ],
        "drifted": _differ([one.nearest for one in sample], since),
    }


def _differ(before: list[str], after: list[str]) -> bool | None:
    """By the mix of nearest intents. None if either has too few messages to tell."""
    if min(len(before), len(after)) < _FEWEST_TO_COMPARE:
        return None
    # The test needs a few messages in every cell, so rare intents count as one.
    both, smaller = Counter(before + after), min(len(before), len(after)) / len(before + after)
    names = {name: name if count * smaller >= 5 else "" for name, count in both.items()}
    counts = [Counter(map(names.get, side)) for side in (before, after)]
    table = [[side[name] for name in set(names.values())] for side in counts]
    return bool(chi2_contingency(table)[1] < _CHANCE)
