"""The model answers. Each is both what `check` compares with and what `solution` shows."""

from collections.abc import Sequence
from typing import Any

import numpy as np

import gdlib

from ..maths.guards import Gradient
from ..maths.inputs import Array


def mean_miss(theta: Array, x: Array, y: Array) -> Any:
    residuals = theta[0] + theta[1] * x - y
    return np.mean(np.abs(residuals))


def best_flat_line(y: Array) -> Any:
    # J is a parabola in θ₀, with slope mean(θ₀ − y). That is zero at the mean of y.
    return np.mean(y)


def weighted_cost(theta: Array, x: Array, y: Array, w: Array) -> Any:
    residuals = theta[0] + theta[1] * x - y
    return np.sum(w * residuals**2) / (2 * np.sum(w))


def square_term(theta0: Any, theta1: Any, theta2: Any, x: Any, y: Any) -> Any:
    residual = theta0 + theta1 * x + theta2 * x**2 - y
    return residual * x**2  # outer derivative times inner derivative


def gradient(theta: Array, X: Array, y: Array) -> Any:
    residuals = X @ theta - y
    return np.array([np.mean(residuals * X[:, j]) for j in range(len(theta))])


def weighted_slope(theta: Array, x: Array, y: Array, w: Array) -> Any:
    residuals = theta[0] + theta[1] * x - y
    return np.sum(w * residuals * x) / np.sum(w)


def cost(theta: Array, X: Array, y: Array) -> Any:
    m, total = len(y), 0.0
    for i in range(m):
        h = sum(theta[j] * X[i, j] for j in range(len(theta)))
        total += (h - y[i]) ** 2
    return total / (2 * m)


def descent(X: Array, y: Array, theta0: Array, alpha: float, steps: int) -> Any:
    theta = np.array(theta0, dtype=float)
    path = [theta.copy()]
    for _ in range(steps):
        theta -= alpha * gdlib.gradient(theta, X, y)
        path.append(theta.copy())  # a copy, since -= changes theta itself
    return np.array(path)


def stop_early(X: Array, y: Array, theta0: Array, alpha: float, tolerance: float) -> Any:
    theta = theta0
    while True:
        new = theta - alpha * gdlib.gradient(theta, X, y)
        if gdlib.cost(theta, X, y) - gdlib.cost(new, X, y) < tolerance:
            return new
        theta = new


def weighted_gradient(theta: Array, X: Array, y: Array, w: Array) -> Any:
    residuals = X @ theta - y
    return X.T @ (w * residuals) / np.sum(w)


def ridge_gradient(theta: Array, X: Array, y: Array, penalty: float) -> Any:
    pull = penalty * theta
    pull[0] = 0  # the intercept goes free
    return gdlib.gradient(theta, X, y) + pull


def share_left(alpha: float, lam: float, steps: int) -> Any:
    return abs(1 - alpha * lam) ** steps


def largest_safe_rate(X: Array) -> Any:
    # E has no 1/m, so its curvatures are the eigenvalues of XᵀX itself.
    return 2 / np.linalg.eigvalsh(X.T @ X).max()


def careful_descent(X: Array, y: Array, theta0: Array, alpha: float, steps: int) -> Any:
    theta, path = theta0, [theta0]
    for _ in range(steps):
        slope = gdlib.gradient(theta, X, y)
        while gdlib.cost(theta - alpha * slope, X, y) > gdlib.cost(theta, X, y):
            alpha = alpha / 2
        theta = theta - alpha * slope
        path.append(theta)
    return np.array(path)


def average_tail(path: Array, count: int) -> Any:
    return np.mean(path[-count:], axis=0)


def sgd(
    X: Array, y: Array, theta0: Array, alpha: float, epochs: int, rng: np.random.Generator
) -> Any:
    theta, path = theta0, [theta0]
    for _ in range(epochs * len(y)):
        i = rng.integers(len(y))
        theta = theta - alpha * (X[i] @ theta - y[i]) * X[i]
        path.append(theta)
    return np.array(path)


def decaying_rate(X: Array, y: Array, theta0: Array, alpha: float, order: Sequence[int]) -> Any:
    theta = theta0
    for k, i in enumerate(order):
        rate = alpha / (1 + k / 10)
        theta = theta - rate * (X[i] @ theta - y[i]) * X[i]
    return theta


def range_scale(x_train: Array, x_new: Array) -> Any:
    low, high = x_train.min(axis=0), x_train.max(axis=0)
    return (x_new - low) / (high - low)


def predict(theta: Array, x_train: Array, x_new: Array) -> Any:
    z = (x_new - x_train.mean(axis=0)) / x_train.std(axis=0)
    return theta[0] + z @ theta[1:]


def standardised_theta(theta: Array, x_train: Array) -> Any:
    # Put x = mean + std·z into θ₀ + Σ θⱼxⱼ, and gather the terms.
    intercept = theta[0] + theta[1:] @ x_train.mean(axis=0)
    return np.array([intercept, *(theta[1:] * x_train.std(axis=0))])


def polynomial_value(theta: Array, x: Array) -> Any:
    return sum(theta[j] * x**j for j in range(len(theta)))


def count_terms(variables: int, degree: int) -> Any:
    return 1 + variables * degree  # one shared constant


def best_degree(x_train: Array, y_train: Array, x_test: Array, y_test: Array, most: int) -> Any:
    errors = []
    for degree in range(1, most + 1):
        theta = gdlib.normal_equation(gdlib.design_matrix(x_train, degree), y_train)
        errors.append(gdlib.cost(theta, gdlib.design_matrix(x_test, degree), y_test))
    return 1 + np.argmin(errors)


def growth_partial(theta0: Any, theta1: Any, x: Any, y: Any) -> Any:
    import sympy as sp

    h = theta0 * sp.exp(theta1 * x)
    return (h - y) * h * x  # ∂h/∂θ₁ is h·x


def look_ahead(
    gradient: Gradient, X: Array, y: Array, theta0: Array, alpha: float, steps: int
) -> Any:
    theta, velocity, path = theta0, np.zeros(len(theta0)), [theta0]
    for _ in range(steps):
        velocity = 0.9 * velocity - alpha * gradient(theta + 0.9 * velocity, X, y)
        theta = theta + velocity
        path.append(theta)
    return np.array(path)


def baseline_error(y_train: Array, y_test: Array) -> Any:
    return np.sqrt(np.mean((np.mean(y_train) - y_test) ** 2))


def count_outside(x_train: Array, x_new: Array) -> Any:
    outside = (x_new < x_train.min(axis=0)) | (x_new > x_train.max(axis=0))
    return np.sum(outside.any(axis=1))
