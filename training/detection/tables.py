"""The report's tables. Each function gives one."""

from collections.abc import Sequence

from rasa_mvdb.analysis.metrics import TITLES
from training.detection import plan
from training.detection.cells import difference, mean, table
from training.detection.methods import BASELINES, PARTS, PEERS, THROUGH_RASA, VIEWS
from training.detection.stored import Draws, Stored
from training.detection.task import BEST_THRESHOLD, COMPARED, DEV_THRESHOLD, KUAKE, OWN_THRESHOLD

_TITLES = TITLES | {"matthews": "Matthews correlation", "seconds": "Seconds"}
_BRIEF = ("accuracy", "macro_f1", "auroc", "false_rejection")


def _figures(heading: str, rows: dict[str, Draws], names: Sequence[str] = _BRIEF) -> str:
    cells = [[row, *(mean(draws[n], spread=True) for n in names)] for row, draws in rows.items()]
    return table([heading, *(_TITLES[name] for name in names)], cells)


def real_bots(stored: Stored) -> str:
    names = ("matthews", "false_rejection", "unknown_rejected", "wrong_answers")
    return _figures(
        "Bot", {task.dataset: stored.draws("ours", [task]) for task in plan.REAL}, names
    )


def small_bots(stored: Stored) -> str:
    rows = {f"{d}, {n}": stored.draws("ours", tasks) for (d, n), tasks in plan.SMALL_BOTS.items()}
    return _figures("Data, examples an intent", rows)


def large_bots(stored: Stored) -> str:
    return _figures("Data", {name: stored.draws("ours", t) for name, t in plan.LARGE_BOTS.items()})


def unrelated(stored: Stored) -> str:
    rows = {
        f"{method}, {size}": stored.draws(method, tasks)
        for size, tasks in (("all rows", plan.LARGE_BOTS[KUAKE]), ("15 an intent", COMPARED))
        for method in ("ours", "ours, unrelated catalogue")
    }
    return _figures("Catalogue", rows)


def baselines(stored: Stored) -> str:
    tasks = plan.LARGE_BOTS[KUAKE]
    rows = {
        rule: stored.at_better_threshold(method, rule, tasks)
        for method, baselines in BASELINES.items()
        for rule in baselines.rules
    }
    ours = ("ours", "ours, unrelated catalogue")
    return _figures("Method", rows | {name: stored.draws(name, tasks) for name in ours})


def peers(stored: Stored) -> str:
    rows = {f"DIET, {OWN_THRESHOLD}": stored.draws("DIET", COMPARED, OWN_THRESHOLD)}
    rows |= {
        f"{peer}, {threshold}": stored.draws(peer, COMPARED, threshold)
        for peer in PEERS
        for threshold in (DEV_THRESHOLD, BEST_THRESHOLD)
    }
    rows |= {name: stored.draws(name, COMPARED) for name in (*THROUGH_RASA, "ours")}
    return _figures("Method", rows, (*_BRIEF[1:], "seconds"))


def ablations(stored: Stored) -> str:
    base, rows = stored.draws("ours", COMPARED), []
    for method in ("ours", *VIEWS, *PARTS):
        draws, real = stored.draws(method, COMPARED), stored.draws(method, plan.REAL[:1])
        f1 = draws["macro_f1"]
        gain = mean(f1) if method == "ours" else difference(f1, base["macro_f1"])
        shares = draws["crosswoz"], draws["look_alikes"], real["false_rejection"]
        rows.append([method, gain, *map(mean, (*shares, real["unknown_rejected"]))])
    templates = "`template_bot`: valid rejected", "unknown rejected"
    return table(["Variant", "Macro-F1", "CrossWOZ", "Look-alikes", *templates], rows)


def compact(stored: Stored) -> str:
    rows = {
        f"{task.dataset}, {task.shots or 'all'}, {method}": stored.draws(method, [task])
        for task in plan.COMPACTED
        for method in ("ours", "compact")
    }
    return _figures("Data, examples an intent, model", rows, _BRIEF[1:])
