"""Torch's ONNX exporter. The current one needs onnxscript, which clashes with Rasa's pins."""

from importlib.util import find_spec
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from rasa_mvdb.cache import digest, open_cache, source_digest

Axes = dict[str, dict[int, str]]
"""Each input's axes of varying length."""


def export_onnx(
    module: nn.Module, sample: tuple[Tensor, ...], inputs: Axes, outputs: list[str], path: Path
) -> None:
    if find_spec("onnxscript"):
        onnx.save(_exported(module, sample, inputs, outputs), path)
    else:
        torch.onnx.export(
            module,
            sample,
            str(path),
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes=inputs,
            opset_version=17,
            dynamo=False,
        )


def _exported(
    module: nn.Module, sample: tuple[Tensor, ...], inputs: Axes, outputs: list[str]
) -> onnx.ModelProto:
    """Tracing takes seconds, so modules of one build share a graph and bring their own weights."""
    from onnxscript.optimizer import optimize

    weights = module.state_dict()

    def trace() -> bytes:
        program = torch.onnx.export(
            module,
            sample,
            output_names=outputs,
            dynamic_shapes=inputs,
            opset_version=20,  # The first with GELU in one piece, which serves faster.
            optimize=False,
            verbose=False,
        )
        assert program
        for node in program.model.graph.all_nodes():
            node.metadata_props.clear()  # They hold stack traces, with this machine's paths.
        bare = program.model_proto
        for tensor in bare.graph.initializer:
            if tensor.name in weights:
                tensor.ClearField("raw_data")
        return bare.SerializeToString()

    shapes = {name: [*tensor.shape, str(tensor.dtype)] for name, tensor in weights.items()}
    key = digest(source_digest(), torch.__version__, _build(module), shapes, inputs, outputs)
    with open_cache() as cache:
        model = onnx.load_from_string(cache.fetch(key, trace))
    for tensor in model.graph.initializer:
        if tensor.name in weights:
            tensor.raw_data = weights[tensor.name].numpy().tobytes()
    return optimize(model)


def _build(module: nn.Module) -> list[object]:
    """What a trace takes as constant: each part's class and plain attributes."""
    plain = (int, float, str, list, tuple)
    return [
        [name, repr(type(part)), repr([p for p in vars(part).items() if isinstance(p[1], plain)])]
        for name, part in module.named_modules()
    ]
