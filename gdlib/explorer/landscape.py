"""A race between descent methods over any cost with two parameters."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..maths import inputs
from ..maths.descent import adam, gradient_descent, momentum
from ..maths.guards import diverged
from ..maths.inputs import Array
from ..maths.symbolic import SymbolicModel
from ..pictures import draw
from ..pictures.draw import Range, Style
from . import parts
from .controls import rate_slider, step_slider, step_ticks
from .live import Live
from .marks import Mark, note

METHODS = {"plain": gradient_descent, "momentum": momentum, "Adam": adam}


def explore_cost(
    model: SymbolicModel,
    x: ArrayLike,
    y: ArrayLike,
    methods: Mapping[str, Callable[..., Any]] = METHODS,
    *,
    window: tuple[Range, Range],
    start: ArrayLike,
    alpha: float = 0.05,
    steps: int = 80,
    labels: parts.Labels = ("x", "y"),
) -> Live:
    """Race `method(model.gradient, x, y, start, alpha, steps)` over the contours of `model.cost`.

    `window` is the range of θ₀ and the range of θ₁ to map.
    """
    x = inputs.vector("x", x)
    y = inputs.targets(y, x, "x")
    if not isinstance(model, SymbolicModel):
        raise ValueError("model must come from gdlib.symbolic_model")
    if model.parameters != 2:
        raise ValueError(f"model has {model.parameters} parameters; contours need two")
    limits = inputs.floats("window", window)
    if limits.shape != (2, 2) or (np.diff(limits) <= 0).any():
        raise ValueError("window must be ((θ₀ low, θ₀ high), (θ₁ low, θ₁ high))")
    start, alpha = inputs.parameters("start", start, 2), inputs.positive("alpha", alpha)
    steps = inputs.whole("steps", steps, 1, parts.MAX_LIVE_STEPS)
    runners, ticks = parts.named("methods", methods), step_ticks(steps)
    J = partial(model.cost, x=x, y=y)
    survey = J(np.stack(np.meshgrid(*np.linspace(limits[:, 0], limits[:, 1], 60).T), axis=-1))
    survey = survey[np.isfinite(survey)]
    if not survey.size:
        raise ValueError("the model's cost is not a number anywhere in this window")
    fit = parts.fit_panel(x, y, labels, "Data and final fits")
    grid = np.linspace(x.min(), x.max(), 120)
    contours = parts.contour_panel(J, tuple(limits[0]), tuple(limits[1]))
    cost = parts.cost_panel(steps, survey.min() / 1.5, np.quantile(survey, 0.9))

    def show(name: str, style: Style, whole: Array) -> list[Mark]:
        path, plain = whole[ticks], style._replace(marker="", width=1.8)
        costs = J(path)
        marks = [
            Mark("line", "fit", (grid, model.predict(path[-1], grid)), plain),
            Mark("trail", "contours", tuple(path.T), style._replace(width=1.6, size=3.5)),
            parts.cost_trail(ticks, costs, plain),
            parts.readout(name, style, ticks, path, costs),
        ]
        if diverged(whole) or not np.isfinite(costs[-1]):
            marks.append(note(f"“{name}” does not settle: its steps keep growing.", alarm=True))
        return marks

    def race(alpha: float, start: Array) -> list[Mark]:
        marks = []
        for i, (name, method) in enumerate(runners.items()):
            style = draw.series_style(i)
            run = partial(method, model.gradient, x.copy(), y.copy(), start.copy(), alpha, steps)
            marks += parts.attempt(name, style, run, (steps + 1, 2), partial(show, name, style))
        return [*marks, parts.handle("contours", start)]

    return Live(
        [fit, replace(contours, drags="start"), replace(cost, backdrop=None)],
        [rate_slider(alpha, alpha / 20, alpha * 20, 30), step_slider(ticks)],
        [race],
        {"start": start},
    )
