"""The command."""

import json
import os
import shutil
from pathlib import Path

import click

from rasa_mvdb.cache import source_digest
from training.commands import data_argument, in_rasa, out_option, run
from training.conversations import bots
from training.conversations.marking import confirms_a_denial, faults
from training.detection.cells import table

_BOTS = {"clinic": bots.clinic, "helpdesk": bots.helpdesk}


@click.command()
@data_argument
@out_option
@click.option("--split", type=click.Choice(["dev", "test"]), default="test", show_default=True)
@click.option("--bot", "chosen", multiple=True, type=click.Choice(list(_BOTS)))
@click.option("--stock", is_flag=True, help="With Rasa's default components in place of ours.")
def main(data: Path, out: Path, split: str, chosen: tuple[str, ...], stock: bool) -> None:
    """Train the bots and play the dialogues. On dev, list what went wrong."""
    # So that a change to this package does not train DIET and TED again.
    os.environ["RASA_CACHE_DIRECTORY"] = str(out / "conversations" / "cache")
    rows = []
    for name in chosen or _BOTS:
        project = out / "conversations" / f"{name}-{'stock' if stock else source_digest()[:8]}"
        archive = project / "models" / "model.tar.gz"
        if not archive.exists():
            shutil.rmtree(project, ignore_errors=True)
            _BOTS[name](data, project, stock)
            run("rasa", "train", "--fixed-model-name", "model", folder=project)
        lines = (Path(__file__).with_name("dialogues") / f"{name}.{split}.jsonl").read_bytes()
        dialogues = list(map(json.loads, lines.splitlines()))
        said = [[turn["say"] for turn in dialogue["turns"]] for dialogue in dialogues]
        pairs = list(zip(dialogues, in_rasa("dialogues", archive, said), strict=True))
        wrong = [(pair[0]["kind"], found) for pair in pairs if (found := faults(*pair))]
        for kind, found in wrong if split == "dev" else []:
            click.echo(f"{name}, {kind}: {found[0]}")
        counts = len(pairs), len(pairs) - len(wrong), sum(confirms_a_denial(*p) for p in pairs)
        rows.append([name, *map(str, counts)])
    click.echo(
        table(["Bot", "Dialogues", "Ended as they should", "Did what was not confirmed"], rows)
    )


if __name__ == "__main__":
    main()
