"""A stream of one chart's orders, boiled down to counts and to a few numbers for each line."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from easefit.body.measurements import INDEX, Floats
from easefit.fit.axes import axes_of
from easefit.fit.garment import AxisName, Point
from easefit.fit.pattern import Pattern
from easefit.fit.wearer import as_column
from easefit.learning import holdout
from easefit.learning.lines import Line, Vote
from easefit.learning.observations import ROW, Observer, pack_row
from easefit.learning.purchases import DROPPED, SIZE_RETURNS, Purchase, Reader

_MOST_BODIES = 2000  # enough to know the share who would change size to 1%
_MOST_RATERS = 2000  # the weights stop improving well before this
_VOTES: dict[Vote, int] = {"runs_small": -1, "true_to_size": 0, "runs_large": 1}


class Counts(msgspec.Struct, frozen=True, kw_only=True):
    """`orders` is the sum of all but `try_ons`. `chose` bought several sizes and kept one."""

    orders: int = 0
    kept: int = 0
    waiting: int = 0
    chose: int = 0
    too_small: int = 0
    too_large: int = 0
    too_short: int = 0
    too_long: int = 0
    poor_fit: int = 0
    other: int = 0
    try_ons: int = 0


@dataclass(frozen=True)
class Tally:
    counts: Counts
    open_orders: int  # whose return window has not closed
    complaints: dict[Point, int]
    rows: dict[AxisName, NDArray[Any]]  # of ROW
    products: list[str]
    votes: Floats  # (products, 2): how many voted, and the sum of their votes, where "runs large" is 1
    arms: Floats  # holdout.SHAPE
    bodies: Floats  # (measurements, bodies), of some shoppers
    rated: list[list[Line]]  # each participant's rated try-ons


def tally(
    orders: Iterable[tuple[str, Iterable[Line]]],
    pattern: Pattern,
    closed_before: float,
    also: Callable[[Purchase, str], None] | None = None,
) -> Tally:
    """`orders` gives each order's key and lines. Those placed before `closed_before` cannot come back.

    `also` is given each purchase and who made it, even in a size that the chart no longer has.
    """
    reader, count = Reader(pattern, closed_before, with_dropped=True), _Counter(pattern, closed_before)
    for order, lines in orders:
        for purchase in reader.purchases(lines):
            person = purchase.line.customer or purchase.sale.shopper or purchase.sale.saved or order
            if purchase.size != DROPPED:
                count.add(purchase, person)
            if also:
                also(purchase, person)
    return count.total()


class _Counter:
    def __init__(self, pattern: Pattern, closed_before: float) -> None:
        self._closed_before = closed_before
        self._results: Counter[str] = Counter()
        self._complaints: Counter[Point] = Counter()
        self._observers = {name: Observer(pattern, axis) for name, axis in axes_of(pattern).items()}
        self._rows = {name: bytearray() for name in self._observers}
        self._products: dict[str, int] = {}
        self._votes: dict[int, dict[int, int]] = defaultdict(dict)  # each person has one for each product
        self._arms = np.zeros((2, *holdout.SHAPE))  # closed or open, ...
        self._bodies: dict[str, dict[str, float]] = {}
        self._rated: dict[str, list[Line]] = {}
        self._open = self._open_kept = 0

    def add(self, purchase: Purchase, person: str) -> None:
        line, sale, result = purchase.line, purchase.sale, purchase.result
        is_open = line.at > self._closed_before and not line.tried_on
        self._results["try_ons" if line.tried_on else result] += 1
        self._open += is_open
        self._open_kept += is_open and result in ("kept", "chose")
        if purchase.point:
            self._complaints[purchase.point] += 1
        if sale.body and len(self._bodies) < _MOST_BODIES:
            self._bodies[person] = sale.body
        has_room = len(self._rated) < _MOST_RATERS or person in self._rated
        if sale.body and line.satisfaction is not None and has_room:
            self._rated.setdefault(person, []).append(line)
        if sale.holdout is not None and result != "waiting" and not line.tried_on:
            group = holdout.group_of(sale.shopper or person)
            self._arms[int(is_open), int(sale.holdout), :, group] += 1, result in SIZE_RETURNS
        product = self._products.setdefault(sale.product, len(self._products))
        whose = (product, hash(person), hash(sale.saved or sale.shopper or person), is_open)
        if line.vote:
            self._votes[product][whose[1]] = _VOTES[line.vote]
        for name, observer in self._observers.items():
            for observation in observer.observe(purchase):
                self._rows[name] += pack_row(*observation, *whose)

    def total(self) -> Tally:
        """Returns come in before their window closes and keeps do not, which would overstate the returns.

        So open orders count only in a shop that has said of most of them that they are kept.
        """
        with_open = self._open_kept > self._results["waiting"]
        tables = {name: np.frombuffer(rows, ROW) for name, rows in self._rows.items()}
        votes = [self._votes[at].values() for at in range(len(self._products))]
        return Tally(
            counts=Counts(orders=self._results.total() - self._results["try_ons"], **self._results),
            open_orders=self._open,
            complaints=dict(self._complaints.most_common()),
            rows={name: table[with_open | (table["open"] == 0)] for name, table in tables.items()},
            products=list(self._products),
            votes=np.array([(len(own), sum(own)) for own in votes], float).reshape(-1, 2),
            arms=self._arms[0] + self._arms[1] * with_open,
            bodies=np.hstack([np.empty((len(INDEX), 0)), *map(as_column, self._bodies.values())]),
            rated=list(self._rated.values()),
        )
