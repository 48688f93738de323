"""How well `audit` finds flipped labels, and `discover` the intents that a bot was not taught."""

import json
from collections import defaultdict
from pathlib import Path

import click
import numpy as np
from sklearn.cluster import KMeans
from sklearn.metrics import normalized_mutual_info_score
from sklearn.metrics.cluster import contingency_matrix

from rasa_mvdb.analysis.discovery import cluster
from rasa_mvdb.boundary.points import unit
from rasa_mvdb.detector.detector import Detector
from rasa_mvdb.knowledge.base import link
from training.commands import data_argument, out_option, run, write_project
from training.data import read_rows
from training.detection.cells import mean, table
from training.detection.plan import LARGE_BOTS
from training.detection.task import BANKING, KUAKE, Rows
from training.pipelines import our_pipeline

_FLIPPED, _READ = 0.05, 0.07


@click.group()
def main() -> None:
    """Measure the workbench's commands."""


@main.command()
@data_argument
@out_option
@click.option("--seed", "seeds", type=int, multiple=True, default=[1, 2, 3])
def audit(data: Path, out: Path, seeds: tuple[int, ...]) -> None:
    """Flip 5% of KUAKE-QIC's labels, and run the real command."""
    for seed in seeds:
        rows, random = read_rows(data / KUAKE / "train.tsv"), np.random.default_rng(seed)
        labels, flips = {label for _, label in rows}, []
        for place in random.permutation(len(rows))[: round(_FLIPPED * len(rows))]:
            text, label = rows[place]
            rows[place] = text, str(random.choice(sorted(labels - {label})))
            flips.append(rows[place])
        project = write_project(out / "audit", our_pipeline(data), rows)
        doubted = json.loads(run("rasa-mvdb", "audit", "--json", folder=project))["wrong_labels"]
        top = {(row["text"], row["intent"]) for row in doubted[: round(_READ * len(rows))]}
        found = np.mean([row in top for row in flips])
        click.echo(f"Seed {seed}: {found:.1%} of {len(flips)} flips are in the top {_READ:.0%}")


@main.command()
@data_argument
@click.option("--split", type=click.Choice(["dev", "test"]), default="test", show_default=True)
def discover(data: Path, split: str) -> None:
    """Cluster the rejected messages of the untaught half of the intents, over three draws."""
    lines = []
    for dataset in (KUAKE, BANKING):
        draws = [_clusterings(Rows(task, data, split)) for task in LARGE_BOTS[dataset]]
        for method in draws[0]:
            columns = np.array([draw[method] for draw in draws]).T
            lines.append([dataset, method, f"{columns[0].mean():.0f}", *map(mean, columns[1:])])
    click.echo(table(["Data", "Method", "Clusters", "NMI", "Purity"], lines))


def _clusterings(rows: Rows) -> dict[str, tuple[float, float, float]]:
    examples = defaultdict(list)
    for text, label in rows.train:
        examples[label].append(text)
    graph = {"knowledge_graph": our_pipeline(rows.data)[1]["knowledge_graph"]}
    settings = graph if rows.task.dataset == KUAKE else {}
    detector = Detector.fit(examples, rows.task.language, None, **settings)
    untaught = [row for row in rows.scored if row[1] not in rows.known]
    readings = detector.classifier.read_examples([link(detector.knowledge, t) for t, _ in untaught])
    kept = [n for n, r in enumerate(readings) if r.point and detector.judge.decide(r).unknown]
    gold = [untaught[row][1] for row in kept]
    coordinates = detector.judge.coordinates([readings[row] for row in kept])
    frozen = unit(np.concatenate([point.frozen for row in kept if (point := readings[row].point)]))

    found = cluster(coordinates)
    labels = {"discover": found, "discover, told the number": cluster(coordinates, len(set(gold)))}
    for name, count in (("as many", len(set(found))), ("told the number", len(set(gold)))):
        means = KMeans(count, n_init=10, random_state=0)
        labels[f"k-means on frozen vectors, {name}"] = means.fit_predict(frozen)
    return {
        name: (
            len(set(own)),
            normalized_mutual_info_score(gold, own),
            contingency_matrix(gold, own).max(axis=0).sum() / len(gold),
        )
        for name, own in labels.items()
    }


if __name__ == "__main__":
    main()
