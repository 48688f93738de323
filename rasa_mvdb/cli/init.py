"""`rasa-mvdb init`: works out the change, shows it, asks, and only then writes."""

import difflib
import os
from collections import defaultdict
from collections.abc import Callable
from fnmatch import fnmatch
from pathlib import Path
from typing import NamedTuple

import click
from rasa.shared.constants import DOMAIN_SCHEMA_FILE
from rasa.shared.core.training_data.story_reader.yaml_story_reader import CORE_SCHEMA_FILE
from rasa.shared.data import get_data_files, is_likely_yaml_file
from rasa.shared.exceptions import RasaException
from rasa.shared.utils.io import is_key_in_yaml
from rasa.shared.utils.validation import validate_yaml_schema

from rasa_mvdb.cli import adoption
from rasa_mvdb.cli.output import print_json, print_line, write_files
from rasa_mvdb.cli.project import Block, graph_block, read_config
from rasa_mvdb.cli.yaml_edits import YamlFile
from rasa_mvdb.components.nlu_data import read_examples
from rasa_mvdb.errors import MvdbError, one_line
from rasa_mvdb.intents import UNKNOWN_INTENTS
from rasa_mvdb.knowledge.graph import read_graph
from rasa_mvdb.knowledge.settings import KnowledgeSettings
from rasa_mvdb.text import primary_language, printable

_BYTE_ORDER_MARK = "\ufeff".encode()
_NOT_PART_OF_THE_EXAMPLE = ("models", "results", "__pycache__", ".*", "*.db")


class _Change(NamedTuple):
    path: Path
    diff: list[str]
    files: dict[Path, bytes]


def propose(
    config: Path,
    domain: Path | None,
    data: Path,
    graph: Path | None,
    encoding: str,
    shadow: bool,
    yes: bool,
    as_json: bool,
) -> None:
    if not config.exists() and all(path.name.startswith(".") for path in Path().iterdir()):
        changes, notes = _example_bot(), ["It is model-written, and not clinically reviewed."]
    else:
        changes, notes = _adoption(
            config, domain, data, graph_block(graph, encoding) if graph else None, shadow
        )
    if not as_json:
        for line in (line for change in changes for line in change.diff):
            click.secho(printable(line), fg={"+": "green", "-": "red"}.get(line[:1]))
        for note in notes if changes else ["There is nothing to change."]:
            print_line(note)
        yes = yes or (bool(changes) and click.confirm("Write this?"))
    if yes:
        write_files(
            {path: content for c in changes for path, content in c.files.items()}, private=False
        )
    if as_json:
        diffs = {str(change.path): "\n".join(change.diff) for change in changes}
        print_json({"changes": diffs, "notes": notes, "written": bool(yes and changes)})
    elif changes:
        click.echo("Written. Next, run `rasa train`." if yes else "Nothing was written.")


def _adoption(
    config_file: Path, domain: Path | None, data: Path, graph: Block | None, shadow: bool
) -> tuple[list[_Change], list[str]]:
    content = read_config(config_file) if config_file.exists() or not data.exists() else {}
    if content.get("recipe", "default.v1") != "default.v1":
        raise MvdbError(f"'{config_file}' needs `recipe: default.v1`.")
    if graph:
        read_graph(KnowledgeSettings.read(graph))
    config, examples = YamlFile(config_file), read_examples(data)
    if not content:
        config.values |= {"recipe": "default.v1", "language": adoption.likely_language(examples)}
    language = primary_language(str((content or config.values).get("language") or "en"))
    adoption.add_components(config.values, language, examples, graph, shadow)
    if shadow:
        return _changes([config]), ["Replies stay as they are. See `rasa-mvdb stats` later."]

    data_files, domain_files, notes = _data_files(data), _domain_files(domain), []
    if adoption.add_descriptions([file.values for file in data_files], examples):
        notes.append(
            'Each new description is a typical example. Patients see it in "did you mean", so '
            "read and reword them. An intent with a blank one is never offered."
        )
    if domain_files:
        settings = adoption.add_policy(config.values, examples)
        retired = adoption.retire_fallback_rules([file.values for file in data_files])
        own = [action for intent in UNKNOWN_INTENTS for action in retired[intent]]
        adoption.add_responses([file.values for file in domain_files], settings, language, own)
        if own:
            notes.append(f"Unknown messages now get utter_unknown_intent, not {', '.join(own)}.")
        notes.append("Fit the new responses' wording and phone numbers to your service.")
    else:
        notes.append("No domain.yml was found, so the policy is left out. Give --domain to add it.")
    return _changes([config, *domain_files, *data_files]), notes


def _data_files(data: Path) -> list[YamlFile]:
    def is_training_data(name: str) -> bool:
        return is_likely_yaml_file(name) and is_key_in_yaml(name, "nlu", "rules")

    files = _yaml_files(data, is_training_data)
    for file in files:
        if "rules" in file.values:
            _check(file, CORE_SCHEMA_FILE)
    return files


def _domain_files(domain: Path | None) -> list[YamlFile]:
    """The one that takes our responses is last. A project for NLU alone has none."""
    usual = (Path(name) for name in ("domain.yml", "domain.yaml", "domain"))
    if not (domain := domain or next(filter(Path.exists, usual), None)):
        return []
    files = _yaml_files(domain, is_likely_yaml_file)
    for file in files:
        if file.values:
            _check(file, DOMAIN_SCHEMA_FILE)
    return sorted(files, key=lambda file: len(file.values.get("responses") or ()))


def _yaml_files(path: Path, wanted: Callable[[str], bool]) -> list[YamlFile]:
    return [YamlFile(Path(os.path.relpath(name))) for name in get_data_files(str(path), wanted)]


def _check(file: YamlFile, schema: str) -> None:
    try:
        validate_yaml_schema(file.text, schema)
    except RasaException as error:
        raise MvdbError(f"'{file.path}': {one_line(error)}") from None


def _changes(files: list[YamlFile]) -> list[_Change]:
    changes = []
    for file in files:
        if (text := file.edited()) != file.text:
            lines, name = (file.text.splitlines(), text.splitlines()), str(file.path)
            diff = list(difflib.unified_diff(*lines, name, name, n=2, lineterm=""))
            before = file.path.read_bytes() if file.text else b""
            mark = _BYTE_ORDER_MARK if before.startswith(_BYTE_ORDER_MARK) else b""
            content = mark + text.replace("\n", "\r\n" if b"\r\n" in before else "\n").encode()
            changes.append(_Change(file.path, diff, {file.path: content}))
    return changes


def _example_bot() -> list[_Change]:
    # A wheel has it inside the package, and a checkout beside it.
    package = Path(__file__).parents[1]
    source = next(filter(Path.is_dir, [package / "bot_example", package.parent / "bot_example"]))
    files: dict[str, dict[Path, bytes]] = defaultdict(dict)
    for path in sorted(source.rglob("*")):
        own = path.relative_to(source)
        if path.is_file() and not any(
            fnmatch(p, skip) for p in own.parts for skip in _NOT_PART_OF_THE_EXAMPLE
        ):
            files[own.parts[0]][own] = path.read_bytes()
    return [_Change(Path(name), [f"+ {name}"], own) for name, own in files.items()]
