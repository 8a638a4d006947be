"""Say in words how a descent behaved."""

import numpy as np

from ..maths.inputs import Array
from ..maths.least_squares import max_stable_alpha
from .marks import Mark, note


class Regimes:
    """Judges paths by what they did, so the words stay true of a student's own function."""

    def __init__(self, X: Array, minimum: Array) -> None:
        self.minimum, self.limit = minimum, max_stable_alpha(X)
        self.steepest = np.linalg.eigh(X.T @ X / len(X))[1][:, -1]

    def trouble(self, name: str, path: Array, alpha: float) -> list[Mark]:
        """A note if the path ends further up the valley's wall than it began."""
        wall = np.abs((path - self.minimum) @ self.steepest)
        if wall[-1] <= 1.0001 * wall[0] + 1e-9 * np.abs(self.minimum).max():
            return []
        if alpha > self.limit:
            why = f"α is over the limit, {self.limit:.4g}, so each step overshoots by more."
        elif np.linalg.norm(path[-1] - self.minimum) < np.linalg.norm(path[0] - self.minimum):
            return []
        else:
            culprit = f"“{name}”" if name else "the function"
            why = f"α is under the limit, so check the signs and the 1/m in {culprit}."
        return [note(f"Diverging: {why}", alarm=True)]

    def describe(self, name: str, path: Array, alpha: float) -> list[Mark]:
        if trouble := self.trouble(name, path, alpha):
            return trouble
        errors = path - self.minimum
        wall, distance = errors @ self.steepest, np.linalg.norm(errors, axis=1)
        if distance.max() <= 1e-9 * np.linalg.norm(self.minimum):
            return [note("It starts at the minimum, so it has nowhere to go.")]
        if wall[0] * wall[1] < -1e-9 * wall[0] ** 2:
            if abs(wall[-1]) > 0.9999 * abs(wall[0]):
                return [note("On the limit: it bounces from wall to wall and never settles.")]
            return [note("Zigzag: each step overshoots the valley floor, but by less each time.")]
        if (np.diff(distance) > 1e-6 * distance[0]).any():
            return [note("It moves away from the minimum at times, unlike plain descent.")]
        if distance[-1] > 0.25 * distance[0]:
            return [note("Crawl: it is safe, but the steps run out far from the minimum.")]
        return [note("Glide: it runs down to the minimum without overshooting.")]
