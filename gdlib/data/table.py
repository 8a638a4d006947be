"""`read_table`: find the table in a file, and read its numbers or say which cell is wrong."""

import re
from collections.abc import Sequence
from os import PathLike
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..maths.inputs import Array
from . import cells
from .cells import Rows
from .numbers import is_missing, is_number, readings

TOTAL = re.compile(
    r"\W*((grand|sub)\W?)?(totals?|totale|sum|summe|gesamt|average|mean|[合总總共小][计計]|总和|平均值?)"
    r"\W*(\(.*\)|of .*|for .*)?|.* total\W*",
    re.IGNORECASE,
)


def read_table(path: str | PathLike[str], columns: Sequence[str] | None = None) -> pd.DataFrame:
    """The columns asked for, or else every numeric one, from a CSV, TSV or xlsx file.

    Missing values become NaN. `table.attrs["notes"]` lists whatever was left out.
    """
    table, problems = parse_table(cells.read_bytes(Path(path)), columns)
    if problems:
        raise ValueError(problems[0])
    return table


def parse_table(
    content: bytes, columns: Sequence[str] | None = None
) -> tuple[pd.DataFrame, list[str]]:
    """The columns that can be read, and what is wrong with each of the others."""
    columns = (
        [columns]
        if isinstance(columns, str)
        else None
        if columns is None
        else list(map(str, columns))
    )
    if not content.strip():
        raise ValueError("the file is empty")
    if not content.startswith(b"PK\x03\x04"):
        return _table(*cells.text_rows(content), columns)
    errors = []
    for name, rows in cells.sheets(content):
        try:
            _header_row(rows, columns)
        except ValueError as error:  # perhaps a cover sheet
            errors.append(f"sheet {name!r}: {error}")
            continue
        table, problems = _table("", rows, columns)
        table.attrs["notes"].insert(0, f"Read the sheet {name!r}.")
        return table, problems
    raise ValueError("; ".join(errors) or "the workbook has no visible sheet")


def _key(name: str) -> str:
    return " ".join(name.split()).casefold()


def _header_row(rows: Rows, columns: list[str] | None) -> int:
    """The row with the names asked for, or else the fullest row of text above the numbers."""
    wanted = {_key(name) for name in columns or []}
    top = [[cell for cell in row if not is_missing(cell)] for row in rows[:100]]
    for i, row in enumerate(top):
        if wanted and wanted <= set(map(_key, row)):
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
        absent = next(name for name in columns if _key(name) not in map(_key, top[header]))
        found = ", ".join(repr(name.strip()) for name in top[header])
        raise ValueError(f"there is no column {absent!r}; row {header + 1} has {found}")
    return header


def _body(rows: Rows, header: int, ragged: bool, notes: list[str]) -> tuple[list[int], Rows]:
    """The data rows and their row numbers, without blank rows, footnotes or closing totals."""
    width = max(j + 1 for j, name in enumerate(rows[header]) if name.strip())
    kept = [i for i in range(header + 1, len(rows)) if "".join(rows[i]).strip()]
    while kept:
        first, *rest = last = rows[kept[-1]]
        footnote = width > 1 and not "".join(rest).strip() and not is_number(first)
        if not footnote and not _is_total(last):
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


def _is_total(row: tuple[str, ...]) -> bool:
    """Whether the row's only words, or its first, call it a total."""
    words = [cell for cell in row if not is_missing(cell) and not is_number(cell)]
    return bool(words and TOTAL.fullmatch(words[0]))


def _table(separator: str, rows: Rows, columns: list[str] | None) -> tuple[pd.DataFrame, list[str]]:
    header, notes = _header_row(rows, columns), list[str]()
    numbers, body = _body(rows, header, not separator, notes)
    texts = list(zip(*body, strict=True))
    names = [" ".join(name.split()) for name in rows[header][: len(texts)]]
    options = [readings(column) for column in texts]
    certain = [option for option in options if len(option) == 1]
    marks = {mark for option in certain for mark in option if not np.isinf(option[mark]).any()}
    keys = [_key(name) for name in names]
    chosen = [(name, keys.index(_key(name))) for name in columns or []]
    table, problems = {}, []
    for name, j in chosen or [(name, j) for j, name in enumerate(names) if name or j]:
        values = next(iter(options[j].values()))
        if not columns and np.isfinite(values).sum() < max(1, np.isinf(values).sum()):
            notes += [f"Left out {name!r}, which is not a column of numbers."] * bool(name)
            continue
        try:
            if not name or keys.count(keys[j]) > 1:
                raise ValueError(f"column {j + 1} needs a name of its own in row {header + 1}")
            table[name] = _values(name, texts[j], numbers, options[j], marks, separator)
        except ValueError as error:
            problems.append(str(error))
    if not table:
        raise ValueError(problems[0] if problems else "no column holds plain numbers")
    _refuse_totals(numbers, body, texts, options)
    frame = pd.DataFrame(table)
    frame.attrs["notes"] = notes
    return frame, problems


def _values(
    name: str,
    texts: Sequence[str],
    numbers: list[int],
    options: dict[str, Array],
    marks: set[str],
    separator: str,
) -> Array:
    """One column. Where 1.234 could be either, the file's other columns decide."""

    def refuse(faults: ArrayLike, why: str) -> None:
        for i in np.flatnonzero(faults)[:1]:
            raise ValueError(f"row {numbers[i]}, column {name!r}: {texts[i][:40]!r} {why}")

    point, comma = options.get("."), options.get(",")
    values = next(iter(options.values()))
    refuse(np.isinf(values), "is not a finite number. Correct it, or empty the cell")
    if np.isnan(values).all():
        raise ValueError(f"column {name!r} is empty")
    if point is None or comma is None:
        return values
    dots_only = not any("," in text for text in texts)
    if dots_only and (not separator or separator != ";" and "," not in marks):
        return point
    if len(marks) == 1 and not (dots_only and separator == ","):
        return options[next(iter(marks))]
    refuse(
        abs(point - comma) > 0,
        "could be a decimal or thousands. Save it with no thousands separator, or as xlsx",
    )
    return values


def _refuse_totals(
    numbers: list[int], body: Rows, texts: list[tuple[str, ...]], options: list[dict[str, Array]]
) -> None:
    """A totals row among the data, or one with no label, is for a person to judge."""
    columns = [next(iter(option.values())) for option in options]
    suspects = set()
    for column, values in zip(texts, columns, strict=True):
        labels = {
            text
            for text in {column[i] for i in np.flatnonzero(np.isinf(values))}
            if TOTAL.fullmatch(text)
        }
        suspects |= (
            {i for i, text in enumerate(column) if text in labels and _is_total(body[i])}
            if labels
            else set()
        )
    numeric = [np.where(np.isinf(v), np.nan, v) for v in columns if np.isfinite(v).sum() > 3]
    for end in (0, len(body) - 1):
        sums = [_is_sum(v[end], np.delete(v, end)) for v in numeric if not np.isnan(v[end])]
        if sum(sums) > len(sums) / 2 or sum(sums) > 1:
            suspects.add(end)
    if suspects:
        raise ValueError(
            f"row {numbers[min(suspects)]} looks like a totals row, which is not data. Delete it"
        )


def _is_sum(value: float, others: Array) -> bool:
    slack = 1e-4 * abs(value) * bool(np.nansum(others % 1))  # a sum of decimals may be rounded
    return bool(
        abs(np.nansum(others) - value) <= slack
        and np.count_nonzero(others) > 2
        and value not in others
    )
