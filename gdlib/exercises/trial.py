"""Run a student's function on copies of one case's inputs, and record what it did."""

import sys
import time
import traceback
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from ..maths.guards import quietly
from ..maths.inputs import Array
from .exercise import Case

PATIENCE = 3.0  # seconds for one call; a right answer takes a few thousandths
LIBRARIES = ("site-packages", "dist-packages", str(Path(__file__).parents[1]))


class NeverEnds(BaseException):
    """Not an Exception, so that it passes through the student's `except Exception`."""


@dataclass(frozen=True)
class Trial:
    case: Case
    result: Any
    error: BaseException | None
    changed: list[str]  # the inputs that it altered

    @property
    def numbers(self) -> Array | None:
        """The result as floats, if it is numbers in a regular shape."""
        try:
            usable = self.result is not None and np.asarray(self.result).dtype.kind in "fiubO"
            return np.asarray(self.result, dtype=float) if usable else None
        except Exception:
            return None


def run(function: Callable[..., Any], case: Case) -> Trial:
    args = deepcopy(case.args)
    deadline = time.monotonic() + PATIENCE
    stopped = None

    def watch(frame: Any, *_: Any) -> Any:
        nonlocal stopped
        if not is_own(frame.f_code.co_filename):
            return None
        if time.monotonic() > deadline:
            stopped = NeverEnds(
                f"still running after {PATIENCE:g} seconds. Can the loop ever stop?"
            )
            raise stopped
        return watch

    result, error, tracer = None, None, sys.gettrace()
    with quietly():
        sys.settrace(watch)
        try:
            result = function(*args.values())
        except KeyboardInterrupt:
            raise
        except BaseException as raised:
            error = raised
        finally:
            sys.settrace(tracer)
    changed = [
        name
        for name, before in case.args.items()
        if isinstance(before, np.ndarray | list) and not np.array_equal(before, args[name])
    ]
    return Trial(case, result, stopped or error, changed)


@cache
def is_own(filename: str) -> bool:
    """Whether a file is the student's, and not a library's."""
    return not any(part in filename for part in LIBRARIES)


def own_line(error: BaseException) -> str:
    """The last line of the student's code that led to the error."""
    frames = traceback.extract_tb(error.__traceback__)
    return next((f.line or "" for f in reversed(frames) if is_own(f.filename)), "")


def local_shapes(error: BaseException) -> set[tuple[int, ...]]:
    """The shapes of the student's arrays when the error was raised."""
    return {
        value.shape
        for frame, _ in traceback.walk_tb(error.__traceback__)
        if is_own(frame.f_code.co_filename)
        for value in frame.f_locals.values()
        if isinstance(value, np.ndarray)
    }
