"""Writes what the package ships, and what the tests compare the engine with."""

import json
import re
from pathlib import Path

import gguf
import torch
from tokenizers import Tokenizer
from torch import Tensor

from .batches import WINDOW
from .network import Network

# An embedder is recognised by its vector for this text. Case, digits and other scripts tell tokenizers apart too.
PROBE = "Don't move Zoë's 2 meetings to Friday, 9:30. ¿Está abierta? Выключи свет. 把灯打开"
SAMPLES = (
    "Hi! Don't unlock the shed door, just text Sam that I'm 20 minutes late and dim all the lamps but the hall.",
    "is the garage still open",
    "¿Puedes reservar una mesa para dos el viernes?",
    "把厨房的灯关掉，然后给王磊转八百块",
)


def adapter_matrices(network: Network) -> dict[str, Tensor]:
    """By their names in the file."""
    return {
        f"blk.{layer}.{matrix}.weight.lora_{half}": values
        for (layer, matrix), adapter in network.adapters.items()
        for half, values in (("a", adapter.a), ("b", adapter.b))
    }


def write_reader(network: Network, name: str, path: Path) -> None:
    """A LoRA adapter as llama.cpp reads it. It takes no other tensors, so the head goes in the metadata."""
    writer = gguf.GGUFWriter(path, "bert")
    writer.add_type(gguf.GGUFType.ADAPTER)
    writer.add_name(name)
    writer.add_string(gguf.Keys.Adapter.TYPE, "lora")
    writer.add_uint32("pipit.reader.version", 1)
    writer.add_uint32("pipit.reader.window", WINDOW)
    # A row for each column of the labels: its weights, and then its bias.
    head = torch.cat([torch.cat([rows.weight, rows.bias[:, None]], 1) for rows in (network.head, network.purpose)])
    writer.add_array("pipit.reader.head", head.flatten().tolist())
    for tensor, matrix in adapter_matrices(network).items():
        writer.add_tensor(tensor, matrix.detach().half().numpy())
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def probe_vector(untrained: Network, tokenizer: Tokenizer) -> list[int]:
    """The mean of the probe's outputs. Only its direction counts, so two digits a number are enough."""
    mean = untrained.eval().encode([tokenizer.encode(PROBE).ids]).mean(0).detach()
    return [round(value) for value in (mean * 99 / mean.abs().max()).tolist()]


def write_probes(vectors: dict[str, list[int]], path: Path) -> None:
    """Replaces the vectors of these readers, and keeps the others'."""
    kept = dict(re.findall(r'"(reader-\w+)":\s+"(.*)"', path.read_text(encoding="utf-8"))) if path.exists() else {}
    written = kept | {name: json.dumps(vector, separators=(",", ":")) for name, vector in vectors.items()}
    entries = "".join(f'  "{name}":\n    "{vector}",\n' for name, vector in sorted(written.items()))
    path.write_text(
        "// Written by `npm run train -- reader`.\n\n"
        f'export const PROBE = "{PROBE}";\n\n'
        "/** For each reader, as JSON, the direction of its own embedder's vector for the probe. */\n"
        f"export const PROBE_VECTORS = {{\n{entries}}};\n",
        encoding="utf-8",
    )


def write_samples(network: Network, tokenizer: Tokenizer, path: Path) -> None:
    with torch.no_grad():
        scores = [network([tokenizer.encode(text).ids]).double().round(decimals=2).tolist() for text in SAMPLES]
    lines = (
        json.dumps({"text": text, "scores": rows}, ensure_ascii=False)
        for text, rows in zip(SAMPLES, scores, strict=True)
    )
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
