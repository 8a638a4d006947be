"""The command line: `gdlib copy`, `gdlib lab` and `gdlib export`."""

import argparse
import sys
from pathlib import Path

from .lessons import copy_lessons
from .libraries import ExportError

DEFAULT_FOLDER = "my-lessons"
FIRST_LESSON = "00_start_here.ipynb"


def copy(folder: Path) -> None:
    copied, kept = copy_lessons(folder)
    print(f"Copied {len(copied)} lessons to {folder}.")
    if kept:
        print(f"Kept your {len(kept)} that were already there. Rename one to get a fresh copy.")


def lab(folder: Path, flags: list[str]) -> None:
    from jupyterlab.labapp import LabApp

    copy(folder)
    LabApp.launch_instance(
        [
            f"--ServerApp.root_dir={folder.resolve()}",
            f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}",
            *flags,
        ]
    )


def main(argv: list[str] | None = None) -> None:
    argv = sys.argv[1:] if argv is None else argv
    parser = argparse.ArgumentParser(prog="gdlib", description="A course on gradient descent.")
    commands = parser.add_subparsers(dest="command", required=True)
    copier = commands.add_parser("copy", help="put the lessons in a folder, overwriting nothing")
    copier.add_argument("folder", type=Path, metavar="DIR")
    opener = commands.add_parser(
        "lab",
        help="copy the lessons, then open them in JupyterLab",
        epilog="Flags after DIR go to JupyterLab, such as --port 9000 or --no-browser.",
    )
    opener.add_argument("folder", type=Path, metavar="DIR", nargs="?", default=DEFAULT_FOLDER)
    exporter = commands.add_parser("export", help="build an offline site, with slides")
    exporter.add_argument("folder", type=Path, metavar="DIR", help="where to put the site")
    exporter.add_argument("--lessons", type=Path, metavar="FOLDER", help="your own notebooks")
    exporter.add_argument(
        "--repo", metavar="OWNER/REPO", help="add Binder links to this repository"
    )

    # From the first flag on, everything is JupyterLab's: the 9000 of `--port 9000` is no folder.
    flags = [i for i, word in enumerate(argv) if word[:1] == "-" and word not in ("-h", "--help")]
    ours = flags[0] if flags and argv[0] == "lab" else len(argv)
    args = parser.parse_args(argv[:ours])
    try:
        if args.command == "copy":
            copy(args.folder)
        elif args.command == "lab":
            lab(args.folder, argv[ours:])
        else:
            from .export import export  # nbconvert is slow to import

            export(args.folder, args.lessons, args.repo)
    except ExportError as error:
        sys.exit(f"gdlib: {error}")
    except OSError as error:
        sys.exit(f"gdlib: cannot use {error.filename or args.folder}: {error.strerror or error}")
