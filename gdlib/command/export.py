"""`gdlib export`: run the lessons and build a site that needs no kernel and no network."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import quote, unquote

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

from .lessons import lesson_folder
from .libraries import ExportError, fetch_libraries
from .pages import TEMPLATES, Lesson, index_page, lesson_page
from .publish import check_room, publish

CELL_SECONDS = 600


def export(site: Path, source: Path | None = None, repo: str | None = None) -> None:
    if repo and not re.fullmatch(r"[\w-]+/[\w.-]+", repo, re.ASCII):
        raise ExportError(f"--repo must look like OWNER/REPO, not {repo!r}")
    files = sorted((source or lesson_folder()).glob("[!.]*.ipynb"))
    if not files:
        raise ExportError(f"there are no notebooks in {source}")
    lessons = [Lesson(file, _read(file), _binder_link(repo, file, source)) for file in files]
    names = ["index.html", *(name for file in files for name in _outputs(file))]
    if len({name.lower() for name in names}) < len(names):
        raise ExportError(f"two pages would be called {max(names, key=names.count)}; rename one")
    check_room(site, names)

    site.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=site, prefix=".building-") as temporary:
        built = Path(temporary)
        print("Fetching the browser libraries", flush=True)
        fetch_libraries(built / "lib")
        for file in [*TEMPLATES.glob("*.css"), *TEMPLATES.glob("*.js")]:
            shutil.copyfile(file, built / "lib" / file.name)
        (built / "notebooks").mkdir()
        for position, lesson in enumerate(lessons):
            print(f"[{position + 1}/{len(lessons)}] {lesson.file.name}", flush=True)
            _execute(lesson)
            page, deck, download = (built / name for name in _outputs(lesson.file))
            page.write_text(lesson_page(lessons, position, slides=False), encoding="utf-8")
            deck.write_text(lesson_page(lessons, position, slides=True), encoding="utf-8")
            shutil.copyfile(lesson.file, download)
            for linked in _linked_files(lesson):
                (built / linked).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(lesson.file.parent / linked, built / linked)
        (built / "index.html").write_text(index_page(lessons), encoding="utf-8")
        publish(built, site)
    print(f"Done. Open {site / 'index.html'}")


def _outputs(file: Path) -> list[str]:
    return [f"{file.stem}.html", f"{file.stem}.slides.html", f"notebooks/{file.name}"]


def _linked_files(lesson: Lesson) -> list[Path]:
    """The files in the lesson's folder that its text links to, such as a data set."""
    folder = lesson.file.parent.resolve()
    text = "".join(cell.source for cell in lesson.book.cells if cell.cell_type == "markdown")
    links = [(folder / unquote(link)).resolve() for link in re.findall(r"\]\(([^)#:]+)\)", text)]
    return [
        link.relative_to(folder)
        for link in links
        if link.is_relative_to(folder) and link.suffix != ".ipynb" and link.is_file()
    ]


def _read(file: Path) -> nbformat.NotebookNode:
    try:
        book: nbformat.NotebookNode = nbformat.read(file, as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise ExportError(f"{file} is not a notebook that can be read: {error}") from None
    return book


def _execute(lesson: Lesson) -> None:
    client = NotebookClient(lesson.book, timeout=CELL_SECONDS, kernel_name="python3")
    try:
        client.execute(
            cwd=lesson.file.parent,
            env={**os.environ, "GDLIB_EXPORT": "1"},
            stderr=subprocess.DEVNULL,
        )
    except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        plain = re.sub(r"\x1b\[[\d;]*m", "", str(error))
        raise ExportError(
            f"{lesson.file.name} failed, so the site is unchanged.\n{plain}"
        ) from None


def _binder_link(repo: str | None, file: Path, source: Path | None) -> str:
    """A lecturer's folder is taken to be where it is in their git checkout."""
    file = file.resolve()
    root = next((folder for folder in file.parents if source and (folder / ".git").exists()), None)
    path = file.relative_to(root).as_posix() if root else f"notebooks/{file.name}"
    return f"https://mybinder.org/v2/gh/{repo}/HEAD?urlpath=lab/tree/{quote(path)}" if repo else ""
