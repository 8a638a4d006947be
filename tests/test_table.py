import csv
import io
import re

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

import gdlib
from gdlib.data.cells import MAX_BYTES
from gdlib.data.table import parse_table

CLEAN = (
    "tree,height,mass\noak,12.5,1040.25\nash,9,610\nelm,21.75,2200.5\nyew,7.5,395\nfir,30,1800\n"
)
VALUES = [[12.5, 1040.25], [9, 610], [21.75, 2200.5], [7.5, 395], [30, 1800]]
GERMAN = CLEAN.replace(",", ";").replace(".", ",")


@pytest.fixture
def read(tmp_path):
    def from_content(content, columns=None):
        (tmp_path / "t").write_bytes(content.encode() if isinstance(content, str) else content)
        return gdlib.read_table(tmp_path / "t", columns)

    return from_content


def workbook(*sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


FORMS = {
    "clean": CLEAN,
    "byte order mark": CLEAN.encode("utf-8-sig"),
    "utf-16 with tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "decimal commas": GERMAN,
    "thousands points": GERMAN.replace("1040", "1.040").replace("1800", "1.800"),
    "thousands commas": CLEAN.replace("1040.25", '"1,040.25"').replace("1800", '"1,800"'),
    "spaces": CLEAN.replace(",", " , "),
    "titles": "Survey, 2020\n# by plot\n,,\n" + CLEAN,
    "separator line": "sep=;\n" + GERMAN,
    "blank rows": CLEAN.replace("ash", "\n,,\nash") + ",,\n",
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "totals and footnote": CLEAN + "Total,80.75,6045.75\nSource: a survey\n",
    "Chinese totals": (CLEAN + "合计,80.75,6045.75\n").encode("gbk"),
    "currency": CLEAN.replace(",610", ",£610"),
    "units": re.sub(r"(\d)\n", r"\1 kg\n", CLEAN),
    "a category called Average": CLEAN.replace("ash", "Average").replace("fir", "Average"),
    "a footnote with a comma": CLEAN + "Source: a survey, 2020\n",
    "a workbook with a margin": workbook(
        [[None, *row] for row in [["height", "mass"], *VALUES, ["mine"]]]
    ),
    "full-width digits": CLEAN.replace("610", "６１０"),
    "workbook": workbook([["About"]], [["Title"], [], ["height", "mass"], *VALUES]),
}


@pytest.mark.parametrize("columns", [None, [" HEIGHT", "mass"]])
@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_numbers(read, form, columns):
    table = read(FORMS[form], columns)
    assert list(table) == (columns or ["height", "mass"])
    assert_array_equal(table, VALUES)


@pytest.mark.parametrize(
    ("names", "encoding"), [(["树高", "重量"], "gbk"), (["Höhe", "coût €"], "cp1252")]
)
def test_names_survive_their_encoding(read, names, encoding):
    assert list(read(CLEAN.replace("height,mass", ",".join(names)).encode(encoding))) == names


def test_awkward_names(read):
    assert_array_equal(read("Na,K\n1,2\n", ["Na", "K"]), [[1, 2]])
    assert_array_equal(read("l, cm;m, kg\n1,5;2,5\n2,5;3,5\n"), [[1.5, 2.5], [2.5, 3.5]])
    with pytest.raises(ValueError, match="'200-'"):
        read("x,y\n1,200-\n2,300-\n", ["y"])


def test_gaps_are_nan(read):
    assert_array_equal(read("a,b\n1,\nn/a,2\nNaN,3\n"), [[1, np.nan], [np.nan, 2], [np.nan, 3]])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("a,b\n", "no rows of numbers"),
        ("1,2\n3,4\n", "row 1 has numbers, but no row above"),
        (CLEAN.replace("610", "heavy"), "row 3, column 'mass': 'heavy'"),
        (CLEAN.replace("610", "inf"), "row 3, column 'mass'"),
        (CLEAN.replace("610", "6,10"), "row 3 has 4 cells"),
        (CLEAN.replace(",610", ""), "row 3 has 2 cells"),
        (CLEAN.replace("ash", '"ash'), "row 3 has a stray quotation mark"),
        (CLEAN.replace("elm", "Subtotal"), "row 4 looks like a totals row"),
        (CLEAN + ",80.75,6045.75\n", "row 7 looks like a totals row"),
        (CLEAN + "Mean,16.15,1209.15\n", "row 7 looks like a totals row"),
        ("a,b,c\nN,x,1\nN,Total,1\nS,y,2\n", "row 3 looks like a totals row"),
        (CLEAN + "Mean,16.15,1209.15\nSD,9,7\n", "row 7 looks like a totals row"),
        ("a\tb\n1\t950\n2\t1.200\n", "row 3, column 'b'.*decimal or thousands"),
        ("a,b\n1,#DIV/0!\n2,#DIV/0!\n3,4\n", "row 2, column 'b'"),
        (CLEAN.replace("mass", "Height"), "needs a name of its own"),
        ('a,b\n1,"1,234"\n2,"5,678"\n', "row 2, column 'b'.*decimal or thousands"),
        ("a;b\n1;1.234\n2;5.678\n", "row 2, column 'b'.*decimal or thousands"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not text"),
        (b"PK\x03\x04 and no more", "damaged"),
        (workbook([["a", "b"], [1, 2], [3, "#DIV/0!"], [4, 5]]), "row 3, column 'b'"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_faults_are_named(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content)


def test_a_missing_column_lists_the_real_ones(read):
    with pytest.raises(ValueError, match="no column 'age'.*'height'"):
        read(CLEAN, ["mass", "age"])


def test_a_large_file_is_refused(read):
    with pytest.raises(ValueError, match="the limit is 20 MB"):
        read(bytes(MAX_BYTES + 1))


@given(st.integers(0, 10**6), st.sampled_from(",;\t"), st.sampled_from([0, 1, 2, 4, 9]))
def test_what_is_written_is_read_back(seed, separator, places):
    values = np.random.default_rng(seed).normal(0, 500, (12, 3)).round(places)
    file = io.StringIO()
    rows = [[str(v).replace(".", ",") if separator == ";" else v for v in row] for row in values]
    csv.writer(file, delimiter=separator).writerows([["a", "b", "c"], *rows])
    assert_array_equal(parse_table(file.getvalue().encode())[0], values)
