"""Find the header and the data among a file's titles, blank rows and footnotes."""

import re

import numpy as np

from .cells import Rows
from .numbers import is_missing, is_number
from .totals import is_total

FOOTNOTE = re.compile(
    r"\s*(\* |# |(sources?|notes?|quelle|注|(数据|资料)?来源)\s*[:：])", re.IGNORECASE
)


def key(name: str) -> str:
    return " ".join(name.split()).casefold()


def header_row(rows: Rows, columns: list[str] | None) -> int:
    """The row with the names asked for, or else the fullest row of text above the numbers."""
    wanted = {key(name) for name in columns or []}
    top = [[cell for cell in row if not is_missing(cell)] for row in rows[:100]]
    for i, row in enumerate(rows[:100]):
        if wanted and wanted <= set(map(key, row)):
            return i
    numeric = [i for i, row in enumerate(top) if any(map(is_number, row))]
    if not numeric:
        raise ValueError("there are no rows of numbers")
    width = np.median([len(top[i]) for i in numeric])
    first = next(i for i in numeric if len(top[i]) >= width)
    titles = [i for i in range(first) if top[i] and i not in numeric]
    header = max(titles, key=lambda i: (len(top[i]), top[i][0][0] != "#"), default=None)
    if header is None or len(top[header]) < width - 1:
        raise ValueError(f"row {first + 1} has numbers, but no row above it names every column")
    if columns:
        absent = next(name for name in columns if key(name) not in map(key, top[header]))
        found = ", ".join(repr(name.strip()) for name in top[header])
        raise ValueError(f"there is no column {absent!r}; row {header + 1} has {found}")
    return header


def body_rows(rows: Rows, header: int, ragged: bool, notes: list[str]) -> tuple[list[int], Rows]:
    """The data rows and their row numbers, without blank rows, footnotes or closing totals."""
    named = [j for j, name in enumerate(rows[header]) if name.strip()]
    width = named[-1] + 1
    kept = [i for i in range(header + 1, len(rows)) if "".join(rows[i]).strip()]
    while kept:
        last = rows[kept[-1]]
        first, *rest = (cell for cell in last if cell.strip())
        alone = len(named) > 1 and not rest and last.index(first) <= named[0]
        footnote = (alone and not is_number(first)) or FOOTNOTE.match(first)
        if not footnote and not is_total(last):
            break
        notes.append(
            f"Left out row {kept.pop() + 1}, a {'footnote' if footnote else 'totals row'}."
        )
    if not kept:
        raise ValueError("there is a header but no rows of numbers")
    for i in kept:
        if len(rows[i]) != width:
            if "".join(rows[i][width:]).strip() or (len(rows[i]) < width and not ragged):
                raise ValueError(
                    f"row {i + 1} has {len(rows[i])} cells, but the header names {width}"
                )
            rows[i] = (*rows[i], *[""] * width)[:width]
    return [i + 1 for i in kept], [rows[i] for i in kept]
