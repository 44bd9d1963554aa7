"""What a store knows of a garment beyond its chart: the product's own fit, and who buys it."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple, get_args

import numpy as np
from msgspec.structs import replace

from easefit.body.measurements import Floats
from easefit.fit.axes import Axis, axes_of
from easefit.fit.garment import (
    AxisName,
    Clientele,
    Garment,
    Learned,
    Point,
    Preference,
    ProductFit,
    with_learned,
)
from easefit.fit.pattern import Pattern, make_pattern
from easefit.fit.placement import typical_default

_AXES: tuple[AxisName, ...] = get_args(AxisName)
MOST_SLOPE = 20.0  # a learned slope is followed for this many cm or years from the clientele's middle
MOST_EDGE_MOVE = 0.45  # of the gap between two grades, so that an edge stays between them


class PastOrder(NamedTuple):
    """One of a customer's earlier orders, as evidence of her size."""

    department: tuple[str, ...]
    position: float  # of a body that it would suit, with its chart's and product's own effects taken out
    weight: float  # 1 for a recent order that she kept
    size: str
    category: str
    outcome: str  # "kept", "waiting" or the reason for its return


class Tuning(NamedTuple):
    """The defaults are those of a chart on its own, with no store behind it."""

    runs: dict[AxisName, float] = {}  # cm by which the product is larger than its chart
    clientele: dict[AxisName, Clientele] = {}
    history: Sequence[PastOrder] = ()
    defaults: bool = True  # whether the shipped default applies


UNTUNED = Tuning()


class StoreGarment:
    """A garment with what was learned of it. It keeps each pattern that it has made."""

    def __init__(self, garment: Garment, learned: Learned | None = None) -> None:
        self.garment, self._learned = with_learned(garment, learned), learned or Learned()
        self._as_written = garment
        self._patterns: dict[tuple[object, ...], Pattern] = {}

    def pattern(self, preference: Preference = "regular", product: ProductFit | None = None) -> Pattern:
        cut = (product and product.cut) or self.garment.cut
        stretch = self.garment.stretch if not product or product.stretch is None else product.stretch
        if (key := (preference, cut, stretch)) not in self._patterns:
            self._patterns[key] = make_pattern(replace(self.garment, cut=cut, stretch=stretch), preference)
        return self._patterns[key]

    def tuning(
        self,
        name: str = "",
        product: ProductFit | None = None,
        defaults: bool = True,
        history: Sequence[PastOrder] = (),
    ) -> Tuning:
        runs: dict[AxisName, float] = {}
        if self._learned.products or (product and product.runs):
            runs = {axis: cm for axis in _AXES if (cm := sum(self.product_run(axis, name, product)))}
        return Tuning(runs, self._learned.clientele or {}, history, defaults and self.garment.usual_labels)

    def product_run(self, axis: AxisName, name: str, product: ProductFit | None) -> tuple[float, float]:
        """The cm by which a product runs larger than the corrected chart: as stated, and as learned.

        The merchant and the orders may tell of the same thing, which must not count twice. Her word is
        against the chart as she wrote it, so it adds only what the chart's correction has not. What was
        learned of the product shrinks by as much as her word has since moved the same way.
        """
        learned = (self._learned.products or {}).get(axis, {}).get(name, 0)
        sizes, sizes_then = product.runs_by if product else 0, (self._learned.stated or {}).get(name, 0)
        if axis != "width" or not (sizes or sizes_then) or not (width := axes_of(self.pattern()).get(axis)):
            return 0, learned
        stated = remaining(sizes * width.step, learned_run(self._as_written, self._learned, width))
        return stated, remaining(learned, stated - sizes_then * width.step)


def learned_run(garment: Garment, learned: Learned | None, axis: Axis) -> float:
    """The cm by which a version takes the garment to be larger than the shop itself says."""
    if learned is None or learned.runs is None:
        return 0.0
    return learned.runs.get(axis.point, 0) - garment.runs.get(axis.point, 0)


def runs_for(garment: Garment, axis: Axis, cm: float) -> dict[Point, float]:
    """`Learned.runs` for a garment that runs this much larger on one axis."""
    moved = {point: garment.runs.get(point, 0) + cm * step / axis.step for point, step in axis.steps.items()}
    return {point: round(max(-100, min(100, runs)), 2) for point, runs in moved.items()}


def remaining(correction: float, moved: float) -> float:
    """What is left of a learned correction once the merchant has moved the figure by hand."""
    return median([0, correction - moved, correction])


def department(pattern: Pattern, axis: Axis) -> tuple[str, ...]:
    """Garments of one department are bought by the same people, and their positions can be compared."""
    measurement = pattern.models[axis.point].measurement
    if pattern.kind == "bra":
        return "bras", measurement
    if pattern.for_children:
        return "children", measurement
    return "men" if pattern.garment.sex == "male" else "women", measurement


def clientele_shift(clientele: Clientele, traits: dict[str, float]) -> float:
    return clientele.offset + sum(
        slope * max(-MOST_SLOPE, min(MOST_SLOPE, traits[name] - clientele.middle[name]))
        for name, slope in clientele.slopes.items()
        if name in traits
    )


def label_offset(pattern: Pattern, axis: Axis, tuning: Tuning) -> float:
    """The cm by which shoppers typically wear this chart's labels larger than their bodies call for."""
    clientele = tuning.clientele.get(axis.name)
    return (typical_default(pattern, axis.name) if tuning.defaults else 0) + (
        clientele.offset if clientele else 0
    )


def learned_edges(pattern: Pattern, axis: Axis, clientele: Clientele | None) -> Floats:
    """Where shoppers really go from each grade to the next."""
    if not clientele or not clientele.edges:
        return axis.edges
    moves = np.zeros(len(axis.grades))
    for at, size in enumerate(pattern.garment.sizes):
        moves[axis.grade_of[at]] += clientele.edges.get(size, 0)
    most = MOST_EDGE_MOVE * np.diff(axis.grades)
    edges: Floats = axis.edges + moves[:-1].clip(-most, most)
    return edges
