"""Allowances for a height or a child's weight that the chart has no figures for. The numbers are our own."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from easefit.body.children import height_for
from easefit.body.measurements import POINTS
from easefit.fit.axes import Axis
from easefit.fit.garment import middles
from easefit.fit.pattern import Pattern
from easefit.fit.usual_ease import category_of

# The chest and the height that a middle size is cut for. A garment for either sex is cut nearly as a man's.
_USUAL = {"female": (90.0, 165.0), "male": (100.0, 178.0), None: (98.0, 174.0)}
_LENGTH_A_CM = 0.4  # a top's usual length, as a share of its wearer's height
_USUAL_RISE = 0.5  # cm of height for each cm of chest: about 1.6 cm of length for a size of 8 cm
_TALLER, _SHORTER = 7.0, 10.0  # cm from the height that a size is cut for, which nobody minds
_UP, _DOWN = 0.4, 0.2  # cm of chest for each cm beyond that
_MOST_UP, _MOST_DOWN = 0.75, 0.3  # in sizes
_NOT_HEAVY, _MOST_FOR_WEIGHT = 2.0, 1.2  # in cm, and in sizes


class _Cut(NamedTuple):
    chest: float
    height: float
    rise: float
    has_length: bool


def length_allowance(pattern: Pattern, axis: Axis, position: float, height: float) -> float:
    """The cm by which someone of this height goes up or down from the width that she needs."""
    if not (cut := _cut(pattern, axis)):
        return 0.0
    excess = height - cut.height - cut.rise * (position - cut.chest)
    if excess > _TALLER:
        return min(_UP * (excess - _TALLER), _MOST_UP * axis.step)
    excess = max(excess, height - cut.height)  # a large size is not made for taller people only
    if excess < -_SHORTER and cut.has_length:
        return max(_DOWN * (excess + _SHORTER), -_MOST_DOWN * axis.step)
    return 0.0


def weight_allowance(axis: Axis, height: float, weight: float) -> float:
    """The cm by which a heavy child goes up: nearly half the way to the usual height for that weight."""
    return min(max((height_for("weight", weight) - height) / 2 - _NOT_HEAVY, 0), _MOST_FOR_WEIGHT * axis.step)


@lru_cache(maxsize=4096)
def _cut(pattern: Pattern, axis: Axis) -> _Cut | None:
    garment, category = pattern.garment, category_of(pattern.garment)
    lengths = middles(garment.garment.get("length", []))
    is_judged = any(POINTS[point].kind == "length" and point != "sleeve" for point in pattern.points)
    if (
        pattern.kind != "clothes"
        or axis.point != "bust"
        or is_judged
        or garment.profile
        or len(axis.grades) < 2
    ):
        return None
    chest, height = _USUAL[garment.sex]
    if not lengths:
        return None if category == "dress" else _Cut(chest, height, _USUAL_RISE, False)
    slope, intercept = np.polyfit(axis.grades[axis.grade_of] - chest, lengths, 1).tolist()
    if slope < 0.05:  # a larger size would be no longer
        return None
    if category in ("top", "shirt"):  # a long one serves taller people, but a cropped one is so by design
        height = min(max(intercept / _LENGTH_A_CM, height - 3), height + 8)
    return _Cut(chest, height, min(slope / _LENGTH_A_CM, 1), True)
