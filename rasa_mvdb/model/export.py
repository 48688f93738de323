"""Turns a module into the int8 ONNX graph that serves."""

import inspect
import logging
import tempfile
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import nn

from rasa_mvdb.compat.exporter import export_onnx
from rasa_mvdb.model.smoothing import smoothed
from rasa_mvdb.runtime.session import Inputs

_TOKEN_AXES = {"ids": [1], "positions": [1], "hidden": [1], "words": [1], "visible": [1, 2]}


def export_int8(module: nn.Module, outputs: Sequence[str], samples: Sequence[Inputs]) -> bytes:
    """The graph takes one message a call, with the inputs that `module.forward` names."""
    inputs = list(inspect.signature(module.forward).parameters)
    calls = [tuple(torch.tensor(sample[name][None]) for name in inputs) for sample in samples]
    axes = {name: dict.fromkeys(_TOKEN_AXES.get(name, []), "tokens") for name in inputs}
    with tempfile.TemporaryDirectory() as folder, _quietly():
        exact, quantised = Path(folder, "float.onnx"), Path(folder, "int8.onnx")
        export_onnx(smoothed(module.eval(), calls), calls[0], axes, list(outputs), exact)
        _quantise(exact, quantised)
        return quantised.read_bytes()


def _quantise(source: Path, target: Path) -> None:
    quantize_dynamic(
        source,
        target,
        op_types_to_quantize=["MatMul", "Gather"],
        weight_type=QuantType.QInt8,
        per_channel=True,
        # Seven-bit weights cannot saturate on processors without VNNI.
        reduce_range=True,
    )


@contextmanager
def _quietly() -> Iterator[None]:
    """The exporter and the quantiser give routine advice, partly through the root logger."""
    disabled = logging.root.manager.disable
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            yield
    finally:
        logging.disable(disabled)
