"""The report's plots, as SVG whose text the browser sets, so that any script shows."""

import io
import warnings

import numpy as np
from matplotlib import cm, rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from sklearn.manifold import TSNE
from sklearn.metrics import roc_curve

from rasa_mvdb.analysis.evaluation import Evaluation
from rasa_mvdb.text import printable

_MAPPED_MESSAGES = range(10, 1500)
_NAMED_INTENTS = 40


def trade_off(evaluation: Evaluation) -> str | None:
    """Unknown messages caught against valid ones lost, as all radii grow or shrink together."""
    unknown = np.array([outcome.gold not in evaluation.known for outcome in evaluation.outcomes])
    if unknown.all() or not unknown.any():
        return None
    rejected = np.array([outcome.rejected for outcome in evaluation.outcomes])
    lost, caught, _ = roc_curve(unknown, [outcome.score for outcome in evaluation.outcomes])
    figure = Figure(figsize=(6, 4), tight_layout=True)
    axes = figure.subplots()
    axes.plot(lost, caught)
    axes.plot(rejected[~unknown].mean(), rejected[unknown].mean(), "ro", label="This model")
    axes.set(xlabel="Valid questions lost", ylabel="Unknown questions caught")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(PercentFormatter(1))
    axes.grid(alpha=0.3)
    axes.legend(loc="lower right")
    return _svg(figure)


def intent_map(evaluation: Evaluation) -> str | None:
    order = np.random.default_rng(0).permutation(len(evaluation.placed))
    chosen = order[: _MAPPED_MESSAGES.stop].tolist()
    if len(chosen) < _MAPPED_MESSAGES.start:
        return None
    labels = np.array([evaluation.outcomes[evaluation.placed[row]].gold for row in chosen])
    layout = TSNE(perplexity=min(30, len(chosen) / 4), init="random", learning_rate="auto")
    points = layout.set_params(random_state=0).fit_transform(evaluation.coordinates[chosen])
    figure = Figure(figsize=(9, 6.5), tight_layout=True)
    axes = figure.subplots()
    axes.set_axis_off()
    taught = sorted(set(labels) & set(evaluation.known), key=lambda n: (-(labels == n).sum(), n))
    x, y = points[~np.isin(labels, taught)].T
    axes.scatter(x, y, s=14, c="gray", marker="x", linewidths=0.7)
    for place, name in enumerate(taught):
        x, y = points[labels == name].T
        axes.scatter(x, y, s=18, color=cm.tab20((2 * place + place // 10) % 20))
        if place < _NAMED_INTENTS:
            box = {"facecolor": "white", "alpha": 0.7, "linewidth": 0, "pad": 1}
            x, y = float(np.median(x)), float(np.median(y))
            axes.text(x, y, printable(name), ha="center", size=8, bbox=box, parse_math=False)
    return _svg(figure)


def _svg(figure: Figure) -> str:
    buffer = io.StringIO()
    with rc_context({"svg.fonttype": "none"}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # Its own font only measures the text.
        figure.savefig(buffer, format="svg", metadata=dict.fromkeys(["Creator", "Date", "Type"]))
    return "<svg" + buffer.getvalue().partition("<svg")[2]
