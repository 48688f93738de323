"""Writes the stored scores as one Markdown page with two plots."""

from pathlib import Path

from matplotlib.figure import Figure

from training.detection import plan, tables
from training.detection.ours import RATES
from training.detection.stored import Stored
from training.detection.task import BANKING, KUAKE


def write_report(out: Path, split: str) -> Path:
    stored = Stored(out, split)
    out.mkdir(parents=True, exist_ok=True)
    sections = {
        "Default settings": tables.ours(stored),
        "Baselines on KUAKE-QIC": tables.baselines(stored, tables.BY_SHARE),
        "Baselines in English, at 0.5": tables.baselines(stored, tables.IN_ENGLISH),
        "Macro-F1 by unknown share": _saved(_by_share(stored), out / f"shares-{split}.png"),
        "Stock pipelines, and ours through Rasa": tables.peers(stored),
        "Ablations, as differences from ours": tables.ablations(stored),
        "Other networks, and their differences from ours": tables.variations(stored),
        "Off topic": tables.off_topic(stored),
        "IMCS-21, closed set": tables.closed_set(stored),
        "Outlier removal, on dev rows": tables.outliers(stored),
        "Small bots": tables.small_bots(stored),
        "The rate asked for and the rate found": _saved(_rates(stored), out / f"rates-{split}.png"),
        "Small intents beside large ones": tables.uneven(stored),
        "Bots written from templates": tables.templates(stored),
    }
    page = out / f"detection-{split}.md"
    body = "".join(f"\n## {title}\n\n{text}\n" for title, text in sections.items())
    page.write_text(f"# Detection on {split} rows\n{body}", encoding="utf-8")
    return page


def _by_share(stored: Stored) -> Figure:
    figure = Figure(figsize=(6, 4), tight_layout=True)
    axes = figure.subplots()
    for method, shares in tables.compared(stored, tables.BY_SHARE).items():
        # A cell that lacks a draw is NaN, and not drawn: it would not be comparable.
        means = [draws["macro_f1"].mean() for draws in shares]
        axes.plot(plan.SHARES, means, "o-" if method == "ours" else ".--", label=method)
    axes.set(title=KUAKE, xlabel="Share of intents unknown", ylabel="Macro-F1")
    axes.legend(fontsize="x-small")
    return figure


def _rates(stored: Stored) -> Figure:
    figure = Figure(figsize=(9, 4), tight_layout=True)
    for axes, dataset in zip(figure.subplots(1, 2), (KUAKE, BANKING), strict=True):
        axes.plot(list(RATES), list(RATES), "k:", label="as asked")
        for shots in plan.SHOTS:
            tasks = plan.small_bots(dataset, shots)
            found = [
                stored.draws("ours", tasks, v)["false_rejection"].mean() for v in RATES.values()
            ]
            axes.plot(list(RATES), found, "o-", label=f"{shots[0]} examples an intent")
        axes.set(title=dataset, xlabel="false_rejection_rate", ylabel="Valid messages rejected")
        axes.legend()
    return figure


def _saved(figure: Figure, path: Path) -> str:
    figure.savefig(path)
    return f"![]({path.name})"
