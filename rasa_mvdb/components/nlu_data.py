"""Rasa's NLU data as the plain values that the core takes."""

from pathlib import Path

from rasa.shared.exceptions import RasaException
from rasa.shared.nlu.training_data.loading import load_data
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from rasa_mvdb.detector.examples import OUT_OF_SCOPE, Example
from rasa_mvdb.errors import MvdbError, first_line
from rasa_mvdb.text import readable


def examples_of(data: TrainingData) -> list[Example]:
    return [
        Example(
            message.get("text"),
            message.get_full_intent(),
            tuple((entity["start"], entity["end"]) for entity in message.get("entities") or []),
        )
        for message in data.intent_examples
        if message.get("text")
    ]


def read_examples(path: Path) -> list[Example]:
    """The labelled examples of an NLU file or folder."""
    if not path.exists():
        raise MvdbError(f"there is no NLU file '{path}'.")
    try:
        examples = examples_of(load_data(str(path)))
    except (RasaException, ValueError) as error:
        raise MvdbError(f"'{path}' is not Rasa NLU data: {first_line(error)}") from None
    if not examples:
        raise MvdbError(f"'{path}' has no examples under an `intent`.")
    return examples


def descriptions_of(data: TrainingData) -> dict[str, str]:
    """The `description` in each intent's metadata, by full name such as `faq/parking`."""
    return {m.get_full_intent(): text for m in data.intent_examples if (text := _description(m))}


def labels_of(data: TrainingData) -> dict[str, str]:
    descriptions = descriptions_of(data)
    names = {message.get_full_intent() for message in data.intent_examples} - {OUT_OF_SCOPE}
    return {name: descriptions.get(name) or readable(name) for name in sorted(names)}


def lookups_of(data: TrainingData) -> dict[str, list[str]]:
    tables: dict[str, list[str]] = {}
    for table in data.lookup_tables:
        entries = table["elements"]
        # Rasa replaces a table that names a file with that file's text.
        lines = entries.splitlines() if isinstance(entries, str) else entries
        tables.setdefault(str(table["name"]), []).extend(filter(None, map(str.strip, lines)))
    return tables


def _description(message: Message) -> str:
    metadata = (message.get("metadata") or {}).get("intent")
    return str(metadata.get("description") or "").strip() if isinstance(metadata, dict) else ""
