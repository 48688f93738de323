"""`rasa-mvdb evaluate`, which keeps the rejections that `rasa test nlu` undoes."""

from pathlib import Path
from typing import Any

from rich.console import Console
from rich.table import Table

from rasa_mvdb.analysis.metrics import (
    TITLES,
    Outcome,
    open_intent_metrics,
    outcome_of,
    rejection_by_label,
)
from rasa_mvdb.cli.bot import Bot
from rasa_mvdb.components.nlu_data import read_examples
from rasa_mvdb.components.parse_result import FALLBACK_INTENT
from rasa_mvdb.detector.judge import Verdict


def evaluate_model(model: Path, nlu: Path) -> dict[str, Any]:
    examples = read_examples(nlu)
    bot = Bot(model)
    known = bot.taught_intents
    parses = bot.parse([example.text for example in examples])
    outcomes = [parsed_outcome(e.parent, parse) for e, parse in zip(examples, parses, strict=True)]
    return {
        "metrics": open_intent_metrics(outcomes, known),
        "labels": {
            label: {"known": label in known, "messages": total, "rejected": rejected}
            for label, (rejected, total) in rejection_by_label(outcomes).items()
        },
        "training_examples": sum(
            p.get("mvdb", {}).get("reason") == "listed_example" for p in parses
        ),
    }


def print_report(report: dict[str, Any]) -> None:
    labels = Table("Label", "Taught", "Messages", "Rejected", box=None)
    for label, row in report["labels"].items():
        share = f"{row['rejected'] / row['messages']:.1%}"
        labels.add_row(label, "yes" if row["known"] else "no", str(row["messages"]), share)
    metrics = Table("Metric", "Value", box=None)
    for name, value in report["metrics"].items():
        metrics.add_row(TITLES[name], "n/a" if value is None else f"{value:.3f}")
    console = Console(markup=False, emoji=False, highlight=False)
    console.print(labels, "", metrics)
    if count := report["training_examples"]:
        console.print(f"\n{count} of the messages are training examples, which flatters the model.")


def parsed_outcome(gold: str, parse: dict[str, Any]) -> Outcome:
    block, entries = parse.get("mvdb", {}), parse.get("intent_ranking") or [parse["intent"]]
    verdict = Verdict(
        unknown=parse["intent"]["name"] == FALLBACK_INTENT,
        reason=block.get("reason"),
        distance=block.get("distance"),
        radius=block.get("radius"),
    )
    ranking = [(e["name"], e["confidence"]) for e in entries if e["name"] != FALLBACK_INTENT]
    return outcome_of(gold, ranking, verdict)
