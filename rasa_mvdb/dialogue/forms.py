"""What a message is to the form that is waiting for an answer."""

from collections.abc import Collection
from dataclasses import replace

import regex

from rasa_mvdb import acts
from rasa_mvdb.detector.clauses import clauses
from rasa_mvdb.dialogue import responses
from rasa_mvdb.dialogue.phrasebook import Phrasebook
from rasa_mvdb.dialogue.script import DEACTIVATE, Script
from rasa_mvdb.dialogue.state import State
from rasa_mvdb.dialogue.turn import ENTITY, INTENT, TEXT, Form, Plan, Turn
from rasa_mvdb.intents import UNKNOWN_INTENTS
from rasa_mvdb.text import readable

_STORY = "story"
# A slot's name, or for a story its question too, tells what it takes. Any other takes a thing.
_KINDS = {
    _STORY: r"symptom|descri|problem|issue|reason|complain|feedback|comment|note|detail|message|"
    r"question|title|subject|histor|happen|feel|wrong|\bwhy\b|症状|描述|不舒服|原因|问题|意见|建议|情况|备注|病史|怎么了",
    acts.TIME: r"\b(?:time|date|day|when)\b|时间|日期",
    acts.NUMBER: r"\b(?:phone|mobile|number|id|age|amount|e?mail)\b|电话|手机|号码|年龄",
    acts.NAME: r"^(?:(?:patient|user|full|first|last|contact|customer) ?)?name$|姓名",
}
_WANTS_OPINIONS = regex.compile("complain|feedback|comment|reason|意见|建议|投诉", regex.I)
_YES_OR_NO = regex.compile(
    r"吗|是否|有没有|^(?:do|does|did|are|is|would|have|has|any\w*)\b", regex.I
)


def kind_of(slot: str, prompt: str = "") -> str:
    """
    >>> kind_of("visit_time"), kind_of("drug_name"), kind_of("q1", "您哪里不舒服？")
    ('time', 'thing', 'story')
    """
    name = readable(slot).lower()
    kind = next((kind for kind, words in _KINDS.items() if regex.search(words, name)), None)
    return kind or (_STORY if regex.search(_KINDS[_STORY], prompt.lower()) else acts.THING)


class Forms:
    def __init__(
        self, phrases: Phrasebook, free_text_slots: Collection[str], script: Script
    ) -> None:
        self._phrases, self._free, self._script = phrases, free_text_slots, script

    def read(self, turn: Turn, form: Form, state: State, available: Collection[str]) -> Plan | None:
        """None if the form cannot use the message, and nothing else can either."""
        mending, state = state.mending, replace(state, mending=False)
        understood = replace(state, unknown_turns=0)
        kind = kind_of(form.asked or "", form.prompt)
        swallowed = [slot for slot, source in form.written.items() if source == TEXT]
        chosen = len(swallowed) < len(form.written)
        if self._gives_up(turn, form, kind) and not (chosen or turn.new_value):
            return self._give_up(form, understood, available)
        stray_time = turn.act == acts.TIME and form.asked not in form.text_slots and not chosen
        awaited = mending and turn.act in acts.VALUES
        corrects = turn.act == acts.CORRECTION or turn.new_value or stray_time or awaited
        if corrects and (plan := self._mend(turn, form, kind, understood, available)):
            return plan
        free = form.asked in self._free
        if form.asked in swallowed and not free and (value := self._value_clause(turn, kind)):
            return Plan(understood, withheld=swallowed, slots={form.asked: value})
        if swallowed and (free or self._is_value(turn, form, kind, state)):
            # Rasa applies `from_trigger_intent` to any answer that resembles the form's trigger.
            again = turn.intent in self._script.starts.get(form.name, ())
            triggered = [slot for slot, by in form.written.items() if again and by == INTENT]
            return Plan(understood, withheld=triggered)
        if turn.act == acts.WAIT and not chosen:
            return Plan(state, [], withheld=swallowed)
        # Names and dates are never taught as intents, so the form gets to try them first.
        if self._has_a_reply(turn) or chosen or not (swallowed or form.refused):
            return Plan(understood, withheld=swallowed)
        return None

    def _has_a_reply(self, turn: Turn) -> bool:
        """Rasa would meet an intent that no rule or story has with silence."""
        follows = self._script.follows
        return turn.intent not in UNKNOWN_INTENTS and (turn.intent in follows or not follows)

    def _value_clause(self, turn: Turn, kind: str) -> str | None:
        """The answer alone, where a reason, a refusal or a courtesy comes with it."""
        values = [text for text, act in turn.clauses if act == kind]
        others = [(text, act) for text, act in turn.clauses if act not in acts.VALUES]
        if len(values) != 1 or len(others) + 1 < len(turn.clauses):
            return None
        if any(self._phrases.is_question(text) for text, _ in others):
            return None
        # An unclear rest may be more of the answer.
        sure = turn.act != kind or any(act != acts.UNCLEAR for _, act in others)
        return values[0] if sure else None

    def _gives_up(self, turn: Turn, form: Form, kind: str) -> bool:
        parts = {act for _, act in turn.clauses}
        if kind != _STORY and acts.STOP in parts and parts.isdisjoint((kind, acts.YES, acts.KEEP)):
            return True  # With an excuse.
        if turn.act == acts.DECLINE and not self._phrases.is_question(turn.text):
            return kind != _STORY and not (form.written and _YES_OR_NO.search(form.prompt))
        return turn.act == acts.STOP

    def _give_up(self, form: Form, state: State, available: Collection[str]) -> Plan:
        if own := self._script.stops.get(form.name) or self._script.stops.get(""):
            return Plan(state, own, ends_form=True)
        said = responses.first_of(
            available, f"utter_{form.name}_stopped", responses.STOPPED, responses.HOW_TO_HELP
        )
        # Or the next time, the form would skip what was answered now.
        return Plan(state, [DEACTIVATE, said], ends_form=True, slots=dict.fromkeys(form.answered))

    def _mend(
        self, turn: Turn, form: Form, kind: str, state: State, available: Collection[str]
    ) -> Plan | None:
        withheld = [slot for slot, source in form.written.items() if source != ENTITY]
        if len(withheld) < len(form.written):
            return Plan(state, withheld=withheld)  # The bot's own mappings have found the slot.
        value, act = turn.new_value or (turn.text, turn.act)
        meant = [slot for slot in form.answered if slot in form.text_slots and kind_of(slot) == act]
        if not meant and kind == _STORY:
            return None
        if not meant and kind == act and form.asked in form.text_slots:
            meant = [form.asked]
        if len(meant) == 1:
            return Plan(state, withheld=withheld, slots={meant[0]: value})
        ask = responses.first_of(available, responses.WHAT_TO_CHANGE)
        return Plan(replace(state, mending=True), [ask], waits=ask != responses.UNKNOWN)

    def _is_value(self, turn: Turn, form: Form, kind: str, state: State) -> bool:
        if state.unknown_turns and turn.earlier and turn.earlier[-1][1] == turn.text:
            return True  # The patient insists, and may know better.
        taught = self._has_a_reply(turn)
        restates = turn.intent in self._script.starts.get(form.name, ())
        if not turn.spoken and turn.intent in self._script.follows:
            return False  # A button, for which the bot has a rule or a story.
        if turn.act is None:
            return turn.intent not in UNKNOWN_INTENTS or not self._phrases.is_question(turn.text)
        asks = self._phrases.is_question(turn.text)
        if turn.act == acts.REQUEST and not (restates or self._phrases.is_proposal(turn.text)):
            return kind == _STORY and not (taught or asks)
        if turn.act in (acts.REQUEST, acts.FOLLOW_UP):
            return not asks and (restates or not turn.follows_up)
        if turn.act == acts.UNCLEAR:
            # A name or a date seldom runs to two clauses.
            return not asks and (kind == _STORY or len(clauses(turn.text)) < 2)
        if turn.act == acts.COMPLAINT:
            return bool(_WANTS_OPINIONS.search(form.asked or ""))
        if kind == _STORY:
            return turn.act not in (acts.WAIT, acts.COURTESY)
        if turn.act in (acts.YES, acts.NO, acts.DECLINE):
            return kind == acts.THING
        return turn.act in acts.VALUES
