"""Finds the questions in a message of several clauses, less its courtesies and denials."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from rasa_mvdb import acts
from rasa_mvdb.detector.classifier import Reading
from rasa_mvdb.detector.clauses import Clause
from rasa_mvdb.detector.judge import Candidate, Verdict

Judged = tuple[Reading, Verdict]
Measure = Callable[[str], Judged]

WELL_INSIDE = 0.8
_DISOWNING = (acts.DECLINE, acts.KEEP)
_DENIALS = (acts.NO, acts.WAIT, *_DISOWNING)


def by_clauses(
    message: Judged, every: list[Clause], measure: Measure, descriptions: Mapping[str, str]
) -> Judged | None:
    """None leaves the verdict on the whole message as it is."""
    reading, whole = message
    judged = {clause: measure(clause.text) for clause in every}
    act_of = {clause: own.act for clause, (own, _) in judged.items()}
    kept = [c for c in every if act_of[c] not in (acts.COURTESY, *_DENIALS)]
    if reading.act == acts.COURTESY and not whole.unknown:
        kept = [clause for clause in kept if act_of[clause] in (acts.REQUEST, acts.YES)]
    denies = any(act in _DENIALS for act in (reading.act, *act_of.values()))
    disowned = {v.nearest_intent for own, v in judged.values() if own.sure_act in _DISOWNING}
    if denies and not any(act_of[clause] == acts.REQUEST for clause in kept):
        opposite = reading.act in acts.CONTENT and whole.nearest_intent in disowned
        return (reading, replace(whole, unknown=True, reason="contrary")) if opposite else None
    questions = _grouped(kept, act_of)
    if not (questions[1:] or len(kept) < len(every)):
        return None
    found = _first_taught(message, questions, measure, descriptions)
    # What is left of a denial must be another request, or it would be answered as its opposite.
    if found and denies and (found[0].act != acts.REQUEST or found[1].nearest_intent in disowned):
        return None
    return found


def _first_taught(
    message: Judged, questions: list[Clause], measure: Measure, descriptions: Mapping[str, str]
) -> Judged | None:
    """With any other question noted."""
    whole, parts = message[1], [measure(question.text) for question in questions]
    taught = [verdict.nearest_intent for _, verdict in parts if not verdict.unknown]
    if not taught:
        return None
    reading, first = next(part for part in parts if not part[1].unknown)
    # Each part is one more chance to fall inside by luck, so overruling the whole takes more.
    agrees = not whole.unknown and whole.nearest_intent in taught
    sure = first.reason == "listed_example" or first.score <= WELL_INSIDE
    if not (agrees or (sure and first is parts[0][1])):
        return None
    sharp = any(question.apart for question in questions[1:])
    if not (sharp or sure):
        return None
    others = [
        "" if verdict.unknown else verdict.nearest_intent or ""
        for own, verdict in parts
        if verdict.nearest_intent != first.nearest_intent
        and (sharp or (not verdict.unknown and verdict.score <= WELL_INSIDE))
        and (not verdict.unknown or own.act == acts.REQUEST)
    ]
    if not others:
        return None if parts[1:] else (reading, first)
    names = [first.nearest_intent or "", *dict.fromkeys(others)]
    noted = tuple(Candidate(name, 0, descriptions.get(name)) for name in names)
    reading, verdict = message if agrees else (reading, first)
    return reading, replace(verdict, questions=noted)


def _grouped(kept: list[Clause], act_of: Mapping[Clause, str | None]) -> list[Clause]:
    """Each question with the statements around it."""
    questions: list[Clause] = []
    asked = False
    for clause in kept:
        asks = act_of[clause] == acts.REQUEST
        if not questions or clause.apart or (asked and asks):
            questions.append(clause)
            asked = asks
        else:
            questions[-1] = Clause(f"{questions[-1].text}, {clause.text}", questions[-1].apart)
            asked |= asks
    return questions
