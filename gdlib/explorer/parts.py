"""Panels and marks that several live pictures share."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..maths import inputs
from ..maths.inputs import Array, subscript
from ..pictures import draw
from ..pictures.draw import COLOURS, GREY, INK, Range, Style
from .live import explain
from .marks import Mark, Panel, note

MAX_LIVE_STEPS = 100_000
HANDLE = Style(INK, 0, marker="ring", size=13)
Labels = tuple[str, str]


def named(name: str, functions: Any) -> dict[str, Callable[..., Any]]:
    """One function or a dict of them, as a dict."""
    given = functions if isinstance(functions, Mapping) else {"": functions}
    if not given or not all(map(callable, given.values())):
        raise ValueError(f"{name} must be a function, or a dict of names and functions")
    return {str(key): function for key, function in given.items()}


def attempt(
    name: str,
    style: Style,
    descend: Callable[[], Any],
    shape: tuple[int, int],
    marks: Callable[[Array], list[Mark]],
) -> list[Mark]:
    """The marks for the path that a student's function returns, or a note of what went wrong."""
    try:
        result = descend()
    except Exception as error:
        return _failure(name, style, explain(error))
    if result is None:
        return _failure(name, style, "returned None. Does it end with a return?")
    try:
        path = np.asarray(result, dtype=float)
    except (TypeError, ValueError):
        return _failure(name, style, "returned something that is not rows of numbers.")
    path = path[..., 0] if path.shape[2:] == (1,) else path
    if path.ndim != 2 or path.shape[1] != shape[1] or not len(path):
        return _failure(name, style, f"returned shape {path.shape}; a path here has shape {shape}.")
    # A path that stops early rests at its end.
    return marks(path[np.minimum(np.arange(shape[0]), len(path) - 1)])


def _failure(name: str, style: Style, what: str) -> list[Mark]:
    return [
        Mark("readout", style=style, text=f"{name}: no path" if name else "no path"),
        note(f"The function {f'for “{name}” ' if name else ''}{what}", alarm=True),
    ]


def readout(name: str, style: Style, steps: Any, path: Array, costs: Array) -> Mark:
    shown = path.T[:4]
    slots = ", ".join(["{}"] * len(shown)) + ", …" * (path.shape[1] > 4)
    prefix = f"{name.replace('{}', '{ }')}: " if name else ""
    text = f"{prefix}step {{}}   θ = ({slots})   J = {{}}"
    return Mark("readout", "", (steps, *shown, costs), style, text)


def line_data(X: Any, y: Any) -> tuple[Array, Array]:
    """X and y, for pictures that need a straight line and so two columns."""
    X = inputs.matrix(X)
    if X.shape[1] != 2 or (X[:, 0] != 1).any():
        raise ValueError("X must be a column of ones and one feature, as from design_matrix(x)")
    return X, inputs.targets(y, X)


def start_or_zeros(start: Any, count: int) -> Array:
    return np.zeros(count) if start is None else inputs.parameters("start", start, count)


def fit_panel(x: Array, y: Array, labels: Labels, title: str = "Data and fit") -> Panel:
    scatter = partial(draw.draw_data, x=x, y=y)
    return Panel("fit", title, labels, draw.padded(x), draw.padded(y, 0.15), scatter)


def fit_line(panel: Panel, path: Array, style: Style) -> Mark:
    """The straight line of each θ in `path`, right across the panel."""
    ends = np.array(panel.xlim)
    heights = path[..., :1] + path[..., 1:] * ends
    return Mark("line", "fit", (ends, heights), style._replace(marker=""))


def contour_panel(J: Callable[[Array], Array], xlim: Range, ylim: Range) -> Panel:
    backdrop = partial(draw.draw_contours, J=J, xlim=xlim, ylim=ylim)
    return Panel("contours", "Contours of J", ("θ₀", "θ₁"), xlim, ylim, backdrop)


def corner_cost(J: Callable[[Array], Array], contours: Panel) -> float:
    """The highest J on the map of a bowl, which is at one of its corners."""
    return float(J(np.stack(np.meshgrid(contours.xlim, contours.ylim), axis=-1)).max())


def window(X: Array, minimum: Array, start: Array) -> tuple[Range, Range]:
    """Axes round the start, the minimum and the widest zigzag between them."""
    offset, hessian = start - minimum, X.T @ X / len(X)
    steepest = np.linalg.eigh(hessian)[1][:, -1]
    wall = offset @ steepest * steepest
    corners = minimum + np.array([offset, offset - 2 * wall, wall, -wall])
    centre = (corners.min(axis=0) + corners.max(axis=0)) / 2
    half = np.full(2, 0.7 * np.ptp(corners, axis=0).max() or 1.0)  # equal scales keep angles true
    if 1e3 < np.linalg.cond(hessian) < 1e15 and offset.any():  # unless the valley would vanish
        reach = offset @ hessian @ offset * np.diag(np.linalg.inv(hessian))
        centre, half = minimum, 1.15 * np.sqrt(reach)
    xlim, ylim = zip(centre - half, centre + half, strict=True)
    return xlim, ylim


def cost_panel(
    steps: float, lowest: float, highest: float, label: str = "step", scale: str = "linear"
) -> Panel:
    """J by step, on a log axis, with a dotted line at the lowest J there is."""
    highest = max(highest, lowest) or 1.0
    limits = max(lowest, 1e-6 * highest) / 1.5, 3 * highest

    def floor(ax: Axes) -> None:
        ax.axhline(lowest, color=GREY, linewidth=1, linestyle=":")

    return Panel(
        "cost", "Cost", (label, "J"), step_range(steps, scale), limits, floor, (scale, "log")
    )


def step_range(steps: float, scale: str) -> Range:
    return (-0.2, 1.4 * steps) if scale == "asinh" else (-0.03 * steps, 1.04 * steps)


def cost_trail(steps: Any, costs: Array, style: Style) -> Mark:
    return Mark("trail", "cost", (steps, costs), style._replace(marker="", size=3))


def handle(panel: str, point: Array) -> Mark:
    return Mark("line", panel, (point[:1], point[1:]), HANDLE)


def cross(minimum: Array) -> Mark:
    return Mark("line", "contours", (minimum[:1], minimum[1:]), Style(width=0, marker="x", size=9))


def theta_panel(steps: int, values: Any, scale: str = "linear") -> Panel:
    limits = draw.padded(values, 0.2)
    room = -0.2, float(np.sinh(1.17 * np.arcsinh(steps)))  # for the names, on the right
    return Panel("theta", "Parameters", ("step", "θⱼ"), room, limits, None, ("asinh", scale))


def theta_trails(
    panel: Panel, ticks: Sequence[int], path: Array, dashed: bool = False
) -> list[Mark]:
    """Each θⱼ by step, the first twelve of them, named at the right."""
    path = path[:, :12]
    bend, unbend = (np.arcsinh, np.sinh) if panel.scales[1] == "asinh" else (np.positive,) * 2
    low, high = bend(panel.ylim)
    gap = (high - low) / 17
    ends = np.clip(np.nan_to_num(bend(path[-1])), low + gap, high - gap)
    order, lift = np.argsort(ends), gap * np.arange(len(ends))
    stacked = np.maximum.accumulate(ends[order] - lift)  # names keep a gap, and stay in the panel
    ends[order] = np.minimum(stacked, high - gap / 2 - lift[-1]) + lift
    marks = []
    for j, values in enumerate(path.T):
        style = Style(COLOURS[j % len(COLOURS)], 1.8, dashed, size=1)
        marks.append(Mark("trail", "theta", (ticks, values), style))
        if not dashed:
            place = [np.sinh(1.1 * np.arcsinh(ticks[-1]))], [unbend(ends[j])]
            marks.append(Mark("label", "theta", place, style, f"θ{subscript(j)}"))
    return marks


def diagonal_panel(y: Array, target: str) -> Panel:
    """Predicted against actual. Perfect predictions lie on the diagonal."""
    limits = draw.padded(y, 0.15)

    def diagonal(ax: Axes) -> None:
        ax.plot(limits, limits, color=GREY, linewidth=1)

    labels = f"actual {target}", "predicted"
    return Panel("fit", "Predicted against actual", labels, limits, limits, diagonal)
