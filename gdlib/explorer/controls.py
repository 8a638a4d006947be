"""Sliders: their stops, and the ipywidgets that show them."""

import html
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import ipywidgets as widgets
import numpy as np


@dataclass(frozen=True)
class Slider:
    """A control that rests on one of `stops`. Layers ask for its value by `name`."""

    name: str
    label: str
    stops: Sequence[Any]
    value: Any
    # Up to two named values to flag on the track, the lower first, given the handles.
    flags: Callable[[Mapping[str, Any]], Mapping[str, float]] | None = None

    def text(self, index: int) -> str:
        stop = self.stops[index]
        return f"{stop:,}" if isinstance(stop, int) else f"{stop:.4g}".replace("-", "−")

    def widget(self) -> widgets.SelectionSlider:
        return widgets.SelectionSlider(
            options=[(self.text(i), i) for i in range(len(self.stops))],
            index=int(np.abs(np.subtract(self.stops, self.value)).argmin()),
            description=self.label,
        )

    def flags_html(self, handles: Mapping[str, Any]) -> str:
        spans = ""
        for name, value in (self.flags(handles) if self.flags else {}).items():
            percent = np.interp(value, self.stops, np.linspace(0, 100, len(self.stops)))
            words = f"{html.escape(name)} {value:.4g}"
            spans += f'<span style="--at: {percent:.2f}%">{words}</span>'
        return spans


def rate_slider(
    alpha: float,
    low: float,
    high: float,
    count: int = 60,
    flags: Callable[[Mapping[str, Any]], Mapping[str, float]] | None = None,
    exact: Sequence[float] = (),
) -> Slider:
    """Two-digit rates on a log scale, with a stop at `alpha` and at each `exact` value."""
    rates = np.geomspace(min(low, alpha), max(high, alpha), count)
    musts = {alpha, *exact}
    gap = 0.5 * np.log(rates[1] / rates[0])
    stops = {float(f"{rate:.2g}") for rate in rates}
    stops = {stop for stop in stops if all(abs(np.log(stop / must)) > gap for must in musts)}
    return Slider("alpha", "learning rate α", sorted(stops | musts), alpha, flags)


def step_slider(ticks: Sequence[int], label: str = "step") -> Slider:
    return Slider("step", label, ticks, ticks[-1])


def step_ticks(steps: int, most: int = 200) -> list[int]:
    """Every step or, past `most` of them, the early ones and then ever wider gaps."""
    if steps <= most:
        return list(range(steps + 1))
    ticks = [0, 1]
    for left in range(most - 1, 0, -1):
        ticks.append(max(ticks[-1] + 1, round(ticks[-1] * (steps / ticks[-1]) ** (1 / left))))
    return ticks
