"""The ordinary charts that turn a size's name into the measurements of someone who wears it."""

import math
import re
from dataclasses import replace

import numpy as np

from easefit.body.measurements import INDEX
from easefit.body.units import INCH
from easefit.fit.axes import Axis, position
from easefit.size_names import parse_size

# A US women's chart: the bust of each number, in inches, and how the other girths differ from it.
_US_NUMBERS, _US_BUSTS = (-4, 10, 18, 34), (30, 37, 43, 59)
_FROM_BUST = {"bust": 0, "underbust": -5, "waist": -7.5, "hip": 3}
_ABOVE_US = {"US": 0, "UK": 4, "AU": 4, "JP": 5, "EU": 30, "DE": 30, "FR": 32, "ES": 32, "IT": 36}
_DROP = 14.0  # cm by which a man's chest exceeds his waist
_NECK = 15, 0.25  # a man's neck in cm, as a line in his chest
_WAIST_OVER_LABEL = 1.0  # inches, by the CAESAR survey


def number_in(name: str) -> float | None:
    """The number of "UK 12", "8P", "W32" or "40R". A range such as "8-10" gives its middle."""
    size = parse_size(name)
    if waist_and_inseam(name):
        return None
    text = " ".join(size.parts)
    if ends := re.fullmatch(r"(\d\d?) ?[-–/ ] ?(\d\d?)", text):
        return (int(ends[1]) + int(ends[2])) / 2
    plain = re.fullmatch(r"w? ?\d+(\.\d)? ?([prstlw]|petite|tall|short|long|reg(ular)?)?", text)
    return size.order if plain else None


def waist_and_inseam(name: str) -> tuple[float, float] | None:
    """In inches. "10/12" or "EU 36/38" is a range of numbers, and not a pair of trousers."""
    size = parse_size(name)
    if len(size.parts) != 2 or not size.parts[1].isdigit() or size.region not in (None, "US", "UK"):
        return None
    waist, inseam = map(float, size.parts)
    return (waist, inseam) if 23 <= waist <= 60 and 25 <= inseam <= 40 else None


def us_number(name: str) -> float | None:
    """A woman's numbered size as a US one. A name with no region is taken to be one already."""
    if (number := number_in(name)) is None:
        return None
    number -= _ABOVE_US[parse_size(name).region or "US"]
    return number if -4 <= number <= 32 else None


def woman(number: float, larger: float = 0) -> dict[str, float]:
    """The girths of a US number, in cm."""
    bust = float(np.interp(number, _US_NUMBERS, _US_BUSTS))
    return {name: (bust + inches) * INCH + larger for name, inches in _FROM_BUST.items()}


def man(chest: float) -> dict[str, float]:
    return {"bust": chest, "waist": chest - _DROP, "hip": chest, "neck": _NECK[0] + _NECK[1] * chest}


def man_by_waist(label: float) -> dict[str, float]:
    return man((label + _WAIST_OVER_LABEL) * INCH + _DROP)


def man_by_neck(cm: float) -> dict[str, float]:
    return man((cm - _NECK[0]) / _NECK[1])


def position_of(axis: Axis, wearer: dict[str, float]) -> float:
    """From the axis's leading points, or else from any of its points that are known."""
    names = axis.leads if axis.leads <= wearer.keys() else wearer.keys()
    known = [gauge for gauge in axis.gauges if gauge.name in names]
    body = [wearer.get(name, math.nan) for name in INDEX]
    return position(replace(axis, gauges=known), body, wearer.keys()) if known else math.nan
