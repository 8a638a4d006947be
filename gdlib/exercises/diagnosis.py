"""From a student's function to the mistakes that its behaviour shows."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from . import solutions, stages
from .algebra import by_algebra, symbols
from .exercise import Case, Exercise
from .factors import Findings
from .matching import TINY_RATE, agree, match
from .stochastic import fixed_order, match_sgd
from .symptoms import raised, symptom
from .trial import NeverEnds, Trial, run

# Cases on which a function with a built-in size still works, and how many other mistakes the
# family has enough cases to show.
FAMILIES: dict[str, tuple[Callable[[Case], bool], int]] = {
    "two parameters": (lambda case: case.n == 2, 1),
    "three parameters": (lambda case: case.n == 3, 0),
    "as many samples as parameters": (lambda case: case.m == case.n, 0),
    "four samples": (lambda case: case.m == 4, 0),
}


def diagnose(exercise: Exercise, function: Callable[..., Any]) -> Findings | None:
    """No findings for a right answer, and None for one that is not attempted."""
    trials = []
    for case in [symbols(exercise)] if exercise.symbolic else exercise.cases():
        trials.append(run(function, case))
        if isinstance(trials[-1].error, NotImplementedError):
            return None
        if isinstance(trials[-1].error, NeverEnds):
            return raised(trials[-1])
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        found = (
            by_algebra(exercise, *trials)
            if exercise.symbolic
            else _by_numbers(exercise, function, trials)
        )
    if changed := sorted({name for trial in trials for name in trial.changed}):
        found["mutates_input"] = (
            f"Your function changes the caller's {' and '.join(changed)}. "
            "Look for -=, +=, a shuffle or an assignment into it, and work on a copy."
        )
    return found


def _by_numbers(
    exercise: Exercise, function: Callable[..., Any], trials: Sequence[Trial]
) -> Findings:
    stochastic = exercise.solution is solutions.sgd
    failed = [trial for trial in trials if stochastic or not _right(exercise, trial)]
    if not failed:
        return {}
    probes = trials
    if exercise.model is stages.descent:
        probes = [
            run(function, replace(t.case, args=t.case.args | {"alpha": TINY_RATE})) for t in trials
        ]

    def explain(family: Callable[[Case], bool], most: int) -> Findings | None:
        some = [trial for trial in trials if family(trial.case)]
        if stochastic:
            return match_sgd(exercise, some, most)
        return match(exercise, some, [probe for probe in probes if family(probe.case)], most)

    found = explain(lambda _: True, 2)
    if stochastic and found == {}:
        return fixed_order(function, max(trials, key=lambda trial: trial.case.m))
    if found:
        return found
    sized = found is None and (exercise.model or stochastic)
    for when, (family, others) in FAMILIES.items() if sized else []:
        within = explain(family, others)
        if within == {} or (within and others and "unknown" not in within):
            other = next(trial.case for trial in failed if not family(trial.case))
            message = (
                f"Your code suits only data with {when}. It fails on {other.m} samples with "
                f"{other.n} parameters. Is a size built in, or are m and n mixed up?"
            )
            return {**(within or {}), "fixed_size": message}
    return symptom(exercise, failed)


def _right(exercise: Exercise, trial: Trial) -> bool:
    got = trial.numbers
    return got is not None and agree(got, run(exercise.solution, trial.case).result)
