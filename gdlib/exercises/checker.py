"""`check`, `hint` and `solution`, and how their answers look."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from typing import Any

from .catalogue import EXERCISES
from .diagnosis import diagnose
from .exercise import Exercise
from .factors import Findings

STATES = {
    "not attempted": ("○", "#8a8a8a", "Replace the raise line with your code, and run the cell."),
    "right": ("✓", "#009E73", "Well done."),
    "wrong": ("✗", "#D55E00", "Here is what your function's results show."),
}


class Text(str):
    """A string that a notebook shows as it is, without quotes."""

    def __repr__(self) -> str:
        return str(self)


@dataclass(frozen=True, repr=False)
class Result:
    name: str
    findings: Findings | None

    @property
    def state(self) -> str:
        return "not attempted" if self.findings is None else "wrong" if self.findings else "right"

    @property
    def passed(self) -> bool:
        return self.state == "right"

    @property
    def mistakes(self) -> list[str]:
        return sorted(self.findings or {})

    def __repr__(self) -> str:
        symbol, _, advice = STATES[self.state]
        lines = [f"{symbol} {self.name}: {self.state}. {advice}"]
        lines += [f"[{id}] {message}" for id, message in (self.findings or {}).items()]
        if not self.passed:
            lines.append(f'For help: gdlib.hint("{self.name}") or gdlib.solution("{self.name}")')
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        symbol, colour, advice = STATES[self.state]
        parts = [f"<p><b>{symbol} {self.name}: {self.state}.</b> {advice}</p>"]
        for id, message in (self.findings or {}).items():
            words, _, evidence = escape(message).partition("\n")
            parts.append(f"<p><code>{id}</code> {words}</p>")
            parts.append(f"<pre>{evidence}</pre>" if evidence else "")
        if not self.passed:
            parts.append(f"<details><summary>Hint</summary>{escape(hint(self.name))}</details>")
        code = escape(solution(self.name))
        parts.append(f"<details><summary>Solution</summary><pre>{code}</pre></details>")
        style = f"border-left: 4px solid {colour}; padding: 2px 10px"
        return f'<div class="mathjax_ignore" style="{style}">{"".join(parts)}</div>'


def check(name: str, function: Callable[..., Any]) -> Result:
    """Try your function on several data sets, and name any mistakes that its results show."""
    exercise = _find(name)
    if not callable(function):
        advice = "Pass the function itself, by its name, with no brackets after it."
        return Result(name, {"error": f"This is a {type(function).__name__}. {advice}"})
    return Result(name, diagnose(exercise, function))


def hint(name: str) -> Text:
    """A nudge for the exercise."""
    return Text(_find(name).hint)


def solution(name: str) -> Text:
    """The source of a right answer, without its type annotations."""
    exercise = _find(name)
    body = inspect.getsource(exercise.solution).split("-> Any:\n", 1)[1]
    return Text(f"def {name}({', '.join(exercise.parameters)}):\n{body.rstrip()}")


def _find(name: str) -> Exercise:
    if not isinstance(name, str) or name not in EXERCISES:
        raise ValueError(f"there is no exercise {name!r}; the names are {', '.join(EXERCISES)}")
    return EXERCISES[name]
