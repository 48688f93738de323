"""`rasa-mvdb audit`."""

from pathlib import Path
from typing import Any

from rasa_mvdb.analysis.audit import audit
from rasa_mvdb.cli.output import print_table
from rasa_mvdb.cli.project import block_of, graph_for_linking, read_config
from rasa_mvdb.cli.readiness import faults
from rasa_mvdb.components.names import CLASSIFIER, GRAPH, LABELS
from rasa_mvdb.components.nlu_data import descriptions_of, examples_of, read_nlu
from rasa_mvdb.examples.example import ENOUGH_WORDINGS
from rasa_mvdb.fitting.question_graphs import question_graphs
from rasa_mvdb.fitting.training_set import build_training_set, check_size
from rasa_mvdb.knowledge.settings import KnowledgeSettings
from rasa_mvdb.model.settings import NetworkSettings
from rasa_mvdb.text import primary_language

_TITLES = {
    "conflicts": "The same text under several intents",
    "wrong_labels": "Likely wrong labels",
    "outliers": "Outliers by k-means",
    "overlaps": "Overlapping intents",
    "small_intents": f"Too small to calibrate: under {ENOUGH_WORDINGS} wordings",
}


def run(nlu: Path, config: Path, domain: Path) -> dict[str, Any]:
    """The examples are encoded as training encodes them, so each fills the other's cache."""
    content, data = read_config(config), read_nlu(nlu)
    check_size(examples := examples_of(data))
    block = block_of(content, CLASSIFIER) or block_of(content, LABELS) or {}
    settings = NetworkSettings.read_own(block)
    graph = block_of(content, GRAPH)
    knowledge = graph_for_linking(KnowledgeSettings.read_own(graph), data)[1] if graph else None
    language = primary_language(str(content.get("language") or "en"))
    graphs = question_graphs(settings, language)
    rows = build_training_set(
        examples, knowledge, graphs.frozen.trees, settings.encoder_name(language)
    )
    failed = list(faults(content, domain, examples, descriptions_of(data), language))
    report = audit(examples, rows, graphs.read(rows.examples))
    if small := [row["intent"] for row in report["small_intents"]]:
        failed.append(f"These are tiny or made from templates. Add wordings: {', '.join(small)}.")
    return report | {"failed": failed}


def show(report: dict[str, Any], limit: int) -> None:
    for key, title in _TITLES.items():
        print_table(title, report[key], limit)
