"""Answers worked out without gdlib, and the lessons' own definitions."""

import ast
from fractions import Fraction
from pathlib import Path

import nbformat
import numpy as np
from hypothesis import strategies as st

ROOT = Path(__file__).parents[1]
LESSONS = sorted((ROOT / "notebooks").glob("*.ipynb"))


def exact_least_squares(rows, y):
    """Solve the normal equation in rational arithmetic."""
    A = np.array([[Fraction(v) for v in row] for row in rows])
    system = np.column_stack([A.T @ A, A.T @ np.array([Fraction(v) for v in y])])
    for j in range(len(system)):
        system[j] /= system[j, j]
        for k in set(range(len(system))) - {j}:
            system[k] -= system[k, j] * system[j]
    return system[:, -1].astype(float)


@st.composite
def problems(draw, features=st.integers(1, 4)):  # noqa: B008
    """A random (theta, X, y)."""
    rng = np.random.default_rng(draw(st.integers(0, 10**6)))
    m, k = draw(st.integers(8, 30)), draw(features)
    X = np.c_[np.ones(m), rng.normal(0.5, 1, (m, k))]
    return rng.normal(size=k + 1), X, rng.normal(0, 3, m)


def cells(lesson):
    path = next(path for path in LESSONS if path.name.startswith(lesson))
    return nbformat.read(path, as_version=4).cells


def code(lesson):
    return [cell.source for cell in cells(lesson) if cell.cell_type == "code"]


def definition(lesson, name):
    statements = ast.parse("\n".join(code(lesson))).body
    return next(s for s in statements if isinstance(s, ast.FunctionDef) and s.name == name)


def run_until(lesson, name):
    """The lesson's variables, at the point where `name` has been defined."""
    variables = {}
    for source in code(lesson):
        exec(source, variables)
        if name in variables:
            return variables
    raise LookupError(name)
