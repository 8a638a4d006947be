"""Print the tables of docs/performance.md: `python -m benchmarks [SECTION ...]`."""

import sys

from . import functions, lessons, pictures

SECTIONS = {
    "pictures": pictures.report,
    "lessons": lessons.report,
    "targets": functions.targets,
    "functions": functions.report,
}

for name in sys.argv[1:] or SECTIONS:
    header, *rows = SECTIONS[name]()
    print(f"\n### {name.capitalize()}\n")
    for row in [header, ["---"] * len(header), *rows]:
        print(f"| {' | '.join(row)} |", flush=True)
