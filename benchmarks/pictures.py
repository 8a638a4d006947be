"""Each control of each live picture, timed in JupyterLab beside a bqplot slider."""

from collections.abc import Iterator
from statistics import median

from playwright.sync_api import Locator

from tools.browser import Notebook, chromium, jupyterlab

SETUP = """import gdlib, numpy as np, sympy as sp
def rows(*arrays):
    return [np.concatenate([array] * {copies}) for array in arrays]
x, y = rows(*(values / 1000 for values in gdlib.datasets.engel()))
X, start = gdlib.design_matrix(x), [-0.2, 1.4]
sizes, mass = rows(*gdlib.datasets.penguins())
birds = gdlib.design_matrix(gdlib.learn_scaling(sizes).standardise(sizes))
year, co2 = gdlib.datasets.co2()
carat, price = gdlib.datasets.diamonds()
few, t = slice(128 * {copies}), np.linspace(-1.5, 1.5, 52 * {copies})
wave = gdlib.symbolic_model(sp.sympify("3*sin(a + b*t)"), sp.Symbol("t"), sp.symbols("a b"))
np.savetxt("table.csv", np.c_[sizes, mass], "%g", ",", header="a,b,c,mass", comments="")
def loops(theta, X, y):
    return sum((row @ theta - target) * row for row, target in zip(X, y)) / len(y)
"""
PICTURES = {
    "explore": "explore(X, y, start=start)",
    "explore, a loop gradient": "explore(X, y, gradient=loops, start=start, steps=40)",
    "explore, movable": "explore(X[::12], y[::12], start=start, movable=3)",
    "explore, surface": "explore(X, y, start=start, surface=True)",
    "explore, four parameters": "explore(birds, mass, test=(birds[::4], mass[::4]), steps=100)",
    "explore_line": "explore_line(x, y, start=[0.6, 0])",
    "explore_slopes": "explore_slopes(X, y, start=[0.6, 0.8])",
    "explore_sgd": "explore_sgd(X[few], y[few], start=start)",
    "explore_units": "explore_units(x, y)",
    "explore_degree": "explore_degree(*rows(year[::240], co2[::240], year, co2))",
    "explore_cost": "explore_cost(wave, t, 3 * np.sin(6 * t), window=((-4, 8), (-1, 10)), "
    "start=[6, 6])",
    "explore_table": "explore_table('table.csv')",
    "explore, all 53,940 diamonds": "explore(gdlib.design_matrix(carat), price)",
}
PEER = """import bqplot.pyplot as bq, ipywidgets as w
def curves(rate):
    path = gdlib.gradient_descent(gdlib.gradient, X, y, start, rate, 60)
    return [([0, 5], path[-1] @ [[1, 1], [0, 5]]), path.T, (range(61), J(path))]
J, figures, lines = gdlib.cost_surface(X, y), [], []
for curve in curves(0.1):
    figures.append(bq.figure(layout={"width": "300px", "height": "300px"}))
    lines.append(bq.plot(*map(np.array, curve)))
def move(change):
    for line, curve in zip(lines, curves(change.new)):
        with line.hold_sync():
            line.x, line.y = map(np.array, curve)
rate = w.FloatSlider(0.1, min=0.01, max=0.9, step=0.01)
rate.observe(move, "value")
w.VBox([rate, w.HBox(figures)])"""

# Notes the time of each input, and of each frame in which a canvas or a bqplot line is drawn.
PROBE = """() => {
    window.frames_ = [];
    const mark = () => queueMicrotask(() => frames_.push(performance.now()));
    const pen = CanvasRenderingContext2D.prototype, clear = pen.clearRect;
    pen.clearRect = function (...box) {
        if (this.canvas.matches('.gd-panel:first-child canvas')) mark();
        clear.apply(this, box);
    };
    new MutationObserver((changes) => {
        if (changes.some((c) => c.target.closest('.bqplot'))) requestAnimationFrame(mark);
    }).observe(document, {subtree: true, attributeFilter: ['d']});
    for (const type of ['keydown', 'pointermove', 'change'])
        addEventListener(type, (event) => (window.began = event.timeStamp), true);
}"""
ANSWERED = "frames_.find((time) => time > began) - began"


def _answer(notebook: Notebook, pause: int = 60) -> float:
    delay = float(notebook.page.wait_for_function(ANSWERED, polling=100).json_value())
    notebook.page.wait_for_timeout(pause)
    return delay


def _slider(notebook: Notebook, handle: Locator) -> float:
    handle.press("Home")
    notebook.page.wait_for_timeout(1500)
    delays = []
    for key in ["ArrowRight", "ArrowRight", "ArrowLeft"] * 3 + ["ArrowLeft", "ArrowRight"]:
        notebook.page.keyboard.press(key)
        delays.append(_answer(notebook))
    return median(delays)


def _drag(notebook: Notebook, canvas: Locator) -> float:
    box, mouse, delays = canvas.bounding_box(), notebook.page.mouse, []
    assert box
    mouse.move(box["x"] + 100, box["y"] + 100)
    mouse.down()
    notebook.page.wait_for_timeout(1000)
    for move in range(1, 12):
        mouse.move(box["x"] + 100 + 10 * move, box["y"] + 100)
        delays.append(_answer(notebook))
    mouse.up()
    return median(delays)


def _frames_a_second(notebook: Notebook, button: Locator) -> float:
    button.click()
    notebook.page.wait_for_timeout(2300)
    count = notebook.page.evaluate("frames_.filter((t) => t > performance.now() - 2000).length")
    button.click()
    return float(count / 2)


def _measure(notebook: Notebook, peer: float) -> Iterator[tuple[str, str]]:
    def against_peer(delay: float) -> str:
        return f"{delay:.1f} ms ({peer / delay:.1f}×)"

    notebook.run_cell(0)
    notebook.page.evaluate(PROBE)
    notebook.page.evaluate("began = performance.now()")
    notebook.run_cell(1)
    yield "appears", f"{_answer(notebook) / 1000:.2f} s"
    live = notebook.pictures.first
    live.scroll_into_view_if_needed()
    view = "getattr(_, 'picture', _).view"
    notebook.ask("getattr(_, 'picture', _).fill()")
    sizes = (
        f"[*{view}.table.values(), {view}.scene['backdrop'], getattr(_, 'picture', _).still.data]"
    )
    yield "sends", f"{int(notebook.ask(f'sum(map(len, {sizes}))')) / 1000:.0f} kB"
    for button in live.get_by_label("Play or pause").all():
        yield "playback", f"{_frames_a_second(notebook, button):.0f} frames/s"
    for control in live.locator(".widget-slider").all():
        delay = _slider(notebook, control.locator(".noUi-handle"))
        yield control.locator("label").inner_text(), against_peer(delay)
    for canvas in live.locator(".gd-drags").all():
        name = str(canvas.get_attribute("aria-label")).split()[-1].rstrip(".")
        yield f"drag the {name} (kernel)", against_peer(_drag(notebook, canvas))
    for picker in (
        notebook.page.get_by_label("degree", exact=True).and_(notebook.page.locator("select")).all()
    ):
        picker.select_option("3")
        yield "degree picker (kernel)", f"{_answer(notebook):.0f} ms"


def report() -> Iterator[list[str]]:
    yield ["Picture", "What", "Usual size", "10 times the rows"]
    with chromium() as browser, jupyterlab(browser) as lab:
        notebook = lab.scratch(SETUP.format(copies=1), PEER).run_all()
        notebook.page.wait_for_timeout(3000)
        notebook.page.evaluate(PROBE)
        peer = _slider(notebook, notebook.page.locator(".noUi-handle"))
        notebook.close()
        yield ["bqplot, the fastest peer", "rate", f"{peer:.1f} ms", ""]
        for name, call in PICTURES.items():
            results = []
            for copies in [1] if "diamonds" in name else [1, 10]:
                notebook = lab.scratch(SETUP.format(copies=copies), f"gdlib.{call}")
                results.append(dict(_measure(notebook, peer)))
                notebook.close()
            for i, what in enumerate(results[0]):
                yield [name * (i == 0), what, *[*(result[what] for result in results), ""][:2]]
