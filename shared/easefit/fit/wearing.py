"""The size that a shopper would keep, which need not be the one that the chart gives her body.

On each axis, the position that she needs is

    the chart's position for her body
    + reliance × (the shipped default + the store's clientele)
    + what her usual size and her earlier orders add, weighed against the doubt in all that
    − how much larger than its chart the product runs.
"""

import math
from collections.abc import Sequence
from statistics import median

import msgspec

from easefit.body.measurements import Floats
from easefit.fit.axes import Axis, axes_of
from easefit.fit.garment import AxisName
from easefit.fit.pattern import Pattern
from easefit.fit.placement import (
    Placement,
    bust_scale,
    order_spread,
    own_spread,
    preference_shift,
    told_spread,
)
from easefit.fit.tuning import (
    MOST_SLOPE,
    PastOrder,
    Tuning,
    clientele_shift,
    department,
    label_offset,
    learned_edges,
)

_TAPED_DOUBT = 1.5  # cm; a tape at home is this far out, which her orders may correct
_ODD_ORDER = 2.0  # an order this many sds from her others counts half
# People repeat their own size more than the spread between garments implies, so without a tape each order
# counts for this much more. It was chosen on the rentals of 2016.
_HABIT = 0.5
# Orders or a usual size this many sds from her tape are taken to be someone else's. An estimate is allowed
# one more. Halfway between the two would fit neither person.
_SOMEONE_ELSE = 3.0
_HER_WORD = 1.3  # a usual size may lie this many times as far, since it cannot be a gift
_MOST_FROM_USUAL = 0.3  # in sizes; an estimate may move her this far within her usual size, and no further


class Need(msgspec.Struct, frozen=True):
    """What one shopper needs on one axis of one product."""

    axis: Axis
    position: float
    sd: float
    own_sd: float  # the part of `sd` that knowing her better could remove
    edges: Floats
    reliance: float
    exactness: float  # 1 where the grade that holds her position must be the likeliest, as for a tape
    exact_sd: float
    learned: float = 0  # cm of `position` that come from the store's clientele and the product
    estimate_shift: float = 0  # cm by which the points that were estimated move
    taste_shift: float = 0  # cm by which her ideal ease moves at every point
    for_length: float = 0  # cm of that which are for her height
    from_label: bool = False
    from_bra: bool = False
    orders: Sequence[PastOrder] = ()
    from_usual_size: bool = False


def needs_of(
    pattern: Pattern,
    placements: dict[AxisName, Placement],
    usual: dict[AxisName, float],
    tuning: Tuning,
) -> dict[AxisName, Need]:
    """With no body, there are no `placements`. An axis of which nothing is known is left out."""
    needs = {}
    for name, axis in axes_of(pattern).items():
        placed = placements.get(name)
        own = department(pattern, axis) if tuning.history else None
        orders = [one for one in tuning.history if one.department == own] if own else []
        if placed or orders or name in usual:
            needs[name] = _need(pattern, axis, placed, orders, usual.get(name), tuning)
    return needs


def _need(
    pattern: Pattern,
    axis: Axis,
    placed: Placement | None,
    orders: list[PastOrder],
    usual: float | None,
    tuning: Tuning,
) -> Need:
    clientele, runs = tuning.clientele.get(axis.name), tuning.runs.get(axis.name, 0)
    reliance, noise = placed.reliance if placed else 1, order_spread(axis)
    default = reliance * placed.default if placed and tuning.defaults else 0.0
    store_shift = clientele.offset if clientele else 0.0
    by_body, precision, reach = 0.0, 0.0, math.inf
    if placed:
        if clientele:
            store_shift = reliance * clientele_shift(clientele, placed.traits | {"position": placed.position})
        by_body = placed.position + default + store_shift
        body_sd = own_spread(axis, max(placed.doubt, _TAPED_DOUBT * bust_scale(axis) * (1 - reliance)))
        precision, reach = body_sd**-2, (_SOMEONE_ELSE + reliance) * math.hypot(body_sd, noise)

    # Each piece of evidence is a position and a precision, and the estimate is their weighted mean.
    position, preference, by_orders, by_usual = by_body, preference_shift(pattern, axis), 0.0, 0.0
    if len(orders) == 2 and abs(orders[0].position - orders[1].position) > 2 * _SOMEONE_ELSE * noise:
        orders = [max(orders, key=lambda one: one.weight)]
    if orders:
        at, count = typical_position([one.position for one in orders], [one.weight for one in orders], noise)
        at += label_offset(pattern, axis, tuning) + preference
        by_orders = _trust(at - by_body, reach)
        position, precision = _with(
            position, precision, at, count * (1 + _HABIT * reliance) / noise**2, by_orders
        )
    if usual is not None and reliance:  # a tape outranks it
        at, by_usual = usual + preference, _trust(usual + preference - by_body, _HER_WORD * reach)
        position, precision = _with(position, precision, at, reliance / noise**2, by_usual)
        most = _MOST_FROM_USUAL * axis.step
        position += (by_usual * reliance * (1 - by_orders)) * (
            min(max(position, at - most), at + most) - position
        )
    own_sd, spread = precision**-0.5, 1.0
    if clientele and clientele.middle:
        from_middle = max(-MOST_SLOPE, min(MOST_SLOPE, position - clientele.middle["position"]))
        spread = clientele.spread * math.exp(clientele.spread_slope * from_middle)
    sd = spread * math.hypot(own_sd, noise)

    is_told = 1 if pattern.kind in ("children", "tights") else 1 - reliance * (1 - by_usual)
    moved = position - placed.position if placed else 0
    on_estimate = moved if reliance == 1 else default + store_shift
    for_length = placed.for_length if placed else 0
    return Need(
        axis=axis,
        position=position - runs,
        sd=sd,
        own_sd=spread * own_sd,
        edges=learned_edges(pattern, axis, clientele if reliance or by_orders else None),
        reliance=reliance,
        exactness=is_told * (1 - by_orders),
        exact_sd=sd if by_usual or not (placed and is_told) else told_spread(axis, placed),
        learned=store_shift - runs,
        estimate_shift=on_estimate,
        taste_shift=moved - on_estimate + for_length,
        for_length=for_length,
        from_label=bool(placed and placed.from_label and tuning.defaults),
        from_bra=bool(placed and placed.from_bra and tuning.defaults),
        orders=orders if by_orders else (),
        from_usual_size=by_usual > 0,
    )


def _trust(apart: float, reach: float) -> float:
    """1 for evidence that is well within reach of her body, falling to 0 a little beyond it."""
    return max(0.0, min(1.0, 2.5 - 2 * abs(apart) / reach))


def _with(position: float, precision: float, at: float, weight: float, trust: float) -> tuple[float, float]:
    """The position and its precision after one more piece of evidence."""
    return position + trust * (at - position) * weight / (precision + weight), precision + trust * weight


def typical_position(positions: list[float], weights: list[float], noise: float) -> tuple[float, float]:
    """A customer's mean order and the orders' weight. An odd one, such as a gift, counts little."""
    if len(positions) > 2:
        middle = median(positions)
        weights = [
            w / (1 + ((at - middle) / (_ODD_ORDER * noise)) ** 4)
            for at, w in zip(positions, weights, strict=True)
        ]
    return sum(at * w for at, w in zip(positions, weights, strict=True)) / sum(weights), sum(weights)
