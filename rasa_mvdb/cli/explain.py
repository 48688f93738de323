"""`rasa-mvdb explain`. It reads the archive itself, which is quicker than starting Rasa."""

from pathlib import Path
from typing import Any

from rasa_mvdb.analysis.explanation import explain
from rasa_mvdb.analysis.screening import described
from rasa_mvdb.cli.output import print_line, print_table
from rasa_mvdb.cli.project import nlu_if_any
from rasa_mvdb.cli.safety_settings import of_archive
from rasa_mvdb.components.nlu_data import examples_of
from rasa_mvdb.detector.detector import Detector
from rasa_mvdb.safety.net import SafetyNet

_BAR = 30


def run(text: str, model: Path, nlu: Path) -> dict[str, Any]:
    examples = examples_of(nlu_if_any(nlu))
    report, settings = explain(Detector.load(model), text, examples), of_archive(model)
    safety = described(SafetyNet(settings).assess(text))
    return report | {"safety": safety | {"threshold": settings.urgent_threshold}}


def show(report: dict[str, Any], limit: int) -> None:
    print_line(_safety_line(report["safety"]))
    verdict = "Rejected" if report["unknown"] else f"Answered as {report['nearest_intent']}"
    print_line(f"{verdict}: {report['reason'] or 'inside the boundary'}")
    if report["act"]:
        print_line(f"Read as: {report['act']}")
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
    if report["facts"]:
        print_table("Injected facts", report["facts"])
    words = report["attention"]
    most = max((word["weight"] for word in words), default=0) or 1
    bars = [word | {"": "█" * round(_BAR * word["weight"] / most)} for word in words]
    print_table("Attention", bars)


def _safety_line(safety: dict[str, Any]) -> str:
    score = "no score" if safety["score"] is None else "score {score:.3f}, threshold {threshold}"
    if not safety["urgent"]:
        return f"Not urgent: {score}".format(**safety)
    cause = "an urgent phrase; " * safety["by_phrase"] + score
    return f"Urgent as {{category}}, which comes before the verdict: {cause}".format(**safety)
