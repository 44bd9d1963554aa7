"""The observations of one department's charts on one axis, end to end, as a regression's arrays."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from easefit.body.measurements import Floats
from easefit.fit.axes import Axis
from easefit.fit.pattern import Indices
from easefit.fit.placement import order_spread, own_spread
from easefit.fit.tuning import MOST_SLOPE
from easefit.learning.observations import CHOICE, COMPARED, FOLLOWED, KEPT, TRAITS

SLOPES = ("position", *TRAITS)
# A chart's terms are the clientele's offset, its SLOPES, the level of choices with no body, and the run.
OFFSET, RUN = 0, -1
FEWEST_RETURNS = 10
# Anyone can make a body and a token, so no shopper or body weighs more than this many lines of a chart.
_MOST_FROM_ONE = 2


class ChartData(NamedTuple):
    axis: Axis
    rows: NDArray[Any]  # of ROW
    votes: Floats  # (products, 2)
    stated: Floats  # (products,): the cm by which the merchant's word makes each run large
    named: NDArray[np.bool_]  # (products,): False for lines that gave only a token
    defaults: bool  # whether the shipped default applies
    flattery: float  # that default, for a shopper of ordinary build
    run: float  # the live one, in cm


class Department:
    """Holds the arrays. `chart` and `product` are each row's, and `chart_of` is each product's."""

    def __init__(self, charts: list[ChartData]) -> None:
        self.axes, count = [chart.axis for chart in charts], len(charts)
        self.step = np.array([axis.step for axis in self.axes])
        self.flattery = np.array([chart.flattery for chart in charts])
        self.live_run = np.array([chart.run for chart in charts])

        products = [len(chart.stated) for chart in charts]
        self.first_product = np.append(0, np.cumsum(products))
        self.chart_of = np.repeat(np.arange(count), products)
        self.product_step = self.step[self.chart_of]
        self.votes = np.concatenate([chart.votes for chart in charts])
        self.stated = np.concatenate([chart.stated for chart in charts])
        # A chart's only product cannot be told from the chart.
        named = np.concatenate([chart.named for chart in charts])
        self.has_own_run = named & (np.bincount(self.chart_of, named, count)[self.chart_of] > 1)

        self.rows, self.chart = rows, chart = _usable([one.rows for one in charts])
        self.product = self.first_product[chart] + rows["product"]
        self.is_choice = rows["kind"] == CHOICE
        self.chosen, self.outcomes = np.flatnonzero(self.is_choice), np.flatnonzero(~self.is_choice)
        self.person, body = (np.unique(rows[who], return_inverse=True)[1] for who in ("person", "body"))
        repeats = np.maximum(self._repeats(self.person), self._repeats(body))
        self.weight = np.minimum(1, _MOST_FROM_ONE / repeats)

        # A choice with no body is held against the customer's other choices, as her advice would be.
        self.is_unplaced = np.isnan(rows["position"])
        self.in_history = self.is_choice & (rows["how"] != COMPARED)
        self.other_orders = np.bincount(self.person, self.in_history)[self.person] - 1
        self.weight[self.is_unplaced & (self.other_orders < 1)] = 0

        self.reliance = np.where(self.is_unplaced, 1, rows["reliance"].astype(float))
        default = rows["default"] * np.array([one.defaults for one in charts])[chart]
        self._base: Floats = rows["position"] + self.reliance * default - self.stated[self.product]
        self.middle = np.array([self._mean(rows[name]) for name in SLOPES])
        self.middle[0] = self.middle[0] or np.median(self.axes[0].grades)
        slopes = [
            self.reliance * np.nan_to_num(rows[name] - middle).clip(-MOST_SLOPE, MOST_SLOPE)
            for name, middle in zip(SLOPES, self.middle, strict=True)
        ]
        # Choices with no body compare charts and cannot tell the store's level, so they have their own.
        self.terms = np.vstack(
            [self.reliance, *slopes, self.is_unplaced, -np.ones(len(rows))]
        )  # (terms, rows)

    def effect_on_rows(self, effects: Floats) -> Floats:
        """`effects` is (charts, terms)."""
        total = np.zeros(len(self.rows))
        for term, effect in zip(self.terms, effects.T, strict=True):
            total += term * effect[self.chart]
        return total

    def bases(self, effects: Floats, products: Floats) -> Floats:
        """Each row's position before the layers. With no body, it is where her other choices put her."""
        if not self.is_unplaced.any():
            return self._base
        centre = self.rows["centre"]
        label = (self.flattery + effects[:, OFFSET] - effects[:, RUN])[self.chart]
        worn = (centre - label + (products + self.stated)[self.product]) * self.in_history
        others = (np.bincount(self.person, worn)[self.person] - worn) / np.maximum(self.other_orders, 1)
        from_history = others + self.flattery[self.chart] - self.stated[self.product]
        return np.where(self.is_unplaced, np.where(self.other_orders > 0, from_history, centre), self._base)

    def default_spread(self) -> Floats:
        """The sd of each row's position, as advice with nothing learned would have it."""
        noise = np.array([order_spread(axis) for axis in self.axes])[self.chart]
        from_history = noise / np.sqrt(np.maximum(self.other_orders, 1))
        own = np.where(self.is_unplaced, from_history, own_spread(self.axes[0], self.rows["doubt"]))
        sd: Floats = np.hypot(own, noise)
        return sd

    def evidence(self) -> Floats:
        """For each chart, how many returns, votes and choices that did not follow advice there are."""
        says_something = self.weight * (self.rows["kind"] != KEPT) * (self.rows["how"] != FOLLOWED)
        voters = np.bincount(self.chart_of, self.votes[:, 0], len(self.step))
        total: Floats = np.bincount(self.chart, says_something, len(self.step)).astype(float) + voters
        return total

    def product_orders(self) -> Indices:
        """A kept order may have a row of each kind."""
        chosen, outcomes = (
            np.bincount(self.product[at], minlength=len(self.chart_of)) for at in (self.chosen, self.outcomes)
        )
        return np.maximum(chosen, outcomes)

    def reach(self, group: Indices, step: Floats) -> Floats:
        """Each group's least and most run, in cm: one size past the room that its shoppers have tried.

        Where everyone bought their usual size, half of them returning it may mean one size small or three.
        """
        room, weight = np.nan_to_num(self.rows["centre"] - self._base), self.weight * ~self.is_unplaced
        total = np.bincount(group, weight, len(step)) + 1e-9
        mean = np.bincount(group, weight * room, len(step)) / total
        sd = np.sqrt(np.bincount(group, weight * (room - mean[group]) ** 2, len(step)) / total)
        return np.column_stack([-np.maximum(mean + sd, 0) - step, -np.minimum(mean - sd, 0) + step])

    def _mean(self, trait: Floats) -> float:
        """Over the estimated shoppers of whom it is known."""
        counted = ~np.isnan(trait) * self.reliance * self.weight
        return float(np.nan_to_num(trait) @ counted / max(counted.sum(), 1e-9))

    def _repeats(self, who: Indices) -> Indices:
        """For each row, how many rows of its chart and kind are the same person's, or the same body's."""
        keys = (who * len(self.step) + self.chart) * 2 + self.is_choice
        _, inverse, counts = np.unique(keys, return_inverse=True, return_counts=True)
        repeats: Indices = counts[inverse]
        return repeats


def _usable(tables: list[NDArray[Any]]) -> tuple[NDArray[Any], Indices]:
    """The rows that say something, and the chart of each.

    Keeps say nothing in a shop that reports no returns, and returns with no keeps do not say how far.
    """
    rows, chart = np.concatenate(tables), np.repeat(np.arange(len(tables)), [len(one) for one in tables])
    is_choice, is_kept = rows["kind"] == CHOICE, rows["kind"] == KEPT
    has_returns = np.count_nonzero(~is_choice & ~is_kept) >= FEWEST_RETURNS
    has_keeps = np.bincount(chart, is_kept, len(tables)) > 0
    usable = is_choice | (has_returns & has_keeps[chart])
    return rows[usable], chart[usable]
