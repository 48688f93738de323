"""Decides what a message gets. The first rung that matches wins."""

from collections.abc import Collection
from dataclasses import replace

from rasa_mvdb.dialogue import responses
from rasa_mvdb.dialogue.emergency import Emergencies
from rasa_mvdb.dialogue.handoff import hand_off
from rasa_mvdb.dialogue.phrasebook import Phrasebook, chosen_guess, is_no, is_yes
from rasa_mvdb.dialogue.settings import DialogueSettings
from rasa_mvdb.dialogue.state import HANDOFF_ACTION, TAKEN, TIMER_INTENT, WAITING, State
from rasa_mvdb.dialogue.turn import Plan, Turn
from rasa_mvdb.intents import OUT_OF_SCOPE, UNKNOWN_INTENTS
from rasa_mvdb.safety.labels import MISTAKE, NONE

_MOST_GUESSES = 2


class Ladder:
    def __init__(self, settings: DialogueSettings) -> None:
        self._settings = settings
        self._phrases = Phrasebook(settings)
        self._emergencies = Emergencies(settings)

    def decide(self, turn: Turn, state: State, available: Collection[str]) -> Plan:
        """`available` are the responses that the bot has."""
        if turn.intent == "restart" and turn.text.startswith("/"):
            return Plan(state)
        timed_out = (
            state.status if turn.time >= state.since + self._settings.handoff_timeout else None
        )
        if timed_out:
            state = state.episode_ended()
        if turn.intent == TIMER_INTENT:
            if timed_out in (WAITING, TAKEN):
                return Plan(state, [responses.HANDOFF_TIMEOUT])
            return self._keep_silent(state)

        plan = self._climb(turn, self._emergencies.current(turn, state), available)
        if timed_out != TAKEN:
            return plan
        # Rasa's rules cannot follow another response, so this one asks for the question again.
        steps = plan.steps or []
        place = 1 if plan.urgent else 0
        return replace(plan, steps=[*steps[:place], responses.HANDOFF_TIMEOUT, *steps[place:]])

    def _climb(self, turn: Turn, state: State, available: Collection[str]) -> Plan:
        settings, text, emergencies = self._settings, turn.text, self._emergencies
        offer, state = state.offer, replace(state, offer=None)
        if offer and chosen_guess(text, offer["guesses"]):
            turn = replace(turn, spoken=False)  # The words are the bot's own.
        rejected = turn.intent in UNKNOWN_INTENTS
        unknown = rejected and not self._may_answer_form(turn)
        near = [c for c in turn.candidates if rejected and c["score"] <= settings.near_miss_ratio]
        intents = [turn.intent, *(candidate["intent"] for candidate in near)]

        categories = emergencies.categories(turn, state, intents)
        reply = emergencies.reply_kind(turn, state, categories)
        if reply == MISTAKE:
            return emergencies.false_alarm(turn, state, available)
        if categories:
            return emergencies.alarm(turn, state, categories, available)
        if state.status == TAKEN:
            return self._keep_silent(state)
        if offer and (turn.intent == OUT_OF_SCOPE or is_no(text, len(offer["guesses"]))):
            # The near miss has been counted already.
            return Plan(
                state, [responses.most_specific(responses.UNKNOWN, offer["types"], available)]
            )
        if offer and len(offer["guesses"]) > 1 and is_yes(text):
            return Plan(replace(state, offer=offer), [responses.DID_YOU_MEAN_EITHER])
        if turn.intent not in settings.own_handoff_intents and self._phrases.asks_for_person(text):
            return hand_off(turn, state, settings, "person_requested")
        if state.emergency and (unknown or reply != NONE):
            return Plan(state, [responses.followup(state.emergency["category"], available)])
        if any(intent in settings.restricted_intents for intent in intents):
            return hand_off(turn, state, settings, "restricted")
        if not unknown:
            return Plan(replace(state, unknown_turns=0))

        state = replace(state, unknown_turns=state.unknown_turns + 1)
        if state.unknown_turns >= settings.handoff_after:
            return hand_off(turn, state, settings, "repeatedly_unknown")
        types = [entity["type"] for entity in turn.linked if entity["type"]]
        guesses = [candidate for candidate in near if candidate["description"]][:_MOST_GUESSES]
        if guesses and settings.did_you_mean and not turn.form:
            offer = {"guesses": guesses, "entities": turn.entities, "types": types}
            question = responses.DID_YOU_MEAN_EITHER if guesses[1:] else responses.DID_YOU_MEAN
            return Plan(replace(state, offer=offer), [question])
        return Plan(state, [responses.most_specific(responses.UNKNOWN, types, available)])

    def _may_answer_form(self, turn: Turn) -> bool:
        """Names and dates are never taught as intents, so the form gets to try them first."""
        if not turn.form or turn.form_refused:
            return False
        # A `from_text` slot takes anything, so only the wording can tell a question apart.
        guarded = set(turn.slots_holding_text) - set(self._settings.free_text_slots)
        return not (guarded and self._phrases.is_question(turn.text))

    def _keep_silent(self, state: State) -> Plan:
        """The action sets the timer anew, since a restart of Rasa forgets it."""
        watching = self._settings.handoff_route == "webhook" and state.status in (WAITING, TAKEN)
        return Plan(state, [HANDOFF_ACTION] if watching else [], silent=True)
