"""`rasa-mvdb discover`."""

from collections import Counter
from dataclasses import asdict
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any

from rasa_mvdb.analysis.discovery import candidate_intents, check_count
from rasa_mvdb.analysis.draft import as_example, draft_nlu
from rasa_mvdb.analysis.masking import masked
from rasa_mvdb.cli.output import print_line, print_table, write_file
from rasa_mvdb.cli.parser import Parser
from rasa_mvdb.cli.safety_settings import of_archive
from rasa_mvdb.cli.tracker_store import stored_exchanges
from rasa_mvdb.errors import MvdbError
from rasa_mvdb.safety.net import SafetyNet
from rasa_mvdb.tables import read_text
from rasa_mvdb.text import MAX_CHARACTERS

_TEACHABLE = ("outside_boundary", "ambiguous")


def run(
    model: Path,
    endpoints: Path,
    messages: Path | None,
    encoding: str,
    since: datetime | None,
    out: Path,
    force: bool,
    clusters: int | None,
    min_size: int,
    mask: bool,
) -> dict[str, Any]:
    if out.exists() and not force:
        raise MvdbError(f"'{out}' exists, and you may have edited it. Give --out or --force.")
    if messages:
        texts = read_text(messages, encoding).split("\n")
    else:
        texts = [e.text for e in stored_exchanges(endpoints, since) if e.rejected and not e.aside]
    short = (text for text in texts if text.strip() and len(text) <= MAX_CHARACTERS)
    times = Counter(as_example(masked(text) if mask else text) for text in short)
    check_count(len(times))

    parser = Parser(model)
    judge, net = parser.judge, SafetyNet(of_archive(model))
    # An emergency must never become an intent with an ordinary answer.
    ordinary = [text for text in times if not net.assess(text).categories]
    # The model may have learned some of them since.
    parses = zip(ordinary, parser.parse(ordinary), strict=True)
    unknown = {text: p.reading for text, p in parses if p.reading and p.reason in _TEACHABLE}
    coordinates = judge.coordinates(list(unknown.values()))
    found = candidate_intents({t: times[t] for t in unknown}, coordinates, clusters, min_size)
    names = (name for n in count(1) if (name := f"discovered_{n}") not in judge.taught_intents)
    named = dict(zip(names, found, strict=False))
    if named:
        write_file(out, draft_nlu(named).encode())
    return {
        "messages": len(times),
        "urgent": len(times) - len(ordinary),
        "rejected": len(unknown),
        "intents": [{"name": name, **asdict(candidate)} for name, candidate in named.items()],
        "draft": str(out) if named else None,
    }


def show(report: dict[str, Any], limit: int) -> None:
    print_line("The model rejects {rejected} of {messages} distinct messages.".format(**report))
    if report["urgent"]:
        print_line(f"Left out {report['urgent']} that get the urgent response.")
    rows = [
        {key: intent[key] for key in ("name", "times_asked", "key_phrases")}
        | {"typical": intent["examples"][0]}
        for intent in report["intents"]
    ]
    print_table("Candidate intents", rows, limit)
    if report["draft"]:
        print_line("")
        print_line(f"Wrote {report['draft']}. It holds what people typed, so read it before use.")
