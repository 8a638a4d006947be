"""The mechanism behind every live picture.

A layer is a function that returns marks. Its parameters name the sliders and the draggable
handles that it follows, and it is run ahead of time for every stop of those sliders.
"""

import inspect
import threading
import time
import traceback
from collections.abc import Callable, Mapping, Sequence
from itertools import product
from typing import Any

import ipywidgets as widgets
import numpy as np
from IPython.display import Image, display

from ..maths.guards import quietly
from . import backdrop
from .controls import Slider
from .marks import Mark, Panel, note, pack
from .view import Box, View, close_all, close_on_rerun, exporting

Layer = Callable[..., list[Mark]]
Key = tuple[int, tuple[int, ...]]  # a layer, and a stop for each of its sliders

# Seconds of tabulating in the cell itself, and then for each request from the browser.
FIRST_SLICE, LATER_SLICE = 1.5, 0.15


def explain(error: BaseException) -> str:
    """An exception in one line, with the notebook's own line if one raised it."""
    if isinstance(error, NotImplementedError):
        return "is not written yet."
    own = [
        frame.line
        for frame in traceback.extract_tb(error.__traceback__)
        if frame.line and ("ipykernel_" in frame.filename or frame.filename.startswith("<"))
    ]
    where = f" (in the line “{own[-1]}”)" if own else ""
    return f"raised {type(error).__name__}: {str(error)[:300]}{where}"


class Live:
    """Panels, sliders and layers. Leave it as a cell's last line, or pass it to `display`."""

    def __init__(
        self,
        panels: Sequence[Panel],
        sliders: Sequence[Slider],
        layers: Sequence[Layer],
        handles: Mapping[str, Any] | None = None,
    ) -> None:
        self.panels, self.layers = panels, layers
        self.sliders = {slider.name: slider for slider in sliders}
        self.needs = [list(inspect.signature(layer).parameters) for layer in layers]
        self.follows = [[name for name in names if name in self.sliders] for names in self.needs]
        self.handles = {name: list(map(float, at)) for name, at in (handles or {}).items()}
        self.frames: dict[Key, list[Mark]] = {}
        self.unsent: list[Key] = []
        self.lock = threading.RLock()  # some JupyterLabs answer widgets on a second thread
        self.controls: dict[str, widgets.SelectionSlider] = {}
        self.flags: dict[str, widgets.HTML] = {}
        self.links: list[widgets.Widget] = []
        self.widget = Box(_dom_classes=["gd-live"])
        self._build()

    def _build(self) -> None:
        rows = []
        for name, slider in self.sliders.items():
            self.controls[name] = slider.widget()
            rows.append(self.controls[name])
            if slider.flags:
                flags = slider.flags_html(self.handles)
                self.flags[name] = widgets.HTML(flags, _dom_classes=["gd-flags"])
                rows.append(self.flags[name])
        stops = {name: control.index for name, control in self.controls.items()}
        caption = ",  ".join(
            f"{slider.label} = {slider.text(stops[name])}"
            for name, slider in self.sliders.items()
            if name != "step"
        )
        image, still = backdrop.render(self.panels, self.marks(), caption)
        alt = "; ".join(_describe(panel) for panel in self.panels)
        self.still = Image(still, width=backdrop.WIDTH * len(self.panels), alt=alt)
        scene = {
            "panels": [vars(p) | {"backdrop": None, "alt": _describe(p)} for p in self.panels],
            "geometry": backdrop.GEOMETRY,
            "stops": {name: len(slider.stops) for name, slider in self.sliders.items()},
            "layers": self.follows,
            "backdrop": image,
            "offline": exporting(),
        }
        self.view = View(stops, scene=scene, fresh=self._pack(self.unsent), handles=self.handles)
        self.links = [
            widgets.jslink((control, "index"), (self.view, f"at_{name}"))
            for name, control in self.controls.items()
        ]
        self.view.observe(self._dragged, "handles")
        self.view.observe(self._asked, "wanted")
        self.widget.children = [*rows, self.view]

    def marks(self) -> list[Mark]:
        """The marks for the controls as they stand."""
        return [mark for key in self._on_show() for mark in self._frame(key)]

    def fill(self, seconds: float = np.inf) -> None:
        """Tabulate the missing frames, nearest first, and send them when done or out of time."""
        with self.lock:
            deadline = time.perf_counter() + seconds
            self.marks()
            missing = [
                (sum(abs(a - b) for a, b in zip(stops, now, strict=True)), (layer, stops))
                for layer, now in self._on_show()
                for stops in product(
                    *(range(len(self.sliders[n].stops)) for n in self.follows[layer])
                )
                if (layer, stops) not in self.frames
            ]
            for _, key in sorted(missing):
                if time.perf_counter() > deadline:
                    self.view.fresh = self._pack(self.unsent)
                    return
                self._frame(key)
            if self.unsent:
                with self.view.hold_sync():
                    self.view.table, self.view.fresh = self._pack(list(self.frames)), {}
                self.unsent = []

    def close(self) -> None:
        """Remove the picture, and free its memory in the kernel and the browser."""
        with self.lock:
            for widget in [*self.links, self.widget]:
                close_all(widget)
            self.widget.children = []
            # IPython's Out keeps this object for good, so it must let go of everything large.
            self.frames, self.controls, self.flags, self.sliders = {}, {}, {}, {}
            self.links, self.layers, self.panels, self.follows, self.unsent = [], [], [], [], []
            vars(self).pop("view", None)
            vars(self).pop("still", None)

    def _ipython_display_(self) -> None:
        if not self.layers:
            print("This picture was closed when its cell ran again.")
            return
        close_on_rerun(self)
        display(self.still, self.widget)  # the still hides itself while the widget is live
        self.fill(np.inf if exporting() else FIRST_SLICE)

    def _on_show(self) -> list[Key]:
        return [
            (layer, tuple(self.controls[name].index for name in names))
            for layer, names in enumerate(self.follows)
        ]

    def _frame(self, key: Key) -> list[Mark]:
        if key not in self.frames:
            layer, stops = key
            values = {name: np.array(at) for name, at in self.handles.items()}
            for name, stop in zip(self.follows[layer], stops, strict=True):
                values[name] = self.sliders[name].stops[stop]
            try:
                with quietly():  # the picture itself shows a divergence
                    marks = self.layers[layer](*(values[name] for name in self.needs[layer]))
            except Exception as error:
                marks = [note(f"The function {explain(error)}", alarm=True)]
            self.frames[key] = marks
            self.unsent.append(key)
        return self.frames[key]

    def _pack(self, keys: Sequence[Key]) -> dict[str, Any]:
        frames = {",".join(map(str, [key[0], *key[1]])): self.frames[key] for key in keys}
        return pack(frames, self.handles)

    def _dragged(self, change: Any) -> None:
        """Answer with the frames on show alone. The browser asks for the rest once it lets go."""
        with self.lock:
            moved = {name for name, at in change.new.items() if at != self.handles[name]}
            self.handles = change.new
            self.frames = {
                key: marks
                for key, marks in self.frames.items()
                if not moved & {*self.needs[key[0]]}
            }
            self.unsent = [key for key in self.unsent if key in self.frames]
            self.marks()
            self.view.fresh = self._pack(self.unsent)
            for name, flags in self.flags.items():
                flags.value = self.sliders[name].flags_html(self.handles)

    def _asked(self, _: Any) -> None:
        self.fill(LATER_SLICE)


def _describe(panel: Panel) -> str:
    across, up = panel.labels
    return f"{panel.title}: {up} against {across}" if across else panel.title
