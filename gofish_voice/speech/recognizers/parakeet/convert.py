"""Joins NVIDIA's published weights to the three ONNX graphs in graphs.toml, with no PyTorch."""

import json
import tomllib
from collections.abc import Iterable
from pathlib import Path
from string import Template
from typing import BinaryIO

import numpy as np
import onnx
from numpy.typing import NDArray
from safetensors import safe_open

from .network import FARTHEST, HEADS, LAYERS, LOWER_LAYERS, WIDTH

_TEXTS = tomllib.loads(Path(__file__).with_name("graphs.toml").read_text(encoding="utf-8"))
_HEADER = '<ir_version: 8, opset_import: ["" : 17, "com.microsoft" : 1]>'
# Seven bits: with eight, the sums overflow on x86 processors that lack VNNI.
_LARGEST_WEIGHT = 63
_PAGE = 65_536  # ONNX Runtime maps a weight only from the start of a page.


def convert(source: Path, target: Path) -> None:
    """Read model.safetensors and tokenizer.json in `source`, and write a model in `target`."""
    layers = [_TEXTS["layer"].replace("@", f"encoder.layers.{n}") for n in range(LAYERS)]
    upper = enumerate(layers[LOWER_LAYERS:])
    parts = {
        "lower_layers": "".join(layers[:LOWER_LAYERS]),
        "upper_layers": "".join(_TEXTS["leaning"].replace("@", str(n)) + each for n, each in upper),
        "lstm_layers": "".join(_TEXTS["lstm_layer"].replace("@", number) for number in "01"),
    }
    with (target / "weights.bin").open("wb") as file:
        for name in ("encoder", "predictor", "joint"):
            model = onnx.parser.parse_model(_HEADER + Template(_TEXTS[name]).substitute(parts))
            for node in model.graph.node:
                model.graph.initializer.extend(_weights_of(node, source, file))
            _assign_once(model.graph)
            onnx.save(model, target / f"{name}.onnx")
    vocabulary = json.loads((source / "tokenizer.json").read_bytes())["model"]["vocab"]
    pieces = json.dumps(sorted(vocabulary, key=vocabulary.get))
    (target / "pieces.json").write_text(pieces, encoding="utf-8")


def _weights_of(node: onnx.NodeProto, source: Path, file: BinaryIO) -> Iterable[onnx.TensorProto]:
    weights = {name: _read(source, name) for name in node.input if "." in name}
    if node.op_type == "Linear":
        x, name, *bias = node.input
        matrix = weights[name].reshape(len(weights[name]), -1)
        scale = np.abs(matrix).max(axis=1).clip(1e-12) / _LARGEST_WEIGHT
        weights |= {
            name: np.rint(matrix / scale[:, None]).astype(np.int8).T,
            f"{name}.scale": scale,
        }
        node.op_type, node.domain = "DynamicQuantizeMatMul", "com.microsoft"
        node.input[:] = [x, name, f"{name}.scale", "", *bias]
    return [_tensor(name, array, file) for name, array in weights.items()]


def _read(source: Path, name: str) -> NDArray[np.float32]:
    # Opened for each, or the pages that have been read would add up to 2.5 GB of memory.
    with safe_open(source / "model.safetensors", "numpy") as file:
        weights: NDArray[np.float32] = file.get_tensor(name)
    if "relative_k_proj" not in name:
        return weights
    # It only ever meets the waves that stand for distances, so that product is stored instead.
    angles = np.outer(np.arange(-FARTHEST, FARTHEST + 1), 1e-4 ** (np.arange(0, WIDTH, 2) / WIDTH))
    waves = np.stack([np.sin(angles), np.cos(angles)], axis=2, dtype=np.float32)
    return (weights @ waves.reshape(len(waves), -1).T).reshape(HEADS, -1, len(waves))


def _tensor(name: str, array: NDArray[np.float32], file: BinaryIO) -> onnx.TensorProto:
    """A large one goes straight to disk, to spare memory."""
    tensor = onnx.numpy_helper.from_array(array, name)
    if array.nbytes >= _PAGE:
        offset = file.seek(-file.tell() % _PAGE, 1)
        file.write(tensor.raw_data)
        onnx.external_data_helper.set_external_data(tensor, "weights.bin", offset, array.nbytes)
        tensor.ClearField("raw_data")
    return tensor


def _assign_once(graph: onnx.GraphProto) -> None:
    """ONNX wants a new name for each result. The last of each name keeps it."""
    last = {name: number for number, node in enumerate(graph.node) for name in node.output}
    latest: dict[str, str] = {}
    for number, node in enumerate(graph.node):
        node.input[:] = [latest.get(name, name) for name in node.input]
        latest |= {
            name: name if last[name] == number else f"{name}_{number}" for name in node.output
        }
        node.output[:] = [latest[name] for name in node.output]
