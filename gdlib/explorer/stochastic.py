"""Batch, mini-batch and one-sample descent, raced by the samples that each has seen."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..maths import descent, inputs, least_squares
from ..maths.guards import unchecked
from ..maths.inputs import Array
from ..maths.least_squares import cost_surface, max_stable_alpha, normal_equation
from ..pictures import draw
from . import parts
from .controls import Slider, rate_slider, step_slider
from .live import Live
from .marks import Mark, note

MAX_SAMPLES = 20_000  # rows × epochs; each rate on the slider takes this many updates


def _thinned(updates: int, most: int = 512) -> list[int]:
    """Every update or, past `most`, an even spread of them."""
    drawn = min(updates, most)
    return [k * updates // drawn for k in range(drawn + 1)]


def explore_sgd(
    X: ArrayLike,
    y: ArrayLike,
    sgd: Callable[..., Any] = descent.sgd,
    *,
    start: ArrayLike | None = None,
    alpha: float | None = None,
    epochs: int = 4,
    batch_size: int = 16,
    labels: parts.Labels = ("x", "y"),
) -> Live:
    """Run `sgd(gradient, X, y, start, alpha, epochs, batch_size)` at three batch sizes."""
    X, y = parts.line_data(X, y)
    m, limit = len(y), max_stable_alpha(X)
    start = parts.start_or_zeros(start, 2)
    alpha = float(f"{limit / 20:.2g}") if alpha is None else inputs.positive("alpha", alpha)
    epochs = inputs.whole("epochs", epochs, 1, MAX_SAMPLES)
    batch_size = inputs.whole("batch_size", batch_size, 1, MAX_SAMPLES)
    if m * epochs > MAX_SAMPLES:
        raise ValueError(
            f"{m:,} rows × {epochs} epochs is over the limit of {MAX_SAMPLES:,} updates to draw; "
            "pass a random sample of the rows"
        )
    J, minimum = cost_surface(X, y), normal_equation(X, y)
    fit = parts.fit_panel(X[:, 1], y, labels)
    contours = parts.contour_panel(J, *parts.window(X, minimum, start))
    cost = parts.cost_panel(m * epochs, float(J(minimum)), float(J(start)), "samples seen")
    gradient = unchecked(least_squares.gradient)

    def run(name: str, index: int, size: int, alpha: float, start: Array) -> list[Mark]:
        style = draw.series_style(index)._replace(dashed=False)
        style = style._replace(width=1.1, size=2.5) if index == 0 else style._replace(size=5)
        seen = np.cumsum([0, *np.diff([*range(0, m, size), m]).tolist() * epochs])
        used = [(np.nan, np.nan)]

        def spy(theta: Array, X: Array, y: Array) -> Array:
            used.append((X[0, 1], y[0]))
            return gradient(theta, X, y)

        def show(whole: Array) -> list[Mark]:
            steps = _thinned(len(whole) - 1, 128 if index else 512)
            path, costs = whole[steps], J(whole[steps])
            marks = [
                parts.fit_line(fit, path, style._replace(width=2)),
                Mark("trail", "contours", tuple(path.T), style),
                parts.cost_trail(seen[steps], costs, style),
                parts.readout(name, style, steps, path, costs),
            ]
            if index == 0 and len(used) == len(whole):
                lit = tuple(np.array(used)[steps].T[..., None])
                marks.append(Mark("line", "fit", lit, parts.HANDLE._replace(colour=style.colour)))
            if not costs[-1] < 10 * max(costs[0], J(minimum)):
                marks.append(note(f"{name} goes wild: α is too large for it.", alarm=True))
            return marks

        descend = partial(sgd, spy, X.copy(), y.copy(), start.copy(), alpha, epochs, size)
        return parts.attempt(name, style, descend, (len(seen), 2), show)

    words = note("The orange ring marks the sample that SGD has just used.")
    sizes = sorted({min(batch_size, m), *(size for size in [4, 8, 16, 32, 64] if size < m)})
    sliders = [
        rate_slider(alpha, limit / 300, limit * 1.5, 28, lambda _: {"batch limit": limit}),
        Slider("size", "mini-batch size", sizes, batch_size),
        step_slider(_thinned(m * epochs), "samples seen"),
    ]
    return Live(
        [fit, replace(contours, drags="start"), cost],
        sliders,
        [
            lambda alpha, start: run("SGD", 0, 1, alpha, start),
            lambda alpha, size, start: run("Mini-batch", 1, size, alpha, start),
            lambda alpha, start: run("Batch", 2, m, alpha, start),
            lambda start: [words, parts.handle("contours", start), parts.cross(minimum)],
        ],
        {"start": start},
    )
