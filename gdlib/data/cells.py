"""From the bytes of a CSV, TSV or xlsx file to rows of text."""

import csv
import io
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import charset_normalizer
import clevercsv

MAX_BYTES = 20_000_000
MAX_UNPACKED = 150_000_000
MAX_FILE_CELLS = 3_000_000
ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]

Rows = list[tuple[str, ...]]


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise ValueError(f"the file is {size / 1e6:.1f} MB; the limit is {MAX_BYTES / 1e6:.0f} MB")


def read_bytes(path: Path) -> bytes:
    check_size(path.expanduser().stat().st_size)
    return path.expanduser().read_bytes()


def _check_cells(count: int) -> None:
    if count > MAX_FILE_CELLS:
        raise ValueError(f"the file has more than the limit of {MAX_FILE_CELLS:,} cells")


def text_rows(content: bytes) -> tuple[str, Rows]:
    """The separator and the rows."""
    text = str(charset_normalizer.from_bytes(content, cp_isolation=ENCODINGS).best() or "\0")
    if "\0" in text:
        raise ValueError("the file is not text that can be read; save it as CSV UTF-8 or as xlsx")
    sample = list(filter(None, text[:20_000].splitlines()[:60]))
    # Commas also turn up in names and numbers, so another separator on every line beats them.
    everywhere = [mark for mark in ";\t" if all(mark in line for line in sample)]
    dialect = clevercsv.Detector().detect("\n".join(sample), delimiters=everywhere or list(",;\t|"))
    separator = (dialect and dialect.delimiter) or ","
    _check_cells(text.count(separator) + text.count("\n"))
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    rows: Rows = []
    try:
        rows.extend(map(tuple, reader))
    except csv.Error as error:
        raise ValueError(f"row {len(rows) + 1} has a stray quotation mark ({error})") from None
    return separator, rows


def sheets(content: bytes) -> Iterator[tuple[str, Rows]]:
    """The name and the rows of each visible sheet."""
    import openpyxl

    def texts(rows: Iterable[tuple[Any, ...]]) -> Iterator[tuple[str, ...]]:
        count = 0
        for row in rows:
            _check_cells(count := count + len(row) + 1)
            yield tuple("" if cell is None else str(cell) for cell in row)

    try:
        if (
            sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).filelist)
            > MAX_UNPACKED
        ):
            raise ValueError(
                f"the workbook unpacks to over the limit of {MAX_UNPACKED / 1e6:.0f} MB"
            )
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        for sheet in book.worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()  # some programs record the wrong size
                yield sheet.title, list(texts(sheet.iter_rows(values_only=True)))
    except (zipfile.BadZipFile, KeyError, OSError, SyntaxError) as error:
        raise ValueError("the file is damaged, or is not an xlsx workbook") from error
