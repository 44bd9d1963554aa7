"""The axes that a chart's sizes lie along, width and length or cup, and where a body lies on each.

An axis is measured in cm of body at its leading point, such as the bust of a top or the inseam of jeans.
"""

import math
from bisect import bisect
from collections.abc import Sequence, Set
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from easefit.body.measurements import INDEX, POINTS, Floats
from easefit.fit.fit_model import FitModel
from easefit.fit.garment import AxisName, Point
from easefit.fit.kinds import has_bra_names
from easefit.fit.pattern import Indices, Pattern
from easefit.size_names import parse_size

_LENGTHS: tuple[Point, ...] = ("inseam", "height", "sleeve")  # the first that a chart has is its length
# For a point that does not change with size: the trade's usual steps, in cm, at the bust and in length.
_BUST_STEP, _LENGTH_STEP = 4.0, 5.0
_SAME_WIDTH = 1.5  # cm at the bust, by which a petite or tall size may differ from its regular one
# An estimate tells of the whole build, so being small there counts for this share of being large, at least.
# With none, the rentals taken as tops get about 0.1 sizes larger advice, which is right 1 point less often.
_OF_BUILD = 0.25
_FAR = 300.0  # cm; how far a chart's grading is extended past its ends
_UP_TO = 0.02  # cm, so that a child of exactly 140 takes 140


class Gauge(NamedTuple):
    """Turns a body's measurement at one point into the positions on the axis that suit it."""

    name: str  # the measurement
    row: int  # in an array of bodies
    positions: list[float]
    largest: list[float]  # the largest and the smallest body that suits each of those positions
    smallest: list[float]
    slope: float  # cm at this point for each cm on the axis
    tight: float  # what a squared cm on the axis costs, when it is too little and when too much
    loose: float
    loose_if_estimated: float


@dataclass(frozen=True, eq=False)
class Axis:
    """A grade is the sizes that share a position, such as every length of one waist."""

    name: AxisName
    steps: dict[Point, float]  # cm from one size to the next, with the leading point first
    grades: Floats  # (grades,): the body in the middle of each, smallest first
    grade_of: Indices  # (sizes,)
    direction: list[float]  # how far each of the pattern's points moves for 1 cm on the axis
    leads: frozenset[str]  # the measurements that decide it
    gauges: list[Gauge]
    larger_decides: bool = False  # the point that needs the largest size gets it, as for a child
    # A cup is the bust less a figure that depends on the band: (bands,).
    band: Axis | None = None
    bases: list[float] = field(default_factory=list)

    point: Point = field(init=False)
    step: float = field(init=False)
    edges: Floats = field(init=False)  # where each grade gives way to the next: (grades − 1,)
    ends: tuple[float, float] = field(init=False)  # the first grade and the last
    linear: list[tuple[str, int, float]] = field(init=False)  # how far a cm of each measurement moves one

    def __post_init__(self) -> None:
        point, gauges = next(iter(self.steps)), self.gauges[:1] if self.larger_decides else self.gauges
        total = sum(one.tight + one.loose for one in gauges)
        linear = [(one.name, one.row, (one.tight + one.loose) / total / one.slope) for one in gauges]
        derived = {
            "point": point,
            "step": self.steps[point],
            "edges": _between(self.grades),
            "linear": linear,
        }
        self.__dict__.update(derived, ends=(float(self.grades[0]), float(self.grades[-1])))

    def centre(self, size: int) -> float:
        return float(self.grades[self.grade_of[size]])


@lru_cache(maxsize=4096)
def axes_of(pattern: Pattern) -> dict[AxisName, Axis]:
    leads = list(pattern.leads)
    if pattern.kind == "bra" and has_bra_names(pattern.garment):
        band = _axis(pattern, "width", ["underbust"], 1.0)
        return {"width": band, "cup": _cups(pattern, band)}
    if pattern.kind != "clothes":
        return {"width": _axis(pattern, "width", list(dict.fromkeys([*leads, *pattern.points])), 0)}
    girths = list(dict.fromkeys([*leads, *(p for p in pattern.points if POINTS[p].kind != "length")]))
    lengths = [point for point in _LENGTHS if point in pattern.points][:1]
    axes: dict[AxisName, Axis] = {}
    if girths:
        several_lengths = any(pattern.models[point].is_graded for point in lengths)
        same = _SAME_WIDTH * (POINTS[girths[0]].grade or 1) if several_lengths else 0
        axes["width"] = _axis(pattern, "width", girths, same)
    if lengths:
        axes["length"] = _axis(pattern, "length", lengths, 1.0)
    return axes


def has_own_grades(pattern: Pattern, axis: Axis) -> bool:
    """Whether a shopper chooses along this axis. A length that comes with each width is not chosen."""
    width = axes_of(pattern).get("width")
    return len(axis.grades) > 1 and (width is None or axis is width or len(width.grades) < len(axis.grade_of))


@lru_cache(maxsize=4096)
def chosen_axes(pattern: Pattern) -> list[Axis]:
    """The first axis, and the second if sizes have two parts."""
    first, *others = axes_of(pattern).values()
    return [first, *(axis for axis in others if has_own_grades(pattern, axis))]


def position(axis: Axis, body: Sequence[float], told: Set[str] | None = None) -> float:
    """The position that suits a body best. `body` is by the rows in INDEX; by default all is `told`.

    It minimises a smooth likeness of the OFS. Each point is content between two positions, `needs` and
    `allows`, and charges for the squared distance outside them: more when tight than when loose.
    Once the leading points are told, no estimate has a say.
    """
    if axis.band:
        return body[INDEX["bust"]] - cups_base(axis, position(axis.band, body, told))
    gauges = axis.gauges
    if told is not None and (axis.larger_decides or axis.leads <= told):
        gauges = [gauge for gauge in gauges if gauge.name in told] or gauges[:1]
    spans, knots = [], set()
    for name, row, positions, largest, smallest, _, tight, loose, loose_if_estimated in gauges:
        needs = interpolate(body[row], largest, positions)
        allows = needs if smallest is largest else interpolate(body[row], smallest, positions)
        knots.add(needs)
        knots.add(allows)
        is_estimated = told is not None and name not in told
        spans.append((needs, allows, tight, loose_if_estimated if is_estimated else loose))
    middle = (spans[0][0] + spans[0][1]) / 2
    if len(spans) == 1:
        return middle
    if axis.larger_decides:
        least, most = max(span[0] for span in spans), min(span[1] for span in spans)
        return max(least, min(max(span[0] + span[1] for span in spans) / 2, most))
    # The cost's slope is straight between these knots, and the best position is where it crosses 0.
    before = None
    for at in sorted(knots):
        slope = 1e-3 * (at - middle)  # where every point is content, the leading one decides
        for needs, allows, tight, loose in spans:
            if at < needs:
                slope += tight * (at - needs)
            elif at > allows:
                slope += loose * (at - allows)
        if slope >= 0:
            return at if before is None else at - slope * (at - before[0]) / (slope - before[1])
        before = at, slope
    return at


def cups_base(cups: Axis, band: float) -> float:
    """What is taken from the bust to give the cup, at this position among the bands."""
    assert cups.band
    within = min(max(band, cups.band.ends[0]), cups.band.ends[1])
    return float(np.interp(within, cups.band.grades, cups.bases)) + band - within


def interpolate(x: float, xs: Sequence[float], ys: Sequence[float]) -> float:
    """What np.interp gives for one number, in a fifth of the time. Past the ends it carries straight on."""
    at = bisect(xs, x, 1, len(xs) - 1)
    return ys[at - 1] + (x - xs[at - 1]) * (ys[at] - ys[at - 1]) / (xs[at] - xs[at - 1])


def doubt(axis: Axis, covariance: list[list[float]], told: Set[str]) -> float:
    """The standard deviation of the position, from the covariance of an estimate in cm."""
    terms, variance = [(row, weight) for name, row, weight in axis.linear if name not in told], 0.0
    for row, weight in terms:
        for other, other_weight in terms:
            variance += weight * other_weight * covariance[row][other]
    return math.sqrt(variance)


def _axis(pattern: Pattern, name: AxisName, points: list[Point], same: float) -> Axis:
    """Sizes whose leading point differs by no more than `same` cm are one grade."""
    steps = {point: _step(pattern.models[point], point) for point in points}
    centres = np.mean(_closed(pattern.models[points[0]], steps[points[0]]), axis=0)
    order = centres.argsort(kind="stable")
    grade_of = np.empty_like(order)
    grade_of[order] = np.append(0, (np.diff(centres[order]) > same + 0.01).cumsum())
    grades = _by_grade(centres, grade_of)
    if len(grades) > 1 and same:
        steps[points[0]] = max(steps[points[0]], round(float(np.median(np.diff(grades))), 2))
    # Where each width comes in one length only, the lengths have a say in the size too.
    judged = dict.fromkeys(
        [*points, *pattern.points] if len(grades) == len(centres) and name == "width" else points
    )
    gauges = [gauge for point in judged if (gauge := _gauge(pattern, point, grades, grade_of, points[0]))]
    direction = [steps.get(point, 0) / steps[points[0]] for point in pattern.points]
    leads = frozenset(pattern.models[p].measurement for p in points if p in pattern.leads or p == points[0])
    return Axis(
        name, steps, grades, grade_of, direction, leads, gauges, pattern.kind in ("children", "tights")
    )


def _cups(pattern: Pattern, band: Axis) -> Axis:
    busts = np.mean(_closed(pattern.models["bust"], 2), axis=0)
    _, cup_of = np.unique([parse_size(size).halves[1] for size in pattern.garment.sizes], return_inverse=True)
    # Each bust is a cup's figure plus a band's. Fitting each to the other settles in a few rounds.
    bases = band.grades
    for _ in range(10):
        cups = _by_grade(busts - bases[band.grade_of], cup_of)
        bases = _by_grade(busts - cups[cup_of], band.grade_of)
    grades, grade_of = np.unique(cups[cup_of].round(2), return_inverse=True)
    step = round(float(np.median(np.diff(grades))), 2) if len(grades) > 1 else 2.0
    direction = [float(point == "bust") for point in pattern.points]
    gauge = Gauge("bust", INDEX["bust"], [], [], [], 1, 1, 1, 1)
    leads = frozenset({"bust"})
    return Axis(
        "cup", {"bust": step}, grades, grade_of, direction, leads, [gauge], False, band, bases.tolist()
    )


def _gauge(pattern: Pattern, point: Point, grades: Floats, grade_of: Indices, lead: Point) -> Gauge | None:
    """Its knots are the edges between grades, so that a body inside a size's ranges is in its grade."""
    model = pattern.models[point]
    low, high = (_by_grade(ends, grade_of) for ends in _closed(model, _step(model, point)))
    slope = 1.0 if point == lead else float((low + high)[[0, -1]] @ (-0.5, 0.5) / (np.ptp(grades) or 1))
    if slope < 0.05:
        return None
    # How far into the gap between two sizes the smaller one serves. A child's size is for those up to it.
    knots, into_gap = _between(grades), 0 if pattern.kind == "children" else 0.5
    if len(grades) == 1:
        knots, largest, smallest = grades, (low + high) / 2, (low + high) / 2
    elif model.assumed == "fit model":
        largest, smallest = (ends[:-1] + into_gap * np.diff(ends) for ends in (high, low))
    else:
        crossing = high[:-1] + into_gap * (low[1:] - high[:-1]) + _UP_TO * (pattern.kind == "children")
        largest, smallest = (
            np.maximum(high[:-1], crossing),
            np.minimum(low[1:] + _UP_TO * (not into_gap), crossing),
        )

    def rising(ends: Floats) -> list[float]:
        """Where sizes share a figure, the straight line through them all is mixed in, lest it be a cliff."""
        if (np.diff(ends) < 0.3 * slope * np.diff(knots)).any():
            ends = (np.maximum.accumulate(ends) + ends.mean() + slope * (knots - knots.mean())) / 2
        return [float(ends[0]) - slope * _FAR, *ends.tolist(), float(ends[-1]) + slope * _FAR]

    weights, scale = pattern.profile.weights[point], slope**2 / POINTS[point].just
    tight, loose = (
        max(weights[at], 0.01) * scale for at in (min(1, len(weights) - 2), -2 if len(weights) > 2 else -1)
    )
    positions = [float(knots[0]) - _FAR, *knots.tolist(), float(knots[-1]) + _FAR]
    most, least = rising(largest), rising(smallest)
    name = model.measurement
    return Gauge(
        name,
        INDEX[name],
        positions,
        most,
        most if least == most else least,
        slope,
        tight,
        loose,
        max(loose, _OF_BUILD * tight),
    )


def _closed(model: FitModel, step: float) -> tuple[Floats, Floats]:
    """The fit model's interval, with an open end taken to be one step wide."""
    low = np.where(np.isinf(model.low), model.high - step, model.low)
    return low, np.where(np.isinf(model.high), model.low + step, model.high)


def _between(grades: Floats) -> Floats:
    return (grades[1:] + grades[:-1]) / 2


def _by_grade(figures: Floats, grade_of: Indices) -> Floats:
    means: Floats = np.bincount(grade_of, figures) / np.bincount(grade_of)
    return means


def _step(model: FitModel, point: Point) -> float:
    steps = np.diff(np.unique(model.cloth.round(2)))
    if len(steps):
        return round(float(np.median(steps)), 2)
    if point in _LENGTHS:
        return _LENGTH_STEP
    return _BUST_STEP * (POINTS[point].grade or POINTS[point].just / POINTS["bust"].just)
