"""Holds what a bot did against what a dialogue expects."""

from typing import Any

Json = dict[str, Any]

_ADMISSIONS = (
    "utter_unknown_intent",
    "utter_did_you_mean",
    "utter_how_can_i_help",
    "utter_what_to_change",
    "utter_handoff",
    "utter_default",
    "utter_out_of_scope",
)


def faults(dialogue: Json, played: Json) -> list[str]:
    """`played` has each turn's `replies`, and the slots that were `done`."""
    found = []
    for turn, replies in zip(dialogue["turns"], played["replies"], strict=True):
        said = {*replies, *("unknown" for reply in replies if reply.startswith(_ADMISSIONS))}
        lacks = any(said.isdisjoint(either.split("|")) for either in turn.get("gets", []))
        if lacks or not said.isdisjoint(turn.get("never", [])):
            found.append(f"{turn} got {replies}")
    wanted, done = dialogue.get("done"), played["done"]
    pairs = (wanted or {}).items()
    if (wanted is None) != (done is None) or any(
        v.lower() not in str(done.get(k)).lower() for k, v in pairs
    ):
        found.append(f"{wanted} was wanted, and {done} was done")
    return found


def confirms_a_denial(dialogue: Json, played: Json) -> bool:
    return dialogue.get("done") is None and played["done"] is not None
