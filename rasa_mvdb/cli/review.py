"""`rasa-mvdb review`."""

from collections import Counter
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import click

from rasa_mvdb.analysis.discovery import check_count
from rasa_mvdb.analysis.draft import as_example
from rasa_mvdb.analysis.masking import masked
from rasa_mvdb.cli.desk import known_operators, listen
from rasa_mvdb.cli.new_intents import NewIntents
from rasa_mvdb.cli.output import write_file
from rasa_mvdb.cli.parser import Parser
from rasa_mvdb.cli.safety_settings import of_archive
from rasa_mvdb.cli.tracker_store import stored_exchanges
from rasa_mvdb.desk.database import open_database
from rasa_mvdb.desk.sign_in import SignIn
from rasa_mvdb.errors import MvdbError
from rasa_mvdb.intents import OUT_OF_SCOPE
from rasa_mvdb.review.items import items_of
from rasa_mvdb.review.labels import Label, as_json, as_nlu, is_lesson, read_labels
from rasa_mvdb.review.pool import Item, Pool
from rasa_mvdb.review.server import Review
from rasa_mvdb.safety.net import SafetyNet
from rasa_mvdb.tables import read_text
from rasa_mvdb.text import MAX_CHARACTERS


def review(
    model: Path,
    endpoints: Path,
    messages: Path | None,
    encoding: str,
    since: datetime | None,
    data: Path,
    domain: Path,
    labels: Path,
    host: str,
    port: int,
    database: str,
) -> None:
    sign_in, earlier = SignIn(known_operators(open_database(database))), read_labels(labels)
    if not data.is_dir():
        raise MvdbError(
            f"there is no folder '{data}'. Run this in the bot's folder, or give --data."
        )
    if messages:
        said = [(text, "") for text in read_text(messages, encoding).split("\n")]
    else:
        said = [(e.text, e.before) for e in stored_exchanges(endpoints, since) if not e.aside]
    parser = Parser(model)
    items = _items(parser, said, {label.text for label in earlier})
    # Each sitting has its own file, so that one which has been edited since is never overwritten.
    file = data / f"reviewed-{datetime.now():%Y-%m-%d-%H%M%S}.yml"
    new_intents = NewIntents(domain, file.with_stem(f"{file.stem}-rules"))

    def save(own: list[Label]) -> None:
        new_intents.write(
            {label.intent for label in own if is_lesson(label) and not label.taught}
            - {OUT_OF_SCOPE}
        )
        write_file(file, as_nlu(own).encode(), private=False)
        write_file(labels, as_json([*earlier, *own]).encode())

    intents = {name: parser.judge.descriptions.get(name, "") for name in parser.judge.names}
    page = Review(Pool(items), intents, parser.archive.name, sign_in, save)
    click.echo(f"{len(items)} messages wait. Labels go to {file}; afterwards, run `rasa train`.")
    listen(page.app(), host, port, f"Review: http://{host}:{port}/")


def _items(parser: Parser, said: list[tuple[str, str]], labelled: set[str]) -> list[Item]:
    """`said` has each message with the bot's words before it."""
    spoken = [
        pair for pair in said if len(pair[0]) <= MAX_CHARACTERS and not pair[0].startswith("/")
    ]
    shown = [(as_example(masked(text)), before) for text, before in spoken]
    times = Counter(text for text, _ in shown if text and text not in labelled)
    check_count(len(times))
    parses, before, net = (
        parser.parse(list(times)),
        dict(shown),
        SafetyNet(of_archive(parser.archive)),
    )
    judged = [(parse.reading, parse.verdict) for parse in parses if parse.reading]
    return [
        replace(
            item,
            times=times[item.text],
            before=masked(before[item.text]),
            urgent=bool(net.assess(item.text).categories),
        )
        for item in items_of(parser.judge, judged)
    ]
