"""Polynomials of rising degree, each trained by descent and judged on held-out data."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from ..maths import inputs
from ..maths.descent import gradient_descent
from ..maths.features import design_matrix, learn_scaling
from ..maths.inputs import MAX_DEGREE, Array
from ..maths.least_squares import cost_surface, gradient, max_stable_alpha, normal_equation
from ..pictures import draw
from . import parts
from .controls import Slider, step_slider, step_ticks
from .live import Live
from .marks import Mark, note


def explore_degree(
    x: ArrayLike,
    y: ArrayLike,
    x_test: ArrayLike,
    y_test: ArrayLike,
    descent: Callable[..., Any] = gradient_descent,
    *,
    degree: int = 2,
    max_degree: int = 9,
    steps: int = 10_000,
    labels: parts.Labels = ("x", "y"),
) -> Live:
    """Train each degree with `descent`, on standardised powers of the standardised x.

    It starts from the flat line at y's mean, at 90% of each degree's limit.
    """
    x, x_test = inputs.vector("x", x), inputs.vector("x_test", x_test)
    y, y_test = inputs.targets(y, x, "x"), inputs.targets(y_test, x_test, "x_test")
    max_degree = inputs.whole("max_degree", max_degree, 2, MAX_DEGREE)
    degree = inputs.whole("degree", degree, 1, max_degree)
    steps = inputs.whole("steps", steps, 1, parts.MAX_LIVE_STEPS)
    centring, ticks = learn_scaling(x), step_ticks(steps, 60)
    train, test = draw.series_style(0), draw.series_style(1)
    fit = parts.fit_panel(np.r_[x, x_test], np.r_[y, y_test], labels)
    grid = np.linspace(*fit.xlim, 120)
    spread = np.std(y) or 1.0
    thetas = parts.theta_panel(steps, [-12 * spread, 12 * spread], "asinh")

    def columns(degree: int, *sets: Array) -> list[Array]:
        powers = [design_matrix(centring.standardise(part), degree)[:, 1:] for part in (x, *sets)]
        scaling = learn_scaling(powers[0])
        return [design_matrix(scaling.standardise(part)) for part in powers]

    def lowest(X: Array) -> float:
        return float(cost_surface(X, y)(normal_equation(X, y)))

    def scatter(ax: Axes) -> None:
        rows = draw.spread_rows(len(x_test), 400)
        faint = test._replace(width=0, size=3, opacity=0.3)
        ax.plot(x_test[rows], y_test[rows], **draw.line_options(faint))
        rows = draw.spread_rows(len(x))
        solid = draw.data_style(len(x))._replace(colour=draw.INK)
        ax.plot(x[rows], y[rows], **draw.line_options(solid))

    def trained(degree: int) -> list[Mark]:
        X, X_test, X_grid = columns(degree, x_test, grid)
        start = np.r_[y.mean(), np.zeros(degree)]

        def show(path: Array) -> list[Mark]:
            path = path[ticks]
            costs, test_costs = cost_surface(X, y)(path), cost_surface(X_test, y_test)(path)
            best = lowest(X)
            verdict = (
                "Converged" if costs[-1] <= 1.01 * best + 1e-9 * spread**2 else "Not converged"
            )
            slopes = np.c_[np.full(len(path), np.nan), path[:, 1:]]  # θ₀ stays at the mean of y
            return [
                Mark("line", "fit", (grid, path @ X_grid.T), train._replace(marker="")),
                *parts.theta_trails(thetas, ticks, slopes)[2:],
                parts.cost_trail(ticks, costs, train),
                parts.cost_trail(ticks, test_costs, test),
                Mark("readout", "", (ticks, costs), train, "training data: step {}   J = {}"),
                Mark("readout", "", (test_costs,), test, "test data: J = {}"),
                note(f"{verdict} by step {steps:,}: the lowest training J here is {best:.4g}."),
            ]

        alpha = 0.9 * max_stable_alpha(X)
        run = partial(descent, gradient, X.copy(), y.copy(), start, alpha, steps)
        return parts.attempt("", train, run, (steps + 1, degree + 1), show)

    floor = max(lowest(columns(max_degree)[0]), 1e-4 * spread**2)
    cost = parts.cost_panel(steps, floor, spread**2, scale="asinh")
    return Live(
        [replace(fit, backdrop=scatter), thetas, replace(cost, backdrop=None)],
        [Slider("degree", "degree", range(1, max_degree + 1), degree), step_slider(ticks)],
        [trained],
    )
