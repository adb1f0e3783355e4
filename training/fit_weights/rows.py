"""The recorded evidence: one table for each forest, holding numbers and no text."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

FORESTS = ("tool", "text", "flag", "value", "call")


@dataclass
class Table:
    features: list[str]
    #: NaN where a measurement is unknown.
    values: NDArray[np.float32]
    labels: NDArray[np.uint8]
    weights: NDArray[np.float32]
    #: Which app each row is from, so that a test can hold whole apps out.
    apps: NDArray[np.uint8]


def pack(recorded: Path, packed: Path) -> None:
    """Replaces the committed tables with the rows that the recorder wrote."""
    files = sorted(recorded.glob("*.jsonl"))
    apps = sorted({file.name.split(".")[0] for file in files})
    rows = [
        (apps.index(file.name.split(".")[0]), json.loads(line))
        for file in files
        for line in file.read_text().splitlines()
    ]
    arrays = {}
    for forest in FORESTS:
        own = [(app, row) for app, row in rows if row["forest"] == forest]
        features = sorted({name for _, row in own for name in row["evidence"]})
        # By column and to two decimals, which compresses best.
        columns = np.array([[row["evidence"].get(name, np.nan) for _, row in own] for name in features], dtype=float)
        arrays[f"{forest}.features"] = np.array(features)
        arrays[f"{forest}.values"] = columns.round(2).astype(np.float16)
        arrays[f"{forest}.rows"] = np.array([(row["label"], row["weight"], app) for app, row in own], dtype=np.uint8)
    np.savez_compressed(packed, allow_pickle=False, **arrays)


def load(packed: Path, forest: str) -> Table:
    arrays = np.load(packed)
    labels, weights, apps = arrays[f"{forest}.rows"].T
    values = arrays[f"{forest}.values"].T.astype(np.float32)
    return Table(arrays[f"{forest}.features"].tolist(), values, labels, weights.astype(np.float32), apps)
