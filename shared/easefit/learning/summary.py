"""What a recalibration found of one garment, in the merchant's words."""

from easefit.fit.axes import Axis, axes_of
from easefit.fit.garment import AxisName, Learned
from easefit.fit.sentence import place
from easefit.learning.gate import LEAST_SHIFT
from easefit.learning.study import Shift, Study

_RUNS: dict[AxisName, tuple[str, str]] = {
    "width": ("small", "large"),
    "length": ("short", "long"),
    "cup": ("small in the cup", "large in the cup"),
}
_WEARS: dict[AxisName, tuple[str, str]] = {
    "width": ("smaller", "larger"),
    "length": ("shorter", "longer"),
    "cup": ("smaller in the cup", "larger in the cup"),
}


def summary(found: Study) -> str:
    if not found.learned:
        if found.shifts or found.weights:
            return "Nothing that was found is clear enough of the live version to change it."
        return "Too few orders have been kept or returned, or too few are past their return window."
    pattern = found.subject.pattern
    has_bust = pattern.garment.sex != "male" and not pattern.for_children
    sentences = [_run(shift, has_bust) for shift in found.shifts if shift.after != shift.before]
    for axis in axes_of(pattern).values():
        before = found.subject.live or Learned()
        sentences += [_clientele(axis, before, found.learned), _products(axis, before, found.learned)]
    if found.weights and found.weights.wins:
        sentences.append(f"New weights follow the ratings of {found.weights.participants} wearers better.")
    return " ".join(filter(None, sentences))


def _run(shift: Shift, has_bust: bool) -> str:
    if not round(shift.after, 1):
        return f"Its {shift.axis} is true to its chart after all."
    way, cm = _RUNS[shift.axis][shift.after > 0], shift.after * shift.step
    unit = "kg" if shift.point == "weight" else f"cm at the {place(shift.point, has_bust)}"
    return f"It runs {abs(shift.after):.1f} sizes {way}: {cm:+.1f} {unit}."


def _clientele(axis: Axis, before: Learned, after: Learned) -> str:
    old, new = ((one.clientele or {}).get(axis.name) for one in (before, after))
    if not new or new == old:
        return ""
    if not (sizes := round(new.offset / axis.step, 1)):
        return "The advice for shoppers with no tape now follows the sizes that your customers kept."
    way = _WEARS[axis.name][sizes > 0]
    return f"Shoppers with no tape keep {abs(sizes)} sizes {way} here than is usual for their answers."


def _products(axis: Axis, before: Learned, after: Learned) -> str:
    old, new = ((one.products or {}).get(axis.name, {}) for one in (before, after))
    if old == new:
        return ""
    small, large = (sum(cm * sign >= LEAST_SHIFT * axis.step for cm in new.values()) for sign in (-1, 1))
    ways = _RUNS[axis.name]
    return f"Products that differ clearly from the chart: {small} {ways[0]}, {large} {ways[1]}."
