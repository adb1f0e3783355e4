"""A blend of slopes and boosted trees, calibrated on apps that neither was fitted to."""

from typing import Any

import lightgbm
import numpy as np
from numpy.typing import NDArray

from .directions import direction_of
from .rows import Table
from .slopes import Slopes, chance

FOLDS = 4
SHARED = {
    "objective": "binary",
    "learning_rate": 0.08,
    "feature_fraction": 0.3,
    "extra_trees": True,
    "lambda_l2": 5,
    "max_bin": 31,
    "deterministic": True,
    "num_threads": 1,
    "seed": 1,
    "verbose": -1,
}
#: Trees, leaves in each, and the fewest rows in a leaf.
SIZES = {
    "tool": (250, 12, 20),
    "text": (250, 12, 10),
    "flag": (200, 8, 8),
    "value": (300, 12, 10),
    "call": (300, 12, 15),
}
#: The slopes do less well than the trees on the whole, but they heed a rare measurement that no tree splits on.
SLOPES_SHARE = 0.25

Tree = float | list[Any]


def grow(name: str, table: Table, rows: NDArray[np.bool_]) -> lightgbm.Booster:
    trees, leaves, fewest = SIZES[name]
    directions = [direction_of(feature) for feature in table.features]
    settings = {**SHARED, "num_leaves": leaves, "min_data_in_leaf": fewest, "monotone_constraints": directions}
    return lightgbm.train(
        settings, lightgbm.Dataset(table.values[rows], table.labels[rows], weight=table.weights[rows]), trees
    )


def calibrate(odds: NDArray[np.float64], table: Table) -> tuple[float, float]:
    """The slope and the offset that make log odds true, by Newton's method."""
    inputs = np.stack([odds, np.ones_like(odds)], axis=1)
    line = np.array([0.25, 0.0])
    for _ in range(20):
        chances = chance(inputs @ line)
        curvature = (inputs.T * table.weights * chances * (1 - chances)) @ inputs
        line += np.linalg.solve(curvature, inputs.T @ (table.weights * (table.labels - chances)))
    return float(line[0]), float(line[1])


def write_tree(node: dict[str, Any], slope: float) -> Tree:
    """In the form that src/deciding/evidence.h describes."""
    if "leaf_value" in node:
        return round(float(node["leaf_value"]) * slope, 3)
    threshold = round(min(node["threshold"], 1e6), 3)
    # A measurement that was never unknown in training counts as zero.
    unknown_is_low = node["default_left"] if node["missing_type"] == "NaN" else threshold >= 0
    branches = [write_tree(node[side], slope) for side in ("left_child", "right_child")]
    return [node["split_feature"], threshold, int(unknown_is_low), *branches]


def fit(name: str, table: Table) -> tuple[dict[str, Any], NDArray[np.float64]]:
    """The forest, and each row's probability by a forest that did not see its app."""
    odds = np.zeros(len(table.labels))
    for fold in range(FOLDS):
        held = table.apps % FOLDS == fold
        if held.any():
            by_trees = grow(name, table, ~held).predict(table.values[held], raw_score=True)
            odds[held] = by_trees + SLOPES_SHARE * Slopes(table, ~held).odds(table.values[held])
    slope, offset = calibrate(odds, table)
    every_row = np.ones(len(odds), dtype=bool)
    grown = grow(name, table, every_row).dump_model()["tree_info"]
    slopes, constant = Slopes(table, every_row).written(slope * SLOPES_SHARE)
    trees = [round(offset + constant, 3), *(write_tree(tree["tree_structure"], slope) for tree in grown)]
    return {"features": table.features, "slopes": slopes, "trees": trees}, chance(odds * slope + offset)
