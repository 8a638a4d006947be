"""Decorators that keep input checks out of the algorithms, so each reads as in its lesson."""

import inspect
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any, TypeVar

import numpy as np

from . import inputs
from .inputs import MAX_CELLS, MAX_STEPS, Array

T = TypeVar("T")
Gradient = Callable[[Array, Array, Array], Array]

_BODIES: dict[Callable[..., Any], Callable[..., Any]] = {}
_QUIET = ContextVar("quiet", default=False)


class DivergenceWarning(RuntimeWarning):
    """A descent moved away from the minimum, in ever larger steps."""


def unchecked(function: Callable[..., T]) -> Callable[..., T]:
    """The bare body of `cost` or `gradient`, for a loop whose data is already checked."""
    return _BODIES.get(function, function) if inspect.isfunction(function) else function


def checks_data(body: Callable[[Array, Array, Array], T]) -> Callable[..., T]:
    """Guard a function of (theta, X, y). θ may be infinite, as it is after a divergence."""

    @wraps(body)
    def guarded(theta: Any, X: Any, y: Any) -> T:
        X = inputs.matrix(X)
        theta = inputs.parameters("theta", theta, X.shape[1], finite=False)
        with np.errstate(over="ignore", invalid="ignore"):
            return body(theta, X, inputs.targets(y, X))

    _BODIES[guarded] = body
    return guarded


def checks_descent(body: Callable[..., Array]) -> Callable[..., Array]:
    """Guard a descent loop: check its arguments once, and warn once if it diverges."""
    signature = inspect.signature(body)

    @wraps(body)
    def guarded(*args: Any, **kwargs: Any) -> Array:
        call = signature.bind(*args, **kwargs)
        call.apply_defaults()
        given = call.arguments
        with np.errstate(all="ignore"):
            _check_problem(given)
            _check_settings(given)
            path = body(**given)
            if not np.isfinite(path[:2]).all():
                start = given["gradient"](given["theta0"], given["X"], given["y"])
                inputs.floats("the gradient at theta0", start)  # no rate can cure that
            noisy = "beta" in given or given.get("batch_size", np.inf) < len(given["y"])
            failed = diverged(path, noisy)
        if failed and not _QUIET.get():
            message = (
                f"The descent diverged: with alpha = {given['alpha']:g} its steps keep growing. "
                "Try a smaller rate, check the gradient, or rescale the features."
            )
            warnings.warn_explicit(message, DivergenceWarning, "gdlib", 0)
        return path

    return guarded


@contextmanager
def quietly() -> Iterator[None]:
    """No divergence or overflow warnings. Unlike a warnings filter, it affects one thread only."""
    token = _QUIET.set(True)
    try:
        with np.errstate(all="ignore"):
            yield
    finally:
        _QUIET.reset(token)


def diverged(path: Array, noisy: bool = False) -> bool:
    """Whether a path ends in overflow, or in steps that keep growing."""
    if not (np.abs(path[-1]) < 1e150).all():
        return True
    if len(path) < 3:
        return False
    if noisy:  # single samples and momentum jump about, so only a huge growth counts
        span = min(len(path) // 10 + 2, 1000)
        early, late = (np.abs(np.diff(part, axis=0)).max() for part in (path[:span], path[-span:]))
        return bool(late > 100 * early > 0 and late > 1e-9 * np.abs(path[-1]).max())
    moves = np.diff(path[-4:], axis=0)
    sizes = np.linalg.norm(moves, axis=1)
    overshoots = (np.sum(moves[1:] * moves[:-1], axis=1) < 0).all()
    first = max(float(np.linalg.norm(path[1] - path[0])), 1e-9 * np.abs(path[-1]).max())
    # Leaving a plateau also speeds a path up, so without overshooting it takes far more growth.
    return bool(sizes[-1] > (1 + 1e-9) * max(first if overshoots else 1000 * first, sizes[-2]))


def _check_problem(given: dict[str, Any]) -> None:
    gradient = given["gradient"]
    if not callable(gradient):
        raise ValueError("gradient must be a function of (theta, X, y), such as gdlib.gradient")
    if unchecked(gradient) is not gradient:
        X = inputs.matrix(given["X"])
        theta0 = inputs.parameters("theta0", given["theta0"], X.shape[1])
        gradient = unchecked(gradient)
    else:  # someone's own model, where X need not have a column for each parameter
        X = np.atleast_1d(inputs.floats("X", given["X"]))
        theta0 = inputs.vector("theta0", given["theta0"])
        gradient = _shaped(gradient, theta0.shape)
    given.update(gradient=gradient, X=X, y=inputs.targets(given["y"], X), theta0=theta0)


def _check_settings(given: dict[str, Any]) -> None:
    given["alpha"] = inputs.positive("alpha", given["alpha"])
    for name in given.keys() & {"beta", "beta2"}:
        given[name] = inputs.fraction(name, given[name])
    most = min(MAX_STEPS, MAX_CELLS // len(given["theta0"]))
    if "epochs" in given:
        given["batch_size"] = inputs.whole("batch_size", given["batch_size"], 1, MAX_CELLS)
        batches = -(-len(given["y"]) // given["batch_size"])
        given["epochs"] = inputs.whole("epochs", given["epochs"], 0, most // batches)
    else:
        given["steps"] = inputs.whole("steps", given["steps"], 0, most)


def _shaped(gradient: Gradient, shape: tuple[int, ...]) -> Gradient:
    """Accept a list or a column from `gradient`, and explain any other shape."""

    def flat(theta: Array, X: Array, y: Array) -> Array:
        try:
            result = gradient(theta, X, y)
        except (ValueError, IndexError) as error:
            if X.shape[1:] in [shape, ()]:
                raise
            raise ValueError(
                f"gradient failed on a theta0 of {shape[0]} entries and an X of shape {X.shape}; "
                f"a linear model expects one entry for each column. It said: {error}"
            ) from error
        if type(result) is np.ndarray and result.shape == shape:
            return result
        if result is None:
            raise ValueError("gradient returned None; does it end with a return?")
        return inputs.parameters("gradient's result", result, shape[0], finite=False)

    return flat
