"""Rewrites the parts of a model stored in format 1, so that they give the same verdicts.

Format 2 needs nothing: it only lacks the attention for `explain` and the weights for fine-tuning.
"""

import numpy as np

from rasa_mvdb.storage import Bundle, flatten, pack, unpack


def upgraded_network(bundle: Bundle) -> Bundle:
    if bundle.format > 1:
        return bundle
    # The network voted alone, at a temperature.
    values = {**bundle.values, "weights": [1 / bundle.values["temperature"]]}
    head = _with_z_as_tuned(bundle.files["head.onnx"])
    return Bundle(values, {**bundle.files, "head.onnx": head, "safetensors": pack({})})


def _with_z_as_tuned(head: bytes) -> bytes:
    import onnx  # No other model needs it to serve.

    model = onnx.load_from_string(head)
    model.graph.node.append(onnx.helper.make_node("Identity", ["z"], ["tuned"]))
    model.graph.output.append(onnx.helper.make_empty_tensor_value_info("tuned"))
    return model.SerializeToString()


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
