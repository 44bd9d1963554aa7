"""The figures that a shopper states by naming a size, or a child's age. They outrank any estimate."""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import Literal, NamedTuple

import numpy as np

from easefit.body.answers import Body, is_minor
from easefit.body.bra import readings
from easefit.body.children import height_at
from easefit.body.measurements import INDEX
from easefit.fit.named_figures import last_ages
from easefit.fit.pattern import Pattern
from easefit.fit.usual_bra import body_for_bra
from easefit.fit.usual_shoe import foot_for_shoe

_SAME = 0.05  # cm
_BIRTHDAY = 0.2  # cm; a child who has just turned seven takes 7-8Y rather than 6-7Y


class Stated(NamedTuple):
    figures: dict[str, float]  # by measurement
    source: Literal["owns", "bra", "usual_size", "age"]
    name: str | None = None  # the size that she named, if it is known


def stated_figures(pattern: Pattern, body: Body, estimated: Sequence[float]) -> Stated | None:
    """A size of this very chart that fits comes first, then a tape, and then any other size."""
    if body.worn and (size := _owned_size(pattern, body)) is not None:
        return Stated(pattern.fit_model(size), "owns", pattern.garment.sizes[size])
    if pattern.kind == "children" and "height" in pattern.models and "height" not in body.tape:
        if body.age is not None and is_minor(body):
            return Stated({"height": _height_at_age(pattern, body.age)}, "age")
    elif pattern.kind == "bra" and not pattern.measurements <= body.tape.keys():
        if body.bra_size:
            return Stated(body_for_bra(pattern, body.bra_size, "bra"), "bra", body.bra_size)
        if body.usual_size and readings(body.usual_size):
            return Stated(body_for_bra(pattern, body.usual_size, "usual_size"), "usual_size", body.usual_size)
    elif pattern.kind == "shoes" and "foot" not in body.tape and body.usual_size:
        return Stated({"foot": foot_for_shoe(pattern, body, body.usual_size)}, "usual_size", body.usual_size)
    return _from_owned(pattern, body, estimated) if body.worn else None


def _owned_size(pattern: Pattern, body: Body) -> int | None:
    for ranges in reversed(body.worn):
        if ranges.keys() != pattern.measurements:
            continue
        same = np.ones(len(pattern.garment.sizes), bool)
        for model in pattern.models.values():
            low, high = ranges[model.measurement]
            same &= np.isclose(model.low, low, 0, _SAME) & np.isclose(model.high, high, 0, _SAME)
        if same.any():
            return int(same.argmax())
    return None


def _from_owned(pattern: Pattern, body: Body, estimated: Sequence[float]) -> Stated | None:
    """The estimate is brought into the middle half of each range that another garment was chosen by."""
    wanted = {pattern.models[point].measurement for point in pattern.leads} | {"inseam", "sleeve_back"}
    wanted |= {"bust"} if pattern.kind == "bra" else set()
    found: dict[str, list[float]] = {}
    for ranges in body.worn:
        is_bra = "underbust" in ranges and len(ranges) == 2
        chosen_by = {"foot", "inseam", "sleeve_back", "neck", "bust"}
        chosen_by |= {"underbust"} if is_bra else set() if "bust" in ranges else {"waist", "hip"}
        chosen_by |= {"height"} if pattern.for_children else set()
        for name in (ranges.keys() & chosen_by & wanted & pattern.measurements) - body.tape.keys():
            low, high = ranges[name]
            quarter = (high - low) / 4 if math.isfinite(high - low) else 1
            found.setdefault(name, []).append(min(max(estimated[INDEX[name]], low + quarter), high - quarter))
    return Stated({name: fmean(each) for name, each in found.items()}, "owns") if found else None


def _height_at_age(pattern: Pattern, age: float) -> float:
    """By the chart's own ages as far as they go, and by how children grow from there."""
    garment, model = pattern.garment, pattern.models["height"]
    pairs = zip(last_ages(garment), model.high - garment.runs.get("height", 0), strict=False)
    if not (known := sorted(pair for pair in pairs if math.isfinite(pair[1]))):
        return height_at(age, garment.sex)
    ages, heights = zip(*known, strict=True)
    within = min(max(age, ages[0]), ages[-1])
    beyond = height_at(age, garment.sex) - height_at(within, garment.sex)
    return float(np.interp(within, ages, heights)) + beyond + _BIRTHDAY
