"""Every exercise, in the order of the lessons. It takes its name from its solution."""

from functools import reduce
from typing import Any

import numpy as np

from ..maths.descent import gradient_descent, momentum
from ..maths.inputs import Array
from ..maths.least_squares import gradient, max_stable_alpha
from . import mistakes, solutions, stages
from .exercise import Exercise, wrong

_WEIGHTS = "The weights make no difference to your result. Where does w come in?"
_DIVISOR = "You divide by m. With weights, what plays the part of the number of samples?"
_CURVE = np.linspace(-1, 1, 9)
_WIGGLE = np.array([0.3, -0.4, 0.5, -0.1, -0.5, 0.4, -0.3, 0.5, -0.2])


def _undo(theta: Array, X: Array, y: Array, alpha: float) -> Any:
    """The move that takes back the step which reached `theta`."""
    shrink = np.eye(len(theta)) - alpha * X.T @ X / len(y)
    return np.linalg.solve(shrink, alpha * gradient(theta, X, y))


# fmt: off
_ALL = [
    Exercise(solutions.mean_miss, "np.abs drops the signs, and np.mean averages.", [
        wrong("missing_abs", lambda t, x, y: np.mean(t[0] + t[1] * x - y),
              "Misses above and below the line cancel in your average. What removes the signs?"),
        wrong("missing_abs", lambda t, x, y: abs(np.mean(t[0] + t[1] * x - y)),
              "You drop the sign after averaging, when the misses have already cancelled."),
    ]),
    Exercise(solutions.best_flat_line, "Try y = [1, 2, 6]. Work out J for θ₀ = 2, 3 and 4.", [
        wrong("median", np.median, "That is the median, which minimises the sizes of the "
              "residuals. Squares care more about far points."),
    ]),
    Exercise(solutions.weighted_cost, "Square each residual, and then multiply it by its weight.", [
        wrong("missing_weights", lambda t, x, y, w: np.mean((t[0] + t[1] * x - y) ** 2) / 2,
              _WEIGHTS),
        wrong("scale", lambda t, x, y, w: np.mean(w * (t[0] + t[1] * x - y) ** 2) / 2, _DIVISOR),
        wrong("scale", lambda t, x, y, w: np.sum(w * (t[0] + t[1] * x - y) ** 2) / 2 * w.sum(),
              "You multiply by the weights' sum. In Python, a / 2 * b is (a / 2) * b."),
        wrong("squared_weights",
              lambda t, x, y, w: np.sum((w * (t[0] + t[1] * x - y)) ** 2) / (2 * w.sum()),
              "Your weights get squared along with the residuals. Check the brackets."),
    ]),
    Exercise(solutions.square_term, "The outer derivative is still the residual. What multiplies "
             "θ₂ in h?", symbolic=True),
    Exercise(solutions.gradient, "Write out the sum for two samples, and compare it with what the "
             "code does.", mistakes.GRADIENT, model=stages.gradient),
    Exercise(solutions.weighted_slope, "A weight is a constant, so it stays beside its own sample. "
             "The ½ goes as before.", [
        wrong("missing_weights", lambda t, x, y, w: np.mean((t[0] + t[1] * x - y) * x), _WEIGHTS),
        wrong("scale", lambda t, x, y, w: np.mean(w * (t[0] + t[1] * x - y) * x), _DIVISOR),
        wrong("wrong_column", lambda t, x, y, w: np.sum(w * (t[0] + t[1] * x - y)) / w.sum(),
              "That is the slope for θ₀. What is the inner derivative for θ₁?"),
    ]),
    Exercise(solutions.cost, "There is one residual for each sample. Square each, add them up, and "
             "divide by 2m.", mistakes.COST, model=stages.cost),
    Exercise(solutions.descent, "Print the path after two steps. -= changes an array in place, and "
             "a list keeps the array itself.", mistakes.DESCENT, model=stages.descent),
    Exercise(solutions.stop_early, "Use a while loop. Work out the new θ, compare J before and "
             "after, and return the new θ if the drop is small.", [
        wrong("too_soon", lambda X, y, t, a, tolerance: t - a * gradient(t, X, y),
              "You stop after one step. Is the drop old J minus new J, or the other way round?"),
        wrong("off_by_one", lambda X, y, t, a, tolerance:
              (end := solutions.stop_early(X, y, t, a, tolerance)) + _undo(end, X, y, a),
              "You return the θ from before the last step. Which one did that step reach?"),
    ]),
    Exercise(solutions.weighted_gradient, "w * residuals weights each sample. Then Xᵀ does the "
             "sums, as before.", [
        wrong("missing_weights", lambda t, X, y, w: gradient(t, X, y), _WEIGHTS),
        wrong("scale", lambda t, X, y, w: X.T @ (w * (X @ t - y)) / len(y), _DIVISOR),
    ]),
    Exercise(solutions.ridge_gradient, "Differentiate the new term by θⱼ. Does θ₀ appear in it?", [
        wrong("penalised_intercept", lambda t, X, y, p: gradient(t, X, y) + p * t,
              "Your entry for θ₀ has a penalty too. Where does the new sum start?"),
        wrong("scale", lambda t, X, y, p: gradient(t, X, y) + 2 * p * np.r_[0, t[1:]],
              "Your penalty's slope is twice too large. What happens to its ½?"),
        wrong("missing_penalty", lambda t, X, y, p: gradient(t, X, y),
              "That is the gradient of J alone. What does the new term add?"),
    ]),
    Exercise(solutions.share_left, "Each step multiplies the error by the same factor. A distance "
             "is never negative.", [
        wrong("sign", lambda a, lam, steps: (1 - a * lam) ** steps,
              "Your share is negative after an odd number of overshoots. Take its size."),
    ]),
    Exercise(solutions.largest_safe_rate, "E is m times J, so how do its curvatures compare? "
             "np.linalg.eigvalsh finds them.", [
        wrong("scale", max_stable_alpha, "That is the limit for J. E's bowl is m times steeper."),
        wrong("wrong_eigenvalue", lambda X: 2 / np.linalg.eigvalsh(X.T @ X)[0],
              "You use the smallest curvature. Which direction blows up first?"),
    ]),
    Exercise(solutions.careful_descent, "Put a while loop inside the for loop. It halves alpha "
             "until the step would not raise J.", [
        wrong("fixed_rate", lambda *args: gradient_descent(gradient, *args),
              "Your rate never changes, so the path diverges. When is alpha halved?"),
    ], given=lambda m, n: {"alpha": 3.0}),
    Exercise(solutions.average_tail, "path[-count:] is the last rows. Which axis runs down them?", [
        wrong("wrong_axis", lambda path, count: path[-count:].mean(),
              "You average θ₀ and θ₁ together. np.mean takes an axis."),
    ]),
    Exercise(solutions.sgd, "rng.integers(m) draws a row i. Its gradient is its residual times "
             "X[i], with no 1/m.", [*mistakes.ONE_SAMPLE_GRADIENT, *mistakes.UPDATE],
             given=lambda m, n: {"alpha": 0.02}),
    Exercise(solutions.decaying_rate, "enumerate(order) gives k and the row together. Leave alpha "
             "itself unchanged.", [
        wrong("fixed_rate", lambda X, y, start, a, order:
              reduce(lambda t, i: t - a * (X[i] @ t - y[i]) * X[i], order, start),
              "Your rate stays at alpha for every update. Where does k come in?"),
    ]),
    Exercise(solutions.range_scale, "Subtract each column's training minimum, then divide by its "
             "training range.", [
        wrong("rescaled_input", lambda train, new: solutions.range_scale(new, new),
              "You use the new inputs' own range. Whose range was the model trained with?"),
        wrong("wrong_axis", lambda train, new: (new - train.min()) / np.ptp(train),
              "You use one range for all the features. Each column needs its own: which axis?"),
    ]),
    Exercise(solutions.predict, "Take the mean and std of x_train, with axis=0. Do not forget θ₀.",
             mistakes.PREDICT, model=stages.predict),
    Exercise(solutions.standardised_theta, "Replace each xⱼ by meanⱼ + stdⱼ·zⱼ, and see what "
             "multiplies zⱼ and what is left over.", [
        wrong("intercept", lambda t, train: np.r_[t[0], t[1:] * train.std(axis=0)],
              "Your slopes are right, but θ₀ is unchanged. Where do the means go?"),
    ]),
    Exercise(solutions.polynomial_value, "θⱼ goes with x to the power j.", [
        wrong("reversed_powers", np.polyval, "Your θ₀ goes with the highest power. Reverse them."),
    ]),
    Exercise(solutions.count_terms, "List the columns for two variables and degree 2.", [
        wrong("own_constants", lambda k, degree: k * (degree + 1),
              "You give each variable a constant of its own. How many survive?"),
        wrong("off_by_one", lambda k, degree: k * degree, "You are one short. Which column?"),
    ]),
    Exercise(solutions.best_degree, "Fit on the training data, and score on the test data. "
             "np.argmin counts from 0.", [
        wrong("training_error", lambda *args: args[-1],
              "You always pick the highest degree, as the training error does. Score on what?"),
        wrong("off_by_one", lambda *args: solutions.best_degree(*(*args[:4], args[4] - 1)),
              "You never try the highest degree. Where does range stop?"),
        wrong("off_by_one", lambda *args: solutions.best_degree(*args) - 1,
              "You are one too low. Which degree is at index 0?"),
    ], given=lambda m, n: {
        "x_train": _CURVE, "y_train": 4 * _CURVE ** (n - 1) + _WIGGLE, "most": 3 if m == 12 else 6,
        "x_test": _CURVE[4:] - 0.12, "y_test": 4 * (_CURVE[4:] - 0.12) ** (n - 1),
    }),
    Exercise(solutions.growth_partial, "Residual times ∂h/∂θ₁, as always. The derivative of "
             "exp(θ₁x) by θ₁ is x·exp(θ₁x).", symbolic=True),
    Exercise(solutions.look_ahead, "Start from the lesson's momentum. Only the first argument of "
             "gradient changes.", [
        wrong("no_look_ahead", momentum, "That is ordinary momentum. Where is the slope measured?"),
        wrong("fixed_gradient", lambda _, *args: solutions.look_ahead(gradient, *args),
              "You call gdlib.gradient, which suits only a linear model. Use the one passed in."),
    ], given=lambda m, n: {"gradient": lambda t, X, y: gradient(t, X, y) + np.cos(t)}),
    Exercise(solutions.baseline_error, "The prediction is one number, from y_train alone.", [
        wrong("peeks", lambda train, test: np.std(test),
              "You predict the mean of the test data, which a model may not see."),
    ]),
    Exercise(solutions.count_outside, "Compare with each column's min and max. .any(axis=1) asks "
             "about each row.", [
        wrong("cells", lambda train, new: np.sum((new < train.min(0)) | (new > train.max(0))),
              "You count features, so a row can count more than once."),
    ], given=lambda m, n: {
        "x_train": np.random.default_rng(m).integers(3, 9, (m, n)) * 1.0,
        "x_new": np.random.default_rng(n).integers(2, 10, (3 * m, n)) * 1.0,
    }),
]
# fmt: on

EXERCISES = {exercise.solution.__name__: exercise for exercise in _ALL}
