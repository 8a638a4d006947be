"""Read columns of numbers as people write them, and never guess at what 1,234 means."""

import re
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from ..maths.inputs import Array

MISSING = {"", "nan", "n/a", "na", "#n/a", "null", "none"}
_PLAIN = str.maketrans("０１２３４５６７８９．，－＋−", "0123456789.,-+-", "$€£¥￥")
_PATTERNS = {
    mark: re.compile(
        rf"[+-]?(?:(?:[1-9]\d{{0,2}}(?:[{group}\s'’]\d{{3}})+|\d+)(?:[{mark}]\d*)?|[{mark}]\d+)"
        r"(?:[eE][+-]?\d+)?"
    )
    for mark, group in [(".", ","), (",", ".")]
}


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in MISSING


def number(cell: str, mark: str) -> float:
    """The cell's value with `mark` as its decimal mark: NaN if missing, inf if unreadable."""
    text = cell.translate(_PLAIN).strip()
    if not _PATTERNS[mark].fullmatch(text):
        return np.nan if is_missing(cell) else np.inf
    return float(re.sub(rf"[^\d{mark}eE+-]", "", text).replace(mark, "."))


def is_number(cell: str) -> bool:
    return any(np.isfinite(number(cell, mark)) for mark in ".,")


def without_unit(cells: Sequence[str]) -> tuple[Sequence[str], str]:
    """If every cell is a number and then the same unit, as in 12 kg: the numbers, and the unit."""
    filled = (cell for cell in cells if not is_missing(cell))
    found = re.fullmatch(r"(.*\d)\s*([^\d\s.,+−-]{1,6})\s*", next(filled, ""))
    if found and is_number(found[1]) and all(cell.rstrip().endswith(found[2]) for cell in filled):
        bare = [cell if is_missing(cell) else cell.rstrip()[: -len(found[2])] for cell in cells]
        if all(is_missing(cell) or is_number(cell) for cell in set(bare)):
            return bare, found[2]
    return cells, ""


def readings(cells: Sequence[str]) -> dict[str, Array]:
    """The column under each decimal mark that fits it best. Most columns leave no doubt."""
    joined = " ".join(cells)
    present = [mark for mark in ".," if mark in joined]
    not_thousands = re.search(r"[.,](\d{0,2}(?!\d)|\d{4})", joined)
    if "_" not in joined and (not present or (len(present) == 1 and not_thousands)):
        with suppress(ValueError):  # plain numbers are the common case, and far quicker
            plain = np.array([cell.replace(",", ".") or "nan" for cell in cells], dtype=float)
            return dict.fromkeys(present or ".,", plain)
    both = {}
    for mark in ".,":
        values = {cell: number(cell, mark) for cell in set(cells)}
        both[mark] = np.array([values[cell] for cell in cells])
    fewest = min(np.isinf(column).sum() for column in both.values())
    return {mark: column for mark, column in both.items() if np.isinf(column).sum() == fewest}
