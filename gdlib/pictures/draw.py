"""The course's look, as functions that draw on a matplotlib `ax`."""

import io
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator
from PIL import Image

from ..maths.inputs import Array

Range = tuple[float, float]

INK, GREY, DATA, BOWL = "#222222", "#8a8a8a", "#6b7f93", "#5b8db8"
# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = ["#D55E00", "#0072B2", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#222222"]
FONT = 13  # points; figures are laid out at one point to the pixel
MOST_DOTS = 2000


class Style(NamedTuple):
    colour: str = INK
    width: float = 2.0
    dashed: bool = False
    marker: str = ""  # o, s, ^, x or ring
    size: float = 5.0
    opacity: float = 1.0


def series_style(index: int) -> Style:
    """Colour, marker and dash all differ, so that one path shows over another."""
    colour, marker = COLOURS[index % len(COLOURS)], "os^"[index % 3]
    return Style(colour, 2.6 if index == 0 else 1.8, index % 2 == 1, marker, 6 if index == 0 else 4)


def line_options(style: Style) -> dict[str, Any]:
    """A style as keyword arguments for `ax.plot`."""
    hollow = style.marker in ("ring", "x")
    return {
        "color": style.colour,
        "linewidth": style.width,
        "linestyle": (0, (3, 2)) if style.dashed else "-",
        "marker": "o" if style.marker == "ring" else style.marker,
        "markersize": style.size,
        "markerfacecolor": "none" if hollow else style.colour,
        "markeredgewidth": 2 if hollow else 0,
        "alpha": style.opacity,
    }


def new_figure(width: float, height: float, sharpness: float) -> Figure:
    """A white figure of this size in pixels, drawn `sharpness` times finer."""
    figure = Figure(figsize=(width / 72, height / 72), dpi=72 * sharpness, facecolor="white")
    FigureCanvasAgg(figure)
    return figure


def pixels(figure: Figure) -> Image.Image:
    """What has been drawn on the figure so far."""
    canvas: Any = figure.canvas
    return Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")


def png(image: Image.Image) -> bytes:
    """A palette makes the file a third of the size, and several times quicker to write."""
    small = image.quantize(255, Image.Quantize.FASTOCTREE)
    palette = np.reshape(small.getpalette() or [], (-1, 3))
    palette[palette.min(axis=1) > 250] = 255  # the quantiser greys the white a little
    small.putpalette(palette.ravel().tolist())
    file = io.BytesIO()
    small.save(file, "png")
    return file.getvalue()


def padded(values: Any, share: float = 0.06) -> Range:
    """Axis limits with a margin round the values."""
    low, high = float(np.min(values)), float(np.max(values))
    margin = share * (high - low) or 0.5 * abs(high) or 1.0
    return low - margin, high + margin


def tick_text(value: float, _: object = None) -> str:
    for size, suffix in [(1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")]:
        if max(size, 1e4) <= abs(value) < 1000 * size:
            return tick_text(value / size) + suffix
    return f"{value:g}".replace("e-0", "e-").replace("e+", "e").replace("-", "−")


def tidy(ax: Axes) -> None:
    """Few ticks, in large plain text. Call it once the scales and limits are set."""
    ax.spines[["top", "right"]].set_visible(False)
    ax.tick_params(labelsize=FONT - 1, colors=INK, length=3, pad=2)
    for axis in (ax.xaxis, ax.yaxis):
        low, high = axis.get_view_interval()
        if axis.get_scale() == "log":
            subs = [1.0] if high / low > 150 else [1.0, 2.0, 5.0]
            wide = high / low > 6
            axis.set_major_locator(LogLocator(subs=subs, numticks=7) if wide else MaxNLocator(4))
        elif axis.get_scale() == "asinh":
            ticks = [0, *(sign * 10**power for sign in (-1, 1) for power in range(9))]
            axis.set_ticks([tick for tick in ticks if low <= tick <= high])
        else:
            axis.set_major_locator(
                MaxNLocator(6 if len(tick_text(round(high))) < 4 else 5, steps=[1, 2, 5, 10])
            )
        axis.set_minor_locator(NullLocator())
        axis.set_major_formatter(FuncFormatter(tick_text))


def spread_rows(count: int, most: int = MOST_DOTS) -> Any:
    """Which rows to show: all of them, or a fixed random choice."""
    if count <= most:
        return np.arange(count)
    return np.sort(np.random.default_rng(0).choice(count, most, replace=False))


def data_style(count: int) -> Style:
    size, opacity = (7, 1.0) if count <= 60 else (5, 0.6) if count <= 500 else (3, 0.4)
    return Style(DATA, 0, marker="o", size=size, opacity=opacity)


def draw_data(ax: Axes, x: Array, y: Array, label: str | None = None) -> None:
    rows = spread_rows(len(x))
    ax.plot(x[rows], y[rows], label=label, **line_options(data_style(len(x))))


def draw_contours(ax: Axes, J: Callable[[Array], Array], xlim: Range, ylim: Range) -> None:
    """A map of J, darker where it is lower. J takes a whole grid of θ at once."""
    theta0, theta1 = np.meshgrid(np.linspace(*xlim, 121), np.linspace(*ylim, 121))
    costs = np.ma.masked_invalid(J(np.stack([theta0, theta1], axis=-1)))
    if not costs.count() or costs.min() == costs.max():
        return
    heights = np.ma.sqrt(costs - costs.min())  # spaces a bowl's rings evenly
    # Levels follow the bulk of the map, so that one steep corner does not take them all.
    top = np.quantile(heights.compressed(), 0.95) or heights.max()
    levels = np.linspace(0, top, 11)
    shades = LinearSegmentedColormap.from_list("bowl", ["#9fc3e2", "#ffffff"])
    ax.contourf(theta0, theta1, heights, levels, cmap=shades)
    ax.contour(theta0, theta1, heights, levels[1:], colors=BOWL, linewidths=0.7)
