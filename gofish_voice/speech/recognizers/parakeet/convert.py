"""Turns NVIDIA's published weights into three small ONNX graphs, with no PyTorch.

The encoder describes each 80 ms of sound. The predictor sums up what has been written so far. The
joint takes one of each, and scores the next piece of text and how many frames to move on by.
"""

import json
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open

from ...errors import SpeechError
from .graph import Graph
from .network import FARTHEST, FILES, HEADS, LAYERS, LOWER_LAYERS, WIDTH

__all__ = ["FILES", "convert"]

_Weights = Callable[[str], NDArray[np.float32]]


def convert(source: Path, target: Path) -> None:
    """Read model.safetensors and tokenizer.json in `source`, and write `FILES` in `target`."""

    def weights(name: str) -> NDArray[np.float32]:
        # Opened for each, or the pages that have been read would add up to 2.5 GB of memory.
        with safe_open(source / "model.safetensors", "numpy") as file:
            return np.asarray(file.get_tensor(name))

    target.mkdir(parents=True, exist_ok=True)
    try:
        vocabulary = json.loads((source / "tokenizer.json").read_bytes())["model"]["vocab"]
        with (target / "weights.bin").open("wb") as file:
            graph = Graph(file)
            _encoder(graph, weights, target / "encoder.onnx")
            _predictor(graph, weights, target / "predictor.onnx")
            _joint(graph, weights, target / "joint.onnx")
    except (KeyError, SafetensorError, ValueError) as error:
        raise SpeechError("hearing.faults.damaged_download", model="parakeet") from error
    pieces = json.dumps(sorted(vocabulary, key=vocabulary.get))
    (target / "pieces.json").write_text(pieces, encoding="utf-8")


def _within(weights: _Weights, part: str) -> _Weights:
    return lambda name: weights(f"{part}.{name}")


def _both(weights: _Weights, name: str) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    return weights(f"{name}.weight"), weights(f"{name}.bias")


def _encoder(graph: Graph, weights: _Weights, path: Path) -> None:
    layers = [_subsampling(graph, _within(weights, "encoder.subsampling"))]
    leanings = graph.steps("Split", LAYERS - LOWER_LAYERS, "leaning")
    for number in range(LAYERS):
        x, layer = layers[-1], _within(weights, f"encoder.layers.{number}")
        if number >= LOWER_LAYERS:
            x = graph.step("Add", x, leanings[number - LOWER_LAYERS])
        for norm, name, block in (
            ("norm_feed_forward1", "feed_forward1", _feed_forward),
            ("norm_self_att", "self_attn", _attention),
            ("norm_conv", "conv", _convolution),
            ("norm_feed_forward2", "feed_forward2", _feed_forward),
        ):
            normal = graph.step("LayerNormalization", x, *_both(layer, norm))
            x = graph.step("Add", x, block(graph, _within(layer, name), normal))
        layers.append(graph.step("LayerNormalization", x, *_both(layer, "norm_out")))
    sounds = graph.linear(layers[-1], *_both(weights, "encoder_projector"))
    inputs: dict[str, type] = {"mel": np.float32, "distances": np.int64, "neighbours": np.int64}
    graph.save(path, inputs | {"leaning": np.float32}, sounds=sounds, frames=layers[LOWER_LAYERS])


def _subsampling(graph: Graph, weights: _Weights) -> str:
    """From a row for each 10 ms to one for each 80 ms."""
    halving = {"strides": [2, 2], "pads": [1] * 4}
    x = graph.step("Relu", graph.step("Conv", "mel", *_both(weights, "layers.0"), **halving))
    for number in (2, 5):
        kernels, bias = _both(weights, f"layers.{number}")
        x = graph.step("Conv", x, kernels, bias, group=len(kernels), **halving)
        x = graph.step("Relu", graph.step("Conv", x, *_both(weights, f"layers.{number + 1}")))
    rows = graph.step("Flatten", graph.step("Transpose", x, perm=[0, 2, 1, 3]), axis=2)
    return graph.linear(rows, *_both(weights, "linear"))


def _feed_forward(graph: Graph, weights: _Weights, x: str) -> str:
    wide = graph.swish(graph.linear(x, weights("linear1.weight")))
    return graph.linear(wide, weights("linear2.weight") * np.float32(0.5))


def _attention(graph: Graph, weights: _Weights, x: str) -> str:
    """A frame attends to another by what that holds, and by how far away it is."""
    scale = (WIDTH // HEADS) ** -0.5
    stacked = [weights("q_proj.weight") * scale, weights("k_proj.weight"), weights("v_proj.weight")]
    heads = graph.step(
        "Reshape", graph.linear(x, np.concatenate(stacked)), np.array([0, 3 * HEADS, -1], np.int64)
    )
    query, key, value = graph.steps("Split", 3, graph.step("Transpose", heads, perm=[1, 0, 2]))

    def scores(bias: str, against: object) -> str:
        biased = graph.step("Add", query, weights(bias)[:, None] * scale)
        return graph.step("MatMul", biased, against)

    angles = np.outer(np.arange(-FARTHEST, FARTHEST + 1), 1e-4 ** (np.arange(0, WIDTH, 2) / WIDTH))
    waves = np.stack([np.sin(angles), np.cos(angles)], axis=2, dtype=np.float32)
    places = weights("relative_k_proj.weight") @ waves.reshape(len(waves), -1).T
    by_distance = scores("bias_v", places.reshape(HEADS, -1, len(waves)))
    total = graph.step(
        "Add",
        scores("bias_u", graph.step("Transpose", key, perm=[0, 2, 1])),
        graph.step("GatherElements", by_distance, "distances", axis=2),
    )
    mixed = graph.step("MatMul", graph.step("Softmax", total), value)
    joined = graph.step("Flatten", graph.step("Transpose", mixed, perm=[1, 0, 2]))
    return graph.linear(joined, weights("o_proj.weight"))


def _convolution(graph: Graph, weights: _Weights, x: str) -> str:
    doubled = graph.linear(x, weights("pointwise_conv1.weight"))
    signal, gate = graph.steps("Split", 2, doubled, axis=1)
    gated = graph.step("Mul", signal, graph.step("Sigmoid", gate))
    # The batch norm is folded into the kernels.
    gain = weights("norm.weight") / np.sqrt(weights("norm.running_var") + 1e-5)
    bias = weights("norm.bias") - gain * weights("norm.running_mean")
    kernels = weights("depthwise_conv.weight")[:, 0].T * gain
    nearby = graph.step(
        "Gather", graph.step("Pad", gated, np.array([0, 0, 1, 0], np.int64)), "neighbours"
    )
    summed = graph.step(
        "ReduceSum", graph.step("Mul", nearby, kernels), np.array([1], np.int64), keepdims=0
    )
    x = graph.swish(graph.step("Add", summed, bias))
    return graph.linear(x, weights("pointwise_conv2.weight"))


def _predictor(graph: Graph, weights: _Weights, path: Path) -> None:
    """One step of a two-layer LSTM. A state is each layer's output and memory, end to end."""
    lstm = _within(weights, "decoder.lstm")
    x = graph.step("Gather", weights("decoder.embedding.weight"), "pieces")
    before, after = graph.steps("Split", 4, "states", axis=1), []
    for layer in range(2):
        output, memory = before[2 * layer :][:2]
        gates = graph.step(
            "Add",
            graph.linear(x, lstm(f"weight_ih_l{layer}"), lstm(f"bias_ih_l{layer}")),
            graph.linear(output, lstm(f"weight_hh_l{layer}"), lstm(f"bias_hh_l{layer}")),
        )
        let_in, keep, new, let_out = graph.steps("Split", 4, gates, axis=1)
        kept = graph.step("Mul", graph.step("Sigmoid", keep), memory)
        added = graph.step("Mul", graph.step("Sigmoid", let_in), graph.step("Tanh", new))
        memory = graph.step("Add", kept, added)
        x = graph.step("Mul", graph.step("Sigmoid", let_out), graph.step("Tanh", memory))
        after += [x, memory]
    graph.save(
        path,
        {"pieces": np.int64, "states": np.float32},
        predictions=graph.linear(x, *_both(weights, "decoder.decoder_projector")),
        next_states=graph.step("Concat", *after, axis=1),
    )


def _joint(graph: Graph, weights: _Weights, path: Path) -> None:
    """`bars` are added before the softmax, so that the pieces that are left share all the odds."""
    logits = graph.linear(graph.step("Relu", "sums"), *_both(weights, "joint.head"))
    sizes = [len(weights("decoder.embedding.weight")), 5]
    pieces, moves = graph.steps("Split", 2, logits, np.array(sizes, np.int64), axis=1)
    graph.save(
        path,
        {"sums": np.float32, "bars": np.float32},
        pieces=graph.step("LogSoftmax", graph.step("Add", pieces, "bars")),
        moves=graph.step("LogSoftmax", moves),
    )
