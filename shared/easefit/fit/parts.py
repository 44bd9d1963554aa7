"""The two parts of a size such as 34x32, each with its own probability."""

from collections import Counter
from functools import lru_cache
from typing import Literal

import msgspec
import numpy as np

from easefit.body.measurements import POINTS
from easefit.fit.axes import Axis, chosen_axes
from easefit.fit.fitting import Fitting
from easefit.fit.pattern import Pattern
from easefit.fit.verdict import Verdicts
from easefit.size_names import parse_size

PartName = Literal["waist", "length", "collar", "sleeve", "chest", "band", "cup", "size"]
Basis = Literal["measured", "stated", "estimated"]

_NAMES: dict[str, PartName] = {
    "waist": "waist", "neck": "collar", "underbust": "band", "bust": "chest",
    "inseam": "length", "height": "length", "sleeve": "sleeve",
}  # fmt: skip
_BECAUSE: dict[Basis, str] = {
    "measured": "by what you measured",
    "stated": "by the size that you wear",
    "estimated": "estimated",
}
_SURE, _RIVAL = 0.8, 0.5  # a probability, and the share of it at which the alternative is named too


class Part(msgspec.Struct, frozen=True, kw_only=True):
    """`probability` is that this part is right, given the other. `alternative` is the next likeliest."""

    name: PartName
    value: str
    probability: float
    alternative: str | None
    alternative_probability: float
    basis: Basis
    text: str


def parts_of(fitting: Fitting, verdicts: Verdicts, size: int) -> list[Part]:
    """Empty unless the sizes' names have two parts. A German 98 is a long 50, but does not say so."""
    pattern, probability, parts = fitting.pattern, verdicts.probability, list[Part]()
    if len(axes := chosen_axes(pattern)) < 2 or not any(
        parse_size(one).halves[1] for one in pattern.garment.sizes
    ):
        return parts
    for half, (axis, other) in enumerate((axes, axes[::-1])):
        # A cup depends on its band. A band does not depend on the cup, since the cup follows it.
        given = other.grade_of == other.grade_of[size] if axis.band else True
        chances = np.bincount(axis.grade_of, probability * given, len(axis.grades))
        chances *= probability.sum() / max(chances.sum(), 1e-12)
        grade = int(axis.grade_of[size])
        rival = max(
            {max(grade - 1, 0), min(grade + 1, len(chances) - 1)} - {grade},
            key=chances.__getitem__,
            default=None,
        )
        value, chance = _value(pattern, axis, half, grade), float(chances[grade])
        alternative = None if rival is None else _value(pattern, axis, half, rival)
        second = 0.0 if rival is None else float(chances[rival])
        name, basis = _name(axis, value), _basis(fitting, axis)
        if (
            basis == "measured"
            and abs(verdicts.slack[pattern.points.index(axis.point), size]) >= POINTS[axis.point].too
        ):
            said = f"{value}, the nearest there is"
        elif rival is not None and second >= _RIVAL * chance:
            said = f"{value} or {alternative}" if grade < rival else f"{alternative} or {value}"
        else:
            said = f"{value}, {'surely' if chance >= _SURE else 'most likely'}"
        parts.append(
            Part(
                name=name,
                value=value,
                probability=round(chance, 4),
                alternative=alternative,
                alternative_probability=round(second, 4),
                basis=basis,
                text=f"{name.capitalize()} {said} ({_BECAUSE[basis]}).",
            )
        )
    return parts


@lru_cache(maxsize=4096)
def neighbours_of(pattern: Pattern, size: int) -> list[int]:
    """The sizes one step from this one along one part, in the chart's order."""
    steps = sum(np.abs(axis.grade_of - axis.grade_of[size]) for axis in chosen_axes(pattern))
    found: list[int] = np.flatnonzero(np.equal(steps, 1)).tolist()
    return found


def _value(pattern: Pattern, axis: Axis, half: int, grade: int) -> str:
    """What most of a grade's names have for this part."""
    names = [pattern.garment.sizes[at] for at in np.flatnonzero(axis.grade_of == grade)]
    return Counter(parse_size(name).halves[half] for name in names).most_common(1)[0][0] or "regular"


def _name(axis: Axis, value: str) -> PartName:
    if axis.name == "cup":
        return "cup"
    is_in_inches_or_cm = value[0].isdigit() and parse_size(value).order >= 23
    return (
        _NAMES.get(axis.point, "size")
        if axis.name == "length" or is_in_inches_or_cm or axis.point == "neck"
        else "size"
    )


def _basis(fitting: Fitting, axis: Axis) -> Basis:
    need, stated = fitting.needs.get(axis.name), fitting.figures.stated
    if stated and stated.source != "age" and not axis.leads.isdisjoint(stated.figures):
        return "stated"
    if axis.leads <= fitting.body.told.keys():
        return "measured"
    return "stated" if need and (need.orders or need.from_usual_size) else "estimated"
