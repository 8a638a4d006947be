"""`explore`: batch gradient descent on least squares, with a slider for the rate."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..maths import inputs, least_squares
from ..maths.descent import gradient_descent
from ..maths.inputs import Array
from ..maths.least_squares import best_alpha, cost_surface, max_stable_alpha, normal_equation
from ..pictures import draw
from ..pictures.draw import Style
from . import bowl, parts
from .controls import Slider, rate_slider, step_slider, step_ticks
from .live import Layer, Live
from .marks import Mark
from .regime import Regimes

Functions = Callable[..., Any] | Mapping[str, Callable[..., Any]]


def explore(
    X: ArrayLike,
    y: ArrayLike,
    descent: Functions = gradient_descent,
    gradient: Functions = least_squares.gradient,
    *,
    yours: Callable[..., Any] | None = None,
    start: ArrayLike | None = None,
    alpha: float | None = None,
    steps: int = 60,
    labels: parts.Labels = ("x", "y"),
    test: tuple[ArrayLike, ArrayLike] | None = None,
    movable: int | None = None,
    surface: bool = False,
    mark_best: bool = False,
) -> Live:
    """Watch `descent(gradient, X, y, start, alpha, steps)` at every rate on a slider.

    A dict of names and functions, as `descent` or `gradient`, draws several paths. `yours` adds a
    function of (X, y, theta0, alpha, steps) beside the correct descent.

    A straight-line fit shows its contours; `surface` adds the bowl in 3-D, and `movable` is the
    row of a data point to drag. Any other X, or a `test=(X, y)`, shows each θⱼ by step instead.
    """
    X = inputs.matrix(X)
    y = inputs.targets(y, X)
    n = X.shape[1]
    start = parts.start_or_zeros(start, n)
    limit = max_stable_alpha(X)
    alpha = float(f"{limit / 3:.2g}") if alpha is None else inputs.positive("alpha", alpha)
    steps = inputs.whole("steps", steps, 1, parts.MAX_LIVE_STEPS)
    race = Race(_methods(descent, gradient, yours), steps, alpha, mark_best)
    if n == 2 and (X[:, 0] == 1).all() and test is None:
        movable = None if movable is None else inputs.whole("movable", movable, 0, len(y) - 1)
        return _on_contours(race, X.copy("K"), y.copy(), start, labels, movable, surface)
    if surface or movable is not None:
        raise ValueError("surface and movable need a straight-line fit, and no test set")
    return _by_parameter(race, X.copy("K"), y.copy(), start, labels[1], test)


def _methods(
    descent: Functions, gradient: Functions, yours: Callable[..., Any] | None
) -> dict[str, Callable[..., Any]]:
    """Each path's name, and its function of (X, y, theta0, alpha, steps)."""

    def bind(loop: Callable[..., Any], slope: Callable[..., Any]) -> Callable[..., Any]:
        parameters = inspect.signature(loop).parameters.values()
        names = [p.name for p in parameters if p.default is p.empty]
        return partial(loop, slope) if len(names) > 5 or "gradient" in names[:1] else loop

    methods = {
        f"{first} {second}".strip(): bind(loop, slope)
        for first, loop in parts.named("descent", descent).items()
        for second, slope in parts.named("gradient", gradient).items()
    }
    if yours is None:
        return methods
    if not callable(yours):
        raise ValueError("yours must be one function of (X, y, theta0, alpha, steps)")
    mine = bind(yours, least_squares.gradient)
    return {name or "correct": method for name, method in methods.items()} | {"yours": mine}


class Problem:
    """A data set, with what every rate's path needs to know about it."""

    def __init__(self, X: Array, y: Array) -> None:
        self.X, self.y, self.J, self.minimum = X, y, cost_surface(X, y), normal_equation(X, y)
        self.lowest = float(self.J(self.minimum))
        self.regimes = Regimes(X, self.minimum)


@dataclass(frozen=True)
class Race:
    """The methods to run, and the settings that they share."""

    methods: dict[str, Callable[..., Any]]
    steps: int
    alpha: float
    mark_best: bool

    def slider(self, X: Callable[[Mapping[str, Any]], Array], count: int) -> Slider:
        """The rate slider. `X` is a function, since a dragged point moves the limit."""

        def flags(handles: Mapping[str, Any]) -> dict[str, float]:
            best = {"best": best_alpha(X(handles))} if self.mark_best else {}
            return best | {"limit": max_stable_alpha(X(handles))}

        exact = flags({})
        low, high = exact["limit"] / 100, exact["limit"] * 1.6
        return rate_slider(self.alpha, low, high, count, flags, list(exact.values()))

    def marks(
        self,
        problem: Problem,
        start: Array,
        alpha: float,
        ticks: list[int],
        panels: Callable[[Array, Array, Style], list[Mark]],
    ) -> list[Mark]:
        """Run each method. `panels` turns its path, costs and style into marks."""

        def show(name: str, style: Style, first: bool, path: Array) -> list[Mark]:
            judge = problem.regimes.describe if first else problem.regimes.trouble
            shown, costs = path[ticks], problem.J(path[ticks])
            return [
                *panels(shown, costs, style),
                parts.cost_trail(ticks, costs, style),
                parts.readout(name, style, ticks, shown, costs),
                *judge(name, path, alpha),
            ]

        marks = []
        for i, (name, method) in enumerate(self.methods.items()):
            style, shape = draw.series_style(i), (self.steps + 1, len(start))
            data = problem.X.copy("K"), problem.y.copy(), start.copy()
            run = partial(method, *data, alpha, self.steps)
            marks += parts.attempt(name, style, run, shape, partial(show, name, style, i == 0))
        return marks


def _on_contours(
    race: Race,
    X: Array,
    y: Array,
    start: Array,
    labels: parts.Labels,
    movable: int | None,
    surface: bool,
) -> Live:
    first = Problem(X, y)
    highest = float(first.J(start))
    rise = highest - first.lowest or 1.0
    ticks = step_ticks(race.steps)
    fit = parts.fit_panel(X[:, 1], y, labels)
    contours = parts.contour_panel(first.J, *parts.window(X, first.minimum, start))
    contours = replace(contours, drags="start")
    top = max(highest, parts.corner_cost(first.J, contours) / 3)  # leaves room for a moved start
    cost = parts.cost_panel(race.steps, first.lowest, top)
    solid = bowl.Surface(X, first.minimum, first.lowest, 1.1 * rise)

    @lru_cache(maxsize=1)
    def moved(*point: float) -> Problem:
        if not point:
            return first
        X_moved, y_moved = X.copy(), y.copy()
        X_moved[movable, 1], y_moved[movable] = point
        return Problem(X_moved, y_moved)

    def on_panels(path: Array, costs: Array, style: Style) -> list[Mark]:
        marks = [parts.fit_line(fit, path, style), Mark("trail", "contours", tuple(path.T), style)]
        if surface:
            marks.append(Mark("trail", "surface", (*path.T, costs), style))
        return marks

    def paths(alpha: float, start: Array, point: Array) -> list[Mark]:
        now = moved(*point)
        marks = race.marks(now, start, alpha, ticks, on_panels)
        return [*marks, parts.handle("contours", start), parts.cross(now.minimum)]

    def terrain(point: Array) -> list[Mark]:
        now = moved(*point)
        marks = solid.marks(now.X, now.minimum, now.lowest) if surface else []
        if len(point):
            marks += bowl.contour_marks(now.X, now.minimum, rise)
            ring = parts.handle("fit", point)
            marks += [ring._replace(style=draw.data_style(1)), ring]
        return marks

    point = [] if movable is None else [X[movable, 1], y[movable]]
    if movable is not None:  # what the point changes cannot be in the backdrop
        others = parts.fit_panel(np.delete(X[:, 1], movable), np.delete(y, movable), labels)
        fit = replace(fit, backdrop=others.backdrop, drags="point")
        contours, cost = replace(contours, backdrop=None), replace(cost, backdrop=None)
    rate = race.slider(lambda handles: moved(*handles.get("point", ())).X, 60)
    sliders, handles = [rate, step_slider(ticks)], {"start": start, "point": point}
    layers: list[Layer] = [terrain, paths]
    if surface:
        panels = [fit, contours, solid.panel]
        return Live(panels, [*sliders, bowl.TURN], [solid.camera, *layers], handles)
    return Live([fit, contours, cost], sliders, layers, handles)


def _by_parameter(
    race: Race,
    X: Array,
    y: Array,
    start: Array,
    target: str,
    test: tuple[ArrayLike, ArrayLike] | None,
) -> Live:
    problem = Problem(X, y)
    J_test = None if test is None else cost_surface(*test)
    if test is not None and np.shape(test[0])[1] != len(start):
        raise ValueError(f"test's X has {np.shape(test[0])[1]} columns; expected {len(start)}")
    ticks = step_ticks(race.steps, 30)
    rows = draw.spread_rows(len(y), 100 // len(race.methods))  # as many as the table has room for
    fit = parts.diagonal_panel(y, target)
    thetas = parts.theta_panel(race.steps, [start, problem.minimum])
    cost = parts.cost_panel(race.steps, problem.lowest, float(problem.J(start)), scale="asinh")

    def on_panels(path: Array, _: Array, style: Style) -> list[Mark]:
        dots = style._replace(width=0, size=5, opacity=0.6)
        marks = [Mark("line", "fit", (y[rows], path @ X[rows].T), dots)]
        marks += parts.theta_trails(thetas, ticks, path, style != draw.series_style(0))
        if J_test is not None:
            held = Style(draw.INK, 1.6, dashed=True, marker="s")
            marks.append(parts.cost_trail(ticks, J_test(path), held))
            marks.append(Mark("readout", "", (J_test(path),), held, "test data: J = {}"))
        return marks

    def paths(alpha: float) -> list[Mark]:
        return race.marks(problem, start, alpha, ticks, on_panels)

    if test is not None and "" in race.methods:
        race = replace(race, methods={"training": race.methods[""]})
    return Live([fit, thetas, cost], [race.slider(lambda _: X, 40), step_slider(ticks)], [paths])
