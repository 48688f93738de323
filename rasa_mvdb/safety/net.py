"""The whole safety net: a bot's own phrases, the screen, and the floor of shipped phrases."""

from collections.abc import Sequence
from dataclasses import dataclass

import regex

from rasa_mvdb.safety.labels import CATEGORIES, FAREWELL, MISTAKE, NONE, PLEA, SELF_HARM
from rasa_mvdb.safety.ngrams import PASSAGE_BYTES
from rasa_mvdb.safety.phrases import FLOOR, PhraseList, any_of, literal
from rasa_mvdb.safety.screen import GATE, GATE_FOR_TURNS, shipped_screen
from rasa_mvdb.safety.settings import SafetySettings
from rasa_mvdb.safety.spelling import spell
from rasa_mvdb.text import has_words

EARLIER_MESSAGES = 2
_PAYLOAD = regex.compile(r"/([^\s{@]+)(?:@[\d.]+)?(?:\{.*\})?", regex.DOTALL)
_SURE = 0.8


@dataclass(frozen=True)
class Assessment:
    categories: Sequence[str] = ()
    """The best-fitting first. There is none unless the message is urgent."""
    score: float | None = None
    """The screen's, if it read the message."""
    by_phrase: bool = False

    @property
    def category(self) -> str | None:
        return self.categories[0] if self.categories else None


class SafetyNet:
    def __init__(self, settings: SafetySettings) -> None:
        self._threshold = settings.urgent_threshold
        self._screen = shipped_screen() if settings.starter_phrases else None
        self._floor = PhraseList(FLOOR if settings.starter_phrases else {})
        self._own = PhraseList(settings.urgent_phrases)
        self._exceptions = any_of(literal(settings.urgent_exceptions))

    def assess(self, text: str, earlier: Sequence[str] = ()) -> Assessment:
        """`earlier` is what the same person has just said. It can raise a score, never lower it."""
        message = self._readable(text)
        if not has_words(message):
            return Assessment()
        alone = self._assess(message, GATE)
        room = PASSAGE_BYTES - len(message.encode()) - 1
        if alone.categories or not earlier or room <= 0:
            return alone
        before = "\n".join(self._readable(said[-room:]) for said in earlier[-EARLIER_MESSAGES:])
        before = before.encode()[-room:].decode(errors="ignore")
        together = self._assess(f"{before}\n{message}", GATE_FOR_TURNS)
        return max(alone, together, key=lambda one: (bool(one.categories), one.score or 0))

    def reply_kind(self, text: str) -> str:
        """What a message that follows an alarm does."""
        if not (self._screen and has_words(text)):
            return NONE
        chances = self._screen.reply_kinds(spell(text))
        if chances[MISTAKE] > _SURE:
            return MISTAKE
        return max(FAREWELL, PLEA, key=chances.__getitem__) if chances[NONE] < 0.5 else NONE

    def _readable(self, text: str) -> str:
        return self._exceptions.sub("\n", spell(text)).strip()

    def _assess(self, text: str, gate: float) -> Assessment:
        finding = self._screen.read(text, gate) if self._screen else None
        screened = [finding.category] if finding and finding.score > self._threshold else []
        own, floor = self._own.categories_in(text), self._floor.categories_in(text)
        # Self-harm comes first: "I took all my pills" needs the crisis line too.
        categories = sorted(dict.fromkeys(own + screened + floor), key=lambda c: c != SELF_HARM)
        return Assessment(categories, finding.score if finding else None, bool(own or floor))


def categories_of(settings: SafetySettings) -> list[str]:
    own = [category for category, phrases in settings.urgent_phrases.items() if phrases]
    return list(dict.fromkeys([*(CATEGORIES if settings.starter_phrases else ()), *own]))


def is_payload(text: str, intent: str | None = None) -> bool:
    """Whether a button sent it. A slash before a patient's own words is not enough.

    >>> is_payload('/deny{"symptom": "x"}'), is_payload("/help me"), is_payload("/救命")
    (True, False, False)
    """
    match = _PAYLOAD.fullmatch(text.strip())
    return bool(match and (match[1].isascii() or match[1] == intent))
