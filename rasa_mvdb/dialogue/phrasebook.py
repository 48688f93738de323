"""Recognises requests for a person, questions and short answers by their wording."""

from collections import defaultdict
from functools import cache
from importlib.resources import files

import regex
import yaml

from rasa_mvdb import acts
from rasa_mvdb.dialogue.settings import DialogueSettings
from rasa_mvdb.dialogue.state import Json
from rasa_mvdb.safety.phrases import any_of, literal, meant
from rasa_mvdb.safety.spelling import run_together, spell

_LONGEST_ANSWER = 100
"""A yes or a no is short, and its patterns take quadratic time."""


@cache
def _shipped() -> dict[str, list[str]]:
    """Every language's patterns by list name, since patients mix languages."""
    lists = defaultdict(list)
    for file in sorted((files(__package__) / "phrases").iterdir(), key=lambda file: file.name):
        content = yaml.safe_load(file.read_text(encoding="utf-8"))
        words = content.pop("words")
        for name, patterns in content.items():
            for pattern in patterns:
                lists[name].append(
                    regex.sub(r"<(\w+)>", lambda m, w=words: f"(?:{w[m[1]]})", pattern)
                )
    return lists


def plain(text: str) -> str:
    return run_together(spell(text))


class Phrasebook:
    def __init__(self, settings: DialogueSettings) -> None:
        shipped = _shipped()
        starters = shipped["person"] if settings.starter_phrases else []
        self._person = any_of([*starters, *literal(settings.person_phrases)])
        self._identity = any_of(shipped["identity"])
        self._question = any_of(shipped["question"])
        self._proposal = any_of(shipped["proposal"])

    def asks_for_person(self, text: str) -> bool:
        # A space may part two clauses (不是 转人工) or nothing (转 人工).
        spelled = self._identity.sub("", spell(text))
        return any(any(meant(self._person, one)) for one in {spelled, run_together(spelled)})

    def is_question(self, text: str) -> bool:
        """Whether a message asks something, and does not just propose an answer (周三可以吗)."""
        text = plain(text)
        return bool(self._question.search(text)) and not self.is_proposal(text)

    def is_proposal(self, text: str) -> bool:
        return bool(self._proposal.search(plain(text)))


@cache
def _whole_answer(name: str) -> regex.Pattern:
    return any_of(_shipped()[name], before=r"^\W*", after=r"[\W啊呀呢吧哦啦]*$")


def _is_answer(name: str, text: str) -> bool:
    return len(text) <= _LONGEST_ANSWER and bool(_whole_answer(name).match(plain(text)))


def chosen_guess(text: str, guesses: list[Json], act: str | None = None) -> str | None:
    """Which of the offered intents a reply picks: by its button, its number, or a yes."""
    for guess, ordinal in zip(guesses, ("first", "second"), strict=False):
        if plain(text) == plain(guess["description"]) or _is_answer(ordinal, text):
            return guess["intent"]
    return guesses[0]["intent"] if len(guesses) == 1 and is_yes(text, act) else None


def is_yes(text: str, act: str | None = None) -> bool:
    return act == acts.YES or _is_answer("affirm", text)


def is_no(text: str, offered: int, act: str | None = None) -> bool:
    """The last button says no, so its number does too."""
    return (
        act in (acts.NO, acts.STOP) or plain(text) == str(offered + 1) or _is_answer("deny", text)
    )
