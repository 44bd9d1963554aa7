"""What is known of one shopper's body, as one garment needs it."""

import math
from collections.abc import Mapping

import msgspec
import numpy as np

from easefit.body.answers import Body, has_evidence, require_adult_figures
from easefit.body.estimate import Estimate, estimate, is_estimated_as_child, usable_photo
from easefit.body.measurements import INDEX, POINTS, Floats, Sex
from easefit.errors import InputError
from easefit.fit.axes import axes_of
from easefit.fit.garment import AxisName
from easefit.fit.pattern import Pattern
from easefit.fit.stated import Stated, stated_figures

SHOPPERS_AGE = 35.0  # online shoppers are younger than the adults of a health survey
_CHILDS_DOUBT = 0.25  # an age leaves a whole size in doubt, which is no reason to offer one that is two out
# Any of these says enough of an adult's build to name a size of clothes.
_OF_BUILD = frozenset(name for name, point in POINTS.items() if point.kind != "length") | {"waist_navel"}


class Figures(msgspec.Struct, frozen=True):
    """The first five are of the whole body. The lists after them are by the pattern's points."""

    cm: list[float]  # by the rows in INDEX: as told, or else the estimate's median
    told: frozenset[str]  # what she measured, or stated by naming a size
    covariance: list[list[float]]  # of the estimate, in cm
    estimate: Estimate | None  # None where she told every figure that the garment needs
    stated: Stated | None
    at_points: list[float]
    is_told: tuple[bool, ...]
    doubt: tuple[float, ...]  # an estimate's sd
    has_say: list[bool]  # whether it may rule a size out
    is_enough: bool  # to name a size


class Wearer:
    """Works out each of one shopper's estimates once, however many garments need it."""

    def __init__(self, body: Body) -> None:
        self.body, self._measured = body, as_column(body.told)[:, 0].tolist()
        self._estimates: dict[tuple[Sex | None, bool], tuple[Estimate, list[float], list[list[float]]]] = {}
        self._figures: dict[tuple[object, ...], Figures] = {}

    def figures(self, pattern: Pattern) -> Figures:
        """Garments that ask the same of a body share them, unless she may have named one of their sizes."""
        if self.body.worn or pattern.kind != "clothes":
            return self._figures_for(pattern)
        if (key := (pattern.layout, pattern.leads, pattern.garment.sex)) not in self._figures:
            self._figures[key] = self._figures_for(pattern)
        return self._figures[key]

    def _figures_for(self, pattern: Pattern) -> Figures:
        body, cm, told = self.body, self._measured, frozenset(self.body.told)
        found: Estimate | None = None
        covariance: list[list[float]] = []
        if not pattern.for_children:
            require_adult_figures(body)
        as_child = is_estimated_as_child(body, pattern.for_children)
        by_age = as_child and body.age is not None
        if (has_evidence(body) or by_age) and not pattern.measurements <= told:
            found, cm, covariance = self._estimate(body.sex or pattern.garment.sex, pattern.for_children)
        if stated := stated_figures(pattern, body, cm):
            cm = [stated.figures.get(name, figure) for name, figure in zip(INDEX, cm, strict=True)]
            told = told if stated.source == "age" else told.union(stated.figures)
        is_told = tuple([model.measurement in told for model in pattern.models.values()])
        if all(is_told):
            found = None
        elif not found:
            raise too_little(pattern)
        leads = pattern.leads or pattern.points[:1]
        is_decided = all(pattern.models[point].measurement in told for point in leads)
        doubt, has_say = [], []
        for point, row, was_told in zip(pattern.points, pattern.rows, is_told, strict=True):
            doubt.append(
                0.0 if was_told else math.sqrt(covariance[row][row]) * (_CHILDS_DOUBT if as_child else 1)
            )
            # What she told outranks an estimate, and an estimated length never rules a size out.
            counts = pattern.kind == "clothes" and not is_decided and POINTS[point].kind != "length"
            has_say.append(was_told or point in pattern.leads or counts)
        at_points, is_enough = [cm[row] for row in pattern.rows], self._is_enough(pattern, told, is_decided)
        return Figures(
            cm, told, covariance, found, stated, at_points, is_told, tuple(doubt), has_say, is_enough
        )

    def _is_enough(self, pattern: Pattern, told: frozenset[str], is_decided: bool) -> bool:
        """A height says little of an adult's width, and no build says enough of a foot or a cup."""
        body = self.body
        if pattern.kind in ("bra", "shoes"):
            return pattern.measurements <= told or (len(pattern.leads) > 1 and "bust" in told)
        if is_decided or pattern.for_children or is_estimated_as_child(body, False):
            return True
        return bool(not _OF_BUILD.isdisjoint(told.union(*body.worn)) or body.bra or usable_photo(body))

    def _estimate(
        self, sex: Sex | None, for_children: bool
    ) -> tuple[Estimate, list[float], list[list[float]]]:
        """With its median and its covariance in cm."""
        if (sex, for_children) not in self._estimates:
            found = estimate(self.body, sex, SHOPPERS_AGE, for_children)
            covariance = found.state.covariance * np.outer(found.median, found.median)
            self._estimates[sex, for_children] = found, found.median.tolist(), covariance.tolist()
        return self._estimates[sex, for_children]


def too_little(pattern: Pattern) -> InputError:
    needed = {
        "children": "an age, a height or a weight",
        "bra": "a bra size, or the underbust and the bust",
        "shoes": "a foot's length or a usual size",
    }.get(pattern.kind, "at least a height, a weight or one measurement")
    return InputError("too_little", f"body: give {needed}.", "body")


def worn_ranges(
    pattern: Pattern, size: str, field: str, runs: Mapping[AxisName, float] = {}
) -> dict[str, tuple[float, float]]:
    """The bodies that a size is cut for, as `Body.worn` holds them. `runs` is the product's own."""
    places = list(pattern.places([size]))
    if not places:
        message = f'{field}: "{size}" is not one of {", ".join(pattern.garment.sizes)}.'
        raise InputError("unknown_size", message, field)
    larger = sum(runs.get(name, 0) * np.array(axis.direction) for name, axis in axes_of(pattern).items())
    ranges = {
        m.measurement: (float(m.low[places].min() + cm), float(m.high[places].max() + cm))
        for m, cm in zip(pattern.models.values(), np.ravel(larger), strict=True)
    }
    return {name: ends for name, ends in ranges.items() if np.isfinite(ends).any()}


def as_column(body: Mapping[str, float]) -> Floats:
    return np.array([body.get(name, 0.0) for name in INDEX])[:, None]
