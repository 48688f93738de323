"""The command that builds the shipped question models."""

from pathlib import Path

import click

from rasa_mvdb.examples.catalogue import Catalogue, Entry, catalogue
from rasa_mvdb.fitting.question_graphs import SHIPPED
from rasa_mvdb.fitting.question_model import QuestionModel
from rasa_mvdb.knowledge.build import build_knowledge
from rasa_mvdb.knowledge.settings import KnowledgeSettings
from rasa_mvdb.model.settings import EncoderSettings
from training.commands import data_argument
from training.servers import ROOT

_GRAPHS = {"zh": ROOT / "bot_example" / "knowledge" / "triples.tsv", "en": None}
_KINDS = Path(__file__).with_name("patient_question_kinds.tsv")
"""Model-labelled, by line number in `patient_questions/zh.tsv`."""


@click.command()
@data_argument
@click.option("--language", "chosen", multiple=True, type=click.Choice(list(_GRAPHS)))
@click.option("--out", type=Path, default=SHIPPED, help="[default: the package's deltas]")
def main(data: Path, chosen: tuple[str, ...], out: Path) -> None:
    """Teach each default encoder the catalogue, in a quarter of an hour on two cores."""
    for language in chosen or _GRAPHS:
        model = QuestionModel(EncoderSettings.read({}).encoder_name(language), language)
        graph, source = _GRAPHS[language], catalogue(language)
        settings = KnowledgeSettings.read({"knowledge_graph": str(graph)})
        knowledge = build_knowledge(settings) if graph else None
        lessons = _with_real_questions(source, data) if language == "zh" else source
        model.pretrain(lessons, knowledge).save(out, language)


def _with_real_questions(source: Catalogue, data: Path) -> Catalogue:
    lines = (data / "patient_questions" / "zh.tsv").read_text(encoding="utf-8").split("\n")
    rows = map(str.split, _KINDS.read_text(encoding="utf-8").splitlines()[1:])
    real = [Entry(lines[int(line) - 1], kind, tidy=False) for line, kind in rows]
    return source._replace(lessons=source.lessons + real)


if __name__ == "__main__":
    main()
