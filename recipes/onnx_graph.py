"""Writes ONNX graphs by hand, from the weights of torch layers."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

Value = str  # the name of a tensor in the graph
FLOAT, INTEGER, LENGTH = TensorProto.FLOAT, TensorProto.INT64, TensorProto.INT32


class Graph:
    """An operator is a method: `graph.Add(a, b)`. An argument that is no `Value` is a constant.

    Weights are stored in half precision, as Stanza's files have them, and widened on loading.
    """

    def __init__(self) -> None:
        self._nodes: list[onnx.NodeProto] = []
        self._inputs: list[onnx.ValueInfoProto] = []
        self._constants: list[TensorProto] = []

    def __getattr__(self, operator: str) -> Callable[..., Value]:
        return lambda *arguments, **attributes: self.node(operator, 1, *arguments, **attributes)[0]

    def node(self, operator: str, outputs: int, *arguments: Any, **attributes: Any) -> list[Value]:
        inputs = [a if isinstance(a, str) else self._constant(a) for a in arguments]
        names = [f"{operator} {len(self._nodes)}.{number}" for number in range(outputs)]
        self._nodes.append(helper.make_node(operator, inputs, names, **attributes))
        return names

    def input(self, name: str, kind: int, rank: int) -> Value:
        self._inputs.append(helper.make_tensor_value_info(name, kind, [None] * rank))
        return name

    def _constant(self, value: Any) -> Value:
        array = np.asarray(value.detach() if hasattr(value, "detach") else value)
        name, is_weight = f"constant {len(self._constants)}", array.dtype.kind == "f"
        stored = array.astype(np.float16 if is_weight else np.int64)
        if not np.array_equal(stored, array):
            raise ValueError("the weights are not in half precision; run build_syntax's `pack`")
        self._constants.append(numpy_helper.from_array(stored, name))
        return self.Cast(name, to=FLOAT) if is_weight else name

    def linear(self, layer: Any, value: Value) -> Value:
        product = self.MatMul(value, layer.weight.T)
        return product if layer.bias is None else self.Add(product, layer.bias)

    def embedded(self, layer: Any, name: str) -> Value:
        """The vectors of a new input of (step, sequence)."""
        return self.Gather(layer.weight, self.input(name, INTEGER, 2))

    def lstm(self, layer: Any, value: Value, lengths: Value = "", *start: Value) -> list[Value]:
        """States by (step, sequence, both directions), and the last hidden and cell states."""
        ends = ["_l0", "_l0_reverse"][: 1 + layer.bidirectional] if hasattr(layer, "mode") else [""]

        def weights(name: str) -> Any:
            gates = (np.split(getattr(layer, name + end).detach().numpy(), 4) for end in ends)
            return np.stack([np.concatenate([i, o, f, c]) for i, f, c, o in gates])

        bias = np.concatenate([weights("bias_ih"), weights("bias_hh")], axis=1)
        states, *last = self.node(
            "LSTM", 3, value, weights("weight_ih"), weights("weight_hh"), bias, lengths, *start,
            hidden_size=layer.hidden_size,
            direction="bidirectional" if len(ends) == 2 else "forward",
        )  # fmt: skip
        return [self.Reshape(self.Transpose(states, perm=[0, 2, 1, 3]), [0, 0, -1]), *last]

    def save(self, path: Path, *outputs: Value) -> None:
        ends = [helper.make_empty_tensor_value_info(name) for name in outputs]
        graph = helper.make_graph(self._nodes, path.stem, self._inputs, ends, self._constants)
        model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
        onnx.save(onnx.shape_inference.infer_shapes(model, strict_mode=True), path)
