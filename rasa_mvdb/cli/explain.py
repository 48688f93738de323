"""`rasa-mvdb explain`. It reads the archive itself, which is quicker than starting Rasa."""

from pathlib import Path
from typing import Any

from rasa_mvdb.analysis.explanation import explain
from rasa_mvdb.cli.output import print_line, print_table
from rasa_mvdb.cli.project import nlu_if_any
from rasa_mvdb.components.nlu_data import examples_of
from rasa_mvdb.detector.detector import Detector

_BAR = 30


def run(text: str, model: Path, nlu: Path) -> dict[str, Any]:
    examples = examples_of(nlu_if_any(nlu))
    return explain(Detector.load(model), text, examples)


def show(report: dict[str, Any], limit: int) -> None:
    verdict = "Rejected" if report["unknown"] else f"Answered as {report['nearest_intent']}"
    print_line(f"{verdict}: {report['reason'] or 'inside the boundary'}")
    if report["distance"] is not None:
        print_line(
            "Distance to {nearest_intent} {distance:.3f}, radius {radius:.3f}".format(**report)
            + f" ({report['distance'] / report['radius']:.2f} radii)"
        )
    if not report["ranking"]:
        return
    print_table("Intents", report["ranking"])
    print_table("Nearest examples", report["nearest_examples"], empty="give --nlu to see them")
    print_table("Linked entities", report["entities"], limit)
    print_table("Injected facts", report["facts"])
    words = report["attention"] or []
    most = max((word["weight"] for word in words), default=0) or 1
    bars = [word | {"": "█" * round(_BAR * word["weight"] / most)} for word in words]
    print_table("Attention", bars, empty="retrain this model to see it")
