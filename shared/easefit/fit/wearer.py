"""What is known of one shopper's body, as one garment needs it."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from easefit.body.answers import Body, has_evidence, is_minor, require_adult_figures
from easefit.body.estimate import Estimate, estimate
from easefit.body.measurements import INDEX, Floats, Sex
from easefit.errors import InputError
from easefit.fit.axes import axes_of
from easefit.fit.garment import AxisName
from easefit.fit.pattern import Pattern
from easefit.fit.stated import Stated, stated_figures

SHOPPERS_AGE = 35.0  # online shoppers are younger than the adults of a health survey


class Figures(NamedTuple):
    cm: list[float]  # by the rows in INDEX: as told, or else the estimate's median
    told: frozenset[str]  # what she measured, or stated by naming a size
    covariance: list[list[float]] = []  # of the estimate, in cm
    estimate: Estimate | None = None  # None where she told every figure that the garment needs
    stated: Stated | None = None


class Wearer:
    """Works out each of one shopper's estimates once, however many garments need it."""

    def __init__(self, body: Body) -> None:
        self.body = body
        self._told = Figures(as_column(body.told)[:, 0].tolist(), frozenset(body.told))
        self._estimated: dict[tuple[Sex | None, bool], Figures] = {}

    def figures(self, pattern: Pattern) -> Figures:
        body, figures = self.body, self._told
        if not pattern.for_children:
            require_adult_figures(body)
        is_enough = has_evidence(body) or (pattern.for_children and is_minor(body))
        if is_enough and not pattern.measurements <= figures.told:
            figures = self._estimate(body.sex or pattern.garment.sex, pattern.for_children)
        if stated := stated_figures(pattern, body, figures.cm):
            cm = [stated.figures.get(name, figure) for name, figure in zip(INDEX, figures.cm, strict=True)]
            told = figures.told if stated.source == "age" else figures.told.union(stated.figures)
            figures = figures._replace(cm=cm, told=told, stated=stated)
        if pattern.measurements <= figures.told:
            return figures._replace(estimate=None)
        if not figures.estimate:
            raise too_little(pattern)
        return figures

    def _estimate(self, sex: Sex | None, for_children: bool) -> Figures:
        if (sex, for_children) not in self._estimated:
            found = estimate(self.body, sex, SHOPPERS_AGE, for_children)
            covariance = found.state.covariance * np.outer(found.median, found.median)
            self._estimated[sex, for_children] = Figures(
                found.median.tolist(), self._told.told, covariance.tolist(), found
            )
        return self._estimated[sex, for_children]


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
