"""What a fit found of one chart's products: the runs to store, and the products to report."""

import math
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from easefit.body.measurements import Floats
from easefit.calibration.intervals import Interval, interval
from easefit.fit.axes import Axis
from easefit.fit.garment import AxisName
from easefit.learning import gate
from easefit.learning.department import RUN
from easefit.learning.model import Fit

_Z_95 = 1.96
_ODD, _MOST_LISTED = 0.4, 50  # in sizes: nearer than this, the shared chart advises most shoppers alike
_LEAST_STORED = 0.02  # in sizes
# A run's result holds them twice, a version holds them beside its garment, and an item may have 400 KB.
_MOST_BYTES: dict[AxisName, int] = {"width": 130_000, "length": 30_000, "cup": 30_000}
_FIGURE_BYTES = len(":-10.25,")


class OddProduct(msgspec.Struct, frozen=True, kw_only=True):
    """How many sizes larger than its chart it runs, and how many the chart's usual product does."""

    product: str
    garment: str
    axis: AxisName
    orders: int
    sizes: Interval
    usual: float


class Products(NamedTuple):
    """One chart's products on one axis. Those in the fit come first, then any that only the version has."""

    axis: Axis
    names: list[str]
    stated: Floats  # cm by which the merchant's word makes each run large
    live: Floats  # cm that the live version adds to that


def changed_runs(products: Products, fit: Fit, chart: int) -> Floats:
    """What each product's run should now be. A run that there is no room to store is no reason to change."""
    axis, live, own = products.axis, products.live, slice(*fit.first_product[chart : chart + 2])
    count = own.stop - own.start
    orders, found = np.zeros(len(live)), live.copy()
    orders[:count], found[:count] = fit.product_orders[own], gate.found_product_runs(fit, chart)
    can_change = _has_room(products, found, orders)[:count]
    changes = np.zeros(len(live), bool)
    changes[:count] = gate.product_changes(fit, chart, axis.step, live[:count], can_change)
    if not changes.any():
        return live
    runs = np.where(changes, found, live)
    return runs.round(2) * (_has_room(products, runs, orders) & (np.abs(runs) >= _LEAST_STORED * axis.step))


def odd_products(garment: str, products: Products, runs: Floats, fit: Fit, chart: int) -> list[OddProduct]:
    """Those whose `runs` differ clearly from the chart's, the most ordered first."""
    step, own = products.axis.step, slice(*fit.first_product[chart : chart + 2])
    found, variance, orders = fit.solution.products[own], fit.product_variance[own], fit.product_orders[own]
    usual = float(fit.solution.charts[chart, RUN])
    odd = np.flatnonzero(np.abs(runs[: len(found)]) >= _ODD * step)
    return [
        OddProduct(
            product=products.names[at],
            garment=garment,
            axis=products.axis.name,
            orders=int(orders[at]),
            sizes=in_sizes(usual + found[at] + products.stated[at], min(math.sqrt(variance[at]), step), step),
            usual=round(usual / step, 2),
        )
        for at in sorted(odd, key=lambda at: -orders[at])[:_MOST_LISTED]
    ]


def in_sizes(cm: float, sd: float, step: float) -> Interval:
    return interval(cm / step, (cm - _Z_95 * sd) / step, (cm + _Z_95 * sd) / step, 2)


def _has_room(products: Products, runs: Floats, orders: Floats) -> NDArray[np.bool_]:
    """The furthest from the chart and the most ordered come first. A stated run takes a second entry."""
    entry = np.array([len(msgspec.json.encode(name)) + _FIGURE_BYTES for name in products.names])
    order = np.argsort(-np.abs(runs) * np.sqrt(orders + 1), kind="stable")
    has_room = np.zeros(len(runs), bool)
    has_room[order] = (entry * (1 + (products.stated != 0)))[order].cumsum() <= _MOST_BYTES[
        products.axis.name
    ]
    return has_room
