"""An evaluation as one HTML page that needs no other file."""

from importlib.resources import files
from typing import Any

from jinja2 import Environment, StrictUndefined

from rasa_mvdb.analysis.evaluation import Evaluation
from rasa_mvdb.analysis.metrics import TITLES
from rasa_mvdb.analysis.plots import intent_map, trade_off
from rasa_mvdb.text import printable


def html_report(evaluation: Evaluation, summary: dict[str, Any]) -> str:
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    environment.filters["printable"] = printable
    template = (files(__package__) / "report.html").read_text(encoding="utf-8")
    plots = {"trade_off": trade_off(evaluation), "intent_map": intent_map(evaluation)}
    return environment.from_string(template).render(summary, titles=TITLES, **plots)
