"""A frozen BERT with low-rank adapters and a linear head. Texts are packed end to end, so no time goes on padding."""

import json
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from .labels import PURPOSE

RANK = 16
DROPOUT = 0.1
# The adapted matrices of a layer: their names in llama.cpp, and in the checkpoint.
MATRICES = {
    "attn_q": "attention.self.query",
    "attn_k": "attention.self.key",
    "attn_v": "attention.self.value",
    "attn_output": "attention.output.dense",
    "ffn_up": "intermediate.dense",
    "ffn_down": "output.dense",
}


class Adapter(nn.Module):
    """Adds `b @ a` to a matrix."""

    def __init__(self, rows: int, columns: int) -> None:
        super().__init__()
        self.a = nn.Parameter(torch.randn(RANK, columns) / columns**0.5)
        self.b = nn.Parameter(torch.zeros(rows, RANK))


class Network(nn.Module):
    def __init__(self, folder: Path, adapted_layers: int) -> None:
        super().__init__()
        self.config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
        self.frozen: dict[str, Tensor] = load_file(folder / "model.safetensors")
        layers = range(self.config["num_hidden_layers"])[-adapted_layers:]
        self.adapters = {
            (layer, name): Adapter(*self.frozen[f"encoder.layer.{layer}.{source}.weight"].shape)
            for layer in layers
            for name, source in MATRICES.items()
        }
        self.registered = nn.ModuleList(self.adapters.values())
        self.head = nn.Linear(self.config["hidden_size"], PURPOSE.start)
        self.purpose = nn.Linear(self.config["hidden_size"], PURPOSE.stop - PURPOSE.start)

    def forward(self, texts: list[list[int]]) -> Tensor:
        outputs = self.own_outputs(texts)
        return torch.cat([self.head(self.drop(outputs)), self.purpose(outputs)], 1)

    @torch.no_grad()
    def start_purposes(self, texts: list[list[int]]) -> None:
        """Starts from the directions in which these texts differ most, so that what the embedder knows is kept."""
        self.eval()
        means = torch.stack([self.own_outputs([ids]).mean(0) for ids in texts])
        centre = means.mean(0)
        self.purpose.weight.copy_(torch.linalg.svd(means - centre, full_matrices=False).Vh[: len(self.purpose.bias)])
        self.purpose.bias.copy_(-self.purpose.weight @ centre)

    def own_outputs(self, texts: list[list[int]]) -> Tensor:
        """The output of each token but the special ones at a text's ends."""
        own = torch.tensor([0 < at < len(ids) - 1 for ids in texts for at in range(len(ids))])
        return self.encode(texts)[own]

    def encode(self, texts: list[list[int]]) -> Tensor:
        lengths = torch.tensor([len(ids) for ids in texts])
        present = torch.arange(int(lengths.max())) < lengths[:, None]
        states = self.frozen["embeddings.word_embeddings.weight"][torch.tensor([id for ids in texts for id in ids])]
        states += self.frozen["embeddings.position_embeddings.weight"][present.nonzero()[:, 1]]
        states += self.frozen["embeddings.token_type_embeddings.weight"][0]
        states = self.normalize(states, "embeddings")
        masks = attention_masks(lengths)
        for layer in range(self.config["num_hidden_layers"]):
            attended = self.multiply(self.attend(states, layer, masks), layer, "attn_output")
            states = self.normalize(states + self.drop(attended), f"encoder.layer.{layer}.attention.output")
            fed = self.multiply(functional.gelu(self.multiply(states, layer, "ffn_up")), layer, "ffn_down")
            states = self.normalize(states + self.drop(fed), f"encoder.layer.{layer}.output")
        return states

    def attend(self, states: Tensor, layer: int, masks: list[Tensor]) -> Tensor:
        heads = self.config["num_attention_heads"]
        inputs = [self.multiply(states, layer, name).unflatten(1, (heads, -1)) for name in list(MATRICES)[:3]]
        runs = zip(
            *(each.transpose(0, 1)[None].split([len(mask) for mask in masks], 2) for each in inputs), strict=True
        )
        attended = [functional.scaled_dot_product_attention(*run, mask) for run, mask in zip(runs, masks, strict=True)]
        return torch.cat(attended, 2)[0].transpose(0, 1).flatten(1)

    def multiply(self, states: Tensor, layer: int, name: str) -> Tensor:
        source = f"encoder.layer.{layer}.{MATRICES[name]}"
        product = functional.linear(states, self.frozen[f"{source}.weight"], self.frozen[f"{source}.bias"])
        adapter = self.adapters.get((layer, name))
        return product if adapter is None else product.addmm_(states @ adapter.a.T, adapter.b.T)

    def normalize(self, states: Tensor, owner: str) -> Tensor:
        weight, bias = (self.frozen[f"{owner}.LayerNorm.{name}"] for name in ("weight", "bias"))
        return functional.layer_norm(states, weight.shape, weight, bias, self.config["layer_norm_eps"])

    def drop(self, states: Tensor) -> Tensor:
        return functional.dropout(states, DROPOUT, self.training and states.requires_grad)


def attention_masks(lengths: Tensor) -> list[Tensor]:
    """Attention takes time by the square of its tokens, so it runs on a few texts at once. Gives each group's mask."""
    text = torch.repeat_interleave(lengths)
    group = ((lengths.cumsum(0) - lengths) // 64)[text]
    return [run[:, None] == run for run in text.split(group.unique(return_counts=True)[1].tolist())]
