"""from_gguf.py MODEL.gguf OUT.onnx: a Granite whose layers are all attention, as transformers.js loads it.

The graph has onnxruntime's fused attention and its int8 products, the fastest that its WebAssembly build has.
"""

import sys
from pathlib import Path
from typing import Any

import gguf
import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

POSITIONS = 8192
FUSED = "com.microsoft"

Floats = NDArray[np.float32]


class Model:
    """The weights and settings of a GGUF file."""

    def __init__(self, path: str) -> None:
        self.reader = gguf.GGUFReader(path)
        self.tensors = {tensor.name: tensor for tensor in self.reader.tensors}

    def setting(self, name: str) -> Any:
        fields = self.reader.fields
        return fields[f"{fields['general.architecture'].contents()}.{name}"].contents()

    def weight(self, name: str) -> Floats:
        tensor = self.tensors[f"{name}.weight"]
        return np.array(gguf.dequantize(tensor.data, tensor.tensor_type), np.float32)


def quantise(rows: Floats) -> tuple[NDArray[np.int8], Floats]:
    scales = np.maximum(np.abs(rows).max(axis=1), 1e-12) / 127
    return np.rint(rows / scales[:, None]).astype(np.int8), scales


class Graph:
    """Each method adds nodes, and gives the name of their result."""

    def __init__(self, epsilon: float) -> None:
        self.epsilon = epsilon
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def constant(self, value: Any) -> str:
        self.constants.append(numpy_helper.from_array(np.asarray(value), f"constant{len(self.constants)}"))
        return str(self.constants[-1].name)

    def node(self, kind: str, *inputs: str, outputs: list[str] | None = None, **attributes: Any) -> str:
        outputs = outputs or [f"node{len(self.nodes)}"]
        self.nodes.append(helper.make_node(kind, inputs, outputs, **attributes))
        return outputs[0]

    def norm(self, x: str, gains: Floats) -> str:
        return self.node("SimplifiedLayerNormalization", x, self.constant(gains), axis=-1, epsilon=self.epsilon)

    def product(self, x: str, rows: Floats) -> str:
        # onnxruntime rounds a whole batch by one scale, so one large token would wipe out the others.
        peak = self.node("ReduceMax", self.node("Abs", x), axes=[-1])
        values, scales = quantise(rows)
        weights = self.constant(np.ascontiguousarray(values.T)), self.constant(scales)
        return self.node("Mul", self.node("DynamicQuantizeMatMul", self.node("Div", x, peak), *weights, domain=FUSED), peak)


def cache_names(kind: str, layer: int) -> list[str]:
    return [f"{kind}.{layer}.key", f"{kind}.{layer}.value"]


def convert(model: Model) -> onnx.ModelProto:
    graph = Graph(model.setting("attention.layer_norm_rms_epsilon"))
    node, constant = graph.node, graph.constant
    layers, heads = model.setting("block_count"), model.setting("attention.head_count")
    width = model.setting("embedding_length") // heads
    shared_heads = len(model.weight("blk.0.attn_k")) // width
    residual = np.float32(model.setting("residual_scale"))

    angles = np.outer(np.arange(POSITIONS), model.setting("rope.freq_base") ** (-np.arange(0, width, 2) / width))
    rotation = [constant(turn(angles).astype(np.float32)) for turn in (np.cos, np.sin)]
    length = node("Cast", node("ReduceSum", "attention_mask", constant([1]), keepdims=0), to=TensorProto.INT32)
    lengths = [node("Sub", length, constant(np.int32(1))), node("ReduceMax", length, keepdims=0)]

    def attention(x: str, layer: int) -> str:
        rows = np.concatenate([model.weight(f"blk.{layer}.attn_{part}") for part in "qkv"])
        packed = graph.product(graph.norm(x, model.weight(f"blk.{layer}.attn_norm")), rows)
        mixed = node(
            "GroupQueryAttention",
            *[packed, "", "", *cache_names("past_key_values", layer), *lengths, *rotation],
            outputs=[f"attention{layer}", *cache_names("present", layer)],
            domain=FUSED,
            num_heads=heads,
            kv_num_heads=shared_heads,
            scale=model.setting("attention.scale"),
            do_rotary=1,
            rotary_interleaved=1,  # GGUF keeps the rows of a rotated pair side by side.
        )
        return graph.product(mixed, model.weight(f"blk.{layer}.attn_output") * residual)

    def feed_forward(x: str, layer: int) -> str:
        normed = graph.norm(x, model.weight(f"blk.{layer}.ffn_norm"))
        gate, up = (graph.product(normed, model.weight(f"blk.{layer}.ffn_{part}")) for part in ("gate", "up"))
        hidden = node("Mul", node("Mul", gate, node("Sigmoid", gate)), up)
        return graph.product(hidden, model.weight(f"blk.{layer}.ffn_down") * residual)

    embeddings = model.weight("token_embd")
    values, scales = quantise(embeddings)
    scales = scales[:, None] * np.float32(model.setting("embedding_scale"))
    x = node("Cast", node("Gather", constant(values), "input_ids"), to=TensorProto.FLOAT)
    x = node("Mul", x, node("Gather", constant(scales), "input_ids"))
    for layer in range(layers):
        x = node("Add", x, attention(x, layer))
        x = node("Add", x, feed_forward(x, layer))
    last = graph.norm(node("Gather", x, constant([-1]), axis=1), model.weight("output_norm"))
    node("Identity", graph.product(last, embeddings / np.float32(model.setting("logit_scale"))), outputs=["logits"])

    def caches(kind: str, tokens: str) -> list[onnx.ValueInfoProto]:
        names = [name for layer in range(layers) for name in cache_names(kind, layer)]
        shape = ["batch_size", shared_heads, tokens, width]
        return [helper.make_tensor_value_info(name, TensorProto.FLOAT, shape) for name in names]

    inputs = [
        helper.make_tensor_value_info("input_ids", TensorProto.INT64, ["batch_size", "sequence_length"]),
        helper.make_tensor_value_info("attention_mask", TensorProto.INT64, ["batch_size", "total_sequence_length"]),
        *caches("past_key_values", "past_sequence_length"),
    ]
    outputs = [
        helper.make_tensor_value_info("logits", TensorProto.FLOAT, ["batch_size", 1, len(embeddings)]),
        *caches("present", "total_sequence_length"),
    ]
    return helper.make_model(
        helper.make_graph(graph.nodes, "granite", inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)],
        ir_version=10,
    )


Path(sys.argv[2]).write_bytes(convert(Model(sys.argv[1])).SerializeToString())
