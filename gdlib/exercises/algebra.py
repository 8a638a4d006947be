"""Check a formula by algebra: the student's function is given sympy symbols."""

import math

from .exercise import Case, Exercise
from .factors import SIGN, Findings
from .symptoms import NO_RETURN, raised
from .trial import Trial

_INNER = "The residual is there, but the factor beside it is not. Differentiate h by the parameter."


def symbols(exercise: Exercise) -> Case:
    import sympy

    return Case(1, 1, {name: sympy.Symbol(name) for name in exercise.parameters})


def by_algebra(exercise: Exercise, trial: Trial) -> Findings:
    import sympy

    if trial.error:
        return raised(trial)
    if trial.result is None:
        return {"no_return": NO_RETURN}
    if not isinstance(trial.result, sympy.Expr) or trial.result.is_Matrix:
        return {"shape": "Return a formula built from the symbols that the function is given."}
    given = trial.case.args
    same_names = {s: given.get(str(s).replace("_", ""), s) for s in trial.result.free_symbols}
    got = trial.result.doit().subs(same_names).subs(math.e, sympy.E).rewrite(sympy.exp)
    got = sympy.nsimplify(got, rational=True)
    ratio = sympy.factor(got.expand()) / sympy.factor(exercise.solution(*given.values()).expand())
    if ratio.is_Rational and ratio != 0:
        found = {"sign": SIGN} if ratio < 0 else {}
        scale = f"Your formula is {abs(ratio)} times the right size. What does the ½ cancel?"
        return found | ({"scale": scale} if abs(ratio) != 1 else {})
    if ratio != 0 and not ratio.has(given["y"]):
        return {"wrong_column": _INNER}
    return {"unknown": f"Take the outer and inner derivatives in turn. Your formula is:\n{got}"}
