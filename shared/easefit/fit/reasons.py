"""Why the advice is not simply what the chart says, in words and as data that a client can translate."""

from collections import Counter
from typing import Literal

import msgspec
import numpy as np

from easefit.body.measurements import POINTS
from easefit.fit import sentence
from easefit.fit.axes import axes_of, position
from easefit.fit.fitting import Fitting
from easefit.fit.garment import AxisName, Point
from easefit.fit.pattern import Pattern
from easefit.fit.placement import preference_shift
from easefit.fit.usual_bra import bras_of
from easefit.fit.verdict import Verdicts
from easefit.fit.wearing import Need
from easefit.size_names import parse_size

Code = Literal[
    "runs_small", "runs_large", "runs_short", "runs_long",
    "kept_before", "returned_before", "ordered_before", "usual_size", "similar_shoppers",
    "owned_size", "bra_size", "sister_size", "tall", "short", "no_fit",
]  # fmt: skip

_BARELY = 0.25  # cm of room, with which a size is hardly wearable
_WORTH_SAYING = 0.3  # in sizes
_RUNS: dict[AxisName, tuple[Code, Code]] = {
    "width": ("runs_small", "runs_large"),
    "length": ("runs_short", "runs_long"),
    "cup": ("runs_small", "runs_large"),
}
_CURES = {"runs_small": "up", "runs_large": "down", "runs_short": "longer", "runs_long": "shorter"}
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_ITEMS = {"dress": ("dress", "dresses")} | {
    name: (f"pair of {name}", f"pairs of {name}") for name in ("trousers", "shoes", "tights")
}


class SizeReason(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """`count` is of sizes moved for the codes that start with `runs`, and of orders for the others.

    `share` is of the shoppers of that build. `problem` is why she returned a size, or why none fits.
    """

    code: Code
    text: str
    size: str | None = None
    count: int | None = None
    category: str | None = None
    share: float | None = None
    problem: str | None = None
    point: Point | None = None


def reasons_for(fitting: Fitting, size: int, probability: float) -> list[SizeReason]:
    """`size` is the advised size's place in the chart."""
    tuning, usual_size = fitting.tuning, fitting.body.usual_size
    reasons = _stated(fitting) + _running(fitting, size)
    if not (need := next(iter(fitting.needs.values()), None)):
        return reasons
    reasons += _history(need)
    if abs(need.for_length) >= _WORTH_SAYING * need.axis.step:
        code: Code = "tall" if need.for_length > 0 else "short"
        text = f"We lean to a {'larger' if code == 'tall' else 'smaller'} size, for its length."
        reasons.append(SizeReason(code=code, text=text))
    name = fitting.pattern.garment.sizes[size]
    if need.from_usual_size and usual_size:
        if parse_size(usual_size.upper()).is_letters:
            usual_size = usual_size.upper()
        reasons.append(SizeReason(code="usual_size", text=f"You usually wear {usual_size}.", size=usual_size))
    elif not need.orders and need.reliance > 0.5 and need.axis.name in tuning.clientele:
        text = (
            f"Most shoppers of your build kept {name}."
            if probability >= 0.5
            else f"Shoppers of your build most often kept {name}."
        )
        reasons.append(SizeReason(code="similar_shoppers", text=text, size=name, share=round(probability, 2)))
    return reasons


def no_fit_reason(fitting: Fitting, verdicts: Verdicts) -> SizeReason:
    """Where the best size that is not too large is too small, or else where the smallest is too large.

    So a size that is large enough at the waist is not blamed for being loose at the bust.
    """
    pattern, left = fitting.pattern, verdicts.room
    misfit = np.abs(verdicts.slack).sum(axis=0) * 1e-3  # chooses among sizes that fail equally
    if is_small := bool((left.below_all >= _BARELY).any()):
        size = int(np.where(left.below_all >= _BARELY, left.above_all - misfit, -np.inf).argmax())
    else:
        size = int((left.below_all - misfit).argmax())
    at = int((left.above if is_small else left.below)[:, size].argmin())
    point, name = pattern.points[at], pattern.garment.sizes[size]
    ways = ("too_short", "too_long") if POINTS[point].kind == "length" else ("too_small", "too_large")
    has_bust = sentence.sitting(fitting, size, ()).has_bust
    fault = "be " + sentence.fault_at(point, "too tight" if is_small else "too loose", has_bust)
    if is_small and fitting.figures.is_told[at] and fitting.worn[at] > pattern.limits.closes_at[at, size]:
        fault = f"not close at the {sentence.place(point, has_bust)}"
    if not fitting.has_body:
        fault = "be too small" if is_small else "be too large"
    if is_small and (left.above_all >= _BARELY).any():
        text = f"{name} would {fault}, and a size with room there would be too large elsewhere."
    else:
        text = f"The nearest, {name}, would {fault}."
    return SizeReason(code="no_fit", text=text, size=name, problem=ways[not is_small], point=point)


def sister_reason(pattern: Pattern, best: int, offered: int | None) -> list[SizeReason]:
    bras, names = bras_of(pattern), pattern.garment.sizes
    if offered is None or not bras or not bras[offered].is_sister_of(bras[best]):
        return []
    band = "wider" if bras[offered] > bras[best] else "narrower"
    text = f"{names[offered]} is a sister size of {names[best]}: its cups hold the same, on a {band} band."
    return [SizeReason(code="sister_size", text=text, size=names[best])]


def _stated(fitting: Fitting) -> list[SizeReason]:
    if not (stated := fitting.figures.stated) or stated.source == "age":
        return []
    if stated.source == "owns":
        text = (
            f"You said that {stated.name} fits you." if stated.name else "It goes by the size that you own."
        )
        return [SizeReason(code="owned_size", text=text, size=stated.name)]
    code: Code = "bra_size" if fitting.pattern.kind == "bra" else "usual_size"
    return [SizeReason(code=code, text=f"You usually wear {stated.name}.", size=stated.name)]


def _running(fitting: Fitting, size: int) -> list[SizeReason]:
    runs, tuning = fitting.pattern.garment.runs, fitting.tuning
    if not (runs or tuning.runs):
        return []
    reasons = []
    for name, axis in axes_of(fitting.pattern).items():
        cm = runs.get(axis.point, 0) + tuning.runs.get(name, 0)
        if abs(cm) < _WORTH_SAYING * axis.step:
            continue
        need = fitting.needs.get(name)
        at = (
            need.position
            if need
            else position(axis, fitting.figures.cm) + preference_shift(fitting.pattern, axis)
        )
        otherwise = int((need.edges if need else axis.edges).searchsorted(at + cm))
        moved = max(0, (otherwise - int(axis.grade_of[size])) * (1 if cm > 0 else -1))
        code = _RUNS[name][cm > 0]
        text = f"This runs {code.removeprefix('runs_')}"
        if moved:
            text += f", so we suggest {'a size' if moved == 1 else f'{_count(moved)} sizes'} {_CURES[code]}."
        else:
            text += ", which we have allowed for."
        reasons.append(SizeReason(code=code, text=text, count=moved))
    return reasons


def _history(need: Need) -> list[SizeReason]:
    """The size that she has kept most often, and her latest return that was about size."""
    reasons = []
    kept = [order for order in need.orders if order.outcome == "kept"]
    for size, count in Counter(order.size for order in kept).most_common(1):
        categories = {order.category for order in kept if order.size == size}
        category = categories.pop() if len(categories) == 1 else "item"
        one, many = _ITEMS.get(category, (category, f"{category}s"))
        text = f"You kept {size} in " + (
            f"a similar {one}." if count == 1 else f"{_count(count)} similar {many}."
        )
        reasons.append(SizeReason(code="kept_before", text=text, size=size, count=count, category=category))
    for order in [order for order in need.orders if order.outcome.startswith("too_")][:1]:
        text = f"You returned {order.size} as {order.outcome.replace('_', ' ')}."
        reasons.append(SizeReason(code="returned_before", text=text, size=order.size, problem=order.outcome))
    if not reasons and need.orders:
        size = need.orders[0].size
        reasons.append(SizeReason(code="ordered_before", text=f"You recently ordered {size}.", size=size))
    return reasons


def _count(number: int) -> str:
    return _NUMBERS[number - 1] if number <= len(_NUMBERS) else str(number)
