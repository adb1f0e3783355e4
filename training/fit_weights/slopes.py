"""Logistic regression with a slope for each measurement. Unlike trees, it needs few rows to heed a rare one."""

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from .directions import direction_of
from .rows import Table

#: Each slope is drawn towards this many log odds over its measurement's range, in its known direction.
PRIOR = 0.7
PULL = 2
#: A smaller input needs a larger weight, so being unknown is pulled harder towards no effect, and the constant less.
UNKNOWN, CONSTANT = 0.3, 5


def chance(odds: NDArray[np.float64]) -> NDArray[np.float64]:
    return 1 / (1 + np.exp(-odds))


class Slopes:
    def __init__(self, table: Table, rows: NDArray[np.bool_]) -> None:
        # The ranges need no labels, so they come from all rows, and every measurement has one.
        low, high = np.nanpercentile(table.values, [2, 98], axis=0)
        self.least = np.where(high > low, low, np.nanmin(table.values, axis=0))
        self.most = np.where(high > low, high, np.nanmax(table.values, axis=0))
        self.range = np.maximum(self.most - self.least, 0.5)
        self.mean = np.nanmean(table.values.clip(self.least, self.most), axis=0)

        inputs, labels, weights = self.inputs(table.values[rows]), table.labels[rows], table.weights[rows]
        directions = np.zeros(inputs.shape[1])
        directions[: len(table.features)] = [direction_of(feature) for feature in table.features]
        prior = PRIOR * directions

        def loss(slopes: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
            odds = inputs @ slopes
            total = weights @ (np.logaddexp(0, odds) - labels * odds) + PULL / 2 * ((slopes - prior) ** 2).sum()
            return total, inputs.T @ (weights * (chance(odds) - labels)) + PULL * (slopes - prior)

        bounds = [(0 if direction > 0 else None, 0 if direction < 0 else None) for direction in directions]
        self.fitted = minimize(loss, prior, jac=True, method="L-BFGS-B", bounds=bounds, options={"maxiter": 200}).x

    def inputs(self, values: NDArray[np.float32]) -> NDArray[np.float64]:
        scaled = np.nan_to_num((values.clip(self.least, self.most) - self.mean) / self.range)
        return np.hstack([scaled, np.isnan(values) * UNKNOWN, np.full((len(values), 1), CONSTANT)]).astype(float)

    def odds(self, values: NDArray[np.float32]) -> NDArray[np.float64]:
        return self.inputs(values) @ self.fitted

    def written(self, scale: float) -> tuple[list[list[float]], float]:
        """The slopes in the form that src/deciding/evidence.h describes, and the constant that is left."""
        known, unknown = np.split(self.fitted[:-1] * scale, 2)
        per_unit = known / self.range
        columns = np.stack([self.least, self.most, per_unit, per_unit * self.mean + unknown * UNKNOWN], axis=1)
        return columns.round(3).tolist(), float(self.fitted[-1] * scale * CONSTANT - per_unit @ self.mean)
