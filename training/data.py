"""Reads the benchmark data, and writes it as Rasa's NLU files."""

import csv
import json
from collections import defaultdict
from pathlib import Path

import yaml

Row = tuple[str, str]


def read_rows(path: Path) -> list[Row]:
    with path.open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [(row["text"], row["label"]) for row in rows]


def known_rows(dataset: Path, unknown_share: str, draw: int) -> list[Row]:
    """The training rows of one draw's known intents."""
    known = json.loads((dataset / "known_intents.json").read_bytes())[unknown_share][draw]
    return [row for row in read_rows(dataset / "train.tsv") if row[1] in known]


def write_nlu(path: Path, rows: list[Row]) -> Path:
    examples = defaultdict(list)
    for text, label in rows:
        examples[label].append({"text": text})
    nlu = [{"intent": label, "examples": texts} for label, texts in examples.items()]
    return write_yaml(path, {"version": "3.1", "nlu": nlu})


def write_yaml(path: Path, content: object) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(yaml.safe_dump(content, allow_unicode=True, sort_keys=False), encoding="utf-8")
    return path
