"""Chooses what is measured for an untidy message. Every answer still lies inside a boundary."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from rasa_mvdb import acts
from rasa_mvdb.detector.classifier import SURE_OF_AN_ANSWER, Classifier, Reading
from rasa_mvdb.detector.clauses import asks_for_a_change, clauses, new_value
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
        if reading.act in (*acts.CONTENT, acts.COURTESY, acts.UNCLEAR):
            used, verdict = self._by_clauses(text, verdict, measure) or (reading, verdict)
            act = (used.act or act) if act in (acts.COURTESY, acts.UNCLEAR) else act
        if (other := self._reworded(reading, verdict)) and _is_nearer(measure(other)[1], verdict):
            used, verdict = measure(other)
        return replace(used, text=reading.text, act=act), verdict

    def _new_value(self, reading: Reading, measure: Measure) -> tuple[str, str | None] | None:
        text = reading.text.original
        denies = reading.act in (acts.NO, acts.DECLINE) and len(clauses(text)) > 1
        if not (reading.act == acts.CORRECTION or denies or asks_for_a_change(text)):
            return None
        act = measure(value)[0].act if (value := new_value(text)) else None
        return (value, act) if act in acts.VALUES else None

    def _reworded(self, reading: Reading, verdict: Verdict) -> str | None:
        if reading.act in _PLAIN_ANSWERS and reading.act_confidence >= SURE_OF_AN_ANSWER:
            plain = _PLAIN_ANSWERS[reading.act][not reading.text.normal.text.isascii()]
            return plain if verdict.unknown else None
        mended = self._typos.mended(reading.text)
        return mended if mended != reading.text.normal.text else None

    def _by_clauses(self, text: str, whole: Verdict, measure: Measure) -> Judged | None:
        """The first question, with courtesies left out and any further question noted."""
        every = clauses(text)
        if not 1 < len(every) <= _MOST_CLAUSES:
            return None
        kept = [c for c in every if measure(c.text)[0].act not in (acts.COURTESY, acts.WAIT)]
        questions: list[list[str]] = [[]]
        asked, apart = False, []
        for clause in kept:
            asks = measure(clause.text)[0].act == acts.REQUEST
            if questions[-1] and (clause.apart or (asked and asks)):
                questions.append([])
                apart.append(clause.apart)
                asked = False
            questions[-1].append(clause.text)
            asked |= asks
        if not kept or (len(kept) == len(every) and not apart):
            return None
        (reading, first), *rest = (measure(", ".join(question)) for question in questions)
        if first.unknown or not first.nearest_intent:
            return None
        # Each part is one more chance to fall inside by luck, so overruling the whole takes more.
        agrees = not whole.unknown and whole.nearest_intent == first.nearest_intent
        if not (agrees or first.reason == "listed_example") and _score(first) > _WELL_INSIDE:
            return None
        others = [
            "" if verdict.unknown else verdict.nearest_intent or ""
            for (own, verdict), sharp in zip(rest, apart, strict=True)
            if verdict.nearest_intent != first.nearest_intent
            and (sharp or (not verdict.unknown and _score(verdict) <= _WELL_INSIDE))
            and (not verdict.unknown or own.act == acts.REQUEST)
        ]
        if rest and not others:
            return None
        names = [first.nearest_intent, *dict.fromkeys(others)] if others else []
        described = self._judge.descriptions
        return reading, replace(
            first, questions=tuple(Candidate(n, 0, described.get(n)) for n in names)
        )


def _score(verdict: Verdict) -> float:
    return (verdict.distance or 0) / (verdict.radius or 1)


def _is_nearer(new: Verdict, old: Verdict) -> bool:
    return not new.unknown and (old.unknown or (not old.questions and _score(new) < _score(old)))
