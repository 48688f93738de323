"""Chooses what is measured for an untidy message. Every answer still lies inside a boundary."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from rasa_mvdb import acts
from rasa_mvdb.boundary.act_reader import SURE
from rasa_mvdb.detector.classifier import Classifier, Reading
from rasa_mvdb.detector.clauses import Clause, asks_for_a_change, clauses, new_value
from rasa_mvdb.detector.judge import Candidate, Judge, Verdict
from rasa_mvdb.detector.typos import Typos
from rasa_mvdb.knowledge.base import KnowledgeBase, link

_LONGEST, _MOST_CLAUSES = 160, 6
"""Past these a message is read only whole, which bounds its time."""
_WELL_INSIDE = 0.8
_PLAIN_ANSWERS = {acts.YES: ("yes", "是的"), acts.NO: ("no", "不是")}

Judged = tuple[Reading, Verdict]
Measure = Callable[[str], Judged]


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

        if (value := self._new_value(reading, measure)) or verdict.reason == "listed_example":
            return reading, replace(verdict, new_value=value)
        used, act = reading, reading.act
        if reading.act in (*acts.CONTENT, acts.COURTESY, acts.UNCLEAR) or (
            reading.act == acts.YES and not reading.contrary
        ):
            used, verdict = self._by_clauses(reading, verdict, measure) or (reading, verdict)
            act = (used.act or act) if act in (acts.COURTESY, acts.UNCLEAR) else act
        if (other := self._reworded(reading, verdict)) and _is_nearer(measure(other)[1], verdict):
            used, verdict = measure(other)
        if verdict.reason == "listed_example":  # Only a part of it is, or its mended form.
            verdict = replace(verdict, reason=None)
        return replace(used, text=reading.text, act=act), verdict

    def _new_value(self, reading: Reading, measure: Measure) -> tuple[str, str | None] | None:
        text = reading.text.original
        denies = reading.act in (acts.NO, acts.DECLINE) and len(clauses(text)) > 1
        if not (reading.act == acts.CORRECTION or denies or asks_for_a_change(text)):
            return None
        act = measure(value)[0].act if (value := new_value(text)) else None
        return (value, act) if act in acts.VALUES else None

    def _reworded(self, reading: Reading, verdict: Verdict) -> str | None:
        if reading.act in _PLAIN_ANSWERS and reading.act_confidence >= SURE:
            plain = _PLAIN_ANSWERS[reading.act][not reading.text.normal.text.isascii()]
            return plain if verdict.unknown and not reading.contrary else None
        mended = self._typos.mended(reading.text)
        return mended if mended != reading.text.normal.text else None

    def _by_clauses(self, message: Reading, whole: Verdict, measure: Measure) -> Judged | None:
        """The first taught question, with courtesies left out and any other question noted."""
        questions = _questions(message.text.original, measure)
        parts = [measure(question.text) for question in questions]
        taught = [verdict.nearest_intent for _, verdict in parts if not verdict.unknown]
        if not taught:
            return None
        reading, first = next(part for part in parts if not part[1].unknown)
        # Each part is one more chance to fall inside by luck, so overruling the whole takes more.
        agrees = not whole.unknown and whole.nearest_intent in taught
        sure = first.reason == "listed_example" or _score(first) <= _WELL_INSIDE
        if not (agrees or (sure and first is parts[0][1])):
            return None
        sharp = any(question.apart for question in questions[1:])
        if not (sharp or sure):
            return None
        others = [
            "" if verdict.unknown else verdict.nearest_intent or ""
            for own, verdict in parts
            if verdict.nearest_intent != first.nearest_intent
            and (sharp or (not verdict.unknown and _score(verdict) <= _WELL_INSIDE))
            and (not verdict.unknown or own.act == acts.REQUEST)
        ]
        if not others:
            return None if parts[1:] else (reading, first)
        names = [first.nearest_intent or "", *dict.fromkeys(others)]
        noted = tuple(Candidate(name, 0, self._judge.descriptions.get(name)) for name in names)
        reading, verdict = (message, whole) if agrees else (reading, first)
        return reading, replace(verdict, questions=noted)


def _questions(text: str, measure: Measure) -> list[Clause]:
    """Each with the statements around it. None if that leaves the message as it was."""
    every = clauses(text)
    if not 1 < len(every) <= _MOST_CLAUSES:
        return []
    kept = [c for c in every if measure(c.text)[0].act not in (acts.COURTESY, acts.WAIT)]
    questions: list[Clause] = []
    asked = False
    for clause in kept:
        asks = measure(clause.text)[0].act == acts.REQUEST
        if not questions or clause.apart or (asked and asks):
            questions.append(clause)
            asked = asks
        else:
            questions[-1] = Clause(f"{questions[-1].text}, {clause.text}", questions[-1].apart)
            asked |= asks
    return questions if questions[1:] or len(kept) < len(every) else []


def _score(verdict: Verdict) -> float:
    return (verdict.distance or 0) / (verdict.radius or 1)


def _is_nearer(new: Verdict, old: Verdict) -> bool:
    return not new.unknown and (old.unknown or (not old.questions and _score(new) < _score(old)))
