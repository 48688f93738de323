"""Replays the review on real bots, with their labels standing in for the reviewer."""

from pathlib import Path

import click
import numpy as np

from rasa_mvdb.analysis.metrics import outcome_of
from rasa_mvdb.detector.detector import Detector, DetectorSettings
from rasa_mvdb.detector.questions import Judged
from rasa_mvdb.examples.example import Example, labels_of
from rasa_mvdb.intents import OUT_OF_SCOPE
from rasa_mvdb.knowledge.base import link
from rasa_mvdb.review.items import items_of
from rasa_mvdb.review.pool import Item, Pool
from training.commands import data_argument
from training.detection.cells import mean, table
from training.detection.frozen_inputs import knowledge_for
from training.detection.task import CUREKART, SOFMATTRESS, TEMPLATE_BOT, Rows, Task

_COUNTS = {SOFMATTRESS: (100, 200), CUREKART: (100, 200, 400), TEMPLATE_BOT: (50,)}

Picks = dict[str, bool]
"""Each labelled text, and whether it was drawn at random."""


@click.command()
@data_argument
@click.option("--bot", "chosen", multiple=True, type=click.Choice(list(_COUNTS)))
@click.option("--seeds", default=2, show_default=True)
def main(data: Path, chosen: tuple[str, ...], seeds: int) -> None:
    """Print the figures on the messages that stay unlabelled, before and after."""
    lines = []
    for name in chosen or _COUNTS:
        rows = Rows(Task(name), data, "test")
        bot, before = _judged(rows, {})
        items = list({item.text: item for item in items_of(bot.judge, before)}.values())
        for count in _COUNTS[name]:
            for method in (_reviewed, _at_random):
                runs = [_figures(rows, method(items, count, seed), before) for seed in range(seeds)]
                lines.append(
                    [
                        name,
                        str(count),
                        method.__name__[1:].replace("_", " "),
                        *map(mean, np.array(runs).T),
                    ]
                )
    headings = ["Matthews before", "after", "Valid rejected before", "after"]
    click.echo(table(["Bot", "Labels", "Chosen", *headings], lines))


def _reviewed(items: list[Item], count: int, seed: int) -> Picks:
    pool, asked = Pool(items, seed), 0
    picks: Picks = {}
    while len(picks) < count and (question := pool.next(picks, asked)):
        picks |= {item.text: question.random for item in question.items[: count - len(picks)]}
        asked += 1
    return picks


def _at_random(items: list[Item], count: int, seed: int) -> Picks:
    return {
        items[n].text: True for n in np.random.default_rng(seed).permutation(len(items))[:count]
    }


def _figures(rows: Rows, picks: Picks, before: list[Judged]) -> list[float]:
    old, new = (
        rows.scores(
            [
                outcome_of(gold, reading.ranking, verdict)
                for (text, gold), (reading, verdict) in zip(rows.scored, judged, strict=True)
                if text not in picks
            ]
        )
        for judged in (before, _judged(rows, picks)[1])
    )
    return [scores[key] for key in ("matthews", "false_rejection") for scores in (old, new)]


def _judged(rows: Rows, picks: Picks) -> tuple[Detector, list[Judged]]:
    gold, knowledge = dict(rows.scored), knowledge_for(rows)
    examples = [Example(*row) for row in rows.train] + [
        Example(text, gold[text] if gold[text] in rows.known else OUT_OF_SCOPE, live=random)
        for text, random in picks.items()
    ]
    settings, labels = DetectorSettings.read({}), labels_of(examples, {})
    bot = Detector.assemble(examples, settings, rows.task.language, knowledge, labels, {})
    readings = bot.classifier.read_examples([link(knowledge, text) for text, _ in rows.scored])
    return bot, list(map(bot.interpreter.decide, readings))


if __name__ == "__main__":
    main()
