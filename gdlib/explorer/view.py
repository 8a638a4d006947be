"""The one widget that draws, and the lifetime of the widgets around it."""

import os
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets
from IPython.core.getipython import get_ipython

HERE = Path(__file__).parent
STILL_TEXT = "▲ This picture has sliders. Run the cell to use them."


def exporting() -> bool:
    """Whether this kernel is filling a static page, which will have no kernel behind it."""
    return "GDLIB_EXPORT" in os.environ


class View(anywidget.AnyWidget):
    """Draws marks over the backdrop. Each slider adds a trait, `at_NAME`, for its stop."""

    _esm = (HERE / "view.js").read_text(encoding="utf-8")
    _css = (HERE / "view.css").read_text(encoding="utf-8")

    scene: Any = traitlets.Dict().tag(sync=True)  # panels, layers and backdrop: set once
    table: Any = traitlets.Dict().tag(sync=True)  # every frame, as last completed
    fresh: Any = traitlets.Dict().tag(sync=True)  # newer frames, while the table is refilled
    handles: Any = traitlets.Dict().tag(sync=True, echo_update=False)  # where things were dragged
    wanted: Any = traitlets.Int().tag(sync=True, echo_update=False)  # raised to ask for more frames

    def __init__(self, stops: dict[str, int], **state: Any) -> None:
        trait = traitlets.Int
        self.add_traits(**{f"at_{n}": trait(i).tag(sync=True) for n, i in stops.items()})
        super().__init__(**state)


class Box(widgets.VBox):
    """A column of widgets that reads as a sentence where widgets cannot be shown."""

    def __repr__(self) -> str:
        return STILL_TEXT


def close_all(widget: widgets.Widget) -> None:
    """Close a widget with its children, layout and style, which would otherwise live for ever."""
    parts = [getattr(widget, name, None) for name in ("layout", "style")]
    widget.close()
    for part in [*getattr(widget, "children", ()), *filter(None, parts)]:
        close_all(part)


_shown: dict[str, tuple[int, list[Any]]] = {}


def close_on_rerun(picture: Any) -> None:
    """Close the pictures that this cell showed when it last ran, and remember this one."""
    shell: Any = get_ipython()
    cell = getattr(shell, "parent_header", {}).get("metadata", {}).get("cellId")
    if cell is None:
        return
    run, pictures = _shown.get(cell, (None, []))
    if run != shell.execution_count:
        for old in pictures:
            old.close()
        pictures = []
    _shown[cell] = shell.execution_count, [*pictures, picture]
