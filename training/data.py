"""Reads the benchmark data, and writes it as Rasa's NLU files."""

import csv
from collections import defaultdict
from functools import cache
from pathlib import Path

import yaml

Row = tuple[str, str]


@cache
def read_rows(path: Path) -> list[Row]:
    with path.open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [(row["text"], row["label"]) for row in rows]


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
