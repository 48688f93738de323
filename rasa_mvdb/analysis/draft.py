"""Writes candidate intents as a Rasa NLU file, in which a message stays text."""

from collections.abc import Mapping

import regex

from rasa_mvdb.analysis.discovery import CandidateIntent
from rasa_mvdb.analysis.masking import PLACEHOLDER

# Rasa decodes \u escapes in a file that is all ASCII, which the quotation marks here prevent.
_HEADER = """\
# A draft from “rasa-mvdb discover”. Rename, merge or delete these intents, and take out names and
# other personal details. Then move the file into data/ and list its intents in your domain.
version: "3.1"
nlu:
"""
_ANNOTATION = regex.compile(r"\](?=[(\[{])")
_NOT_FOR_YAML = regex.compile(r"[\s\p{Cc}\p{Cs}\ufeff\ufffe\uffff]+")


def as_example(message: str) -> str:
    """One line with no entity markup. Rasa has no escape, and a wide bracket normalises alike.

    A placeholder becomes an ellipsis, which no classifier learns as a word.

    >>> as_example("see\\n[this](link)")
    'see [this］(link)'
    """
    return _ANNOTATION.sub("］", _NOT_FOR_YAML.sub(" ", PLACEHOLDER.sub("…", message)).strip())


def draft_nlu(intents: Mapping[str, CandidateIntent]) -> str:
    """The examples are `as_example`. In a literal block, no YAML or variable is interpreted."""
    blocks = [
        f"  # Asked {intent.times_asked} times: {', '.join(intent.key_phrases)}\n"
        f"  - intent: {name}\n    examples: |\n"
        + "".join(f"      - {example}\n" for example in intent.examples)
        for name, intent in intents.items()
    ]
    return _HEADER + "\n".join(blocks)
