"""What can be said of a wrong answer when no known mistake gives its numbers."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from .exercise import Case, Exercise
from .factors import Findings
from .mistakes import BROADCAST, TRUNCATED
from .trial import NeverEnds, Trial, local_shapes, own_line, run

NO_RETURN = "Your function returns None. Does it end with a return?"
TIPS = {
    r"bitwise_xor|for \^|Boolean": "In Python a power is written **, and not ^.",
    r"no callable \w+ method": "numpy cannot work on symbols. Use sympy's function: sp.exp.",
}


def symptom(exercise: Exercise, failed: Sequence[Trial]) -> Findings:
    trial = next((trial for trial in failed if trial.error), failed[0])
    if trial.error:
        return raised(trial)
    if trial.result is None:
        return {"no_return": NO_RETURN}
    case, got = trial.case, trial.numbers
    expected = np.asarray(run(exercise.solution, case).result, dtype=float)
    if got is None or (got.shape != expected.shape and not got.size == expected.size == 1):
        return _misshapen(trial, expected.shape)
    constant = len(failed) > 2 and len({repr(t.numbers) for t in failed}) == 1
    if not constant and (expected % 1).any() and all(map(_truncated, failed)):
        return {"integer_dtype": TRUNCATED}
    shown = {name: value for name, value in case.args.items() if name not in ("rng", "gradient")}
    if "rng" in case.args:
        words, shown["your path begins"] = (
            "Your updates are not each a step on one sample.",
            got[:4],
        )
    else:
        words = "Your result is not the expected one. Try this small case by hand."
        if constant:
            words = "You return the same thing whatever the inputs. It must work for any data."
        elif np.allclose(got, expected, rtol=0.01):
            words = "Your result is close, but not exact. Look for rounding, or a step too few."
        shown |= {"expected": expected, "got": got}
    return {"unknown": "\n".join([words, *(_show(name, value) for name, value in shown.items())])}


def raised(trial: Trial) -> Findings:
    error, case = trial.error, trial.case
    assert error
    try:
        words = str(error)[:500]
    except Exception:
        words = ""
    line = own_line(error)
    kind = "Stopped" if isinstance(error, NeverEnds) else type(error).__name__
    report = f"{kind}: {words}\n" + (f"In your line: {line}\n" if line else "") + _shapes(case)
    report += "".join(f"\n{tip}" for clue, tip in TIPS.items() if re.search(clue, words))
    if case.m != case.n and (case.m, case.m) in local_shapes(error):
        return {"broadcast": f"{BROADCAST}\n{report}"}
    if re.search(r"Cannot cast .* to dtype\('int", words):
        return {"integer_dtype": f"{TRUNCATED}\n{report}"}
    return {"error": report}


def _misshapen(trial: Trial, shape: tuple[int, ...]) -> Findings:
    case, got, result = trial.case, trial.numbers, trial.result
    last = result[-1] if isinstance(result, list) and result else None
    if getattr(last, "shape", None) == (case.n, case.m):
        return {"broadcast": BROADCAST}
    seen = f"a {type(result).__name__}" if got is None else f"shape {got.shape}"
    wanted = f"one array of shape {shape}" if shape else "one number"
    return {"shape": f"You return {seen}, where {wanted} is expected.\n{_shapes(case)}"}


def _truncated(trial: Trial) -> bool:
    """Whether the result, or the sums or slopes behind it, are all whole numbers."""
    got, m = trial.numbers, trial.case.m
    if got is None:
        return False
    if np.asarray(trial.result).dtype.kind == "i" and got.ndim:
        return True
    views = [got, 2 * m * got]
    if got.ndim == 2 and "alpha" in trial.case.args:
        views = [got[1:], m * np.diff(got, axis=0) / trial.case.args["alpha"]]
    return any(
        view.any() and np.abs(view).max() < 1e7 and np.abs(view - view.round()).max() < 1e-7
        for view in views
    )


def _shapes(case: Case) -> str:
    described = [
        f"{name} of shape {value.shape}" if isinstance(value, np.ndarray) else name
        for name, value in case.args.items()
    ]
    return f"It was given {', '.join(described)}."


def _show(name: str, value: Any) -> str:
    label = f"{name}: "
    return label + np.array2string(np.asarray(value), precision=4, separator=", ", prefix=label)
