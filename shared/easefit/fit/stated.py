"""The figures that a shopper states by naming a size, or a child's age. They outrank any estimate."""

import math
from collections.abc import Sequence
from functools import lru_cache
from statistics import fmean, median
from typing import Literal, NamedTuple

import numpy as np

from easefit.body.answers import Body, is_minor
from easefit.body.bra import Bra, likely_bras, read_bra, readings
from easefit.body.children import height_at
from easefit.body.measurements import INDEX, Sex
from easefit.errors import invalid_field
from easefit.fit.axes import interpolate
from easefit.fit.garment import Garment
from easefit.fit.kinds import has_bra_names
from easefit.fit.named_figures import last_ages
from easefit.fit.pattern import Pattern
from easefit.fit.shoe_sizes import european_size, foot_for, shoe_size
from easefit.size_names import parse_size

_SAME = 0.05  # cm
_BIRTHDAY = 0.2  # cm; a child who has just turned seven takes 7-8Y rather than 6-7Y
_NARROWEST_BAND = 65
_ROUND_UP = 0.1  # cm of foot
_FRENCH_BAND = 8  # cm; a French band's number is 15 above the underbust, and a European one's is level


class Stated(NamedTuple):
    figures: dict[str, float]  # by measurement
    source: Literal["owns", "bra", "usual_size", "age"]
    name: str | None = None  # the size that she named, if it is known
    bra: Bra | None = None


def stated_figures(pattern: Pattern, body: Body, estimated: Sequence[float]) -> Stated | None:
    """A size of this very chart that fits comes first, then a tape, and then any other size."""
    if body.worn and (size := _owned_size(pattern, body)) is not None:
        return Stated(pattern.fit_model(size), "owns", pattern.garment.sizes[size])
    if pattern.kind == "children" and "height" in pattern.models and "height" not in body.tape:
        if body.age is not None and is_minor(body):
            return Stated({"height": _height_at_age(pattern, body.age)}, "age")
    elif pattern.kind == "bra" and not pattern.measurements <= body.tape.keys():
        if body.bra_size:
            return _bra(pattern, body.bra_size, "bra")
        if body.usual_size and readings(body.usual_size):
            return _bra(pattern, body.usual_size, "usual_size")
    elif pattern.kind == "shoes" and "foot" not in body.tape and body.usual_size:
        return Stated({"foot": _foot(pattern, body, body.usual_size)}, "usual_size", body.usual_size)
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


def _as_average(pattern: Pattern, places: set[int]) -> dict[str, float]:
    """The body that wears these sizes in a garment that runs true."""
    models = [pattern.fit_model(size) for size in places]
    return {
        model.measurement: fmean(one[model.measurement] for one in models)
        - pattern.garment.runs.get(point, 0)
        for point, model in pattern.models.items()
    }


@lru_cache(maxsize=4096)
def bras_of(pattern: Pattern) -> list[Bra]:
    """Each size, in the notation that the chart's names and figures agree with. Empty for other charts."""
    if pattern.kind != "bra" or not has_bra_names(pattern.garment):
        return []
    return [_in_charts_notation(pattern, size) for size in pattern.garment.sizes]


@lru_cache(maxsize=4096)
def _notations(pattern: Pattern) -> list[str]:
    """What a name with no region is taken to be, likeliest first. Inch bands only if the chart has them."""
    each = [readings(size) for size in pattern.garment.sizes]
    cups = {parse_size(size).halves[1].upper() for size in pattern.garment.sizes}
    in_inches = ["UK", "US"] if {"DD", "E"} <= cups or cups & {"FF", "GG", "HH"} else ["US", "UK"]
    under = [pattern.fit_model(at)["underbust"] for at in range(len(each))]
    above = [one["EU"].band - cm for one, cm in zip(each, under, strict=True) if "EU" in one]
    metric = ["FR", "EU"] if above and median(above) > _FRENCH_BAND else ["EU", "FR"]
    return metric + (in_inches if each[0].keys() & set(in_inches) else [])


def _in_charts_notation(pattern: Pattern, name: str, field: str = "bra") -> Bra:
    found = readings(name)
    likely = [found[notation] for notation in _notations(pattern) if notation in found]
    # No French band is under 80, so a French shop's customer who says 75B means the European size.
    bras = [bra for bra in likely if bra.band >= _NARROWEST_BAND][:1] or likely[:1] or likely_bras(name)
    if len(bras) > 1:
        raise invalid_field(
            field, f"that cup differs between the US and the UK; write US {name} or UK {name}."
        )
    return min(bras)


def _bra(pattern: Pattern, name: str, source: Literal["bra", "usual_size"]) -> Stated:
    sizes, places = bras_of(pattern), pattern.places([name])
    if not sizes:
        underbust, bust = read_bra(name)
        figures = _as_average(pattern, places) if places else {"underbust": underbust, "bust": bust}
        return Stated(figures, source, name)
    bra = sizes[min(places)] if places else _in_charts_notation(pattern, name, source)
    # A size that the chart lacks lies where its bands and cups would put it.
    nearest = min(
        range(len(sizes)), key=lambda at: (abs(sizes[at].band - bra.band), abs(sizes[at].cup - bra.cup))
    )
    figures, wider = _as_average(pattern, {nearest}), bra.band - sizes[nearest].band
    figures["underbust"] += wider
    figures["bust"] += wider + 2.5 * (bra.cup - sizes[nearest].cup)
    return Stated(figures, source, name, bra)


def _foot(pattern: Pattern, body: Body, name: str) -> float:
    """Through the chart's own numbers of that region if it has them, or else through the standard."""
    garment = pattern.garment
    sex, numbered_for = body.sex or garment.sex, garment.sex or _sex_of_numbers(garment)
    size = shoe_size(name, sex)
    other_sex = size and size[0] in ("US", "AU") and numbered_for and sex not in (None, numbered_for)
    if not other_sex and (places := pattern.places([name])):
        return _as_average(pattern, places)["foot"]
    if size:
        # A chart may give the other sex's US numbers too, which then carry its letter.
        letter = size[2] or ("" if not other_sex else "w" if sex == "female" else "m")
        if cm := _on_own_scale(pattern, size[0], letter, size[1]):
            return cm
    if not (cm := foot_for(name, sex, pattern.for_children)) or not 6 <= cm <= 38:
        raise invalid_field(
            "usual_size", f'say whose shoe size "{name}" is, as in "EU 39", "UK 6" or "US 8 W".'
        )
    cm = _on_own_scale(pattern, "EU", "", european_size(cm)) or cm
    # Regions' sizes do not line up, and a conversion table gives the nearest, or of two the larger.
    feet = [_as_average(pattern, {at})["foot"] for at in range(len(garment.sizes))]
    return min(feet, key=lambda foot: abs(foot - cm - _ROUND_UP)) if min(feet) <= cm <= max(feet) else cm


def _on_own_scale(pattern: Pattern, region: str | None, letter: str, number: float) -> float | None:
    """The foot for a number, between or a little beyond those that the chart has for that region."""
    garment, feet = pattern.garment, {}
    for at, label in enumerate(garment.sizes):
        for size in map(shoe_size, (label, *garment.aliases.get(label, ()))):
            if size and (size[0], size[2]) == (region, letter):
                feet[size[1]] = _as_average(pattern, {at})["foot"]
    numbers = sorted(feet)
    lengths = [feet[each] for each in numbers]
    # Children's numbers begin again after 13, and are then no scale.
    if len(feet) < 2 or lengths != sorted(lengths) or not numbers[0] - 6 <= number <= numbers[-1] + 6:
        return None
    return interpolate(number, numbers, lengths)


def _sex_of_numbers(garment: Garment) -> Sex | None:
    """Where only one sex's US numbers carry a letter, the plain ones are the other's."""
    letters = {size[2] for names in garment.aliases.values() for size in map(shoe_size, names) if size}
    return "male" if letters & {"m", "w"} == {"w"} else "female" if letters & {"m", "w"} == {"m"} else None
