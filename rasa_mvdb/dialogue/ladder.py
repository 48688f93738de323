"""Decides what a message gets. The first rung that matches wins."""

from collections.abc import Collection
from dataclasses import replace

from rasa_mvdb import acts
from rasa_mvdb.dialogue import responses
from rasa_mvdb.dialogue.channels import REPLY_ONLY
from rasa_mvdb.dialogue.emergency import Emergencies
from rasa_mvdb.dialogue.forms import Forms
from rasa_mvdb.dialogue.handoff import hand_off
from rasa_mvdb.dialogue.phrasebook import Phrasebook, chosen_guess, is_no, is_yes
from rasa_mvdb.dialogue.script import Script
from rasa_mvdb.dialogue.settings import DialogueSettings
from rasa_mvdb.dialogue.state import HANDOFF_ACTION, TAKEN, TIMER_INTENT, WAITING, State
from rasa_mvdb.dialogue.turn import Plan, Turn
from rasa_mvdb.intents import OUT_OF_SCOPE, UNKNOWN_INTENTS
from rasa_mvdb.safety.labels import MISTAKE, NONE

_MOST_GUESSES = 2
_REPLIES = (acts.YES, acts.NO, acts.STOP, acts.DECLINE, acts.KEEP, acts.WAIT)


class Ladder:
    def __init__(self, settings: DialogueSettings, script: Script) -> None:
        self._settings, self._script = settings, script
        self._phrases = Phrasebook(settings)
        self._forms = Forms(self._phrases, settings.free_text_slots, script)
        self._emergencies = Emergencies(settings)

    def sounds_urgent(self, text: str) -> bool:
        return self._emergencies.sounds_urgent(text)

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
        in_form = self._forms.read(turn, turn.form, state, available) if turn.form else None
        unknown = not in_form if turn.form else rejected
        state = replace(state, mending=False)
        near = [c for c in turn.candidates if rejected and c["score"] <= settings.near_miss_ratio]
        intents = [turn.intent, *(candidate["intent"] for candidate in (*near, *turn.questions))]

        categories = emergencies.categories(turn, state, intents)
        reply = emergencies.reply_kind(turn, state, categories)
        if reply == MISTAKE:
            return emergencies.false_alarm(turn, state, available)
        if categories:
            return emergencies.alarm(turn, state, categories, available)
        if state.status == TAKEN:
            plan = self._keep_silent(state)
            if turn.channel in REPLY_ONLY and not turn.has_mail:
                said = (
                    responses.WITH_PERSON
                    if responses.WITH_PERSON in available
                    else responses.HANDOFF
                )
                return replace(plan, steps=[said, *(plan.steps or [])])
            return plan
        if offer and (turn.intent == OUT_OF_SCOPE or is_no(text, len(offer["guesses"]), turn.act)):
            if offer.get("second"):
                return Plan(state, [responses.first_of(available, responses.HOW_TO_HELP)])
            # The near miss has been counted already.
            return Plan(
                state, [responses.most_specific(responses.UNKNOWN, offer["types"], available)]
            )
        if offer and len(offer["guesses"]) > 1 and is_yes(text, turn.act):
            return Plan(replace(state, offer=offer), [responses.DID_YOU_MEAN_EITHER])
        if turn.intent not in settings.own_handoff_intents and self._phrases.asks_for_person(text):
            return hand_off(turn, state, settings, "person_requested")
        if state.emergency and (unknown or reply != NONE):
            return Plan(state, [responses.followup(state.emergency["category"], available)])
        if any(intent in settings.restricted_intents for intent in intents):
            return hand_off(turn, state, settings, "restricted")
        if in_form:
            return in_form
        if not turn.form and self._answers_nothing(turn):
            return Plan(state, [responses.first_of(available, responses.HOW_TO_HELP)])
        if not unknown:
            state = replace(state, unknown_turns=0)
            return self._answer_one(turn, state) if turn.questions else Plan(state)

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

    def _answers_nothing(self, turn: Turn) -> bool:
        if turn.intent in UNKNOWN_INTENTS:
            return turn.act in _REPLIES and not (turn.was_asked and self._is_awaited(turn))
        if turn.act not in (acts.YES, acts.NO) or not (turn.spoken and self._script.follows):
            return False
        return not (turn.was_asked or self._script.expects(turn.intent, turn.last_action))

    def _is_awaited(self, turn: Turn) -> bool:
        return any(turn.last_action in actions for actions in self._script.follows.values())

    def _answer_one(self, turn: Turn, state: State) -> Plan:
        """Rasa's rules cannot be followed by a response of ours, so their actions are run here."""
        answers = self._script.answers
        first = next((q for q in turn.questions if q["intent"] in answers), None)
        if not first:
            return Plan(state)
        others = [question for question in turn.questions if question is not first]
        offerable = [q for q in others if q["description"] and self._settings.did_you_mean]
        # One can be offered, so it is rather a form than what can be answered at once.
        offered = min(offerable[::-1], key=lambda q: q["intent"] in answers, default=None)
        if not offered and first is not turn.questions[0]:
            return Plan(state)  # A form that cannot be offered is started.
        rest = (answers.get(q["intent"], [responses.UNKNOWN]) for q in others if q is not offered)
        steps = [*answers[first["intent"]], *(step for own in rest for step in own)]
        if offered:
            offer = {"guesses": [offered], "entities": turn.entities, "types": [], "second": True}
            state, steps = replace(state, offer=offer), [*steps, responses.DID_YOU_MEAN]
        return Plan(state, list(dict.fromkeys(steps)))

    def _keep_silent(self, state: State) -> Plan:
        """The action sets the timer anew, since a restart of Rasa forgets it."""
        watching = self._settings.handoff_route == "webhook" and state.status in (WAITING, TAKEN)
        return Plan(state, [HANDOFF_ACTION] if watching else [], silent=True)
