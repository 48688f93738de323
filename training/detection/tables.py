"""The report's tables. Each function gives one."""

from dataclasses import replace

import numpy as np

from rasa_mvdb.analysis.metrics import TITLES
from training.detection import plan
from training.detection.cells import difference, mean, table
from training.detection.methods import BASELINES, K_BERT, OUTLIERS, PARTS, PEERS, PRECISIONS, VIEWS
from training.detection.ours import RATES
from training.detection.stored import Draws, Stored
from training.detection.task import (
    BANKING,
    DEV_THRESHOLD,
    KUAKE,
    OWN_THRESHOLD,
    STACKOVERFLOW,
    Task,
)

Columns = dict[str, list[Task]]
BY_SHARE = {share: plan.protocol(KUAKE, share) for share in plan.SHARES}
IN_ENGLISH = {dataset: plan.three_draws(dataset) for dataset in plan.ENGLISH}

_PROTOCOL = ("accuracy", "macro_f1", "f1_known", "f1_unknown", "auroc", "false_rejection")
_BRIEF = ("accuracy", "macro_f1", "auroc", "false_rejection")


def ours(stored: Stored) -> str:
    rows = []
    for dataset in plan.DRAWS:
        for share in plan.SHARES:
            draws = stored.draws("ours", plan.protocol(dataset, share))
            rows.append([dataset, share, *(mean(draws[name], spread=True) for name in _PROTOCOL)])
    return table(["Data", "Unknown", *(TITLES[name] for name in _PROTOCOL)], rows)


def compared(stored: Stored, columns: Columns) -> dict[str, list[Draws]]:
    """Each method's draws in each column."""
    tasks = list(columns.values())
    methods = {
        rule: [stored.at_better_threshold(method, rule, own) for own in tasks]
        for method, baselines in BASELINES.items()
        for rule in baselines.rules
    }
    methods["ours"] = [stored.draws("ours", own) for own in tasks]
    if columns == BY_SHARE:
        methods["ours, spheres"] = [stored.draws("ours", own, "sphere") for own in tasks]
    return methods


def baselines(stored: Stored, columns: Columns) -> str:
    methods = compared(stored, columns)
    rows = [
        [name, *(f"{mean(d['macro_f1'])} / {mean(d['false_rejection'])}" for d in shares)]
        for name, shares in methods.items()
    ]
    pairs = zip(methods["ours"], methods["ADB"], strict=True)
    rows.append(["ours less ADB", *(difference(a["macro_f1"], b["macro_f1"]) for a, b in pairs)])
    return table(["Macro-F1 / valid rejected", *columns], rows)


def peers(stored: Stored) -> str:
    tasks, names = plan.three_draws(KUAKE), (*_BRIEF, "calibration_error")
    methods = {
        f"{peer}, {threshold}": stored.draws(peer, tasks, threshold)
        for peer in PEERS
        for threshold in (OWN_THRESHOLD, DEV_THRESHOLD)
    } | {
        name: stored.draws(name, tasks)
        for name in ("DIET, our fallback", "ours, through Rasa", "ours")
    }
    rows = [[method, *(mean(draws[name]) for name in names)] for method, draws in methods.items()]
    real, direct = methods["ours, through Rasa"], methods["ours"]
    rows.append(["the last two's difference", *(difference(real[n], direct[n]) for n in names)])
    return table(["Pipeline", *(TITLES[name] for name in names)], rows)


def ablations(stored: Stored) -> str:
    tasks, rows = plan.three_draws(KUAKE), []
    base = stored.draws("ours", tasks)
    for method in (*VIEWS, "ours", *PARTS):
        draws = stored.draws(method, tasks)
        cells = [
            mean(base[name]) if method == "ours" else difference(draws[name], base[name])
            for name in ("macro_f1", "auroc")
        ]
        rows.append([method, *cells, mean(draws["crosswoz"]), mean(draws["look_alikes"])])
    return table(["Variant", "Macro-F1", "AUROC", "CrossWOZ", "Look-alikes"], rows)


def variations(stored: Stored) -> str:
    rows = []
    for dataset, method in [
        *((KUAKE, m) for m in PRECISIONS),
        (STACKOVERFLOW, "ours, bert-base-uncased"),
    ]:
        own, usual = (stored.draws(name, plan.three_draws(dataset)) for name in (method, "ours"))
        cells = (f"{mean(own[name])} ({difference(own[name], usual[name])})" for name in _BRIEF)
        rows.append([dataset, method, *cells])
    return table(["Data", "Variant", *(TITLES[name] for name in _BRIEF)], rows)


def off_topic(stored: Stored) -> str:
    draws = stored.draws("ours", plan.protocol(KUAKE, "0.5"))
    rows = [[name, mean(draws[name], spread=True)] for name in ("crosswoz", "look_alikes")]
    return table(["Messages", "Rejected"], rows)


def closed_set(stored: Stored) -> str:
    def slices(method: str) -> Draws:
        scores = stored.draws(method, [plan.CLOSED_SET]).scores[0]
        return Draws(scores["slices"] if scores else [None])

    rows = []
    for method in (*K_BERT, "ours", "ours, all layers"):
        whole, names = stored.draws(method, [plan.CLOSED_SET]), ("accuracy", "macro_f1")
        gains = [difference(slices(method)[name], slices("BERT")[name]) for name in names]
        rows.append([method, *(mean(whole[name]) for name in names), *gains])
    return table(
        ["Network", "Accuracy", "Macro-F1", "Accuracy less BERT's", "F1 less BERT's"], rows
    )


def outliers(stored: Stored) -> str:
    stored, methods, rows = replace(stored, split="dev"), ["ours", *OUTLIERS], []
    for dataset in plan.ENGLISH:
        for flipped in plan.FLIPPED:
            tasks = plan.three_draws(dataset, flipped)
            kept, *dropped = (stored.draws(method, tasks)["macro_f1"] for method in methods)
            gains = [difference(values, kept) for values in dropped]
            rows.append([dataset, f"{flipped:.0%}", mean(kept), *gains])
    return table(["Data", "Labels flipped", "Macro-F1", *methods[1:]], rows)


def small_bots(stored: Stored) -> str:
    names, rows = ("macro_f1", "auroc", "closed_set_accuracy", "calibration_error"), []
    for dataset in (KUAKE, BANKING):
        for shots in plan.SHOTS:
            tasks = plan.small_bots(dataset, shots)
            draws = stored.draws("ours", tasks)
            rejected = [stored.draws("ours", tasks, v)["false_rejection"] for v in RATES.values()]
            rates = [mean(values, spread=True) for values in rejected]
            rows.append([dataset, str(shots[0]), *(mean(draws[name]) for name in names), *rates])
    rate_headings = [f"Valid rejected at {rate}" for rate in RATES]
    return table(["Data", "Examples", *(TITLES[name] for name in names), *rate_headings], rows)


def uneven(stored: Stored) -> str:
    draws = stored.draws("ours", plan.small_bots(KUAKE, plan.UNEVEN_SHOTS))
    rows = []
    for shots in plan.UNEVEN_SHOTS:
        rejected = np.full(len(draws.scores), np.nan)
        for draw, scores in enumerate(draws.scores):
            if scores:
                counts = np.sum([row for row in scores["intents"] if row[0] == shots], axis=0)
                rejected[draw] = counts[1] / counts[2]
        rows.append([str(shots), mean(rejected, spread=True)])
    return table(["Examples of the intent", TITLES["false_rejection"]], rows)


def templates(stored: Stored) -> str:
    tasks = plan.three_draws(KUAKE, templates=True)
    rows = [
        [title, *(mean(stored.draws(method, tasks)[name], spread=True) for name in _BRIEF)]
        for title, method in (("With the graph", "ours"), ("Without", "+ labels"))
    ]
    return table(["Bot", *(TITLES[name] for name in _BRIEF)], rows)
