"""The command that builds the shipped question models."""

from pathlib import Path

import click

from rasa_mvdb.examples.catalogue import catalogue
from rasa_mvdb.fitting.question_model import SHIPPED, QuestionModel
from rasa_mvdb.knowledge.build import build_knowledge
from rasa_mvdb.knowledge.settings import KnowledgeSettings
from rasa_mvdb.model.settings import EncoderSettings
from training.servers import ROOT

_GRAPHS = {"zh": ROOT / "bot_example" / "knowledge" / "triples.tsv", "en": None}


@click.command()
@click.option("--language", "chosen", multiple=True, type=click.Choice(list(_GRAPHS)))
@click.option("--out", type=Path, default=SHIPPED, help="[default: the package's deltas]")
def main(chosen: tuple[str, ...], out: Path) -> None:
    """Teach each default encoder the catalogue, in a quarter of an hour on two cores."""
    for language in chosen or _GRAPHS:
        model = QuestionModel(EncoderSettings.read({}).encoder_name(language), language)
        graph = _GRAPHS[language]
        settings = KnowledgeSettings.read({"knowledge_graph": str(graph)})
        knowledge = build_knowledge(settings) if graph else None
        model.pretrain(catalogue(language), knowledge).save(out, language)


if __name__ == "__main__":
    main()
