"""What reviewers have decided. The file outlives releases, so its fields are a format."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path

from rasa_mvdb.errors import MvdbError, first_line
from rasa_mvdb.intents import OUT_OF_SCOPE
from rasa_mvdb.tables import read_text

EMERGENCY, SKIP = "(emergency)", "(skip)"
_FORMAT = 1


@dataclass(frozen=True)
class Label:
    text: str
    intent: str
    """Or `EMERGENCY` or `SKIP`."""
    random: bool
    taught: bool
    """Whether the reviewed model had that intent."""
    answer: str | None
    nearest: str
    urgent: bool
    """These three are what the model made of the message."""
    model: str
    time: float


def read_labels(path: Path) -> list[Label]:
    if not path.exists():
        return []
    try:
        content = json.loads(read_text(path))
        if content["format"] > _FORMAT:
            raise MvdbError(f"'{path}' is of a newer release. Upgrade rasa_mvdb.")
        return [Label(**label) for label in content["labels"]]
    except (ValueError, KeyError, TypeError) as error:
        raise MvdbError(f"'{path}' is damaged ({first_line(error)}). Restore it.") from None


def as_json(labels: Iterable[Label]) -> str:
    content = {"format": _FORMAT, "labels": list(map(asdict, labels))}
    return json.dumps(content, ensure_ascii=False, indent=0)


def is_lesson(label: Label) -> bool:
    """An emergency must never become an example of an intent with an ordinary answer."""
    return label.intent not in (EMERGENCY, SKIP)


def as_nlu(labels: Iterable[Label]) -> str:
    blocks = defaultdict(list)
    for label in filter(is_lesson, labels):
        blocks[label.intent, label.random and label.intent != OUT_OF_SCOPE].append(label.text)
    # Rasa decodes \u escapes in a file that is all ASCII, which the quotation marks here prevent.
    header = '# Live messages, labelled in “rasa-mvdb review”.\nversion: "3.1"\nnlu:'
    return (
        header
        + ("\n" if blocks else " []\n")
        + "".join(
            f"  - intent: {json.dumps(intent, ensure_ascii=False)}\n"
            + "    metadata: {live: true}\n" * live
            + "    examples: |\n"
            + "".join(f"      - {text}\n" for text in texts)
            for (intent, live), texts in sorted(blocks.items())
        )
    )
