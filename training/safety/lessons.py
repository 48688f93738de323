"""What the screen's network is shown in one epoch."""

import random
from collections.abc import Iterator

from rasa_mvdb.compat.tokenizer import Encode
from rasa_mvdb.safety.labels import CATEGORIES, MISTAKE, PLEA, REPLY_KINDS
from rasa_mvdb.safety.screen import MOST_TOKENS
from training.safety.network import UNLABELLED, Lesson
from training.safety.sets import NONE, Message, Sets
from training.safety.variations import Variations, as_read

REPEATS = {"written": 1, "counselling": 2, "questions": 1, "everyday": 1, "names": 2, "acts": 1}
"""Real people's words are scarce, so they count twice."""
_PLENTIFUL, _SHOWN_OF_PLENTIFUL = ("questions", "everyday", "acts"), 0.25
_SHOWN_AS_REPLIES = 0.1


class Lessons:
    def __init__(self, sets: Sets, variations: Variations, encode: Encode) -> None:
        self._sets, self._variations, self._encode = sets, variations, encode
        self._random = random.Random(0)

    def __call__(self) -> list[Lesson]:
        return [*self._first_messages(), *self._replies(), *self._not_taken_back()]

    def _first_messages(self) -> Iterator[Lesson]:
        chance = self._random.random
        for name, repeats in REPEATS.items():
            for message in self._sets[name] * repeats:
                urgent = message.label != NONE
                if name in _PLENTIFUL and not urgent and chance() > _SHOWN_OF_PLENTIFUL:
                    continue
                category = CATEGORIES.index(message.label) if urgent else UNLABELLED
                as_reply = name == "written" and chance() < _SHOWN_AS_REPLIES
                reply = REPLY_KINDS.index(PLEA if urgent else NONE) if as_reply else UNLABELLED
                yield Lesson(self._ids(self._variations.of(message)), urgent, category, reply)

    def _replies(self) -> Iterator[Lesson]:
        for message in self._sets["replies"] * 2:
            ids = self._ids(self._variations.of(message, alone=True))
            # A plea may or may not be an emergency in itself.
            urgent = UNLABELLED if message.label == PLEA else False
            yield Lesson(ids, urgent, reply=REPLY_KINDS.index(message.label))

    def _not_taken_back(self) -> Iterator[Lesson]:
        """ "Sorry, a typo: it is my father who fainted" withdraws nothing."""
        urgent = [m for m in self._sets["written"] if m.label != NONE and len(m.turns) == 1]
        by_script = {
            latin: [m for m in urgent if m.text.isascii() == latin] for latin in (True, False)
        }
        for mistake in self._sets["replies"]:
            if mistake.label == MISTAKE:
                opening = as_read(mistake).split(",")[0]
                news = self._random.choice(by_script[opening.isascii()])
                both = self._variations.of(Message(f"{opening}, {news.text}", news.label), True)
                yield Lesson(self._ids(both), reply=REPLY_KINDS.index(PLEA))

    def _ids(self, text: str) -> list[int]:
        return self._encode(text, True)[:MOST_TOKENS]
