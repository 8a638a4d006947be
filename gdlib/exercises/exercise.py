"""What an exercise is, and the inputs that it is tried on."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..maths.least_squares import gradient

# (m, n), smallest first. Several share an n and two are square, to catch a size that is built in.
SIZES = [(4, 2), (5, 3), (7, 2), (3, 3), (12, 4), (9, 2), (8, 3), (4, 4)]


@dataclass(frozen=True)
class Mistake:
    """One way to go wrong: `replacement` takes the place of the model's `stage`."""

    id: str
    stage: str
    replacement: Any
    message: str
    brings: str = ""  # a factor that often comes with it, and is then no second mistake


def wrong(id: str, function: Callable[..., Any], message: str) -> Mistake:
    """A mistake given as a whole wrong answer."""
    return Mistake(id, "whole", function, message)


@dataclass(frozen=True)
class Case:
    m: int
    n: int
    args: dict[str, Any]


@dataclass(frozen=True)
class Exercise:
    """The solution's parameter names choose its inputs from `_inputs`, or from `given(m, n)`."""

    solution: Callable[..., Any]
    hint: str
    mistakes: Sequence[Mistake] = ()
    given: Callable[[int, int], dict[str, Any]] = lambda m, n: {}
    symbolic: bool = False
    model: Callable[..., Any] | None = None  # a function of (stages, *inputs); see stages.py

    @property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.solution).parameters)

    def cases(self) -> list[Case]:
        cases = []
        for m, n in SIZES:
            pool = _inputs(m, n) | self.given(m, n)
            cases.append(Case(m, n, {name: pool[name] for name in self.parameters}))
        return cases


def _inputs(m: int, n: int) -> dict[str, Any]:
    """Uneven, off-centre numbers, so that no wrong formula agrees by luck."""
    rng = np.random.default_rng([m, n])

    def numbers(low: float, high: float, *shape: int) -> Any:
        return rng.uniform(low, high, shape).round(2)

    features, theta = numbers(-1, 3, m, n - 1), numbers(0.5, 3, n) * (-1) ** np.arange(n)
    return {
        "X": np.c_[np.ones(m), features],
        "x": features[:, 0],
        "y": numbers(-6, 16, m),
        "w": numbers(0.5, 4, m),
        "theta": theta,
        "theta0": theta,
        "x_train": features * 5 + 10,
        "x_new": numbers(2, 28, m + 2, n - 1),
        "y_train": numbers(0, 9, m),
        "y_test": numbers(2, 12, n + 2),
        "path": numbers(-3, 3, m + 3, n),
        "gradient": gradient,
        "rng": rng,
        "order": rng.integers(m, size=2 * m).tolist(),
        "alpha": 0.01 * (n + 1),
        "lam": 4.7 * m,
        "penalty": m / 10,
        "tolerance": 2 / m,
        "steps": n + 1,
        "epochs": 30 if (m, n) == SIZES[1] else 2 + m % 2,  # one long run shows how it draws
        "count": n + 1,
        "variables": n,
        "degree": m,
    }
