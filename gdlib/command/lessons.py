"""Find the course's notebooks, and copy them without overwriting anything."""

from pathlib import Path

PACKAGE = Path(__file__).parents[1]


def lesson_folder() -> Path:
    """Inside the package when it came as a wheel, and beside it in a checkout."""
    shipped = PACKAGE / "lessons"
    return shipped if shipped.is_dir() else PACKAGE.parent / "notebooks"


def copy_lessons(folder: Path) -> tuple[list[str], list[str]]:
    """Returns the names copied, and the names left alone because they were already there."""
    folder.mkdir(parents=True, exist_ok=True)
    copied, kept = [], []
    for lesson in sorted(lesson_folder().glob("*.ipynb")):
        content, target = lesson.read_bytes(), folder / lesson.name
        try:
            with target.open("xb") as file:
                file.write(content)
        except FileExistsError:
            kept.append(lesson.name)
        except OSError:
            target.unlink(missing_ok=True)  # half a lesson would pass for the student's own
            raise
        else:
            copied.append(lesson.name)
    return copied, kept
