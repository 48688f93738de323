"""Other tools' files as delimited text, a line for each of their rows, for `tables` to read."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import unquote

from rasa_mvdb.errors import MvdbError, first_line

JSON_LINES, N_TRIPLES, WORKBOOK = ".jsonl", ".nt", ".xlsx"


def delimited(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    cells = (["" if cell is None else " ".join(str(cell).split()) for cell in row] for row in rows)
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(cells)
    return text.getvalue()


def json_lines(text: str, path: Path) -> Iterator[list[object]]:
    """The first object's keys are the header."""
    keys: list[str] = []
    for number, line in enumerate(text.split("\n"), start=1):
        try:
            record = json.loads(line) if line.strip() else {}
            if not keys and (keys := list(record.keys())):
                yield [*keys]
            cells = map(record.get, keys)
        except (ValueError, AttributeError):
            raise MvdbError(f"{path}, line {number}: this is not one JSON object.") from None
        yield ["|".join(map(str, cell)) if isinstance(cell, list) else cell for cell in cells]


def n_triples(text: str, path: Path) -> Iterator[list[str]]:
    """A resource goes by its label, or else by the end of its address."""
    import rdflib

    try:
        graph = rdflib.Graph().parse(data=text, format="nt")
    except rdflib.exceptions.ParserError as error:
        raise MvdbError(f"'{path}' is not N-Triples: {first_line(error)[:120]}") from None

    def name(node: rdflib.term.Node) -> str:
        if isinstance(node, rdflib.Literal):
            return str(node)
        labels = map(str, graph.objects(node, rdflib.RDFS.label))
        return min(labels, default=unquote(re.split("[/#]", str(node).rstrip("/"))[-1]))

    yield ["head", "relation", "tail"]
    yield from ([*map(name, triple)] for triple in graph if triple[1] != rdflib.RDFS.label)


def workbook(path: Path) -> Iterator[Iterable[object]]:
    import openpyxl

    try:
        sheets = openpyxl.load_workbook(
            io.BytesIO(path.read_bytes()), read_only=True, data_only=True
        )
        filled = {s.title: rows for s in sheets if any(map(any, rows := list(s.values)))}
    except Exception as error:  # The zip and XML readers raise many kinds.
        raise MvdbError(f"cannot read the workbook '{path}' ({first_line(error)}).") from None
    if len(filled) > 1:
        raise MvdbError(f"'{path}' has the sheets {', '.join(filled)}. Save each as its own file.")
    yield from next(iter(filled.values()), [])
