"""The responses that the policy gives, and starter texts for a bot that lacks them."""

from collections.abc import Collection, Iterable
from importlib.resources import files
from typing import Any

import yaml

from rasa_mvdb.dialogue.settings import DialogueSettings
from rasa_mvdb.dialogue.state import HANDOFF_ACTION
from rasa_mvdb.errors import MvdbError
from rasa_mvdb.safety.net import categories_of

UNKNOWN = "utter_unknown_intent"
URGENT = "utter_urgent"
SELF_HARM = "utter_urgent_self_harm"
FOLLOWUP = "utter_urgent_followup"
FALSE_ALARM = "utter_false_alarm"
DID_YOU_MEAN = "utter_did_you_mean"
DID_YOU_MEAN_EITHER = "utter_did_you_mean_either"
HOW_TO_HELP = "utter_how_can_i_help"
STOPPED = "utter_form_stopped"
WHAT_TO_CHANGE = "utter_what_to_change"
HANDOFF = "utter_handoff"
HANDOFF_UNAVAILABLE = "utter_handoff_unavailable"
HANDOFF_TIMEOUT = "utter_handoff_timeout"
WITH_PERSON = "utter_with_person"
HANDOFF_PAYLOAD = "utter_handoff_payload"


def first_of(available: Collection[str], *names: str) -> str:
    return next((name for name in names if name in available), UNKNOWN)


def most_specific(general: str, topics: Iterable[str], available: Collection[str]) -> str:
    names = (f"{general}_{topic.replace(' ', '_')}" for topic in topics)
    return next((name for name in names if name in available), general)


def followup(category: str, available: Collection[str]) -> str:
    """A category's own urgent response comes before the general follow-up, for its crisis line."""
    own = (
        most_specific(FOLLOWUP, [category], available),
        most_specific(URGENT, [category], available),
    )
    specific = (name for name in own if name not in (FOLLOWUP, URGENT))
    return next(specific, FOLLOWUP if FOLLOWUP in available else URGENT)


def starter_responses(language: str) -> dict[str, Any]:
    starters = yaml.safe_load((files(__package__) / "starter_responses.yml").read_bytes())
    return starters.get(language, starters["en"])


def missing_from_domain(
    settings: DialogueSettings, actions: Collection[str], language: str, optional: bool = False
) -> dict[str, Any]:
    """What to add to a domain, as its YAML has it. `actions` include the responses."""
    categories = categories_of(settings)
    routed = settings.handoff_route != "none" or settings.handoff_channels
    needed = {
        UNKNOWN: True,
        URGENT: categories or settings.urgent_intents,
        SELF_HARM: "self_harm" in categories,
        FOLLOWUP: optional,
        f"{FOLLOWUP}_self_harm": optional and "self_harm" in categories,
        FALSE_ALARM: optional,
        HOW_TO_HELP: optional,
        STOPPED: optional,
        WHAT_TO_CHANGE: optional,
        DID_YOU_MEAN: settings.did_you_mean,
        DID_YOU_MEAN_EITHER: settings.did_you_mean,
        HANDOFF: routed,
        HANDOFF_UNAVAILABLE: True,
        HANDOFF_TIMEOUT: routed,
        WITH_PERSON: optional and routed,
        HANDOFF_PAYLOAD: settings.handoff_channels,
    }
    texts = starter_responses(language)
    missing: dict[str, Any] = {}
    if responses := [name for name, need in needed.items() if need and name not in actions]:
        missing["responses"] = {name: texts[name] for name in responses}
    if settings.handoff_route == "webhook" and HANDOFF_ACTION not in actions:
        missing["actions"] = [HANDOFF_ACTION]
    return missing


def check_domain(settings: DialogueSettings, actions: Collection[str], language: str) -> None:
    if missing := missing_from_domain(settings, actions, language):
        paste = yaml.safe_dump(missing, allow_unicode=True, sort_keys=False, width=1000)
        raise MvdbError(
            f"add this to your domain, and fit the wording and numbers to your service:\n\n{paste}"
        )
