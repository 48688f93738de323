"""Rasa's NLU data as the plain values that the core takes."""

from pathlib import Path

from rasa.shared.data import get_data_files, is_nlu_file
from rasa.shared.exceptions import RasaException
from rasa.shared.nlu.training_data.loading import load_data
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from rasa_mvdb.errors import MvdbError, one_line
from rasa_mvdb.examples.example import Example


def example_of(message: Message) -> Example:
    spans = tuple((entity["start"], entity["end"]) for entity in message.get("entities") or [])
    return Example(
        message.get("text"), message.get_full_intent(), spans, _notes(message).get("live") is True
    )


def examples_of(data: TrainingData) -> list[Example]:
    return [example_of(message) for message in data.intent_examples if message.get("text")]


def read_nlu(path: Path) -> TrainingData:
    """An NLU file, or a folder in which other files may lie too."""
    if not path.exists():
        raise MvdbError(f"there is no NLU file '{path}'.")
    try:
        files = get_data_files([str(path)], is_nlu_file) if path.is_dir() else [str(path)]
        data = TrainingData().merge(*map(load_data, files))
    except (RasaException, ValueError) as error:
        raise MvdbError(f"'{path}' is not Rasa NLU data: {one_line(error)}") from None
    if not data.intent_examples:
        raise MvdbError(f"'{path}' has no examples under an `intent`, in a .yml or .json file.")
    return data


def read_examples(path: Path) -> list[Example]:
    return examples_of(read_nlu(path))


def descriptions_of(data: TrainingData) -> dict[str, str]:
    """The `description` in each intent's metadata, by full name such as `faq/parking`."""
    return {m.get_full_intent(): text for m in data.intent_examples if (text := _description(m))}


def lookups_of(data: TrainingData) -> dict[str, list[str]]:
    tables: dict[str, list[str]] = {}
    for table in data.lookup_tables:
        entries = table["elements"]
        # Rasa replaces a table that names a file with that file's text.
        lines = entries.splitlines() if isinstance(entries, str) else entries
        tables.setdefault(str(table["name"]), []).extend(filter(None, map(str.strip, lines)))
    return tables


def _description(message: Message) -> str:
    return str(_notes(message).get("description") or "").strip()


def _notes(message: Message) -> dict[str, object]:
    """The metadata of the message's block."""
    metadata = (message.get("metadata") or {}).get("intent")
    return metadata if isinstance(metadata, dict) else {}
