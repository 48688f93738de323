"""An emergency in a conversation: the alarm, its follow-ups, and taking it back."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import regex

from rasa_mvdb.dialogue import responses
from rasa_mvdb.dialogue.handoff import hand_off, withdraw
from rasa_mvdb.dialogue.settings import DialogueSettings
from rasa_mvdb.dialogue.state import TAKEN, State
from rasa_mvdb.dialogue.turn import Plan, Turn
from rasa_mvdb.safety.labels import FAREWELL, MISTAKE, NONE
from rasa_mvdb.safety.net import SafetyNet

_SAME_BREATH = 300
"""Seconds within which earlier messages are read with a new one."""
_GOODBYE_INTENT = regex.compile("bye|farewell|再见", regex.IGNORECASE)


class Emergencies:
    def __init__(self, settings: DialogueSettings) -> None:
        self._settings = settings
        self._net = SafetyNet(settings)

    def sounds_urgent(self, text: str) -> bool:
        """By its own words, before the conversation has been fetched."""
        return bool(self._net.assess(text).categories)

    def current(self, turn: Turn, state: State) -> State:
        """The state without an emergency whose time is over."""
        over = (
            state.emergency and turn.time >= state.emergency["time"] + self._settings.urgent_lasts
        )
        return replace(state, emergency=None) if over else state

    def categories(self, turn: Turn, state: State, intents: Sequence[str | None]) -> list[str]:
        """`intents` are those that the message may have."""
        since = max(state.settled_until, turn.time - _SAME_BREATH)
        earlier = [text for time, text in turn.earlier if time > since]
        worded = self._net.assess(turn.text, earlier).categories if turn.spoken else ()
        return [*worded, *(i for i in self._settings.urgent_intents if i in intents)]

    def reply_kind(self, turn: Turn, state: State, categories: Sequence[str]) -> str:
        if not state.emergency:
            return NONE
        kind = self._net.reply_kind(turn.text) if turn.spoken else NONE
        if kind == MISTAKE and categories:
            return NONE
        return FAREWELL if kind == NONE and _GOODBYE_INTENT.search(turn.intent or "") else kind

    def alarm(
        self, turn: Turn, state: State, categories: Sequence[str], available: Collection[str]
    ) -> Plan:
        answered = (
            category
            for category in categories
            if responses.most_specific(responses.URGENT, [category], available) != responses.URGENT
        )
        category = next(answered, categories[0])
        form = turn.form.name if turn.form else (state.emergency or {}).get("form")
        emergency = {"category": category, "time": turn.time, "form": form}
        state = replace(state, emergency=emergency, settled_until=turn.time)
        plan = hand_off(turn, state, self._settings, "urgent", category)
        response = responses.most_specific(responses.URGENT, [category], available)
        return replace(plan, steps=[response, *(plan.steps or [])], urgent=True)

    def false_alarm(self, turn: Turn, state: State, available: Collection[str]) -> Plan:
        """A person who has the conversation reads the patient's words, and decides."""
        assert state.emergency
        category, form = state.emergency["category"], state.emergency["form"]
        state = replace(state, emergency=None, settled_until=turn.time)
        if state.status == TAKEN or turn.paused:
            return Plan(state, [], silent=True)
        plan = withdraw(turn, state, self._settings, category)
        if responses.FALSE_ALARM in available:
            said = [responses.FALSE_ALARM]
        else:
            said = [] if form or turn.form else [responses.UNKNOWN]
        return replace(plan, steps=[*said, *(plan.steps or [])], reopens=form)
