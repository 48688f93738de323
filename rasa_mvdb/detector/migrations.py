"""Rewrites the parts of a model stored in format 1, so that they give the same verdicts."""

import numpy as np

from rasa_mvdb.storage import Bundle, flatten, pack, unpack


def upgraded_network(bundle: Bundle) -> Bundle:
    if bundle.format > 1:
        return bundle
    # The network voted alone, at a temperature.
    values = {**bundle.values, "weights": [1 / bundle.values["temperature"]]}
    return Bundle(values, {**bundle.files, "safetensors": pack({})})


def upgraded_boundary(bundle: Bundle) -> Bundle:
    if bundle.format > 1 or bundle.values["kind"] != "neighbours":
        return bundle
    # The distance was ∛(t · f² / P(on topic)), with z unwhitened and no use of centres.
    old = unpack(bundle.files["safetensors"])
    width, intents = old["tuned"].shape[1], len(old["radii"])
    arrays = {key: old[key] for key in ("radii", "percentiles", "starts")}
    arrays["rank_weights"] = np.ones(min(old["count"].item(), len(old["tuned"])))
    arrays["powers"] = np.array([1, 0, 2, 0, 1]) / 3
    spaces = [
        (old["tuned"], np.zeros(width, np.float32), np.eye(width, dtype=np.float32)),
        (old["frozen"], old["origin"], old["whitening"]),
    ]
    for number, (examples, origin, whitening) in enumerate(spaces):
        centres = np.zeros((intents, len(origin)), np.float32)
        space = {"origin": origin, "whitening": whitening, "centres": centres}
        arrays |= {f"examples{number}": examples, **flatten(f"space{number}", space)}
    return Bundle(bundle.values, {"safetensors": pack(arrays)})
