"""Run All on each lesson in JupyterLab, from a kernel that has already started."""

import time
from collections.abc import Iterator
from statistics import median

from tools.browser import Notebook, chromium, jupyterlab

BASELINE = """import numpy, sympy, ipywidgets
import matplotlib.pyplot as plt
plt.plot([0, 1])"""
PEAK = "int(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"  # kB, on Linux


def _run_all(notebook: Notebook) -> tuple[float, float]:
    notebook.page.wait_for_timeout(2500)  # until the page has typeset itself
    began = time.perf_counter()
    notebook.command("notebook:run-all-cells")
    seconds, peak = time.perf_counter() - began, int(notebook.ask(PEAK)) * 1024 / 1e6
    notebook.close()
    return seconds, peak


def report() -> Iterator[list[str]]:
    yield ["Notebook", "Run All", "Times the baseline", "Kernel's peak memory"]
    with chromium() as browser, jupyterlab(browser) as lab:
        names = sorted(path.name for path in lab.folder.glob("*.ipynb"))
        baseline = median(_run_all(lab.scratch(BASELINE))[0] for _ in range(5))
        yield ["Baseline: four imports and one line", f"{baseline:.2f} s", "1.0", ""]
        for name in names:
            seconds, peak = sorted(_run_all(lab.open(name)) for _ in range(3))[1]
            yield [name[:-6], f"{seconds:.2f} s", f"{seconds / baseline:.1f}", f"{peak:.0f} MB"]
