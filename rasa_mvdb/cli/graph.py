"""`rasa-mvdb graph`."""

from pathlib import Path
from typing import Any

from rasa_mvdb.analysis.graph_summary import coverage, statistics, surroundings
from rasa_mvdb.cli.output import print_line, print_table
from rasa_mvdb.cli.project import block_of, graph_block, graph_for_linking, nlu_if_any, read_config
from rasa_mvdb.components.names import GRAPH
from rasa_mvdb.components.nlu_data import examples_of
from rasa_mvdb.errors import MvdbError
from rasa_mvdb.knowledge.settings import KnowledgeSettings


def run(
    entity: str | None, config: Path, graph: Path | None, encoding: str, nlu: Path
) -> dict[str, Any]:
    block = graph_block(graph, encoding) if graph else block_of(read_config(config), GRAPH)
    if not block:
        raise MvdbError(f"'{config}' has no rasa_mvdb.{GRAPH}. Name a graph with --graph.")
    data = nlu_if_any(nlu)
    triples, knowledge = graph_for_linking(KnowledgeSettings.read_own(block or {}), data)
    if entity is not None:
        return surroundings(triples, knowledge, entity)
    return statistics(triples, knowledge) | {"coverage": coverage(knowledge, examples_of(data))}


def show(report: dict[str, Any], limit: int) -> None:
    if "neighbours" in report:
        print_line(f"{report['name']} ({report['type'] or 'no type'})")
        print_line(f"Spellings: {', '.join(report['spellings'])}")
        print_line(f"Facts offered to the classifier: {'; '.join(report['facts'])}")
        print_table("Neighbours", report["neighbours"], limit)
        return
    print_line(
        "{triples:,} triples; {entities:,} entities, {entities_in_no_triple:,} of them in no "
        "triple; {spellings:,} spellings".format(**report)
    )
    print_table("Relations", _counts(report["relations"], "relation", "triples"), limit)
    print_table("Types", _counts(report["types"], "type", "entities"), limit)
    if (reach := report["coverage"])["examples"]:
        rows = [{"intent": name, **counts} for name, counts in reach["intents"].items()]
        share = reach["linked"] / reach["examples"]
        print_table(f"Examples that name an entity: {share:.0%}", rows)
        missing = _counts(reach["unlinked"], "text", "examples")
        print_table("Annotated in the examples, and not in the graph", missing, limit)


def _counts(counts: dict[str, int], *headings: str) -> list[dict[str, Any]]:
    return [dict(zip(headings, pair, strict=True)) for pair in counts.items()]
