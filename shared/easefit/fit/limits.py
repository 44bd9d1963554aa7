"""Which bodies can wear each size at all. The figures are our own judgement."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from easefit.body.measurements import POINTS, Floats
from easefit.fit.fit_model import FitModel
from easefit.fit.garment import Point
from easefit.fit.kinds import Kind

FADE = 1.5  # over this distance before a size cannot be worn, its probability falls to 0
# For a kind that is not judged by its ease: how far above and below a size's range its wearer may be, in cm
# or kg, and as a share of that range's top.
_BEYOND: dict[tuple[Kind, Point], tuple[float, float, float, float]] = {
    ("shoes", "foot"): (0.8, 0, 1.65, 0),
    ("bra", "underbust"): (3, 0, 2.5, 0),
    ("bra", "bust"): (2.5, 0, 2.5, 0),
    ("children", "height"): (1.5, 0.025, 0, 0.08),
    ("children", "bust"): (3, 0.05, 0, 0.15),
    ("children", "waist"): (3, 0.06, 0, 0.15),
    ("children", "weight"): (1.5, 0.03, 1.5, 0.2),
    ("tights", "height"): (10, 0, 10, 0),
    ("tights", "weight"): (1.5, 0.06, 5, 0.1),
}
# Where the larger need decides, a size is too large only if it is so everywhere, or this many times over.
_FOR_ANOTHER_NEED = 3
_TOO_SHORT = 8.0  # cm; a leg or a sleeve can be taken up, but not let down


class Limits(NamedTuple):
    """Bodies, in cm or kg: (points, sizes)."""

    low: Floats  # the fit model's interval, with the fit preference
    high: Floats
    closes_at: Floats  # the largest that it closes on
    largest: Floats  # the largest and the smallest that can wear it
    smallest: Floats
    tight_over: Floats  # a body above this at every point is too large for it
    loose_under: Floats  # a body under this at every point is too small for it


class Room(NamedTuple):
    """How far a body is from being too large and too small. Under 0, the size cannot be worn."""

    above: Floats  # (points, sizes)
    below: Floats
    above_all: Floats  # (sizes,): the least of those, and of the rule for all the points together
    below_all: Floats


def point_limits(
    kind: Kind, point: Point, model: FitModel, leads: Sequence[Point], shift: float, closes_at: Floats
) -> Limits:
    """One point's row of each array. `shift` is the fit preference."""
    rule, unbounded = POINTS[point], np.full(len(model.low), np.inf)
    low, high, is_lead = model.low - shift, model.high - shift, point in leads
    # With no fit model given, a roomy body, a cropped leg or a dropped shoulder may be the style.
    guessed = model.assumed == "fit model"
    above: Floats | float = rule.limit
    below: Floats | float = rule.limit * (2 if guessed else 1) if is_lead else np.inf
    tight_over, loose_under = -unbounded, unbounded  # such a point has no say in that rule
    # A body between two sizes that lie far apart can still wear one of them.
    gaps = np.maximum(low[:, None] - high, 0)  # (sizes, other sizes)
    gap = np.where(low[:, None] > low, gaps, np.inf).min(axis=1)
    gap = np.where(np.isinf(gap), 0, gap)
    if (kind, point) in _BEYOND:
        over, share_over, under, share_under = _BEYOND[kind, point]
        top = np.where(np.isinf(high), low, high)
        above, below = over + share_over * top, np.maximum(under + share_under * top, gap + min(FADE, over))
        closes_at = unbounded
        if kind in ("children", "tights"):
            loose_under, below = low - below, _FOR_ANOTHER_NEED * below if is_lead else np.inf
    elif rule.kind == "girth":
        tight_over = high + (np.maximum(model.top_ease, rule.too) if guessed else rule.too)
        loose_under = low - np.maximum(4 * rule.too if guessed else rule.too, gap + FADE)
    elif guessed:
        above = below = np.inf
    elif rule.kind == "length":
        above, below = rule.limit if point == "height" else _TOO_SHORT, rule.limit
    if kind != "clothes" or all(POINTS[lead].kind != "girth" for lead in leads):
        tight_over = unbounded  # so the rule never applies
        loose_under = loose_under if kind in ("children", "tights") and leads else -unbounded
    return Limits(low, high, closes_at, high + above, low - below, tight_over, loose_under)


def joined(limits: Sequence[Limits]) -> Limits:
    """The sizes of several garments with the same points, end to end."""
    if len(limits) == 1:
        return limits[0]
    return Limits(*(np.concatenate(arrays, axis=1) for arrays in zip(*limits, strict=True)))


def room(limits: Limits, body: Floats, with_taste: Floats, doubt: Floats) -> Room:
    """Each argument is (points, sizes), or broadcasts to that.

    Her taste may let her wear more sizes, but never fewer. An estimate gets the benefit of its `doubt`:
    two sds at any one point, and one at all together. A point with infinite doubt has no say.
    """
    least, most = np.minimum(body, with_taste), np.maximum(body, with_taste)
    above = np.minimum(limits.closes_at - body, limits.largest - least) + 2 * doubt
    below = most - limits.smallest + 2 * doubt
    benefit = np.where(np.isinf(doubt), -1e6, doubt)
    not_all_tight = (limits.tight_over - least + benefit).max(axis=0)
    not_all_loose = (most - limits.loose_under + benefit).max(axis=0)
    return Room(
        above,
        below,
        np.minimum(above.min(axis=0), not_all_tight),
        np.minimum(below.min(axis=0), not_all_loose),
    )
