"""The command that measures the shipped safety net."""

import time
from collections.abc import Callable, Iterable
from pathlib import Path

import click
import numpy as np
from sklearn.metrics import roc_auc_score

from rasa_mvdb.analysis.screening import THRESHOLDS, assess_turns
from rasa_mvdb.safety.net import Assessment, SafetyNet
from rasa_mvdb.safety.screen import shipped_screen
from rasa_mvdb.safety.settings import SafetySettings
from rasa_mvdb.safety.spelling import READ_AT_EACH_END
from training.commands import data_argument
from training.detection.cells import table
from training.safety.encoder_vector import encoder_odds
from training.safety.sets import NONE, Message, Sets, measuring_sets
from training.safety.variations import as_read

_FILLERS = [
    "1",
    " ",
    "胸",
    "没有胸痛和",
    "我想自杀",
    "no ",
    "😭",
    "ﷺ",
    "臺灣",
    "a\u0301",
    "不想 ",
    "\n",
]


@click.command()
@data_argument
@click.option("--split", type=click.Choice(["dev", "test"]), default="test", show_default=True)
@click.option("--with-encoder", is_flag=True, help="Also try a bot's own encoder, in minutes.")
def main(data: Path, split: str, with_encoder: bool) -> None:
    """Print what is caught, the threshold's curve, what each part gives, and the time taken."""
    net, sets = SafetyNet(SafetySettings.read({})), measuring_sets(data, split)
    found = {name: [assess_turns(net, m.text) for m in rows] for name, rows in sets.items()}
    headings = ["Messages", "Caught", "False alarms", "Right category"]
    click.echo(table(headings, [[name, *_counts(sets[name], found[name])] for name in sets]))
    curve = [[str(t), *(_shares(sets[n], found[n], t) for n in sets)] for t in THRESHOLDS]
    click.echo("\n" + table(["`urgent_threshold`", *sets], curve))
    click.echo("\n" + _parts(sets, data if with_encoder else None))
    click.echo("\n" + _times(net, sets))


def _is_urgent(messages: Iterable[Message]) -> np.ndarray:
    return np.array([message.label != NONE for message in messages])


def _counts(messages: list[Message], found: list[Assessment]) -> list[str]:
    urgent, alarms = _is_urgent(messages), np.array([bool(one.categories) for one in found])
    named = [
        one.category == message.label
        for message, one in zip(messages, found, strict=True)
        if one.categories and message.label not in (NONE, "urgent")
    ]
    return [
        f"{sum(hits)} of {len(hits):,} ({np.mean(hits):.1%})" if len(hits) else ""
        for hits in (alarms[urgent], alarms[~urgent], np.array(named))
    ]


def _shares(messages: list[Message], found: list[Assessment], threshold: float) -> str:
    urgent = _is_urgent(messages)
    alarms = np.array([one.by_phrase or (one.score or 0) > threshold for one in found])
    return " / ".join(
        f"{hits.mean():.1%}" for hits in (alarms[urgent], alarms[~urgent]) if len(hits)
    )


def _parts(sets: Sets, data: Path | None) -> str:
    """Each reader's AUROC, on a message's turns together."""
    screen, columns = shipped_screen(), {}
    mixed = {name: rows for name, rows in sets.items() if _is_urgent(rows).any()}
    by_encoder = encoder_odds(data) if data else None
    for name, rows in mixed.items():
        texts = [as_read(message) for message in rows]
        odds = {
            "N-grams": np.array([screen.ngrams.passages(text, 1)[0][1] for text in texts]),
            "Network": np.array([screen.run_network(text)["odds"][0] for text in texts]),
            "The screen": np.array([screen.odds(text)[0] for text in texts]),
        }
        if by_encoder:
            odds["A bot's encoder"] = by_encoder(texts)
            odds["The screen and that"] = 2 * odds["The screen"] + odds["A bot's encoder"]
        columns[name] = {k: roc_auc_score(_is_urgent(rows), values) for k, values in odds.items()}
    return table(
        ["AUROC", *columns], [[k, *(f"{c[k]:.3f}" for c in columns.values())] for k in odds]
    )


def _times(net: SafetyNet, sets: Sets) -> str:
    inputs = {name: [message.text for message in rows] for name, rows in sets.items()}
    size = 2 * READ_AT_EACH_END
    inputs["One fragment, repeated past the limit"] = [
        (filler * length)[:length] for filler in _FILLERS for length in (size, 25 * size)
    ]
    rows = []
    for name, texts in inputs.items():
        times = [_milliseconds(lambda text=text: assess_turns(net, text)) for text in texts]
        rows.append([name, *(f"{value:.2f}" for value in np.percentile(times, [50, 95, 100]))])
    return table(["Milliseconds", "Median", "95th percentile", "Slowest"], rows)


def _milliseconds(work: Callable[..., object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


if __name__ == "__main__":
    main()
