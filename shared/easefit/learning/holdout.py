"""What advice did to returns and sales, against shoppers who were picked at random to get none."""

import zlib
from typing import Literal

import msgspec
import numpy as np

from easefit.body.measurements import Floats
from easefit.calibration.intervals import Interval, interval

# Shoppers fall into groups by their pseudonym. Groups add up over garments and name nobody, and their
# spread allows for one shopper's orders being alike.
GROUPS = 64
SHAPE = (2, 2, GROUPS)  # advised or held out, orders or returns, group
_T = 2.0  # Student's t at 95%, for that many groups
# A merchant looks every day, and a 95% interval would sooner or later exclude 0 by chance.
_T_DAILY = 3.3
_FEWEST = 10  # in each arm, before there is a verdict
_SAME_WITHIN = 0.05  # of the held-out rate


class Arm(msgspec.Struct, frozen=True):
    orders: int
    size_returns: int
    rate: float


class HoldoutResult(msgspec.Struct, frozen=True):
    """`change` is the advised rate less the held-out one, so below 0 is fewer returns.

    `relative_change` is that as a share of the held-out rate, once both arms have a return.
    """

    advised: Arm
    held_out: Arm
    change: Interval
    relative_change: Interval | None


class Rate(msgspec.Struct, frozen=True):
    total: int
    count: int
    rate: float | None


class Comparison(msgspec.Struct, frozen=True):
    """The advised rate against the held-out one. The intervals are wide enough to be looked at daily."""

    advised: Rate
    held_out: Rate
    change: Interval | None
    relative_change: Interval | None
    verdict: Literal["too_early", "higher", "lower", "same"]


def group_of(shopper: str) -> int:
    return zlib.crc32(shopper.encode()) % GROUPS


def holdout_result(counts: Floats) -> HoldoutResult | None:
    orders, returns = counts.sum(axis=2).T
    if not orders.all():
        return None
    advised, held_out = (
        Arm(int(n), int(k), round(float(k / n), 4)) for n, k in zip(orders, returns, strict=True)
    )
    return HoldoutResult(advised, held_out, *_changes(counts, _T))


def compare(counts: Floats) -> Comparison:
    """`counts` has SHAPE, for any event among any total."""
    totals, events = counts.sum(axis=2).T
    advised, held_out = (
        Rate(int(n), int(k), round(float(k / n), 4) if n else None)
        for n, k in zip(totals, events, strict=True)
    )
    change, relative = _changes(counts, _T_DAILY) if totals.all() else (None, None)
    if not change or not relative or events.min() < _FEWEST:
        return Comparison(advised, held_out, change, relative, "too_early")
    if change.low * change.high > 0 and relative.low * relative.high > 0:
        return Comparison(advised, held_out, change, relative, "higher" if change.low > 0 else "lower")
    is_same = max(-relative.low, relative.high) < _SAME_WITHIN
    return Comparison(advised, held_out, change, relative, "same" if is_same else "too_early")


def _changes(counts: Floats, t: float) -> tuple[Interval, Interval | None]:
    """The difference of the arms' rates, and that as a share of the second once both have an event."""
    totals, events = counts.sum(axis=2).T
    rates = events / totals
    residuals = counts[:, 1] - rates[:, None] * counts[:, 0]
    grouped = (residuals**2).sum(axis=1) * GROUPS / (GROUPS - 1) / totals**2
    padded = (events + 1) / (totals + 2)  # Agresti and Caffo's, which holds where events are few
    variances = np.maximum(grouped, padded * (1 - padded) / (totals + 2))
    change, reach = rates[0] - rates[1], t * np.sqrt(variances.sum())
    relative = None
    if events.all():
        ratio, factor = rates[0] / rates[1], np.exp(t * np.sqrt((variances / padded**2).sum()))
        relative = interval(ratio - 1, ratio / factor - 1, ratio * factor - 1)
    return interval(change, max(change - reach, -1), min(change + reach, 1)), relative
