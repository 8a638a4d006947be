"""One data set and one descent, with a slider that changes only the unit of x."""

from dataclasses import replace

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from ..maths import inputs
from ..maths.descent import gradient_descent
from ..maths.features import design_matrix, learn_scaling
from ..maths.least_squares import (
    condition_number,
    cost_surface,
    gradient,
    max_stable_alpha,
    normal_equation,
)
from ..pictures import draw
from . import bowl, parts
from .controls import Slider, step_slider, step_ticks
from .live import Live
from .marks import Mark, Panel, note


def explore_units(
    x: ArrayLike, y: ArrayLike, *, steps: int = 40, labels: parts.Labels = ("x", "y")
) -> Live:
    """Descend on x/unit, from the same first line each time, at 80% of that unit's limit."""
    x = inputs.vector("x", x)
    y = inputs.targets(y, x, "x")
    steps = inputs.whole("steps", steps, 1, parts.MAX_LIVE_STEPS)
    learn_scaling(x)  # refuses a constant x
    size = float(np.sqrt(np.mean(x**2)))
    usual = 10.0 ** round(np.log10(size))
    units = sorted({usual, *(float(f"{u:.2g}") for u in size * np.geomspace(1 / 8, 8, 41))})
    ticks, style = step_ticks(steps), draw.series_style(0)
    X = design_matrix(x / size)
    J, best = cost_surface(X, y), normal_equation(X, y)
    offset = (np.std(y) or 1.0) * np.array([-1.5, -1.0])  # of the first line, in the middle unit
    lowest, highest = float(J(best)), float(J(best + offset))
    fit = parts.fit_panel(x, y, (f"{labels[0]} ÷ unit", labels[1]))

    places = [at for at in MaxNLocator(4).tick_values(*fit.xlim) if fit.xlim[0] < at < fit.xlim[1]]

    def scatter(ax: Axes) -> None:
        draw.draw_data(ax, x, y)
        ax.set_xticks(places, [""] * len(places))  # their numbers change with the unit

    def descend(unit: float) -> list[Mark]:
        X = design_matrix(x / unit)
        minimum, alpha = normal_equation(X, y), 0.8 * max_stable_alpha(X)
        start = minimum + offset * [1, unit / size]
        path = gradient_descent(gradient, X, y, start, alpha, steps)[ticks]
        costs = cost_surface(X, y)(path)
        zoom = np.linalg.norm(start - minimum)  # so that the start is always in view
        below = fit.ylim[0] - 0.055 * np.ptp(fit.ylim)
        return [
            *(Mark("label", "fit", ([at], [below]), text=f"{at / unit:.3g}") for at in places),
            parts.fit_line(fit, path / [1, unit], style),
            *bowl.contour_marks(X, np.zeros(2), (highest - lowest) / zoom**2),
            Mark("trail", "contours", tuple((path - minimum).T / zoom), style),
            parts.handle("contours", (start - minimum) / zoom),
            parts.cross(np.zeros(2)),
            parts.cost_trail(ticks, costs, style),
            parts.readout("", style, ticks, path, costs),
            note(f"Condition number {condition_number(X):,.1f}, descending at α = {alpha:.3g}."),
        ]

    square = (-1.3, 1.3)
    contours = Panel(
        "contours", "Contours of J", ("θ₀", "θ₁"), square, square,
        lambda ax: ax.set(xticks=[], yticks=[]),
    )  # fmt: skip

    return Live(
        [replace(fit, backdrop=scatter), contours, parts.cost_panel(steps, lowest, highest)],
        [Slider("unit", "unit of x", units, usual), step_slider(ticks)],
        [descend],
    )
