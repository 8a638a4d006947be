"""The bowl of a two-parameter least-squares cost as marks, so that it can change shape or turn."""

import numpy as np

from ..maths.inputs import Array
from ..pictures.draw import BOWL, GREY, Range, Style
from .controls import Slider
from .marks import Mark, Panel

ANGLES = np.linspace(0, 2 * np.pi, 65)
TURN = Slider("turn", "turn (degrees)", range(0, 360, 5), 20)
TILT = np.radians(25)


def rings(X: Array, minimum: Array, rises: Array) -> Array:
    """The ellipses on which J is each of `rises` above its minimum, as (ring, θⱼ, angle)."""
    curvature, directions = np.linalg.eigh(X.T @ X / len(X))
    axes = directions / np.sqrt(np.maximum(curvature, 1e-12 * curvature[-1]))
    ellipse = axes @ [np.cos(ANGLES), np.sin(ANGLES)]
    return np.array([minimum[:, None] + np.sqrt(2 * rise) * ellipse for rise in rises])


def contour_marks(X: Array, minimum: Array, rise: float) -> list[Mark]:
    """Shaded contours, the sixth of them at `rise`."""
    marks = []
    for ring in rings(X, minimum, rise * (np.arange(1, 9) / 6) ** 2):
        marks.append(Mark("area", "contours", tuple(ring), Style(BOWL, opacity=0.06)))
        marks.append(Mark("line", "contours", tuple(ring), Style(BOWL, 0.7)))
    return marks


class Surface:
    """The bowl in three dimensions, up to `rise` above its lowest J."""

    def __init__(self, X: Array, minimum: Array, lowest: float, rise: float) -> None:
        self.minimum, self.lowest, self.rise = minimum, lowest, rise
        self.rim = np.abs(rings(X, np.zeros(2), np.array([rise]))[0]).max(axis=1)
        if self.rim.max() < 10 * self.rim.min():
            self.rim[:] = self.rim.max()
        limits: Range = (-1.5, 1.5)
        self.panel = Panel(
            "surface", "J as a surface", ("", ""), limits, limits,
            lambda ax: ax.set_axis_off(), drags="turn",
        )  # fmt: skip

    def camera(self, turn: int) -> list[Mark]:
        cos, sin = np.cos(np.radians(turn)), np.sin(np.radians(turn))
        view = np.array([[cos, -sin, 0], [np.sin(TILT) * sin, np.sin(TILT) * cos, np.cos(TILT)]])
        view /= [*self.rim, self.rise / 1.7]
        shift = -view @ [*self.minimum, self.lowest + self.rise / 2]
        return [Mark("camera", "surface", (np.column_stack([view, shift]).ravel(),))]

    def marks(self, X: Array, minimum: Array, lowest: float) -> list[Mark]:
        """A floor with the axes' names, and the bowl as see-through rings and ribs."""
        corners = np.array([[-1, 1, 1, -1, -1], [-1, -1, 1, 1, -1]])
        floor = self.minimum[:, None] + self.rim[:, None] * corners
        marks = [Mark("line", "surface", (*floor, [self.lowest] * 5), Style(GREY, 1))]
        for text, place in {"θ₀": (0, -1.2), "θ₁": (-1.2, 0)}.items():
            theta = self.minimum + self.rim * place
            marks.append(Mark("label", "surface", (theta[:1], theta[1:], [self.lowest]), text=text))
        rises = self.rise * np.linspace(0, 1, 11) ** 2
        loops = rings(X, minimum, rises)
        for loop, rise in zip(loops[1:], rises[1:], strict=True):
            points = *loop, np.full(len(ANGLES), lowest + rise)
            marks.append(Mark("area", "surface", points, Style(BOWL, opacity=0.07)))
            marks.append(Mark("line", "surface", points, Style(BOWL, 0.7)))
        for rib in loops[:, :, :-1:4].transpose(2, 1, 0):
            marks.append(Mark("line", "surface", (*rib, lowest + rises), Style(BOWL, 0.5)))
        return marks
