"""Pictures in which the student sets θ₀ and θ₁ with sliders."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from ..maths import inputs, least_squares
from ..maths.features import design_matrix
from ..maths.inputs import Array, subscript
from ..maths.least_squares import cost_surface, normal_equation
from ..pictures import draw
from ..pictures.draw import COLOURS, INK, Style
from . import bowl, parts
from .controls import Slider
from .live import Layer, Live
from .marks import Mark, Panel, note

DOT = draw.series_style(0)._replace(size=11)


def _setting(
    X: Array, y: Array, start: ArrayLike | None, count: int
) -> tuple[Panel, list[Slider], Callable[[ArrayLike], Array], Array]:
    """The contours, a slider along each of their axes, J and its minimum."""
    J, minimum = cost_surface(X, y), normal_equation(X, y)
    start = parts.start_or_zeros(start, 2)
    limits = parts.window(X, minimum, start)
    sliders = []
    for j, (word, (low, high)) in enumerate(zip(["intercept", "slope"], limits, strict=True)):
        ticks = MaxNLocator(count, steps=[1, 2, 2.5, 5, 10]).tick_values(low, high)
        stops = [float(f"{tick:.12g}") + 0.0 for tick in ticks if low < tick < high]
        sliders.append(Slider(f"theta{j}", f"{word} θ{subscript(j)}", stops, start[j]))
    return parts.contour_panel(J, *limits), sliders, J, minimum


def explore_line(
    x: ArrayLike,
    y: ArrayLike,
    cost: Callable[..., Any] | None = None,
    *,
    start: ArrayLike | None = None,
    labels: parts.Labels = ("x", "y"),
) -> Live:
    """Fit a line by hand: see its residuals, its place on the bowl and `cost(theta, x, y)`."""
    x = inputs.vector("x", x)
    X, y = design_matrix(x), inputs.targets(y, x, "x")
    contours, sliders, J, minimum = _setting(X, y, start, 36)
    fit = parts.fit_panel(x, y, labels, "Line and residuals")
    rows = draw.spread_rows(len(y), 300)
    points, stem = (x[rows], y[rows]), Style(COLOURS[1], 1, opacity=0.6)
    goal = parts.cross(minimum), note(f"The lowest J is {J(minimum):.4g}. How close can you get?")

    lowest = float(J(minimum))
    solid = bowl.Surface(X, minimum, lowest, (parts.corner_cost(J, contours) - lowest) / 4)

    def line(theta0: float, theta1: float) -> list[Mark]:
        theta = np.array([theta0, theta1])
        drawn = parts.fit_line(fit, theta, DOT)
        value = float(cost(theta.copy(), x.copy(), y.copy()) if cost else J(theta))
        return [
            Mark("stems", "fit", (*points, *drawn.data), stem),
            drawn,
            Mark("line", "contours", ([theta0], [theta1]), DOT),
            Mark("line", "surface", ([theta0], [theta1], [J(theta)]), DOT),
            Mark("readout", "", ([theta0], [theta1], [value]), DOT, "θ = ({}, {})   J = {}"),
        ]

    layers: list[Layer] = [solid.camera, lambda: [*solid.marks(X, minimum, lowest), *goal], line]
    return Live([fit, contours, solid.panel], [*sliders, bowl.TURN], layers)


def explore_slopes(
    X: ArrayLike,
    y: ArrayLike,
    gradient: Callable[..., Any] = least_squares.gradient,
    *,
    start: ArrayLike | None = None,
) -> Live:
    """Slice the bowl along each axis, with tangents and an arrow from `gradient(theta, X, y)`."""
    X, y = parts.line_data(X, y)
    contours, sliders, J, minimum = _setting(X, y, start, 24)
    limits = np.array([contours.xlim, contours.ylim])
    top = parts.corner_cost(J, contours)
    slices = [
        Panel(f"slice{j}", f"Slice along {name}", (name, "J"), tuple(limits[j]), (-top / 8, top))
        for j, name in enumerate(["θ₀", "θ₁"])
    ]
    styles = [Style(COLOURS[1]), Style(COLOURS[2])]
    reach = 0.25 * least_squares.max_stable_alpha(X)  # the arrow's length for a slope of one

    def cut(j: int, other: float) -> list[Mark]:
        thetas = np.full((41, 2), other)
        thetas[:, j] = np.linspace(limits[j, 0], limits[j, 1], 41)
        return [
            Mark("line", f"slice{j}", (thetas[:, j], J(thetas)), styles[j]),
            Mark("line", "contours", tuple(thetas[[0, -1]].T), styles[j]._replace(width=1.2)),
        ]

    def tangents(theta0: float, theta1: float) -> list[Mark]:
        theta = np.array([theta0, theta1])
        slope = gradient(theta.copy(), X.copy(), y.copy())
        slope, height = inputs.parameters("the gradient", slope, 2, finite=False), J(theta)
        marks = [Mark("arrow", "contours", tuple(np.c_[theta, theta + reach * slope]), Style(INK))]
        for j in range(2):
            run = np.array([-0.22, 0.22]) * np.ptp(limits[j])
            marks.append(Mark("line", f"slice{j}", (theta[j] + run, height + slope[j] * run)))
            marks.append(Mark("line", f"slice{j}", ([theta[j]], [height]), DOT))
        text = "J = {}   ∂J/∂θ₀ = {}   ∂J/∂θ₁ = {}"
        return [
            *marks,
            Mark("line", "contours", ([theta0], [theta1]), DOT),
            Mark("readout", "", ([height], slope[:1], slope[1:]), DOT, text),
        ]

    words = note("The black lines are tangents. Their two slopes make the arrow, the gradient.")
    fixed = [words, parts.cross(minimum)]
    return Live(
        [contours, *slices],
        sliders,
        [lambda theta1: cut(0, theta1), lambda theta0: cut(1, theta0), tangents, lambda: fixed],
    )
