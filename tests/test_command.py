import shutil

import nbformat
import pytest
from oracles import LESSONS

from gdlib.command import main as command
from gdlib.command.main import main


def test_copy_never_overwrites(tmp_path):
    mine = tmp_path / LESSONS[3].name
    mine.write_text("my work")
    main(["copy", str(tmp_path)])
    assert mine.read_text() == "my work"
    assert (tmp_path / LESSONS[0].name).read_bytes() == LESSONS[0].read_bytes()
    assert len(list(tmp_path.iterdir())) == 11
    with pytest.raises(SystemExit, match="cannot use"):
        main(["copy", str(mine)])


@pytest.mark.parametrize(
    ("words", "folder", "flags"),
    [
        ("--port 9000", "my-lessons", ["--port", "9000"]),
        ("here --no-browser", "here", ["--no-browser"]),
    ],
)
def test_lab_passes_flags_on(monkeypatch, words, folder, flags):
    calls = []
    monkeypatch.setattr(command, "lab", lambda *args: calls.append((str(args[0]), args[1])))
    main(["lab", *words.split()])
    assert calls == [(folder, flags)]


@pytest.fixture
def course(tmp_path, require):
    """A lecturer's folder and a site, with functions to write one and export the other."""
    require(shutil.which("npm"), "npm")
    source, site = tmp_path / "mine", tmp_path / "site"
    source.mkdir()

    def write(name, code):
        cells = [
            nbformat.v4.new_markdown_cell("# A <b> title\n[data](data.txt)"),
            nbformat.v4.new_code_cell(code),
        ]
        nbformat.write(nbformat.v4.new_notebook(cells=cells), source / f"{name}.ipynb")

    def export(*flags):
        main(["export", str(site), "--lessons", str(source), *flags])

    return source, site, write, export


def snapshot(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_export_touches_only_its_own_files(course):
    source, site, write, export = course
    (source / "data.txt").write_text("forty-two")
    write("week 1", "print(open('data.txt').read())")
    write("old", "1")
    export("--repo", "someone/course")
    assert "forty-two" in (site / "week 1.html").read_text("utf-8")
    assert (site / "data.txt").read_text() == "forty-two"
    contents = (site / "index.html").read_text("utf-8")
    assert "someone/course/HEAD?urlpath=lab/tree/notebooks/week%201.ipynb" in contents
    assert "A &lt;b&gt; title" in contents

    (site / "CNAME").write_text("mine")
    (site / "notebooks" / "old.ipynb").write_text("edited")
    (source / "old.ipynb").unlink()
    export()
    assert not (site / "old.html").exists()
    assert (site / "CNAME").read_text() == "mine"
    assert (site / "notebooks" / "old.ipynb").read_text() == "edited"

    before = snapshot(site)
    write("week 1", "1 / 0")
    with pytest.raises(SystemExit, match="(?s)week 1.ipynb failed.*ZeroDivisionError"):
        export()
    write("old", "1")
    with pytest.raises(SystemExit, match="old.ipynb is in the way"):
        export()
    assert snapshot(site) == before


def test_export_explains_what_it_lacks(course, monkeypatch):
    source, _, write, export = course
    with pytest.raises(SystemExit, match="no notebooks"):
        export()
    write("one", "1")
    with pytest.raises(SystemExit, match="OWNER/REPO"):
        export("--repo", '"><script>')
    monkeypatch.setenv("PATH", "")
    with pytest.raises(SystemExit, match="npm was not found"):
        export()
    (source / "two.ipynb").write_text("{")
    with pytest.raises(SystemExit, match="two.ipynb is not a notebook"):
        export()
