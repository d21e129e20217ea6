"""A log-linear model of choices between options, fitted with numpy alone."""

from collections.abc import Callable, Iterable, Mapping, Sequence

import numpy as np

Weights = dict[str, float]
_STEPS = 60
_HISTORY = 8
_SMALLEST_WEIGHT = 0.01


class Choices:
    """Observed choices. An option is a list of features, and scores the sum of their weights."""

    def __init__(self) -> None:
        self._columns: dict[str, int] = {}
        self._features: list[int] = []
        self._option_sizes: list[int] = []
        self._choice_sizes: list[int] = []
        self._taken: list[float] = []

    def add(self, options: Iterable[Sequence[str]], taken: Sequence[float]) -> None:
        """One choice, with how often each option was taken. Every option needs a feature."""
        columns = self._columns
        for features in options:
            self._features += [columns.setdefault(name, len(columns)) for name in features]
            self._option_sizes.append(len(features))
        self._choice_sizes.append(len(taken))
        self._taken += taken

    def fit(self, penalty: Callable[[str], float], prior: Mapping[str, float]) -> Weights:
        """Maximum likelihood, each weight pulled to its prior value (or zero) by its penalty."""
        if not self._taken:
            return dict(prior)
        start = np.array([prior.get(name, 0.0) for name in self._columns])
        pull = np.array([penalty(name) for name in self._columns])
        features, sizes = np.array(self._features), np.array(self._option_sizes)
        widths, taken = np.array(self._choice_sizes), np.array(self._taken)
        option_starts, choice_starts = np.cumsum(sizes) - sizes, np.cumsum(widths) - widths
        totals = np.repeat(np.add.reduceat(taken, choice_starts), widths)
        # Rare and common features converge together when each is scaled by its curvature.
        scale = (pull + 0.1 * np.bincount(features, np.repeat(totals, sizes))) ** -0.5

        def loss_and_gradient(point: np.ndarray) -> tuple[float, np.ndarray]:
            shift = point * scale
            scores = np.add.reduceat((start + shift)[features], option_starts)
            log_p = scores - np.repeat(np.logaddexp.reduceat(scores, choice_starts), widths)
            errors = np.repeat(totals * np.exp(log_p) - taken, sizes)
            loss = (pull * shift**2).sum() / 2 - (taken * log_p).sum()
            return float(loss), (np.bincount(features, errors) + pull * shift) * scale

        fitted = start + _minimise(loss_and_gradient, len(start)) * scale
        weights = {**prior, **dict(zip(self._columns, fitted.round(3).tolist(), strict=True))}
        return {name: w for name, w in sorted(weights.items()) if abs(w) >= _SMALLEST_WEIGHT}


def _minimise(function: Callable[[np.ndarray], tuple[float, np.ndarray]], size: int) -> np.ndarray:
    """L-BFGS from zero, with a backtracking line search."""
    point = np.zeros(size)
    loss, gradient = function(point)
    history: list[tuple[np.ndarray, np.ndarray]] = []
    for _ in range(_STEPS):
        step = -_newton_direction(gradient, history)
        while (trial := function(point + step))[0] > loss + 1e-4 * (gradient @ step):
            step /= 2
        change = trial[1] - gradient
        if step @ change < 1e-10:
            break
        history = [*history[1 - _HISTORY :], (step, change)]
        point, (loss, gradient) = point + step, trial
    return point


def _newton_direction(
    gradient: np.ndarray, history: list[tuple[np.ndarray, np.ndarray]]
) -> np.ndarray:
    direction = gradient.copy()
    alphas = []
    for step, change in reversed(history):
        alphas.append((step @ direction) / (step @ change))
        direction -= alphas[-1] * change
    if history:
        step, change = history[-1]
        direction *= (step @ change) / (change @ change)
    for (step, change), alpha in zip(history, reversed(alphas), strict=True):
        direction += (alpha - (change @ direction) / (step @ change)) * step
    return direction
