"""Prints and writes results. Whatever a message holds stays text."""

import json
import os
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click
from rich.console import Console
from rich.table import Table

from rasa_mvdb.errors import MvdbError
from rasa_mvdb.text import printable

_LONGEST_CELL = 120


def print_json(value: object, indent: int | None = 2) -> None:
    # A lone surrogate has no UTF-8, and its Python escape is JSON's too.
    text = json.dumps(value, ensure_ascii=False, indent=indent)
    click.echo(text.encode(errors="backslashreplace"))


def print_line(text: str) -> None:
    click.echo(printable(text))


def print_table(
    title: str, rows: Sequence[Mapping[str, Any]], limit: int | None = None, empty: str = "none"
) -> None:
    """The keys of the rows are the headings."""
    console = Console(markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = 4 * _LONGEST_CELL  # A row stays on one line, for grep.
    shown = rows[:limit]
    count = f" ({len(shown)} of {len(rows)})" if len(shown) < len(rows) else ""
    console.print(f"\n{title}{count}" + ("" if rows else f": {empty}"), style="bold")
    if rows:
        table = Table(box=None, header_style="dim")
        for key in rows[0]:
            table.add_column(key.replace("_", " "), overflow="fold")
        for row in shown:
            table.add_row(*map(_cell, row.values()))
        console.print(table)


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.3f}"
    if isinstance(value, Iterable) and not isinstance(value, str):
        value = ", ".join(value)
    text = "-" if value is None else str(value)
    return printable(text if len(text) <= _LONGEST_CELL else f"{text[:_LONGEST_CELL]}…")


def write_file(path: Path, content: bytes, private: bool = True) -> None:
    write_files({path: content}, private)


def write_files(files: Mapping[Path, bytes], private: bool = True) -> None:
    """All or none. A new `private` file, as of patients' words, is its owner's alone."""
    try:
        with ExitStack() as stack:
            finished = {}
            for name, content in files.items():
                (path := name.resolve()).parent.mkdir(parents=True, exist_ok=True)
                folder = stack.enter_context(tempfile.TemporaryDirectory(dir=path.parent))
                finished[path] = copy = Path(folder, path.name)
                copy.write_bytes(content)
                if private or path.exists():
                    copy.chmod(path.stat().st_mode if path.exists() else 0o600)
            for path, copy in finished.items():  # Renaming takes no space.
                os.replace(copy, path)
    except OSError as error:
        raise MvdbError(f"cannot write '{path}' ({error.strerror}).") from None
