"""`rasa-mvdb evaluate`, which keeps the rejections that `rasa test nlu` undoes."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from rasa_mvdb.analysis.advice import what_to_mend
from rasa_mvdb.analysis.metrics import TITLES, open_intent_metrics
from rasa_mvdb.analysis.report import html_report
from rasa_mvdb.cli.output import print_line, print_table, write_file
from rasa_mvdb.cli.parser import Parser
from rasa_mvdb.cli.trials import try_leaving_intents_out, try_model
from rasa_mvdb.components.nlu_data import read_examples


def run(
    model: Path,
    nlu: Path | None,
    leave_intents_out: bool,
    config: Path,
    baseline: Path | None,
    out: Path,
    **thresholds: float | None,
) -> dict[str, Any]:
    if thresholds["max_worse"] is not None and not baseline:
        raise click.UsageError("--max-worse needs --baseline.")
    if leave_intents_out and baseline:
        raise click.UsageError("--leave-intents-out trains its own models, so drop --baseline.")
    if leave_intents_out:
        nlu = nlu or Path("data")
        evaluation = try_leaving_intents_out(config, nlu)
        source = f"{config} on {nlu}, with a third of the intents left out at a time"
    elif nlu:
        examples, parser = read_examples(nlu), Parser(model)
        evaluation, source = try_model(parser, examples), f"{parser.archive.name} on {nlu}"
    else:
        raise click.UsageError("Give --nlu with labelled messages, or --leave-intents-out.")

    report = {"source": source, **evaluation.summary()}
    report["to_mend"] = what_to_mend(report)
    if baseline:
        pairs = zip(Parser(baseline).parse(evaluation.texts), evaluation.outcomes, strict=True)
        earlier = [old.outcome(new.gold) for old, new in pairs]
        # A stock model has no distance, so its confidence ranks the messages.
        if not any(outcome.was_measured for outcome in earlier):
            earlier = [replace(outcome, score=-outcome.confidence) for outcome in earlier]
        report["baseline_metrics"] = open_intent_metrics(earlier, evaluation.known)
        report["changed"] = evaluation.changes_since(earlier)
    report["failed"] = _failures(report, thresholds)
    page = out / "mvdb_report.html"
    write_file(page, html_report(evaluation, report).encode())
    return report | {"report": str(page)}


def _failures(report: dict[str, Any], thresholds: dict[str, float | None]) -> list[str]:
    found = {
        "max_false_rejection": report["metrics"]["false_rejection"],
        "min_unknown_rejected": report["metrics"]["unknown_rejected"],
        "min_f1": report["metrics"]["macro_f1"],
        "max_worse": sum(row["change"] == "worse" for row in report.get("changed", [])),
    }
    failures = []
    for name, value in found.items():
        if (limit := thresholds[name]) is None:
            continue
        option = f"--{name.replace('_', '-')} {limit:g}"
        if value is None:
            failures.append(f"{option} cannot be checked: the data has no such messages.")
        elif value > limit if name.startswith("max") else value < limit:
            failures.append(f"{option} is not met: it is {round(value, 3):g}.")
    return failures


def show(report: dict[str, Any], limit: int) -> None:
    labels = [
        {"label": label, "taught": row["known"], "messages": row["messages"]}
        | {"rejected": f"{row['rejected'] / row['messages']:.1%}"}
        for label, row in report["labels"].items()
    ]
    print_table("Rejection by label", labels)
    metrics = [{"metric": TITLES[key], "value": value} for key, value in report["metrics"].items()]
    for row, value in zip(metrics, report.get("baseline_metrics", {}).values(), strict=False):
        row["baseline"] = value
    print_table("Metrics", metrics)
    if "changed" in report:
        print_table("Changed since the baseline; - is a rejection", report["changed"], limit)
    click.echo()
    if count := report["training_examples"]:
        click.echo(f"{count} of the messages are training examples, which flatters the model.")
    print_line(f"What to mend, with curves and confusions: {report['report']}")
