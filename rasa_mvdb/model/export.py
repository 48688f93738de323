"""Turns a module into the int8 ONNX graph that serves."""

import inspect
import logging
import tempfile
import warnings
from collections.abc import Mapping
from pathlib import Path

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

_TOKEN_AXES = {"ids": [1], "positions": [1], "hidden": [1], "words": [1], "visible": [1, 2]}
_SAMPLE_LENGTH = 5


def export_int8(
    module: nn.Module, outputs: list[str], width: int = 0, graph_width: int = 0
) -> bytes:
    """The graph takes one message a call, with the inputs that `module.forward` names."""
    length = _SAMPLE_LENGTH
    samples: Mapping[str, Tensor] = {
        "ids": torch.zeros(1, length, dtype=torch.long),
        "positions": torch.arange(length).unsqueeze(0),
        "visible": torch.ones(1, length, length, dtype=torch.bool),
        "words": torch.ones(1, length, dtype=torch.bool),
        "hidden": torch.ones(1, length, width),
        "graph": torch.ones(1, graph_width),
    }
    inputs = list(inspect.signature(module.forward).parameters)
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        exact, quantised = Path(folder, "float.onnx"), Path(folder, "int8.onnx")
        torch.onnx.export(
            module.cpu().eval(),
            tuple(samples[name] for name in inputs),
            str(exact),
            input_names=inputs,
            output_names=outputs,
            dynamic_axes={
                name: dict.fromkeys(_TOKEN_AXES.get(name, []), "tokens") for name in inputs
            },
            opset_version=17,
            dynamo=False,  # The newer exporter needs packages that clash with Rasa's pins.
        )
        _quantise(exact, quantised)
        return quantised.read_bytes()


def _quantise(source: Path, target: Path) -> None:
    # The quantiser gives routine advice through the root logger.
    disabled = logging.root.manager.disable
    logging.disable(logging.WARNING)
    try:
        quantize_dynamic(
            source,
            target,
            op_types_to_quantize=["MatMul", "Gather"],
            weight_type=QuantType.QInt8,
            per_channel=True,
            # Seven-bit weights cannot saturate on processors without VNNI.
            reduce_range=True,
        )
    finally:
        logging.disable(disabled)
