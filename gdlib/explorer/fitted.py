"""The picture of a model from `fit`: its fit, its residuals and its cost by step."""

import numpy as np
from matplotlib.axes import Axes

from ..maths.fit import Model
from ..maths.inputs import Array
from ..pictures import draw
from . import parts
from .controls import step_slider
from .live import Live
from .marks import Mark, Panel


def fitted_picture(model: Model, x: Array, y: Array) -> Live:
    """x and y are the complete rows that the model was fitted on."""
    steps = np.arange(len(model.path))
    rows = draw.spread_rows(len(y), 500)
    predicted = model.predict_by_step(x[rows])
    style = draw.series_style(0)
    dots = style._replace(width=0, size=4, opacity=0.6)
    if x.shape[1] == 1:
        fit = parts.fit_panel(x[:, 0], y, (model.names[0], model.target))
        grid = np.linspace(x.min(), x.max(), 120)
        shown = Mark("line", "fit", (grid, model.predict_by_step(grid)), style._replace(marker=""))
    else:
        fit = parts.diagonal_panel(y, model.target)
        shown = Mark("line", "fit", (y[rows], predicted), dots)

    def zero(ax: Axes) -> None:
        ax.axhline(0, color=draw.GREY, linewidth=1)

    reach = max(np.abs(predicted[-1] - y[rows]).max(), 1e-3 * np.ptp(y))
    residuals = Panel(
        "residuals", "Residuals", ("predicted", "predicted − actual"),
        draw.padded(predicted[-1]), draw.padded([-reach, reach]), zero,
    )  # fmt: skip
    marks = [
        shown,
        Mark("line", "residuals", (predicted, predicted - y[rows]), dots),
        parts.cost_trail(steps, model.costs, style),
        Mark("readout", "", (steps, model.costs), style, "step {}   J = {}"),
    ]
    cost = parts.cost_panel(steps[-1], model.costs[-1], model.costs[0], scale="asinh")
    return Live([fit, residuals, cost], [step_slider(steps.tolist())], [lambda: marks])
