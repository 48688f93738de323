"""Changes a YAML file's values by editing only the lines concerned, so comments and layout stay."""

import textwrap
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any, NamedTuple

import yaml
from yaml import CollectionNode, MappingNode, Node

from rasa_mvdb.errors import MvdbError, one_line
from rasa_mvdb.tables import read_text


class _Loader(yaml.SafeLoader):
    """As Rasa's YAML 1.2 has it, `yes` and `no` are words."""

    def construct_yaml_bool(self, node: Any) -> Any:
        return {"true": True, "false": False}.get(node.value.lower(), node.value)


_Loader.add_constructor("tag:yaml.org,2002:bool", _Loader.construct_yaml_bool)


class _Edit(NamedTuple):
    start: int
    end: int
    text: str


class YamlFile:
    """Change `values`, and then ask for `edited`. Keys can be added but not removed."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.text = read_text(path).removesuffix("\n") + "\n" if path.exists() else ""
        self.values = self._load(self.text)

    def edited(self) -> str:
        text, old = self.text, self._load(self.text)
        if old == self.values:
            return text
        root = yaml.compose(text, _Loader)
        edits = (
            self._edits(root, old, self.values) if root else [_Edit(0, 0, _dump(self.values, 0))]
        )
        for start, end, replacement in sorted(edits, key=lambda edit: edit[:2])[::-1]:
            text = text[:start] + replacement + text[end:]
        if self._load(text) != self.values:
            raise MvdbError(f"cannot edit '{self.path}' safely. Write out its anchors, and retry.")
        return text

    def _load(self, text: str) -> Any:
        try:
            values = yaml.load(text, _Loader) or {}
        except yaml.YAMLError as error:
            raise MvdbError(f"'{self.path}' is not valid YAML: {one_line(error)}") from None
        if not isinstance(values, dict):
            raise MvdbError(f"'{self.path}' is not a Rasa file: it has no keys.")
        return values

    def _edits(self, node: Node, old: Any, new: Any) -> Iterator[_Edit]:
        if old == new:
            return
        if not _is_block_like(node, new):
            yield self._replacement(node, node, new)
        elif isinstance(node, MappingNode):
            yield from self._mapping_edits(node, old, new)
        else:
            yield from self._sequence_edits(node, old, new)

    def _mapping_edits(self, node: Node, old: Any, new: Any) -> Iterator[_Edit]:
        entries = {key.value: (key, value) for key, value in node.value}
        column, end = node.value[0][0].start_mark.column, self._end(node)
        for name, value in new.items():
            if name not in entries:
                if name not in old:
                    yield _Edit(end, end, _dump({name: value}, column))
                continue
            key, child = entries[name]
            end = max(self._end(key), self._end(child))
            if _is_block_like(child, value):
                yield from self._edits(child, old[name], value)
            elif old[name] != value:
                yield self._replacement(key, child, {name: value})

    def _sequence_edits(self, node: Node, old: Any, new: Any) -> Iterator[_Edit]:
        items = node.value
        dash = self.text.rindex("-", 0, items[0].start_mark.index)
        column = dash - self._line_start(dash)
        matcher = SequenceMatcher(None, [*map(_title, old)], [*map(_title, new)], autojunk=False)
        for kind, first, last, new_first, new_last in matcher.get_opcodes():
            if kind == "equal":
                for place, value in enumerate(new[new_first:new_last], start=first):
                    yield from self._edits(items[place], old[place], value)
                continue
            end = self._end(items[last - 1]) if last else self._line_start(dash)
            if first < last:  # Commented out, so that nothing is lost.
                start = self._line_start(self.text.rindex("-", 0, items[first].start_mark.index))
                lines = self.text[start:end].splitlines(keepends=True)
                yield _Edit(start, end, "".join(_commented(line, column) for line in lines))
            if new_first < new_last:
                yield _Edit(end, end, _dump(new[new_first:new_last], column))

    def _replacement(self, first: Node, last: Node, value: Any) -> _Edit:
        end = self._end(last) - 1 if _is_block(last) else last.end_mark.index
        return _Edit(first.start_mark.index, end, _dump(value, first.start_mark.column).strip())

    def _end(self, node: Node) -> int:
        """Just past the node's last line."""
        if _is_block(node):
            last = node.value[-1]
            return max(map(self._end, last if isinstance(node, MappingNode) else [last]))
        return self.text.index("\n", node.end_mark.index - 1) + 1

    def _line_start(self, index: int) -> int:
        return self.text.rfind("\n", 0, index) + 1


def _is_block(node: Node) -> bool:
    return isinstance(node, CollectionNode) and not node.flow_style


def _is_block_like(node: Node, value: Any) -> bool:
    kind = dict if isinstance(node, MappingNode) else list
    return _is_block(node) and isinstance(value, kind) and bool(value)


def _title(item: Any) -> str:
    """What an item is known by, such as its `name` or `intent`."""
    if isinstance(item, dict):
        return repr(next((item[key] for key in ("name", "intent") if key in item), item))
    return repr(item)


def _commented(line: str, column: int) -> str:
    return line if line.lstrip()[:1] in ("", "#") else f"{line[:column]}# {line[column:]}"


def _dump(value: Any, column: int) -> str:
    text = yaml.safe_dump(value, allow_unicode=True, sort_keys=False, width=10_000)
    return textwrap.indent(text, " " * column)
