"""Chooses what is measured for an untidy message. Every answer still lies inside a boundary."""

from dataclasses import replace
from functools import cache

from rasa_mvdb import acts
from rasa_mvdb.detector.classifier import Classifier, Reading
from rasa_mvdb.detector.clauses import asks_for_a_change, clauses, new_values
from rasa_mvdb.detector.judge import Judge, Verdict
from rasa_mvdb.detector.questions import Judged, Measure, by_clauses
from rasa_mvdb.detector.typos import Typos
from rasa_mvdb.knowledge.base import KnowledgeBase, link

_LONGEST, _MOST_CLAUSES = 160, 6
"""Past these a message is read only whole, which bounds its time."""
_MOST_VALUES = 2
_READ_WHOLE = (acts.STOP, acts.WAIT, acts.COMPLAINT)
_PLAIN_ANSWERS = {acts.YES: ("yes", "是的"), acts.NO: ("no", "不是")}


class Interpreter:
    def __init__(
        self, classifier: Classifier, judge: Judge, knowledge: KnowledgeBase | None
    ) -> None:
        self._classifier, self._judge, self._knowledge = classifier, judge, knowledge
        names = knowledge.spellings if knowledge else {}
        self._typos = Typos(*classifier.vocabulary, names, classifier.is_word)

    def decide(self, reading: Reading) -> Judged:
        """Also gives the reading that decided, with the message's own text and entities."""
        text, verdict = reading.text.original, self._judge.decide(reading)
        if not reading.act or len(text) > _LONGEST:
            return reading, verdict

        @cache
        def measure(other: str) -> Judged:
            own = self._classifier.read(link(self._knowledge, other))
            return own, self._judge.decide(own)

        every = found if 1 < len(found := clauses(text)) <= _MOST_CLAUSES else []
        noted = tuple((clause.text, measure(clause.text)[0].sure_act) for clause in every)
        value = self._new_value(reading, [act for _, act in noted], measure)
        if value or verdict.reason == "listed_example":
            return reading, replace(verdict, new_value=value, clauses=noted)
        used, act = reading, reading.act
        if act not in _READ_WHOLE:
            whole = reading, verdict
            used, verdict = by_clauses(whole, every, measure, self._judge.descriptions) or whole
            act = (used.act or act) if act in (acts.COURTESY, acts.UNCLEAR) else act
        if (other := self._reworded(reading, verdict)) and _is_nearer(measure(other)[1], verdict):
            used, verdict = measure(other)
        if verdict.reason == "listed_example":  # Only a part of it is, or its mended form.
            verdict = replace(verdict, reason=None)
        return replace(used, text=reading.text, act=act), replace(verdict, clauses=noted)

    def _new_value(
        self, reading: Reading, parts: list[str], measure: Measure
    ) -> tuple[str, str | None] | None:
        """`parts` are the acts of its clauses."""
        text = reading.text.original
        denies = reading.act in (acts.NO, acts.DECLINE) and parts
        if not (acts.CORRECTION in (reading.act, *parts) or denies or asks_for_a_change(text)):
            return None
        values = ((value, measure(value)[0].act) for value in new_values(text)[:_MOST_VALUES])
        return next((pair for pair in values if pair[1] in acts.VALUES), None)

    def _reworded(self, reading: Reading, verdict: Verdict) -> str | None:
        if (act := reading.sure_act) in _PLAIN_ANSWERS:
            plain = _PLAIN_ANSWERS[act][not reading.text.normal.text.isascii()]
            return plain if verdict.unknown else None
        mended = self._typos.mended(reading.text)
        return mended if mended != reading.text.normal.text else None


def _is_nearer(new: Verdict, old: Verdict) -> bool:
    return not new.unknown and (old.unknown or (not old.questions and new.score < old.score))
