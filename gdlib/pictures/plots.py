"""One-call still pictures for the lessons."""

from collections.abc import Callable, Mapping

import numpy as np
from IPython.display import Image
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from ..maths import inputs
from ..maths.inputs import Array
from . import draw
from .draw import FONT

WIDTH, HEIGHT = 660, 300
Curve = Callable[[Array], ArrayLike]


def plot_fit(
    x: ArrayLike,
    y: ArrayLike,
    curves: Mapping[str, Curve] | None = None,
    labels: tuple[str, str] = ("x", "y"),
    residuals: bool = False,
) -> Image:
    """The data, with each named function of x drawn over it, and the first one's residuals."""
    x = inputs.vector("x", x)
    y = inputs.targets(y, x, "x")
    ax = _axes()
    draw.draw_data(ax, x, y)
    grid = np.linspace(*draw.padded(x, 0.03), 200)
    for i, (name, h) in enumerate((curves or {}).items()):
        style = draw.series_style(i)._replace(marker="")
        ax.plot(grid, np.broadcast_to(h(grid), grid.shape), label=name, **draw.line_options(style))
        if residuals and i == 0:
            rows = draw.spread_rows(len(x))
            ax.vlines(x[rows], y[rows], h(x[rows]), color=draw.INK, lw=1.2, label="residuals")
    return _finish(ax, labels)


def plot_curves(
    x: ArrayLike,
    curves: Mapping[str, ArrayLike],
    labels: tuple[str, str] = ("step", "cost J"),
    log: str = "",
) -> Image:
    """Each named series of values against x. `log` names the log axes: "x", "y" or "xy"."""
    x = inputs.vector("x", x)
    ax = _axes()
    for i, (name, values) in enumerate(curves.items()):
        ax.plot(x, values, label=name, **draw.line_options(_path_style(i, len(x))))
    ax.set(xscale="log" if "x" in log else "linear", yscale="log" if "y" in log else "linear")
    return _finish(ax, labels)


def plot_paths(J: Callable[[Array], Array], paths: Mapping[str, ArrayLike]) -> Image:
    """Each named path of (θ₀, θ₁) over the contours of J, as from `cost_surface`."""
    points = {name: inputs.columns(name, path) for name, path in paths.items()}
    if {path.shape[1] for path in points.values()} != {2}:
        raise ValueError("paths must each have two columns, θ₀ and θ₁")
    every = np.vstack(list(points.values()))
    centre = (every.min(axis=0) + every.max(axis=0)) / 2
    shape = np.array([400, 240])  # of the axes; equal scales keep right angles right
    half = 0.62 * shape * ((np.ptp(every, axis=0) / shape).max() or 0.01)
    xlim, ylim = zip(centre - half, centre + half, strict=True)
    ax = _axes()
    draw.draw_contours(ax, J, xlim, ylim)
    for i, (name, path) in enumerate(points.items()):
        ax.plot(*path.T, label=name, **draw.line_options(_path_style(i, len(path))))
    return _finish(ax, ("θ₀", "θ₁"))


def _path_style(index: int, points: int) -> draw.Style:
    style = draw.series_style(index)
    return style if points <= 60 else style._replace(marker="", width=1.6)


def _axes() -> Axes:
    figure = draw.new_figure(WIDTH, HEIGHT, 2)
    return figure.add_axes((70 / WIDTH, 46 / HEIGHT, 400 / WIDTH, 240 / HEIGHT))


def _finish(ax: Axes, labels: tuple[str, str]) -> Image:
    draw.tidy(ax)
    ax.set_xlabel(labels[0], fontsize=FONT + 1, parse_math=False)
    turn = 90 * (len(labels[1]) > 2)
    ax.set_ylabel(
        labels[1], fontsize=FONT + 1, parse_math=False, rotation=turn, labelpad=6 if turn else 16
    )
    names = ax.get_legend_handles_labels()[1]
    if names:
        legend = ax.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False, fontsize=FONT)
        for text in legend.get_texts():
            text.set_parse_math(False)
    figure = ax.get_figure(root=True)
    assert figure
    figure.canvas.draw()
    alt = f"{labels[1]} against {labels[0]}" + (f": {', '.join(names)}" if names else "")
    return Image(draw.png(draw.pixels(figure)), width=WIDTH, alt=alt)
