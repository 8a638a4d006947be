"""The live pictures from Python's side. tests/browser sees their pixels."""

import gc
import json
import time
import weakref

import numpy as np
import pytest
import sympy as sp
from IPython.display import Image
from numpy.testing import assert_allclose

import gdlib
from gdlib.explorer.controls import step_ticks

START = [-0.2, 1.4]


def words(live):
    return " ".join(mark.text for mark in live.marks() if mark.kind in ("note", "alarm"))


def paths(live):
    trails = [m for m in live.marks() if (m.kind, m.panel) == ("trail", "contours")]
    return [np.transpose(mark.data) for mark in trails]


def closed_form(X, y, start, alpha, steps):
    minimum, shrink = np.linalg.lstsq(X, y)[0], np.eye(2) - alpha * X.T @ X / len(y)
    return [
        minimum + np.linalg.matrix_power(shrink, k) @ (start - minimum) for k in range(steps + 1)
    ]


def test_every_stop_of_the_packed_table_is_the_true_path(engel):
    live = gdlib.explore(*engel, start=START, steps=20)
    live.fill()
    frames = json.loads(live.view.table["index"])["frames"]
    numbers = np.frombuffer(live.view.table["numbers"], "<f4")
    for stop, alpha in enumerate(live.sliders["alpha"].stops):
        arrays = next(m[2] for m in frames[f"1,{stop}"] if m[:2] == ["trail", "contours"])
        sent = np.transpose([numbers[at : at + size] for at, size, _ in arrays])
        assert_allclose(sent, closed_form(*engel, START, alpha, 20), rtol=1e-6, atol=1e-7)


@pytest.mark.parametrize(
    ("share", "word"),
    [(0.02, "Crawl"), (0.4, "Glide"), (0.6, "Zigzag"), (1, "On the limit"), (1.01, "Diverging")],
)
def test_the_regime_is_named(engel, share, word):
    alpha = share * gdlib.max_stable_alpha(engel[0])
    assert words(gdlib.explore(*engel, start=START, alpha=alpha)).startswith(word)


def test_your_function_runs_beside_the_correct_one(engel):
    def uphill(X, y, theta0, alpha, steps):
        y += 0.0  # it gets copies, so this is harmless
        return closed_form(X, y, theta0, -alpha, steps)

    live = gdlib.explore(*engel, yours=uphill, start=START, alpha=0.1, steps=5)
    assert_allclose(paths(live), [closed_form(*engel, START, alpha, 5) for alpha in (0.1, -0.1)])
    assert "check the signs" in words(live)


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda *args: 1 / 0, "ZeroDivisionError"),
        (lambda *args: None, "returned None"),
        (lambda *args: np.zeros(2), "returned shape (2,)"),
        (lambda *args: [[1, 2], [3]], "not rows of numbers"),
    ],
)
def test_a_broken_function_is_reported_and_the_other_path_stays(engel, function, message):
    live = gdlib.explore(*engel, yours=function)
    assert message in words(live)
    assert len(paths(live)) == 1


def test_an_optional_argument_does_not_make_your_function_take_a_gradient(engel):
    def mine(X, y, theta0, alpha, steps, verbose=False):
        return closed_form(X, y, theta0, alpha, steps)

    correct, yours = paths(gdlib.explore(*engel, yours=mine, start=START))
    assert_allclose(yours, correct)


def test_a_drag_sends_one_frame_and_then_the_table(engel):
    live = gdlib.explore(*engel, start=START, alpha=0.3, movable=0)
    live.fill()
    live.view.handles = {"start": [0.5, 0.5], "point": [4.0, 0.1]}
    X, y = engel
    X[0, 1], y[0] = 4.0, 0.1
    assert_allclose(paths(live)[0], closed_form(X, y, [0.5, 0.5], 0.3, 60))
    assert len(json.loads(live.view.fresh["index"])["frames"]) == 2  # the bowl, and one path
    assert f"{gdlib.max_stable_alpha(X):.4g}" in live.flags["alpha"].value
    live.fill()
    assert live.view.fresh == {}
    assert json.loads(live.view.table["index"])["handles"]["start"] == [0.5, 0.5]


def test_a_slow_function_is_tabulated_in_slices(engel):
    def slow(*args):
        time.sleep(0.01)
        return gdlib.gradient_descent(gdlib.gradient, *args)

    live = gdlib.explore(*engel, slow)
    live.view.wanted += 1
    assert live.view.fresh
    for _ in range(70):
        live.view.wanted += 1
    assert live.view.table
    assert not live.view.fresh


def wave(X, y):
    model = gdlib.symbolic_model(sp.sympify("a*sin(b*x)"), sp.Symbol("x"), sp.symbols("a b"))
    return gdlib.explore_cost(model, X[:, 1], y, window=((-2, 2), (0, 4)), start=[1, 1], steps=9)


PICTURES = {
    "raw units": lambda X, y: gdlib.explore(X * [1, 1000], y),
    "perfect fit": lambda X, y: gdlib.explore(X, X @ [1, 2]),
    "start at the minimum": lambda X, y: gdlib.explore(X, 0 * y),
    "constant x": lambda X, y: gdlib.explore(np.ones((5, 2)), y[:5]),
    "one parameter": lambda X, y: gdlib.explore(X[:, 1:], y),
    "many steps": lambda X, y: gdlib.explore(X, y, steps=500, surface=True, movable=1),
    "many parameters": lambda X, y: gdlib.explore(gdlib.design_matrix(X[:, 1] / 5, 14), y),
    "line": lambda X, y: gdlib.explore_line(X[:, 1], y),
    "slopes": gdlib.explore_slopes,
    "uneven batches": lambda X, y: gdlib.explore_sgd(X[:37], y[:37]),
    "units": lambda X, y: gdlib.explore_units(X[:, 1], y),
    "degree": lambda X, y: gdlib.explore_degree(X[:12, 1], y[:12], X[:, 1], y, steps=200),
    "cost": wave,
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", PICTURES)
def test_every_frame_is_drawn_and_the_table_is_small(engel, name):
    live = PICTURES[name](*engel)
    live.fill()
    assert b"The function" not in live.view.table["index"]
    assert sum(map(len, live.view.table.values())) + len(live.view.scene["backdrop"]) < 1e6


def test_closing_frees_the_view(engel):
    live = gdlib.explore(*engel)
    view = weakref.ref(live.view)
    live.close()
    gc.collect()
    assert view() is None


@pytest.mark.parametrize("steps", [1, 30, 31, 45, 100_000])
def test_ticks_rise_from_the_start_to_the_end(steps):
    ticks = step_ticks(steps, 30)
    assert (ticks[0], ticks[-1], len(ticks)) == (0, steps, min(steps, 30) + 1)
    assert (np.diff(ticks) > 0).all()


def test_absurd_sizes_are_refused(engel):
    with pytest.raises(ValueError, match="steps"):
        gdlib.explore(*engel, steps=10**9)
    with pytest.raises(ValueError, match="limit"):
        gdlib.explore_sgd(*engel, epochs=1000)


def test_labels_stay_text(engel):
    X, y = engel
    image = gdlib.plot_fit(X[:, 1], y, {r"$\bad{$": np.sin}, labels=(r"$\x$", "$_$"))
    assert isinstance(image, Image)
    assert (
        r"$\x$" in gdlib.explore(X, y, {r"$\bad$": gdlib.adam}, labels=(r"$\x$", "面积")).still.alt
    )
