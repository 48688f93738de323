"""Reads delimited tables as people save them."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from rasa_mvdb import exports
from rasa_mvdb.errors import MvdbError, cannot_read

SEPARATORS = "\t,;|"
_SUFFIXES = (
    ".tsv",
    ".csv",
    ".spo",
    ".txt",
    exports.JSON_LINES,
    exports.N_TRIPLES,
    exports.WORKBOOK,
)
LINES_SEARCHED = 20
_NO_LETTER = re.compile(r"(?<=_id)\(.*\)|[\W_]+")
"""With the space of names that Neo4j puts after an id."""

Row = tuple[int, list[str]]


@dataclass(frozen=True)
class Columns:
    headings: Sequence[str]
    """For each column, its name and then the other headings that it may have, between spaces."""
    required: int
    """How many of the first columns must be filled."""
    telltales: str = ""
    """Headings that no data holds. One of them shows a header, whatever its other words."""

    @property
    def names(self) -> list[str]:
        return [headings.split()[0] for headings in self.headings]


class _Layout(NamedTuple):
    columns: Columns
    places: list[int | None]
    header: Row | None


def tables_in(folder: Path) -> list[Path]:
    """Less hidden files, the lock files that spreadsheets keep, and notes about the data."""
    files = [path for path in sorted(folder.glob("*")) if path.suffix.lower() in _SUFFIXES]
    return [p for p in files if not p.name.lower().startswith((".", "~$", "readme", "licen"))]


def count_lines(path: Path) -> int:
    try:
        with path.open("rb") as file:
            return sum(1 for line in file if line.strip())
    except OSError as error:
        raise cannot_read(path, error) from None


def read_text(path: Path, encoding: str | None = None) -> str:
    """With no `encoding`, the file is of a kind that is always UTF-8."""
    try:
        return path.read_text(encoding=encoding or "utf-8").removeprefix("\ufeff")
    except OSError as error:
        raise cannot_read(path, error) from None
    except LookupError:
        raise MvdbError(f"'{encoding}' is not an encoding. Try utf-8 or gb18030.") from None
    except UnicodeError:
        if not encoding:
            raise MvdbError(f"'{path}' is not UTF-8 text. Save it as UTF-8.") from None
        raise MvdbError(
            f"'{path}' is not {encoding} text. Save it as UTF-8, or name its `encoding`: "
            "gb18030 for Chinese Excel's CSV, utf-16 for its Unicode text."
        ) from None


def _table_text(path: Path, encoding: str) -> str:
    suffix = path.suffix.lower()
    if suffix == exports.WORKBOOK:
        return exports.delimited(exports.workbook(path))
    text = read_text(path, encoding)
    if suffix == exports.N_TRIPLES:
        return exports.delimited(exports.n_triples(text, path))
    if suffix in (exports.JSON_LINES, ".json") or text.startswith('{"'):
        return exports.delimited(exports.json_lines(text, path))
    return text


def first_cells(path: Path, encoding: str) -> list[list[str]]:
    """Of the lines in which a header may stand."""
    lines = list(enumerate(filter(str.strip, _table_text(path, encoding).split("\n")[:100])))
    return [
        cells_of(line, _separator(lines[:LINES_SEARCHED])) for _, line in lines[:LINES_SEARCHED]
    ]


def read_table(
    path: Path, shapes: Sequence[Columns], encoding: str = "utf-8"
) -> Iterator[list[str]]:
    """Yields each row's cells in the order of its shape, which is the order without a header.

    The first rows decide which of `shapes`, from the widest to the narrowest, the table has.
    """
    lines = (
        (number, line)
        for number, line in enumerate(_table_text(path, encoding).split("\n"), start=1)
        if line.strip(SEPARATORS + ' "\u3000\xa0')
    )
    first_lines = list(islice(lines, LINES_SEARCHED))
    separator = _separator(first_lines)
    first_rows = [(number, cells_of(line, separator)) for number, line in first_lines]
    columns, places, header = _layout(first_rows, shapes)
    header_line, headings = header or (0, columns.names)
    if None in places[: columns.required]:
        missing = columns.names[places.index(None)]
        raise MvdbError(f"{path}, line {header_line}: the header has no '{missing}'. Add it.")
    for number, line in chain(first_lines, lines):
        cells = cells_of(line, separator)
        if number <= header_line or cells == headings:
            continue
        row = [cells[p] if p is not None and p < len(cells) else "" for p in places]
        # An unclosed quote is a cell that runs over several lines, and no name does that.
        unclosed = bool(cells) and cells[-1].startswith('"') and cells[-1].count('"') == 1
        if len(cells) > len(headings) or not all(row[: columns.required]) or unclosed:
            raise MvdbError(
                f"{path}, line {number}: expected {', '.join(columns.names)}, separated by tabs or "
                f"commas, but found {str(cells)[:120]}. Mend or delete the line."
            )
        yield row


def cells_of(line: str, separator: str) -> list[str]:
    cells = line.split(separator)
    if '"' in line:
        with suppress(csv.Error):  # Then the quotation mark is part of a name.
            [cells] = csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True)
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _separator(lines: list[tuple[int, str]]) -> str:
    """The separator that splits the most lines; `|` also parts aliases, so it comes last."""
    return max(SEPARATORS, key=lambda s: sum(len(cells_of(line, s)) > 1 for _, line in lines))


def _layout(rows: list[Row], shapes: Sequence[Columns]) -> _Layout:
    for row in rows:
        headings = _headings(row[1])
        layouts = [_Layout(shape, places_of(row[1], shape), row) for shape in shapes]
        for layout in layouts:
            if None not in layout.places[: layout.columns.required]:
                return layout
        if sum(place is not None for place in layouts[0].places) == len(headings) > 1:
            return layouts[0]
        if len(headings) > 1 and set(headings) & set(shapes[0].telltales.split()):
            return _with_the_rest_in_order(layouts[0], len(headings))
        if sum(map(bool, headings)) >= len(shapes[-1].headings):
            break  # A full row is data, so no header follows it.
    width = max((len(cells) for _, cells in rows), default=0)
    shape = next((shape for shape in shapes if len(shape.headings) <= width), shapes[-1])
    return _Layout(shape, list(range(len(shape.headings))), None)


def _headings(cells: list[str]) -> list[str]:
    return [_NO_LETTER.sub("", cell.casefold()) or cell for cell in cells]


def places_of(cells: list[str], columns: Columns) -> list[int | None]:
    """The plainest name wins: beside `head`, `source` says where a fact is from."""
    headings = _headings(cells)
    return [
        next((headings.index(name) for name in names.split() if name in headings), None)
        for names in columns.headings
    ]


def _with_the_rest_in_order(layout: _Layout, width: int) -> _Layout:
    """For a header in the table's own words. With columns to spare, the order is no guide."""
    if width > len(layout.places):
        return layout
    rest = (place for place in range(width) if place not in layout.places)
    return layout._replace(places=[next(rest, None) if p is None else p for p in layout.places])
