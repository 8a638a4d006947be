"""`read_table`: find the table in a file, and read its numbers or say which cell is wrong."""

import re
from collections.abc import Sequence
from itertools import compress
from os import PathLike
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..maths.inputs import Array
from . import cells
from .cells import Rows
from .layout import body_rows, header_row, key
from .numbers import readings, without_unit
from .totals import possible_totals

FAILED = re.compile(r"#[A-Z/0]+[!?]")  # a spreadsheet's #DIV/0!, which stands for a number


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
    if columns is not None:
        columns = [columns] if isinstance(columns, str) else list(map(str, columns))
    if not content.strip():
        raise ValueError("the file is empty")
    if not content.startswith(b"PK\x03\x04"):
        return _table(*cells.text_rows(content), columns)
    errors = []
    for name, rows in cells.sheets(content):
        try:
            header_row(rows, columns)
        except ValueError as error:  # perhaps a cover sheet
            errors.append(f"sheet {name!r}: {error}")
            continue
        table, problems = _table("", rows, columns)
        table.attrs["notes"].insert(0, f"Read the sheet {name!r}.")
        return table, problems
    raise ValueError("; ".join(errors) or "the workbook has no visible sheet")


def _table(separator: str, rows: Rows, columns: list[str] | None) -> tuple[pd.DataFrame, list[str]]:
    header, notes = header_row(rows, columns), list[str]()
    numbers, body = body_rows(rows, header, not separator, notes)
    texts, units = zip(*map(without_unit, zip(*body, strict=True)), strict=True)
    names = [" ".join(name.split()) for name in rows[header][: len(texts)]]
    options = [readings(column) for column in texts]
    certain = [option for option in options if len(option) == 1]
    marks = {mark for option in certain for mark in option if not np.isinf(option[mark]).any()}
    keys = [key(name) for name in names]
    chosen = [(name, keys.index(key(name))) for name in columns or []]
    table, problems = {}, []
    for name, j in chosen or [(name, j) for j, name in enumerate(names) if name or j]:
        values = next(iter(options[j].values()))
        words = sum(not FAILED.fullmatch(text) for text in compress(texts[j], np.isinf(values)))
        if not columns and np.isfinite(values).sum() < max(1, words):
            if name:
                notes.append(f"Left out {name!r}, which is not a column of numbers.")
            continue
        try:
            if not name or keys.count(keys[j]) > 1:
                raise ValueError(f"column {j + 1} needs a name of its own in row {header + 1}")
            table[name] = _values(name, texts[j], numbers, options[j], marks, separator)
            if units[j]:
                notes.append(f"Read {name!r} without its unit, {units[j]}.")
        except ValueError as error:
            problems.append(str(error))
    if not table:
        raise ValueError(problems[0] if problems else "no column holds plain numbers")
    if totals := possible_totals(texts, [next(iter(option.values())) for option in options]):
        raise ValueError(
            f"row {numbers[totals[0]]} looks like a totals row. Delete it, or relabel it"
        )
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

    def refusal(faults: ArrayLike, why: str) -> ValueError:
        i = int(np.argmax(faults))
        return ValueError(f"row {numbers[i]}, column {name!r}: {texts[i][:40]!r} {why}")

    point, comma = options.get("."), options.get(",")
    values = next(iter(options.values()))
    if np.isinf(values).any():
        raise refusal(np.isinf(values), "is not a finite number. Correct it, or empty the cell")
    if np.isnan(values).all():
        raise ValueError(f"column {name!r} is empty")
    if point is None or comma is None or np.array_equal(point, comma, equal_nan=True):
        return values
    dots_only = not any("," in text for text in texts)
    # No program writes both 950 and 1.200 as decimals: it pads every number or none.
    padded = any(re.search(r"\.\d\d0\b", text) for text in texts)
    grouped = dots_only and padded and (point == comma).any()
    if dots_only and not grouped and (not separator or (separator != ";" and "," not in marks)):
        return point
    if marks == {","} and not (dots_only and separator == ","):
        return comma
    if marks == {"."} and not grouped:
        return point
    advice = "could be a decimal or thousands. Save it with no thousands separator"
    raise refusal(abs(point - comma) > 0, advice)
