"""Judge a model on data that it was not trained on."""

import numpy as np
from numpy.typing import ArrayLike

from . import inputs
from .inputs import Array


def train_test_split(
    x: ArrayLike, y: ArrayLike, test_share: float = 0.25, seed: int = 0
) -> tuple[Array, Array, Array, Array]:
    """Shuffle the rows and hold some out. Returns x_train, x_test, y_train, y_test."""
    x = np.atleast_1d(inputs.floats("x", x))
    y = inputs.targets(y, x, "x")
    held = round(inputs.fraction("test_share", test_share) * len(y))
    if not 0 < held < len(y):
        raise ValueError(f"test_share {test_share} of {len(y)} rows leaves one side with no rows")
    test, train = np.split(np.random.default_rng(seed).permutation(len(y)), [held])
    return x[train], x[test], y[train], y[test]


def rmse(y: ArrayLike, predicted: ArrayLike) -> float:
    """The root of the mean squared residual: a typical miss, in the units of y."""
    if np.ndim(predicted) == 0:  # one guess for everyone
        predicted = np.full(len(inputs.vector("y", y)), predicted)
    predicted = inputs.vector("predicted", predicted)
    return float(np.sqrt(np.mean((predicted - inputs.targets(y, predicted, "predicted")) ** 2)))


def r_squared(y: ArrayLike, predicted: ArrayLike) -> float:
    """The share of y's variance explained: 1 is perfect, and 0 is no better than y's mean."""
    y = inputs.vector("y", y)
    if np.ptp(y) == 0:
        raise ValueError("y is constant, so there is no variance for R² to explain")
    return float(1 - rmse(y, predicted) ** 2 / y.var())
