"""Find the fewest mistakes that reproduce a student's numbers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any

import numpy as np

from ..maths.inputs import Array
from .exercise import Case, Exercise, Mistake
from .factors import Findings, name_factor
from .stages import Stages
from .trial import Trial

TINY_RATE = 1e-8  # so small that a path moves in proportion to any stray factor


def agree(got: Array, expected: Any, tolerance: float = 1e-5) -> bool:
    """Equal but for rounding. A lone number may come wrapped in an array."""
    expected = np.asarray(expected)
    if got.shape != expected.shape and not got.size == expected.size == 1:
        return False
    return bool(np.abs(got - expected).max() <= tolerance * np.abs(expected).max() < np.inf)


def suspects(mistakes: Sequence[Mistake], count: int) -> Iterator[tuple[Stages, Sequence[Mistake]]]:
    """Each way of making `count` mistakes at once."""
    for group in combinations(mistakes, count):
        changes = {mistake.stage: mistake.replacement for mistake in group}
        if len(changes) == count:
            yield Stages(**changes), group


def match(
    exercise: Exercise, trials: Sequence[Trial], probes: Sequence[Trial], most: int
) -> Findings | None:
    """Try up to `most` mistakes at once. `probes` repeat the trials so as to reveal a factor."""
    answers = [(t.case, t.numbers, p.case, p.numbers) for t, p in zip(trials, probes, strict=True)]
    if any(got is None or probed is None for _, got, _, probed in answers):
        return None
    singles, pairs = (suspects(exercise.mistakes if n <= most else [], n) for n in (1, 2))
    # No mistake at all comes last, so that a row's own words beat those for a bare factor.
    for candidates in [[*singles, (Stages(), ())], pairs]:
        found = []
        for stages, group in candidates:
            try:
                ratios = _ratios(exercise, stages, answers)
            except (ValueError, IndexError):  # these mistakes together make no working function
                continue
            natural = {mistake.brings for mistake in group}
            factor = name_factor([t.case for t in trials], ratios, natural) if ratios else None
            if factor is not None:
                found.append(factor | {mistake.id: mistake.message for mistake in group})
        if found:
            return min(found, key=len)
    return None


def _ratios(exercise: Exercise, stages: Stages, answers: Sequence[Any]) -> list[float]:
    """The factor that makes the suspect give each answer; empty if there is none for one."""

    def imitate(case: Case, factor: float) -> Any:
        if exercise.model:
            return exercise.model(replace(stages, factor=factor), *case.args.values())
        return factor * np.asarray((stages.whole or exercise.solution)(*case.args.values()))

    ratios = []
    for case, got, probe, probed in answers:
        unit = imitate(probe, 1)
        if np.size(unit) != probed.size:
            return []
        origin = imitate(probe, 0)
        unit, probed = np.ravel(unit - origin), probed.ravel() - np.ravel(origin)
        ratios.append(float(probed @ unit / (unit @ unit)) if unit.any() else 1.0)
        if not agree(probed, ratios[-1] * unit, 1e-3) or not agree(
            got, imitate(case, ratios[-1]), 1e-4
        ):
            return []
    return ratios
