"""Makes tidy training messages as untidy as real ones, and buries them in other talk."""

import random
import re

from rasa_mvdb.safety.spelling import spell
from training.safety.sets import NONE, Message, Sets

_BREAKS = re.compile(r"(?<!\d)[,.](?!\d)\s?|[。!?;、\n]\s?|(?<=[^\x00-\x7f]) ")


class Variations:
    def __init__(self, sets: Sets) -> None:
        self._random = random.Random(0)
        ordinary = (m for name in ("written", "everyday") for m in sets[name] if m.label == NONE)
        texts = [as_read(message) for message in ordinary]
        self._beside = {
            latin: [t for t in texts if t.isascii() == latin and len(t.encode()) < 75]
            for latin in (True, False)
        }

    def of(self, message: Message, alone: bool = False) -> str:
        text, chance = as_read(message), self._random.random
        latin = text.isascii()
        if chance() < 0.4:
            marks = [", ", " ", ". ", "\n"] if latin else [",", " ", "", "。", "\n"]
            mark = self._random.choice(marks)
            text = _BREAKS.sub(mark, text).strip(" ,.\n") or text
        if chance() < 0.1 and len(text) > 12:
            place = self._random.randrange(len(text))
            text = text[:place] + text[place + 1 :]
        if chance() < 0.1:
            text += self._random.choice("?!." if latin else "?!。")
        for _ in range(0 if alone else self._random.choices([0, 1, 2, 4], [55, 30, 10, 5])[0]):
            parts = [text, self._random.choice(self._beside[latin])]
            self._random.shuffle(parts)
            text = self._random.choice([", " if latin else ",", " ", "\n"]).join(parts)
        return spell(text)


def as_read(message: Message) -> str:
    return spell("\n".join(message.turns))
