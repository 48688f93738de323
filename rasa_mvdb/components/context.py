"""Reads a message with the conversation before it, wherever the NLU runs."""

from collections.abc import Awaitable, Callable
from typing import Any

from rasa.shared.core.events import Restarted, SessionStarted, UserUttered
from rasa.shared.core.trackers import DialogueStateTracker

from rasa_mvdb.acts import COURTESY, FOLLOW_UP, YES
from rasa_mvdb.components.tracker import ends_in_a_question, state_of
from rasa_mvdb.dialogue.follow_ups import completed
from rasa_mvdb.dialogue.phrasebook import chosen_guess
from rasa_mvdb.dialogue.state import Json

_ACCEPTED = {"unknown": False, "candidates": [], "questions": []}


async def in_context(
    parsed: Json, tracker: DialogueStateTracker, parse: Callable[[str], Awaitable[Json]]
) -> Json:
    verdict = parsed.get("mvdb")
    if not verdict or verdict.get("shadow"):
        return parsed
    offer = state_of(tracker).offer
    # A yes to "did you mean" parses as what was meant, so the bot's own rules go on.
    if offer and (meant := chosen_guess(parsed["text"], offer["guesses"], verdict.get("act"))):
        intent = {"name": meant, "confidence": 1.0}
        verdict = verdict | _ACCEPTED | {"reason": "confirmed", "nearest_intent": meant}
        verdict |= {"distance": None, "radius": None}
        understood = {"intent": intent, "intent_ranking": [intent], "entities": offer["entities"]}
        return parsed | understood | {"mvdb": verdict}
    last, act = (verdict.get("clauses") or [("", None)])[-1]
    awaited = tracker.active_loop_name or ends_in_a_question(tracker.events)
    if verdict.get("act") == YES and act == COURTESY and not awaited:  # As in "OK, bye".
        return await parse(last) | {"text": parsed["text"], "entities": parsed["entities"]}
    earlier = _last_question(tracker) if verdict.get("act") == FOLLOW_UP else None
    if earlier and (text := completed(parsed, earlier)):
        whole = await parse(text)
        if whole["intent"]["name"] == earlier["intent"]["name"]:
            own = {"reason": FOLLOW_UP, "act": FOLLOW_UP, "entities": verdict["entities"]}
            kept = {"text": parsed["text"], "entities": parsed["entities"]}
            return whole | kept | {"mvdb": whole["mvdb"] | own}
    return parsed


def _last_question(tracker: DialogueStateTracker) -> dict[str, Any] | None:
    """Passing over earlier follow-ups, if it was answered."""
    for event in reversed(tracker.events):
        if isinstance(event, Restarted | SessionStarted):
            break
        if isinstance(event, UserUttered):
            verdict = event.parse_data.get("mvdb") or {"unknown": True}
            if verdict.get("reason") != FOLLOW_UP:
                return None if verdict["unknown"] else event.parse_data
    return None
