"""Picks the example that can stand for an intent in front of any patient."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import regex

from rasa_mvdb.analysis.words import is_everyday, word_spans
from rasa_mvdb.dialogue.phrasebook import is_no, is_yes, plain
from rasa_mvdb.examples.example import Example

_SHORT_SENTENCE = regex.compile(r"\p{L}[\p{L} ',.?!，。？！、-]{1,49}")
_LEANS_ON_CONTEXT = regex.compile(
    r"那|这|它|还有|(?:and|it|that|this|what about)\b|.*呢\W*$", regex.I
)
_USUAL = 0.2
_MOSTLY_VALUES = 0.4
"""An intent with more of its text marked as entities only fills slots, and is not asked about."""


def typical_examples(examples: Sequence[Example]) -> dict[str, str]:
    """Blank for an intent with no fitting example.

    Its words must be everyday ones or usual in the intent. That rules out a patient's name, and a
    disease that is only the example's. One of them must be usual, or it would say nothing.
    """
    by_intent = defaultdict(list)
    for example in dict.fromkeys(examples):
        by_intent[example.intent].append(example)
    return {intent: "" if is_an_answer(own) else _best(own) for intent, own in by_intent.items()}


def _best(examples: Sequence[Example]) -> str:
    words = {example: _words(example.text) for example in examples}
    counts = Counter(word for own in words.values() for word in own)
    usual = {word for word, count in counts.items() if count >= max(2, _USUAL * len(examples))}
    scores = {
        example.text: sum(counts[word] for word in own) / (len(own) + 2)
        for example, own in words.items()
        if _can_be_offered(example) and own & usual and all(map(is_everyday, own - usual))
    }
    return max(sorted(scores), key=scores.__getitem__, default="")


def _words(text: str) -> frozenset[str]:
    spelling = plain(text)
    return frozenset(spelling[start:end] for start, end in word_spans(spelling))


def _can_be_offered(example: Example) -> bool:
    alone = not (example.annotations or _LEANS_ON_CONTEXT.match(example.text))
    return alone and bool(_SHORT_SENTENCE.fullmatch(example.text))


def is_an_answer(examples: Sequence[Example]) -> bool:
    marked = sum(end - start for example in examples for start, end in example.annotations)
    replies = [text for e in examples if is_yes(text := plain(e.text)) or is_no(text, offered=1)]
    length = sum(len(example.text) for example in examples)
    return marked > _MOSTLY_VALUES * length or 4 * len(replies) >= len(examples)
