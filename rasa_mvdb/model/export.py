"""Turns a module into the int8 ONNX graph that serves."""

import inspect
import logging
import tempfile
import warnings
from collections.abc import Sequence
from pathlib import Path

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import nn

from rasa_mvdb.model.runtime import Inputs
from rasa_mvdb.model.smoothing import smoothed

_TOKEN_AXES = {"ids": [1], "positions": [1], "hidden": [1], "words": [1], "visible": [1, 2]}


def export_int8(module: nn.Module, outputs: list[str], samples: Sequence[Inputs]) -> bytes:
    """The graph takes one message a call, with the inputs that `module.forward` names."""
    inputs = list(inspect.signature(module.forward).parameters)
    calls = [tuple(torch.tensor(sample[name][None]) for name in inputs) for sample in samples]
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        exact, quantised = Path(folder, "float.onnx"), Path(folder, "int8.onnx")
        torch.onnx.export(
            smoothed(module.eval(), calls),
            calls[0],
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
