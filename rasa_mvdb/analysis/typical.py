"""Picks the example that can stand for an intent in front of any patient."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import regex

from rasa_mvdb.analysis.words import word_spans
from rasa_mvdb.dialogue.phrasebook import is_no, is_yes, plain
from rasa_mvdb.examples.example import Example

_SHORT_SENTENCE = regex.compile(r"\p{L}[\p{L} ',.?!，。？！、-]{1,49}")
_MOSTLY_VALUES = 0.4
"""An intent with more of its text marked as entities only fills slots, and is not asked about."""


def typical_examples(examples: Sequence[Example]) -> dict[str, str]:
    """Blank for an intent with no fitting example.

    Examples may be patients' words, so one with a word that no other has, such as a name, is out.
    """
    words = {example: _words(example.text) for example in examples}
    everywhere = Counter(word for own in set(words.values()) for word in own)
    by_intent = defaultdict(list)
    for example in words:
        by_intent[example.intent].append(example)
    typical = {}
    for intent, own in by_intent.items():
        counts = Counter(word for example in own for word in words[example])
        scores = {
            example.text: sum(counts[word] for word in words[example]) / (len(words[example]) + 2)
            for example in own
            if _can_be_offered(example) and all(everywhere[word] > 1 for word in words[example])
        }
        best = max(sorted(scores), key=scores.__getitem__, default="")
        typical[intent] = "" if _is_an_answer(own) else best
    return typical


def _words(text: str) -> frozenset[str]:
    spelling = plain(text)
    return frozenset(spelling[start:end] for start, end in word_spans(spelling))


def _can_be_offered(example: Example) -> bool:
    return bool(_SHORT_SENTENCE.fullmatch(example.text)) and not example.annotations


def _is_an_answer(examples: Sequence[Example]) -> bool:
    marked = sum(end - start for example in examples for start, end in example.annotations)
    replies = [text for e in examples if is_yes(text := plain(e.text)) or is_no(text, offered=1)]
    length = sum(len(example.text) for example in examples)
    return marked > _MOSTLY_VALUES * length or 4 * len(replies) >= len(examples)
