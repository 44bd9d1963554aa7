"""The three kinds of chart, brought to one: a fit model's interval and a garment's figure at each point."""

from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from easefit.body.measurements import LONGEST_ARM, POINTS, Floats, label_of
from easefit.errors import invalid_field
from easefit.fit.garment import Figures, Garment, Point, span
from easefit.fit.kinds import kind_of
from easefit.fit.named_figures import named_figures, with_named_figures
from easefit.fit.usual_ease import category_of, usual_ease

UNMADE = ("height", "weight")  # a garment has no such figure of its own


@dataclass(frozen=True, slots=True)
class FitModel:
    """One point, over (sizes,). An open end is infinite."""

    measurement: str  # the body's measurement that it is held against
    low: Floats
    high: Floats
    cloth: Floats  # the garment's own figure
    top_ease: Floats  # the ideal ease at the top of the interval
    assumed: str | None  # which side the chart did not give

    @property
    def is_graded(self) -> bool:
        """Whether it changes from size to size."""
        return bool(np.ptp(self.cloth) > 0.01)


def fit_models(garment: Garment) -> dict[Point, FitModel]:
    """Every point that the garment can be judged at."""
    given, profile = garment.body.keys() | garment.garment.keys(), garment.profile
    if garment.category == "jacket" and {"bust", "inseam"} <= given:  # a suit's inseam is not its jacket's
        body, cloth = (
            {p: row for p, row in side.items() if p != "inseam"} for side in (garment.body, garment.garment)
        )
        garment = replace(garment, body=body, garment=cloth)
    garment, unjudged = with_named_figures(garment), {"age"}  # a child's age only stands in for a height
    if profile and profile.form == "stepped":  # it has no default for a point that only the names give
        unjudged |= garment.body.keys() - given - profile.boundaries.keys()
    models: dict[Point, FitModel] = {}
    for point in POINTS:
        if point not in unjudged and (model := _fit_model(garment, point, models)):
            models[point] = model
    if not models:
        raise invalid_field("body", "the chart needs a measurement other than length.")
    return models


def assumptions(garment: Garment, models: dict[Point, FitModel]) -> list[str]:
    said = []
    for side, given in (("fit model", "garment less"), ("garment", "body range plus")):
        if eases := [
            f"{label_of(p)} {usual_ease(garment, p):g} cm"
            for p, m in models.items()
            if m.assumed == side and kind_of(garment) == "clothes"
        ]:
            style = f"{category_of(garment)}, {garment.cut} cut"
            said.append(f"The {side} is taken as the {given} the usual ease ({style}): {', '.join(eases)}.")
    if named := [label_of(point) for point in models if point in named_figures(garment)]:
        said.append(f"The chart gives no {' or '.join(named)} for the wearer, so the usual ones are taken.")
    if {"height", "inseam", "foot", "underbust", "sleeve"}.isdisjoint(models):
        said.append("Length is not judged, because the chart gives no heights.")
    return said


def _fit_model(garment: Garment, point: Point, earlier: dict[Point, FitModel]) -> FitModel | None:
    usual = garment.ideal_ease.get(point, usual_ease(garment, point))
    made = point in garment.garment and point not in UNMADE
    assumed = None
    if made:
        narrowest, widest = _ends(garment, "garment", point, garment.garment[point])
        cloth = _finite(widest, narrowest)
    if made and (point in garment.ideal_ease or point not in garment.body):
        if np.median(cloth) < POINTS[point].full_length:
            return None
        low, high = narrowest - usual, widest - usual
        if point not in garment.ideal_ease:
            low, assumed = _hanging(garment, point, low, earlier), "fit model"
    elif point in garment.body:
        low, high = _ends(garment, "body", point, garment.body[point])
        if not made:
            cloth, assumed = _finite(high, low) + usual, None if point in UNMADE else "garment"
    else:
        return None
    measurement = "sleeve_back" if point == "sleeve" and np.median(cloth) > LONGEST_ARM else point
    top_ease = np.where(np.isinf(high), usual, cloth - high)
    runs = garment.runs.get(point, 0)
    return FitModel(measurement, low + runs, high + runs, cloth + runs, top_ease, assumed)


def _ends(garment: Garment, part: str, point: Point, figures: Figures) -> tuple[Floats, Floats]:
    spans = [span(figure) for figure in figures]
    if len(spans) != len(garment.sizes) or (None, None) in spans:
        field = f"{part}.{point}"
        raise invalid_field(field, f"give one figure for each of {len(garment.sizes)} sizes.")
    return np.array([low or -np.inf for low, _ in spans]), np.array([high or np.inf for _, high in spans])


def _finite(first: Floats, second: Floats) -> Floats:
    return np.where(np.isinf(first), second, first)


def _hanging(garment: Garment, point: Point, low: Floats, earlier: dict[Point, FitModel]) -> Floats:
    """The fit model's low end, lowered to the usual body of someone who fits the girth that it hangs from."""
    anchor: Point = "waist" if category_of(garment) in ("skirt", "trousers") else "bust"
    if anchor not in earlier or anchor not in POINTS[point].hangs_from:
        return low
    above = earlier[anchor].low - garment.runs.get(anchor, 0)
    slope, women, men = POINTS[point].hangs_from[anchor]
    return np.minimum(low, slope * above + (men if garment.sex == "male" else women))
