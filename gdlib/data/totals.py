"""Recognise totals rows, which must never be fitted as data."""

import re
from collections.abc import Sequence
from itertools import compress

import numpy as np

from ..maths.inputs import Array
from .numbers import is_missing, is_number

TOTAL = re.compile(
    r"\W*(((grand|sub)\W?)?(totals?|totale|sum|summe|(ins)?gesamt(ergebnis)?)"
    r"|[合总總共小][计計]|总和)"
    r"\W*(\(.*\)|of .*|for .*)?|(\S+ ){1,2}(total|ergebnis|汇总)\W*",
    re.IGNORECASE,
)
# These are also everyday categories, so they count only once and at the foot of the table.
AVERAGE = re.compile(r"\W*(all|average|avg|mean|median|std|stdev|mittelwert|平均值?)\W*", re.I)


def is_total(row: Sequence[str]) -> bool:
    """Whether the row's first words call it a total."""
    words = [cell for cell in row if not is_missing(cell) and not is_number(cell)]
    return bool(words and TOTAL.fullmatch(words[0]))


def possible_totals(texts: Sequence[Sequence[str]], columns: Sequence[Array]) -> list[int]:
    """Rows for a person to judge: totals among the data, or with no label, and averages."""
    found, last = set(), len(texts[0]) - 1
    for cells, values in zip(texts, columns, strict=True):
        labels = {cell for cell in set(compress(cells, np.isinf(values))) if TOTAL.fullmatch(cell)}
        found |= {i for i, cell in enumerate(cells) if cell in labels}
        foot = range(max(last - 3, 0), last + 1)
        found |= {i for i in foot if AVERAGE.fullmatch(cells[i]) and cells.count(cells[i]) == 1}
    numeric = [np.where(np.isinf(v), np.nan, v) for v in columns if np.isfinite(v).sum() > 3]
    for end in (0, last):
        sums = [_is_sum(v[end], np.delete(v, end)) for v in numeric if not np.isnan(v[end])]
        if sum(sums) > min(1, len(sums) / 2):
            found.add(end)
    return sorted(found)


def _is_sum(value: float, others: Array) -> bool:
    slack = 1e-4 * abs(value) * bool(np.nansum(others % 1))  # a sum of decimals may be rounded
    return bool(
        abs(np.nansum(others) - value) <= slack
        and np.count_nonzero(others) > 2
        and value not in others
    )
