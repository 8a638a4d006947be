"""Turn executed notebooks into the site's pages and slide decks."""

import re
from copy import deepcopy
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

import jinja2
from nbconvert import HTMLExporter, SlidesExporter
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

TEMPLATES = Path(__file__).with_name("site")


@dataclass(frozen=True)
class Lesson:
    file: Path
    book: NotebookNode
    binder: str  # a link, or empty

    @property
    def link(self) -> str:
        return quote(self.file.stem)

    @property
    def title(self) -> str:
        return self._opening(r"^# +(.+)") or self.file.stem

    @property
    def question(self) -> str:
        return self._opening(r"^\*\*(.+?)\*\*")

    def _opening(self, pattern: str) -> str:
        text = next((cell.source for cell in self.book.cells if cell.cell_type == "markdown"), "")
        found = re.search(pattern, text, re.MULTILINE)
        return found[1] if found else ""


def index_page(lessons: list[Lesson]) -> str:
    templates = jinja2.Environment(loader=jinja2.FileSystemLoader(TEMPLATES))
    return templates.get_template("contents.html.j2").render(lessons=lessons)


def lesson_page(lessons: list[Lesson], position: int, slides: bool) -> str:
    lesson = lessons[position]
    book = deepcopy(lesson.book)
    stems, ending = {other.file.stem for other in lessons}, ".slides.html" if slides else ".html"
    for cell in book.cells:
        if cell.cell_type == "markdown":
            cell.source = re.sub(
                r"(?<=\]\()(?:\./)?([^)#]+)\.ipynb",
                lambda link: link[1] + ending if unquote(link[1]) in stems else link[0],
                cell.source,
            )
    if slides:
        book.cells = _as_slides(book.cells)
    resources = {
        "lesson": lesson,
        "previous": lessons[position - 1] if position else None,
        "next": lessons[position + 1] if position + 1 < len(lessons) else None,
        "metadata": {"path": str(lesson.file.parent)},
    }
    return str(_exporter(slides).from_notebook_node(book, resources)[0])


@cache
def _exporter(slides: bool) -> Any:
    return (SlidesExporter if slides else HTMLExporter)(
        template_file="deck.html.j2" if slides else "page.html.j2",
        extra_template_paths=[str(TEMPLATES)],
        embed_images=True,
        exclude_input_prompt=True,
        exclude_output_prompt=True,
        exclude_anchor_links=True,
    )


def _as_slides(cells: list[NotebookNode]) -> list[NotebookNode]:
    """Give a slide of code alone the heading before it, and show notes from a slide's start."""

    def typed(kind: str) -> dict[str, Any]:
        return {"slideshow": {"slide_type": kind}}

    deck: list[NotebookNode] = []
    heading, opening = "", -1
    for cell in cells:
        kind = cell.metadata.get("slideshow", {}).get("slide_type")
        found = re.match(r"#{1,2} +(.+)", cell.source) if cell.cell_type == "markdown" else None
        heading = found[1] if found and kind != "skip" else heading
        if kind is None and found or not deck:  # a lecturer's own cells may have no slide type
            cell.metadata.update(typed(kind := "slide"))
        if kind == "slide":
            opening = len(deck)
            if cell.cell_type == "code" and heading:
                deck.append(new_markdown_cell(f"## {heading}", metadata=typed("slide")))
                cell.metadata.update(typed("-"))
        if kind == "notes":
            deck.insert(opening := opening + 1, cell)
        elif kind != "skip":
            deck.append(cell)
    return deck or [new_markdown_cell(metadata=typed("slide"))]
