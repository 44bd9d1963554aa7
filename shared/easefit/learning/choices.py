"""The likelihood of the sizes that were chosen and kept, and the spread and edges that it depends on.

A choice's chance is the logistic distribution's mass between the edges of its size, around her position.
"""

from typing import NamedTuple

import numpy as np

from easefit.body.measurements import Floats
from easefit.fit.placement import LOGISTIC
from easefit.fit.tuning import MOST_EDGE_MOVE, MOST_SLOPE
from easefit.learning.department import Department
from easefit.learning.observations import AGAINST, COMPARED, FOLLOWED, OPEN

# The priors' standard deviations: of an edge in sizes, and of the logarithm of the spread.
_EDGE, _STORE_SPREAD, _CHART_SPREAD, _SPREAD_SLOPE = 0.15, 0.25, 0.1, 0.015
_SPREAD_INFORMATION = 1.2  # about what one choice holds of the logarithm of the spread
_FOLLOWING = 1 - np.geomspace(1, 0.002, 32)  # shares who may follow the advice, from none to nearly all


class Spread(NamedTuple):
    """The logarithm of what multiplies the default spread, for each chart and for each cm of position."""

    charts: Floats
    information: Floats
    slope: float = 0


class _Interval(NamedTuple):
    """Each choice's two edges in units of the logistic's scale, with its distribution function there."""

    scale: Floats
    low: Floats
    high: Floats
    below_low: Floats
    below_high: Floats

    @property
    def chance(self) -> Floats:
        return np.maximum(self.below_high - self.below_low, 1e-12)

    @property
    def densities(self) -> tuple[Floats, Floats]:
        return self.below_low * (1 - self.below_low), self.below_high * (1 - self.below_high)


class Choices:
    """Holds a department's choices, and the estimates so far of all that only they depend on."""

    def __init__(self, data: Department) -> None:
        at, axes = data.chosen, data.axes
        rows, chart, weight = data.rows[["low", "high", "how"]][at], data.chart[at], data.weight[at]
        self._charts, self._chart, self._weight = len(axes), chart, weight
        self._sd, self._middle = data.default_spread()[at], data.middle[0]
        self._chart_edges = np.concatenate([axis.edges for axis in axes])
        self._most_move = MOST_EDGE_MOVE * np.concatenate([np.diff(axis.grades) for axis in axes])
        self._chart_of_edge = np.repeat(np.arange(len(axes)), [len(axis.edges) for axis in axes])
        self._edge_prior = (_EDGE * data.step[self._chart_of_edge]) ** -2
        self._first_edge = np.cumsum([0, *(len(axis.edges) for axis in axes)])
        first = self._first_edge[chart]
        self._low = np.where(rows["low"] == OPEN, OPEN, first + rows["low"])
        self._high = np.where(rows["high"] == OPEN, OPEN, first + rows["high"])
        self._followed, self._advised = rows["how"] == FOLLOWED, np.isin(rows["how"], (FOLLOWED, AGAINST))
        # The spread and edges serve estimated shoppers.
        self._shaping = data.reliance[at] * (rows["how"] != COMPARED)
        self._moves = np.zeros(self._first_edge[-1])
        self._following = 0.8  # the share who take the advised size whatever they would have chosen
        self._counted = weight
        self.spread = Spread(np.zeros(len(axes)), np.zeros(len(axes)))

    @property
    def moves(self) -> list[Floats]:
        """For each chart, how far each of its edges lies from the middle between two grades."""
        return np.split(self._moves, self._first_edge[1:-1])

    def score_and_information(self, need: Floats) -> tuple[Floats, Floats]:
        """The log likelihood's slope in each position, and its curvature. The edges take a step too."""
        interval = self._interval(need, self.spread)
        chance, (at_low, at_high) = interval.chance, interval.densities
        # An order that followed the advice counts only by the chance that she would have chosen so anyway.
        own_choice = (1 - self._following) * chance / (self._following + (1 - self._following) * chance)
        if self._advised.any():
            self._following = min(float((1 - own_choice)[self._followed].sum() / self._advised.sum()), 0.999)
        self._counted = weight = self._weight * np.where(self._followed, own_choice, 1)
        self._step_edges(-at_low / (chance * interval.scale), at_high / (chance * interval.scale))
        score = (interval.below_low + interval.below_high - 1) / interval.scale
        return weight * score, weight * (at_low + at_high + 0.02) / interval.scale**2

    def log_likelihood(self, need: Floats) -> Floats:
        """For each chart, summed over how many follow the advice, since that trades off with the position."""
        chance, advised = self._interval(need, self.spread).chance, self._advised
        free = np.bincount(self._chart, self._weight * ~advised * np.log(chance), self._charts)
        chance, followed = chance[advised], self._followed[advised]
        chart, weight = self._chart[advised], self._weight[advised]
        by_share = [
            np.bincount(chart, weight * np.log(share * followed + (1 - share) * chance), self._charts)
            for share in _FOLLOWING
        ]
        summed: Floats = free + np.logaddexp.reduce(by_share, axis=0)
        return summed

    def next_spread(self, need: Floats, spread: Spread) -> Spread:
        """One step toward the spread of the choices about these positions."""
        interval, count = self._interval(need, spread), self._charts
        (at_low, at_high), weight = interval.densities, self._counted * self._shaping
        score = weight * ((interval.low * at_low - interval.high * at_high) / interval.chance).clip(max=8)
        information = _SPREAD_INFORMATION * np.bincount(self._chart, weight, count)
        totals = spread.charts * information + np.bincount(self._chart, score, count)
        passed_up = 1 / (1 + information * _CHART_SPREAD**2)
        store = (totals @ passed_up) / (information @ passed_up + _STORE_SPREAD**-2)
        apart = self._apart(need)
        slope_information = 2 * _SPREAD_INFORMATION * weight @ apart**2 + _SPREAD_SLOPE**-2
        return Spread(
            (totals + store / _CHART_SPREAD**2) / (information + _CHART_SPREAD**-2),
            information.astype(float),
            float(spread.slope + (score @ apart - spread.slope / _SPREAD_SLOPE**2) / slope_information),
        )

    def _interval(self, need: Floats, spread: Spread) -> _Interval:
        scale = self._sd * np.exp(spread.charts[self._chart] + spread.slope * self._apart(need)) / LOGISTIC
        edges = self._chart_edges + self._moves
        low = ((np.append(edges, -np.inf)[self._low] - need) / scale).clip(-30, 25)
        high = ((np.append(edges, np.inf)[self._high] - need) / scale).clip(-25, 30)
        return _Interval(scale, low, high, 1 / (1 + np.exp(-low)), 1 / (1 + np.exp(-high)))

    def _apart(self, need: Floats) -> Floats:
        apart: Floats = (need - self._middle).clip(-MOST_SLOPE, MOST_SLOPE)
        return apart

    def _step_edges(self, low_score: Floats, high_score: Floats) -> None:
        """A move of all a chart's edges at once is its offset's to make, so it is taken out."""
        chart, weight = self._chart_of_edge, self._counted * self._shaping
        total, information = -self._edge_prior * self._moves, self._edge_prior.copy()
        for edge, score in ((self._low, low_score), (self._high, high_score)):
            # An open end falls in the first bin, which is dropped.
            total += np.bincount(edge + 1, weight * score, len(chart) + 1)[1:]
            information += np.bincount(edge + 1, weight * score**2, len(chart) + 1)[1:]
        moves = self._moves + 0.7 * total / information
        moves -= np.bincount(chart, information * moves)[chart] / np.bincount(chart, information)[chart]
        self._moves = moves.clip(-self._most_move, self._most_move)
