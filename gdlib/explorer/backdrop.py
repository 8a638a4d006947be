"""matplotlib's share of a live picture: the backdrop, and a still for readers with no kernel."""

import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from ..pictures import draw
from ..pictures.draw import FONT, INK
from .marks import Mark, Panel

# A panel and its square axes, in pixels before the browser scales them. FOOT is the still's legend.
WIDTH, HEIGHT, LEFT, TOP, SIDE, FOOT = 300, 292, 64, 26, 224, 26
SHARPNESS = 2.5
GEOMETRY = {"width": WIDTH, "height": HEIGHT, "left": LEFT, "top": TOP, "side": SIDE}


def render(panels: Sequence[Panel], marks: Sequence[Mark], caption: str) -> tuple[bytes, bytes]:
    """Two PNGs: the panels side by side with nothing that moves, and with `marks` at their end.

    The backdrop has no titles or labels. The browser writes those, as it has every script's font.
    """
    width, height = WIDTH * len(panels), HEIGHT + FOOT
    figure = draw.new_figure(width, height, SHARPNESS)
    axes = {}
    for i, panel in enumerate(panels):
        box = (i * WIDTH + LEFT) / width, 1 - (TOP + SIDE) / height, SIDE / width, SIDE / height
        ax = axes[panel.name] = figure.add_axes(box)
        ax.set(xscale=panel.scales[0], yscale=panel.scales[1], xlim=panel.xlim, ylim=panel.ylim)
        draw.tidy(ax)
        if panel.backdrop:
            panel.backdrop(ax)
    figure.canvas.draw()
    image = draw.pixels(figure)
    backdrop = draw.png(image.crop((0, 0, image.width, round(HEIGHT * SHARPNESS))))

    def text(x: float, y: float, words: str, **options: Any) -> Artist:
        options = {"ha": "center", "va": "center", "size": FONT, "color": INK, **options}
        return figure.text(x / width, 1 - y / height, words, parse_math=False, **options)

    artists = [text(8, HEIGHT + FOOT / 2, caption, ha="left")]
    for i, panel in enumerate(panels):
        across, up = panel.labels
        artists += [
            text(i * WIDTH + LEFT + SIDE / 2, TOP / 2, panel.title, weight="bold"),
            text(i * WIDTH + LEFT + SIDE / 2, HEIGHT - 12, across),
            text(i * WIDTH + 10, TOP + SIDE / 2, up, rotation=90 * (len(up) > 2)),
        ]
        artists += _artists(axes[panel.name], [m for m in marks if m.panel == panel.name])
    if named := [mark for mark in marks if mark.kind == "readout" and ": " in mark.text]:
        keys = [Line2D([], [], **draw.line_options(mark.style)) for mark in named]
        names = [mark.text.rsplit(": ", 1)[0].replace("$", r"\$") for mark in named]
        options = {"ncols": len(keys), "frameon": False, "fontsize": FONT, "borderaxespad": 0}
        artists.append(figure.legend(keys, names, loc="lower right", columnspacing=1, **options))
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        for artist in artists:
            figure.draw_artist(artist)
    return backdrop, draw.png(draw.pixels(figure))


def _artists(ax: Axes, marks: Sequence[Mark]) -> list[Artist]:
    artists: list[Artist] = []
    camera = None
    for kind, _, arrays, style, words in marks:
        data = [np.clip(np.atleast_2d(array)[-1], -1e12, 1e12) for array in arrays]
        if kind == "camera":
            camera = data[0].reshape(2, 4)
            continue
        if camera is not None:
            data = list(camera[:, :3] @ data + camera[:, 3:])
        x, y, *ends = data
        options = draw.line_options(style)
        if kind == "label":
            place: dict[str, Any] = {"ha": "center", "va": "center", "size": FONT - 1}
            artists.append(ax.text(x[0], y[0], words, c=style.colour, parse_math=False, **place))
        elif kind == "area":
            artists += ax.fill(x, y, color=style.colour, alpha=style.opacity, linewidth=0)
        elif kind == "arrow":
            arrow = {"arrowstyle": "-|>", "color": style.colour, "lw": style.width, "shrinkA": 0}
            artists.append(ax.annotate("", (x[1], y[1]), (x[0], y[0]), arrowprops=arrow))
        elif kind == "stems":
            feet = np.interp(x, *ends)
            artists.append(ax.vlines(x, y, feet, style.colour, lw=style.width, alpha=style.opacity))
        else:
            artists += ax.plot(x, y, **options)
    return artists
