"""The likelihood of what became of a size: too small, kept or too large.

A size feels `room + noise` sizes too large. Past a tolerance either way some shoppers return it, and a few
name a size reason whatever the fit. Those habits differ by chart, so they are averaged over a grid.
"""

from functools import cache
from itertools import product

import numpy as np

from easefit.body.measurements import Floats
from easefit.fit.pattern import Indices
from easefit.fit.placement import LOGISTIC
from easefit.learning.department import Department

_ROOMS = np.arange(-40, 41) / 10  # in sizes
# The grids are our own judgement, made wide enough that the data chooses. Spreads are in sizes.
_RETURNING = (0.02, 0.2, 0.35, 0.5, 0.65, 0.8, 0.95)  # the share of misfits that come back
_TOLERANCE = (0.5, 0.75, 1.0)
_TASTE = (0.3, 0.5, 0.8)  # the spread of what people like
_REGARDLESS = (0.004, 0.015, 0.04, 0.08, 0.14, 0.22, 0.33)  # name each size reason, whatever the fit
_DOUBT = np.array([0.6, 0.5, 0.2])  # the spread of `room`, by how well the body is known
# Far from a fit the likelihood flattens, though the lines are sure that it is no nearer. So the information
# is not allowed under this share of its peak.
_LEAST_INFORMATION = 0.8


class Returns:
    """Holds a department's outcomes. A `room` is in sizes, for each line."""

    def __init__(self, data: Department) -> None:
        outcome, known = (data.rows[name][data.outcomes] for name in ("kind", "known"))
        self._first_cell = ((data.chart[data.outcomes] * len(_DOUBT) + known) * 3 + outcome) * len(_ROOMS)
        self._weight, self._charts = data.weight[data.outcomes], len(data.axes)

    def score_and_information(self, room: Floats, learn_habits: bool) -> tuple[Floats, Floats]:
        """For each line, the log likelihood's slope in `room` and its expected curvature."""
        cell, upper, likelihood = self._likelihood(room)
        habits = np.exp((likelihood - likelihood.max(axis=1, keepdims=True)) * learn_habits)
        habits /= habits.sum(axis=1, keepdims=True)
        score, information = ((habits @ table.T).ravel() for table in _tables()[1:])
        slope = score[cell] * (1 - upper) + score[cell + 1] * upper
        return self._weight * slope, self._weight * information[cell]

    def log_likelihood(self, room: Floats) -> Floats:
        """For each chart, summed over its habits."""
        return np.asarray(np.logaddexp.reduce(self._likelihood(room)[2], axis=1))

    def _likelihood(self, room: Floats) -> tuple[Indices, Floats, Floats]:
        """Each line's cell and its share in the next, then the log likelihood: (charts, habits)."""
        log_chance = _tables()[0]
        at = np.clip((room - _ROOMS[0]) * 10, 0, len(_ROOMS) - 1.001)
        cell, upper, size = self._first_cell + at.astype(int), at % 1, self._charts * len(log_chance)
        counts = np.bincount(cell, self._weight * (1 - upper), size)
        counts += np.bincount(cell + 1, self._weight * upper, size)
        return cell, upper, counts.reshape(self._charts, -1) @ log_chance


@cache
def _tables() -> tuple[Floats, Floats, Floats]:
    """The log chance, its slope and the Fisher information: (known × outcome × room, habits) each."""
    returning, tolerance, taste, regardless = np.array(
        list(product(_RETURNING, _TOLERANCE, _TASTE, _REGARDLESS))
    ).T
    steepness = LOGISTIC / np.hypot(taste, _DOUBT[:, None, None])  # (known, 1, habits)
    small, large = (
        regardless
        + (1 - 2 * regardless) * returning / (1 + np.exp(-steepness * (way * _ROOMS[:, None] - tolerance)))
        for way in (-1, 1)
    )
    chance = np.stack([small, 1 - small - large, large], axis=1)  # (known, outcome, room, habits)
    score = np.gradient(np.log(chance), _ROOMS, axis=2)
    information = (chance * score**2).sum(axis=1, keepdims=True)
    information = np.maximum(information, _LEAST_INFORMATION * information.max(axis=2, keepdims=True))
    tables = np.log(chance), score, np.broadcast_to(information, chance.shape)
    log_chance, score, information = (table.reshape(-1, len(returning)) for table in tables)
    return log_chance, score, information
