"""Reads a table of messages, with or without the labels that a clinician gave them."""

import csv
from collections.abc import Collection, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from rasa_mvdb.errors import MvdbError
from rasa_mvdb.safety.labels import NONE
from rasa_mvdb.tables import LINES_SEARCHED, SEPARATORS, Columns, cells_of, places_of, read_text

URGENT = "urgent"
"""The label of an emergency of any category."""

_COLUMNS = Columns(
    ["text message messages 消息 文本 内容 问题", "label category urgent 标签 类别 分类 是否紧急"],
    1,
)
_SYNONYMS = {
    **dict.fromkeys(["no", "n", "false", "0", "not_urgent", "否", "不紧急", "非紧急"], NONE),
    **dict.fromkeys(["yes", "y", "true", "1", "是", "紧急"], URGENT),
}


class MessageRow(NamedTuple):
    line: int
    text: str
    label: str | None = None


def read_messages(path: Path, categories: Collection[str], encoding: str) -> list[MessageRow]:
    """A file with no header has one message a line."""
    lines = read_text(path, encoding).split("\n")
    labels = _SYNONYMS | {_key(name): name for name in (NONE, URGENT, *categories)}
    for number, line in enumerate(islice(lines, LINES_SEARCHED), start=1):
        # A lone heading gets the tab, so that commas stay inside its messages.
        separator = max(SEPARATORS, key=lambda mark: line.count(mark))
        text, label = places_of(cells_of(line, separator), _COLUMNS)
        if text is not None:
            table = _Table(path, separator, line.count(separator) + 1, text, label, labels)
            return list(table.rows(lines, number))

    rows = [MessageRow(n, line.strip()) for n, line in enumerate(lines, 1) if line.strip()]
    for mark in SEPARATORS:
        labelled = (r for r in rows if mark in r.text and _holds_label(r.text, mark, labels))
        if sum(1 for _ in labelled) > len(rows) / 2:
            raise MvdbError(f"'{path}' has labels but no header. Head its columns text and label.")
    return rows


class _Table(NamedTuple):
    path: Path
    separator: str
    width: int
    text: int
    label: int | None
    labels: dict[str, str]

    def rows(self, lines: list[str], header: int) -> Iterator[MessageRow]:
        headings = cells_of(lines[header - 1], self.separator)
        for number, cells in self._records(lines, header):
            if any(cells[self.width :]):
                raise MvdbError(
                    f"{self.path}, line {number}: there are more cells than headings. Put a "
                    f"message that holds {self.separator!r} in double quotes."
                )
            cells += [""] * self.width
            if cells[self.text] and cells[: len(headings)] != headings:
                label = "" if self.label is None else cells[self.label]
                yield MessageRow(number, cells[self.text], self._label(label, number))

    def _records(self, lines: list[str], header: int) -> list[tuple[int, list[str]]]:
        """A quoted cell may run over several lines."""
        body = [f"{line}\n" for line in lines[header:]]
        reader = csv.reader(body, delimiter=self.separator, skipinitialspace=True, strict=True)
        records, start = [], header + 1
        try:
            for cells in reader:
                records.append((start, [cell.strip() for cell in cells]))
                start = header + reader.line_num + 1
        except csv.Error as error:
            if self.separator != "\t":
                raise MvdbError(f"{self.path}, line {start}: mend its quotes ({error}).") from None
            # Tab-separated files are often unquoted, and then the mark is the patient's own.
            return [(n, cells_of(line, "\t")) for n, line in enumerate(body, header + 1)]
        return records

    def _label(self, written: str, line: int) -> str | None:
        if written and _key(written) not in self.labels:
            raise MvdbError(
                f"{self.path}, line {line}: '{written[:40]}' is not a label. Give one of "
                f"{', '.join(dict.fromkeys(self.labels.values()))}, or leave it empty."
            )
        return self.labels.get(_key(written))


def _holds_label(line: str, separator: str, labels: Collection[str]) -> bool:
    return any(_key(cell) in labels for cell in cells_of(line, separator))


def _key(label: str) -> str:
    return "_".join(label.casefold().replace("-", " ").split())
