"""Recognises emergencies, requests for a person and short answers by their wording."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

import regex
import yaml

from rasa_mvdb.dialogue.settings import DialogueSettings
from rasa_mvdb.dialogue.state import Json
from rasa_mvdb.text import normalize

_CONTEXT = 60
"""Characters on each side of a match in which a denial or a mere mention is looked for."""
_READ_AT_EACH_END = 20_000
"""Policies run on the event loop, where a pasted megabyte would stall every patient."""
_URGENT = "urgent."
_NOT_LATIN_BEFORE, _NOT_LATIN_AFTER = r"(?<![a-z](?=[a-z]))", r"(?!(?<=[a-z])[a-z])"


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


def _any_of(patterns: Iterable[str], before: str = "", after: str = "") -> regex.Pattern:
    choices = "|".join(f"(?:{pattern})" for pattern in patterns) or "(?!)"
    return regex.compile(f"{before}{_NOT_LATIN_BEFORE}(?:{choices}){_NOT_LATIN_AFTER}{after}")


def _literal(phrases: Iterable[str]) -> list[str]:
    return [regex.escape(text) for phrase in phrases if (text := plain(phrase))]


def plain(text: str) -> str:
    """The spelling that patterns are written for: normalised, and with no apostrophes."""
    if len(text) > 2 * _READ_AT_EACH_END:
        text = f"{text[:_READ_AT_EACH_END]}。{text[-_READ_AT_EACH_END:]}"
    return regex.sub("['’`]", "", normalize(text).text)


class Phrasebook:
    """All methods take `plain` text."""

    def __init__(self, settings: DialogueSettings) -> None:
        shipped = _shipped()
        starters = shipped if settings.starter_phrases else {}
        # Self-harm comes first: "I took all my pills" needs the crisis line too.
        urgent: dict[str, list[str]] = defaultdict(list, self_harm=[])
        for name, patterns in starters.items():
            if name.startswith(_URGENT):
                urgent[name.removeprefix(_URGENT)] += patterns
        for category, phrases in settings.urgent_phrases.items():
            urgent[category] += _literal(phrases)
        self._urgent = {name: _any_of(patterns) for name, patterns in urgent.items() if patterns}
        self._danger_signs = [_any_of([sign]) for sign in starters.get("danger_signs", [])]
        self._exceptions = _any_of(_literal(settings.urgent_exceptions))
        self._person = _any_of([*starters.get("person", []), *_literal(settings.person_phrases)])
        self._denial = _any_of(shipped["denial"], after=" ?$")
        self._mention_before = _any_of(shipped["mention_before"], after=" ?$")
        self._mention_after = _any_of(shipped["mention_after"], before="^ ?")
        self._list_link = _any_of(shipped["list_link"], before="^ ?", after=" ?$")
        self._question = _any_of(shipped["question"])
        self._proposal = _any_of(shipped["proposal"])

    @property
    def categories(self) -> list[str]:
        return list(self._urgent)

    def urgent_category(self, text: str) -> str | None:
        text = self._exceptions.sub("。", text)
        matches = [
            (m, name) for name, pattern in self._urgent.items() for m in pattern.finditer(text)
        ]
        meant = set()
        dismissed_until = None
        for match, name in sorted(matches, key=lambda pair: pair[0].start()):
            # A denial runs on through a list: 没有胸痛和呼吸困难, "no chest pain or fainting".
            listed = dismissed_until is not None and self._list_link.match(
                text[dismissed_until : match.start()]
            )
            if listed or self._is_dismissed(text, match):
                dismissed_until = match.end()
            else:
                meant.add(name)
        if meant:
            return next(name for name in self._urgent if name in meant)
        signs = sum(self._is_said(sign, text) for sign in self._danger_signs)
        return "emergency" if signs >= 2 else None

    def asks_for_person(self, text: str) -> bool:
        return self._is_said(self._person, text)

    def is_question(self, text: str) -> bool:
        """Whether a message asks something, and does not just propose an answer (周三可以吗)."""
        return bool(self._question.search(text)) and not self._proposal.search(text)

    def _is_said(self, pattern: regex.Pattern, text: str) -> bool:
        return any(not self._is_dismissed(text, match) for match in pattern.finditer(text))

    def _is_dismissed(self, text: str, match: regex.Match) -> bool:
        before = text[max(0, match.start() - _CONTEXT) : match.start()]
        after = text[match.end() : match.end() + _CONTEXT]
        return bool(
            self._denial.search(before)
            or self._mention_before.search(before)
            or self._mention_after.match(after)
        )


@cache
def _whole_answer(name: str) -> regex.Pattern:
    return _any_of(_shipped()[name], before=r"^\W*", after=r"[\W啊呀呢吧哦啦]*$")


def chosen_guess(text: str, guesses: list[Json]) -> str | None:
    """Which of the offered intents a reply picks: by its button, its number, or a yes."""
    for guess, ordinal in zip(guesses, ("first", "second"), strict=False):
        if text == plain(guess["description"]) or _whole_answer(ordinal).match(text):
            return guess["intent"]
    return guesses[0]["intent"] if len(guesses) == 1 and is_yes(text) else None


def is_yes(text: str) -> bool:
    return bool(_whole_answer("affirm").match(text))


def is_no(text: str, offered: int) -> bool:
    """The last button says no, so its number does too."""
    return text == str(offered + 1) or bool(_whole_answer("deny").match(text))
