"""From a sympy model, linear in θ or not, to functions that descent can use."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import inputs
from .inputs import Array


@dataclass(frozen=True)
class SymbolicModel:
    """h_θ(x) as a function of (x, *θ), and each sample's gradient as one of (y, x, *θ)."""

    h: Callable[..., Any]
    slopes: Callable[..., Any]
    parameters: int

    def predict(self, theta: ArrayLike, x: ArrayLike) -> Array:
        """h_θ(x), for one θ or for each row of a path or grid."""
        x, thetas = inputs.vector("x", x), inputs.floats("theta", theta, finite=False)
        if thetas.shape[-1:] != (self.parameters,):
            thetas = inputs.parameters("theta", thetas, self.parameters, finite=False)
        with np.errstate(all="ignore"):
            values = self.h(x, *np.moveaxis(thetas, -1, 0)[..., None])
        return np.full((*thetas.shape[:-1], len(x)), values, dtype=np.float64)

    def cost(self, theta: ArrayLike, x: ArrayLike, y: ArrayLike) -> Array:
        """J, for one θ or for each row of a path or grid."""
        x = inputs.vector("x", x)
        y = inputs.targets(y, x, "x")
        total: Any = 0
        rows = max(1, 1_000_000 // np.size(theta))  # so a grid never meets all the samples at once
        for first in range(0, len(y), rows):
            residuals = self.predict(theta, x[first : first + rows]) - y[first : first + rows]
            with np.errstate(all="ignore"):
                total += np.sum(residuals**2, axis=-1)
        costs: Array = total / (2 * len(y))
        return costs

    def gradient(self, theta: ArrayLike, x: ArrayLike, y: ArrayLike) -> Array:
        """∂J/∂θⱼ = mean of (h − y)·∂h/∂θⱼ."""
        x = inputs.vector("x", x)
        theta = inputs.parameters("theta", theta, self.parameters, finite=False)
        slopes = self.slopes(inputs.targets(y, x, "x"), x, *theta)
        return np.array([np.add.reduce(slope, axis=None) / len(x) for slope in slopes])


def symbolic_model(h: Any, x: Any, theta: Sequence[Any]) -> SymbolicModel:
    """Differentiate the expression `h` of the symbol `x` by each symbol in `theta`."""
    import sympy

    if not isinstance(h, sympy.Expr):
        raise ValueError(f"h must be a sympy expression, not {type(h).__name__}")
    theta = [theta] if isinstance(theta, sympy.Symbol) else theta
    if strangers := h.free_symbols - {x, *theta}:
        names = ", ".join(sorted(map(str, strangers)))
        raise ValueError(f"h uses {names}; expected only {x} and {', '.join(map(str, theta))}")
    real = {symbol: sympy.Dummy(real=True) for symbol in [x, *theta]}  # so that |…| has a slope
    h, symbols = h.subs(real), list(real.values())
    y = sympy.Dummy(real=True)
    slopes = [(h - y) * h.diff(symbol) for symbol in symbols[1:]]
    used = {type(call).__name__ for f in [h, *slopes] for call in f.atoms(sympy.Function)}
    if lacking := used - {*dir(np), "Abs", "Piecewise", "Heaviside", "Max", "Min"}:
        raise ValueError(f"h or its derivative needs {min(lacking)}, which numpy does not have")
    return SymbolicModel(
        sympy.lambdify(symbols, h, [np]),
        sympy.lambdify([y, *symbols], slopes, [np], cse=True),
        len(theta),
    )
