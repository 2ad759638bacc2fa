"""Turn OpenAI's published Whisper weights into a CTranslate2 folder, with NumPy alone.

CTranslate2's own converter needs PyTorch and transformers, which are many times the size of the
game. The weights are read and cut to 8 bits one matrix at a time, so that converting
beside a running game takes little memory.
"""

import json
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from numpy.typing import NDArray
from safetensors import safe_open
from tokenizers import Tokenizer

_Weights = Callable[[str], NDArray[np.float32]]


def convert(source: Path, target: Path) -> None:
    """Write a model in the empty folder `target`. faster-whisper can load it as well."""
    config = json.loads((source / "config.json").read_bytes())
    with safe_open(source / "model.safetensors", "numpy") as file:
        spec = _fill(config, lambda name: file.get_tensor(f"model.{name}"))
    vocabulary = Tokenizer.from_file(str(source / "tokenizer.json")).get_vocab()
    spec.register_vocabulary(sorted(vocabulary, key=vocabulary.__getitem__))
    spec.validate()
    spec.optimize()
    spec.save(str(target))
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")


def _fill(config: dict[str, Any], weights: _Weights) -> Any:
    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    spec.config.suppress_ids = config["suppress_tokens"]
    spec.config.suppress_ids_begin = config["begin_suppress_tokens"]
    last_layer = config["decoder_layers"] - 1
    spec.config.alignment_heads = [
        (last_layer, head) for head in range(config["decoder_attention_heads"])
    ]
    for name in ("conv1", "conv2"):
        convolution = getattr(spec.encoder, name)
        convolution.weight = weights(f"encoder.{name}.weight")
        convolution.bias = weights(f"encoder.{name}.bias")
    for name, half in (("encoder", spec.encoder), ("decoder", spec.decoder)):
        half.position_encodings.encodings = weights(f"{name}.embed_positions.weight")
        _set_norm(half.layer_norm, weights, f"{name}.layer_norm")
        for number, layer in enumerate(half.layer):
            _set_layer(layer, weights, f"{name}.layers.{number}")
    embeddings = _quantize(weights("decoder.embed_tokens.weight"))
    for tied in (spec.decoder.embeddings, spec.decoder.projection):
        tied.weight, tied.weight_scale = embeddings
    return spec


def _set_layer(layer: Any, weights: _Weights, name: str) -> None:
    own, cross = f"{name}.self_attn", f"{name}.encoder_attn"
    _set_attention(layer.self_attention, weights, own, ["q k v", "out"])
    if hasattr(layer, "attention"):
        _set_attention(layer.attention, weights, cross, ["q", "k v", "out"])
    _set_norm(layer.ffn.layer_norm, weights, f"{name}.final_layer_norm")
    _set_linear(layer.ffn.linear_0, weights, [f"{name}.fc1"])
    _set_linear(layer.ffn.linear_1, weights, [f"{name}.fc2"])


def _set_attention(attention: Any, weights: _Weights, name: str, groups: list[str]) -> None:
    _set_norm(attention.layer_norm, weights, f"{name}_layer_norm")
    for linear, group in zip(attention.linear, groups, strict=True):
        _set_linear(linear, weights, [f"{name}.{part}_proj" for part in group.split()])


def _set_norm(norm: Any, weights: _Weights, name: str) -> None:
    norm.gamma, norm.beta = weights(f"{name}.weight"), weights(f"{name}.bias")


def _set_linear(linear: Any, weights: _Weights, names: list[str]) -> None:
    """Stack the named layers into one. Whisper's key layers have no bias."""
    matrices = [weights(f"{name}.weight") for name in names]
    linear.weight, linear.weight_scale = _quantize(np.concatenate(matrices))
    no_bias = np.zeros(len(matrices[0]), np.float32)
    biases = [no_bias if name.endswith("k_proj") else weights(f"{name}.bias") for name in names]
    linear.bias = np.concatenate(biases)


def _quantize(matrix: NDArray[np.float32]) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Eight bits a weight and one scale a row, as CTranslate2 stores them. Spoils `matrix`."""
    peak = np.maximum(matrix.max(axis=1), -matrix.min(axis=1))
    scale = (127 / np.where(peak > 0, peak, 127)).astype(np.float32)
    matrix *= scale[:, None]  # In place, since the embeddings alone take 100 MB.
    return np.rint(matrix, out=matrix).astype(np.int8), scale
