"""Judge an SGD path, whichever way it draws: work out from each update which sample it used."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np

from ..maths.inputs import Array
from . import mistakes
from .exercise import Exercise
from .factors import FACTORS, Findings, name_factor
from .matching import agree, suspects
from .stages import Stages, update
from .trial import Trial, run

_ONE_AT_A_TIME = "An update uses one sample, so is there anything to average?"


def match_sgd(exercise: Exercise, trials: Sequence[Trial], most: int) -> Findings | None:
    """No findings for a right path, and None for one that no known mistake explains."""
    paths = [trial.numbers for trial in trials]
    pairs = [(t, p) for t, p in zip(trials, paths, strict=True) if p is not None and p.ndim == 2]
    if len(pairs) < len(trials) or any(p.shape[1] != t.case.n or len(p) < 2 for t, p in pairs):
        return None
    whole = [
        p if agree(p[0], t.case.args["theta0"]) else np.r_[[t.case.args["theta0"]], p]
        for t, p in pairs
    ]
    found = _count_rows(trials, [path for _, path in pairs], whole)
    if all((p[1:] == p[-1]).all() and not agree(p[-1], t.case.args["theta0"]) for t, p in pairs):
        short = all(len(p) == t.case.m * t.case.args["epochs"] for t, p in pairs)
        return {m.id: m.message for m in [mistakes.ALIASED, mistakes.NO_START][: 1 + short]}
    if found is None:
        return None
    if "shape" in found or "one_sample" in found and len(whole[0]) == 2:
        return found
    for count in range(min(most, 1) + 1):
        for stages, group in suspects(exercise.mistakes, count):
            if (others := _factor_and_draws(stages, trials, whole, found)) is not None:
                return others | {mistake.id: mistake.message for mistake in group}
    return None


def _factor_and_draws(
    stages: Stages, trials: Sequence[Trial], paths: Sequence[Array], found: Findings
) -> Findings | None:
    """Add to `found` what else the paths show, if some factor makes `stages` reproduce them."""
    for (_, value, *_), sign in product(FACTORS, (1, -1)):
        ratios = [sign * value(trial.case.m, trial.case.n) for trial in trials]
        orders = []
        for trial, path, ratio in zip(trials, paths, ratios, strict=True):
            if (order := _samples_used(replace(stages, factor=ratio), trial, path)) is None:
                break
            orders.append(order)
        else:
            factor = name_factor([trial.case for trial in trials], ratios, set()) or {}
            if "scale" in factor and abs(ratios[0]) < 0.5:
                factor["scale"] += f" {_ONE_AT_A_TIME}"
            return _judge_draws(trials, orders) | found | factor
    return None


def fixed_order(function: Callable[..., Any], trial: Trial) -> Findings:
    """For a path that is otherwise right: is it one order, for every epoch and every rng?"""
    assert trial.numbers is not None
    order, m = _samples_used(Stages(), trial, trial.numbers) or [], trial.case.m
    reseeded = replace(trial.case, args=trial.case.args | {"rng": np.random.default_rng(1)})
    again = run(function, reseeded).numbers
    if order[:m] == order[m : 2 * m] and again is not None and agree(again, trial.numbers):
        return {"no_shuffle": "You visit the rows in one fixed order. Where is rng used?"}
    return {}


def _count_rows(
    trials: Sequence[Trial], paths: Sequence[Array], whole: Sequence[Array]
) -> Findings | None:
    counts = [
        (t.case.m, t.case.args["epochs"], len(p) - 1) for t, p in zip(trials, whole, strict=True)
    ]
    if all(updates == m * epochs for m, epochs, updates in counts):
        started = all(len(path) == len(full) for path, full in zip(paths, whole, strict=True))
        return {} if started else {"off_by_one": mistakes.NO_START.message}
    if all(updates == epochs for _, epochs, updates in counts):
        return {"shape": "Your path has a row for each epoch. It needs one for each update."}
    if all(updates in (1, m) for m, _, updates in counts):
        return {"one_sample": "Your path stops early. Is the return inside a loop?"}
    if all(abs(updates - m * epochs) in (1, m, epochs) for m, epochs, updates in counts):
        m, epochs, updates = counts[0]
        seen = (
            f"{epochs} epochs of {m} samples make {m * epochs} updates, and you record {updates}."
        )
        return {"off_by_one": f"{seen} Where do your loops start and stop?"}
    if all(
        updates == epochs * t.case.n for t, (_, epochs, updates) in zip(trials, counts, strict=True)
    ):
        return {
            "fixed_size": "An epoch of yours has an update for each parameter, not each sample."
        }
    return None


def _samples_used(stages: Stages, trial: Trial, path: Array) -> list[int] | None:
    X, y, theta0, alpha = (trial.case.args[name] for name in ("X", "y", "theta0", "alpha"))
    order: list[int] = []
    last = 0.0
    for theta, new in zip(path[:-1], path[1:], strict=True):
        if not np.abs(new).max() < 1e100:  # a diverging path has shown enough by now
            return order if len(order) > 3 and stages != Stages() else None
        tries = [
            update(stages, theta, X[i : i + 1], y[i : i + 1], theta0, alpha, last)
            for i in range(len(y))
        ]
        order.append(
            int(np.argmin(np.abs(np.array([guess for guess, _ in tries]) - new).max(axis=1)))
        )
        guess, last = tries[order[-1]]
        if not agree(new, guess):
            return None
    return order


def _judge_draws(trials: Sequence[Trial], orders: Sequence[list[int]]) -> Findings:
    runs = [(trial.case.m, np.array(order)) for trial, order in zip(trials, orders, strict=True)]
    if all(len(set(order)) == 1 for _, order in runs):
        return {"one_sample": "Every update uses the same sample. When is a new one drawn?"}
    moves = np.concatenate([np.diff(order) for _, order in runs])
    if max(np.mean(moves == 1), np.mean(moves == -1)) > 0.6:
        return {"no_shuffle": "You visit the rows in the file's order. Where is rng used?"}
    if np.mean(moves == 0) > 0.6:
        return {"unknown": "One sample serves for a whole epoch. Draw afresh for each update."}
    m, order = max(runs, key=lambda pair: len(pair[1]))
    if len(order) > 20 * m and (never := set(range(m)) - set(order)):
        id = "off_by_one" if never in ({0}, {m - 1}) else "fixed_size"
        return {id: f"In {len(order)} draws from {m} rows, row {max(never)} never came up. Why?"}
    if any(len(order) > 2 * m and order.max() < m // 2 for m, order in runs if m > 8):
        return {"fixed_size": "You draw only from the first few rows. Which length counts them?"}
    return {}
