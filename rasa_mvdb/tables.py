"""Reads small delimited tables as people save them."""

import csv
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from rasa_mvdb.errors import MvdbError, cannot_read

SEPARATORS = "\t,;|"
_LINES_SEARCHED = 20

Row = tuple[int, list[str]]


def read_text(path: Path, encoding: str = "utf-8") -> str:
    try:
        return path.read_text(encoding=encoding).removeprefix("\ufeff")
    except OSError as error:
        raise cannot_read(path, error) from None
    except LookupError:
        raise MvdbError(f"'{encoding}' is not an encoding. Try utf-8 or gb18030.") from None
    except UnicodeError:
        raise MvdbError(
            f"'{path}' is not {encoding} text. Save it as UTF-8, or name its `encoding`: "
            "gb18030 for Chinese Excel's CSV, utf-16 for its Unicode text."
        ) from None


def read_table(
    path: Path, columns: Mapping[str, Sequence[str]], required: int, encoding: str = "utf-8"
) -> Iterator[list[str]]:
    """Yields each row's cells in the order of `columns`.

    `columns` maps a column to the other headings it may have, and the first `required` of
    them must be filled. A file without a header has the columns in that order.
    """
    lines = [
        (number, line)
        for number, line in enumerate(read_text(path, encoding).split("\n"), start=1)
        if line.strip(SEPARATORS + ' "\u3000\xa0')
    ]
    separator = _separator(lines[:_LINES_SEARCHED])
    rows = [(number, _cells(line, separator)) for number, line in lines]
    start, places, width = _layout(rows, columns, required)
    if None in places[:required]:
        missing = list(columns)[places.index(None)]
        raise MvdbError(
            f"{path}, line {rows[start - 1][0]}: the header has no '{missing}'. Add it."
        )
    header = rows[start - 1][1] if start else None
    for number, cells in rows[start:]:
        if cells == header:
            continue
        row = [cells[p] if p is not None and p < len(cells) else "" for p in places]
        # An unclosed quote is a cell that runs over several lines, and no name does that.
        unclosed = bool(cells) and cells[-1].startswith('"') and cells[-1].count('"') == 1
        if len(cells) > width or not all(row[:required]) or unclosed:
            raise MvdbError(
                f"{path}, line {number}: expected {', '.join(columns)}, separated by tabs or "
                f"commas, but found {str(cells)[:120]}. Mend or delete the line."
            )
        yield row


def _cells(line: str, separator: str) -> list[str]:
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
    return max(SEPARATORS, key=lambda s: sum(len(_cells(line, s)) > 1 for _, line in lines))


def _layout(
    rows: list[Row], columns: Mapping[str, Sequence[str]], required: int
) -> tuple[int, list[int | None], int]:
    """Where the data starts, where each column is, and how many cells a row may have."""
    for index, (_, cells) in enumerate(rows[:_LINES_SEARCHED]):
        headings = [cell.casefold() for cell in cells]
        places = [
            next((i for i, heading in enumerate(headings) if heading in (name, *others)), None)
            for name, others in columns.items()
        ]
        named = sum(place is not None for place in places)
        if None not in places[:required] or named == len(cells) > 1:
            return index + 1, places, len(cells)
        if sum(map(bool, cells)) >= len(columns):
            break  # A full row is data, so no header follows it.
    return 0, list(range(len(columns))), len(columns)
