"""Writes an ONNX graph step by step. Weights go straight to disk, to spare memory."""

from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

# Seven bits: with eight, the sums overflow on x86 processors that lack VNNI.
_LARGEST_WEIGHT = 63
_PAGE = 65_536  # ONNX Runtime maps a weight only from the start of a page.
_OPSETS = {"": 17, "com.microsoft": 1}
_FORMAT_VERSION = 8


class Graph:
    """Each method adds a step, and returns the name of its result."""

    def __init__(self, weights: BinaryIO) -> None:
        self._file = weights
        self._steps: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []

    def step(self, kind: str, *inputs: Any, **options: Any) -> str:
        """An input is the name of a result, or else a constant."""
        return self.steps(kind, 1, *inputs, **options)[0]

    def steps(self, kind: str, count: int, *inputs: Any, **options: Any) -> list[str]:
        results = [f"step{len(self._steps)}.{number}" for number in range(count)]
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        self._steps.append(helper.make_node(kind, names, results, **options))
        return results

    def linear(self, x: str, matrix: NDArray[np.float32], bias: Any = "") -> str:
        matrix = matrix.reshape(len(matrix), -1)
        scale = np.abs(matrix).max(axis=1).clip(1e-12) / _LARGEST_WEIGHT
        small = np.rint(matrix / scale[:, None]).astype(np.int8).T
        return self.step("DynamicQuantizeMatMul", x, small, scale, "", bias, domain="com.microsoft")

    def swish(self, x: str) -> str:
        return self.step("Mul", x, self.step("Sigmoid", x))

    def save(self, path: Path, inputs: dict[str, type], **outputs: str) -> None:
        """The next step begins another graph."""
        self._steps += [helper.make_node("Identity", [x], [name]) for name, x in outputs.items()]
        given = [_port(name, kind) for name, kind in inputs.items()]
        made = [_port(name, np.float32) for name in outputs]
        graph = helper.make_graph(self._steps, path.stem, given, made, self._constants)
        opsets = [helper.make_opsetid(*each) for each in _OPSETS.items()]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=_FORMAT_VERSION)
        path.write_bytes(model.SerializeToString())
        self._steps, self._constants = [], []

    def _constant(self, value: Any) -> str:
        tensor = numpy_helper.from_array(np.asarray(value), f"constant{len(self._constants)}")
        if len(data := tensor.raw_data) >= _PAGE:
            offset = self._file.seek(-self._file.tell() % _PAGE, 1)
            self._file.write(data)
            # A new tensor, because clearing the old one's data would not free it.
            tensor = onnx.TensorProto(
                name=tensor.name, dims=tensor.dims, data_type=tensor.data_type
            )
            tensor.data_location = onnx.TensorProto.EXTERNAL
            place = {"location": Path(self._file.name).name, "offset": offset, "length": len(data)}
            for key, entry in place.items():
                tensor.external_data.add(key=key, value=str(entry))
        self._constants.append(tensor)
        return str(tensor.name)


def _port(name: str, kind: type) -> onnx.ValueInfoProto:
    return helper.make_tensor_value_info(
        name, helper.np_dtype_to_tensor_dtype(np.dtype(kind)), None
    )
