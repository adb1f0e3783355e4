"""Writes bindings/agent/weights.ts. With --pack, it first takes in what training/record has written."""

import json
import sys
from pathlib import Path

import numpy as np

from .forest import fit
from .rows import FORESTS, load, pack

ROOT = Path(__file__).parents[2]
PACKED = ROOT / "training/evidence.npz"

if "--pack" in sys.argv:
    pack(ROOT / "build/training/rows", PACKED)
forests = {}
for name in FORESTS:
    table = load(PACKED, name)
    forests[name], held_out = fit(name, table)
    loss = -np.average(np.log(np.where(table.labels, held_out, 1 - held_out)), weights=table.weights)
    print(f"{name}: {len(held_out)} rows, and a log loss of {loss:.4f} on apps held out")
    for bar in (0.5, 0.7, 0.8, 0.9):
        taken = table.labels[held_out >= bar]
        print(
            f"  from {bar}: {taken.sum() / table.labels.sum():.1%} of the right ones, and {1 - taken.mean():.1%} wrong"
        )
text = json.dumps(forests, separators=(",", ":"))
(ROOT / "bindings/agent/weights.ts").write_text(f"// Written by npm run train.\nexport default `{text}` as string;\n")
