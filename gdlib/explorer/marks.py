"""What a live picture is made of, and how it is packed for the browser."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes

from ..pictures.draw import Range, Style

FAR = 1e30  # beyond every axis, yet within a float32


@dataclass(frozen=True)
class Panel:
    """One pair of fixed axes. `backdrop` draws whatever never moves."""

    name: str
    title: str
    labels: tuple[str, str]
    xlim: Range
    ylim: Range
    backdrop: Callable[[Axes], object] | None = None
    scales: tuple[str, str] = ("linear", "linear")  # or log, or asinh
    drags: str = ""  # the handle or slider that dragging here moves


class Mark(NamedTuple):
    """Something that moves. `data` is x and y, and z after a camera mark.

    An array with two axes has a row for each moment. Those rows, or a trail's or a readout's
    entries, are spread evenly over the step slider. The kinds:

    line     a polyline with its style's markers; NaN breaks it
    trail    a line drawn up to the current step, which gets a larger marker
    area     a filled outline
    arrow    from the first point to the second
    stems    verticals from the points (x, y) to the line whose ends are the next two arrays
    label    `text`, centred on the point
    camera   a 2 × 4 matrix, flat, that maps the panel's later (x, y, z, 1) to its axes
    readout  `text` above the panels, each {} filled from an array's entry for this step
    note     `text` below the panels
    alarm    a note that something went wrong, shown in place of the other notes
    """

    kind: str
    panel: str = ""
    data: tuple[Any, ...] = ()
    style: Style = Style()
    text: str = ""


def note(text: str, alarm: bool = False) -> Mark:
    return Mark("alarm" if alarm else "note", text=text)


def pack(frames: Mapping[str, list[Mark]], handles: Mapping[str, Any]) -> dict[str, Any]:
    """Frames as a JSON index into one float32 buffer, in which equal arrays are stored once."""
    offsets: dict[bytes, int] = {}
    styles: dict[Style, int] = {}
    size = 0

    def place(values: Any) -> list[int]:
        nonlocal size
        array = np.asarray(values, dtype=np.float32)
        offset = offsets.setdefault(array.tobytes(), size)
        size += array.size * (offset == size)
        return [offset, array.size, array.shape[1] if array.ndim == 2 else 0]

    def entry(mark: Mark) -> list[Any]:
        style = styles.setdefault(mark.style, len(styles))
        return [mark.kind, mark.panel, list(map(place, mark.data)), style, mark.text]

    with np.errstate(over="ignore"):
        index = {key: list(map(entry, marks)) for key, marks in frames.items()}
    header = {"frames": index, "styles": [s._asdict() for s in styles], "handles": handles}
    numbers = np.frombuffer(b"".join(offsets), dtype=np.float32).clip(-FAR, FAR)
    text = json.dumps(header, separators=(",", ":"), ensure_ascii=False)
    return {"index": text.encode(errors="replace"), "numbers": numbers.astype("<f4").tobytes()}
