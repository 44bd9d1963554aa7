"""Which label people of a build wear, and where that label lies on a chart.

People wear smaller labels than their charts would give them. There is evidence of how much smaller only for
women's US numbered sizes and for men's trousers, so only those have a default.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from easefit.body.measurements import INDEX, Floats, Sex
from easefit.body.surveys import HEIGHT, WEIGHT
from easefit.body.units import INCH
from easefit.fit.axes import Axis, axes_of, interpolate
from easefit.fit.garment import AxisName, Garment
from easefit.fit.ordinary_sizes import number_in, position_of, us_number, waist_and_inseam, woman
from easefit.fit.pattern import Pattern
from easefit.fit.usual_ease import category_of
from easefit.size_names import parse_size

# The US number that women wear, from their estimated mean girth and height in cm. `training/labels.py` fits
# it to rentals before 2017 (Rent the Runway; Misra, Wan and McAuley 2018; CC BY 4.0).
# The figures are the number at the typical build, and its rise for each cm of girth and of height.
WORN_NUMBER = (4.995, 0.505, 0.066)
TYPICAL_GIRTH, TYPICAL_HEIGHT = 86.0, 165.0
# Men's trouser labels in inches, as 1,650 men of the CAESAR survey reported them. The weights are at 179 cm.
_WEIGHTS, _WAIST_LABELS = (40, 60, 70, 80, 90, 100, 110, 150), (28, 31.0, 32.5, 34.1, 35.8, 37.6, 40.2, 49)
_HEIGHTS, _INSEAM_LABELS = (
    (150, 165, 170, 175, 180, 185, 190, 195, 210),
    (28, 29.5, 30, 31, 32.1, 33.2, 34.4, 35.5, 38),
)
# At one height and weight a waist grows by about 0.05 in a year. We take labels to follow half of that.
_INCHES_A_YEAR, _SURVEYED_AGE = 0.025, 38
# The surveys took the sleeve round a raised and bent arm. By our reading of shirtmakers' tables, in which
# a man of 180 cm wears a 34 or 35, that is this many cm longer than the label.
_BENT_ARM = 4.0
# Likewise, a woman of typical height wears a 30 in leg, 3 cm short of her crotch. Then its rise for a cm.
_WOMANS_INSEAM = 76.2, 0.55
# A US chart lies this many cm from the ordinary one, and grows by this many for each number. One that does
# not say that it is a US chart must lie nearer, because UK sizes look the same and are about 6 cm smaller.
_APART, _APART_UNSAID, _CM_A_NUMBER = (-10, 10), (-2.5, 10), (0.8, 3.2)


def worn_label_position(
    pattern: Pattern, axis: Axis, sex: Sex, body: Sequence[float], age: float
) -> float | None:
    """Where on this chart lies the label that people of this build wear. `body` is an estimate's median."""
    height, scale, runs = body[HEIGHT], label_scale(pattern, axis.name, sex), pattern.garment.runs
    if (
        sex == "male" and axis.point == "inseam"
    ):  # an inseam is a label, whether or not the size is named by it
        label = interpolate(height, _HEIGHTS, _INSEAM_LABELS)
        return interpolate(label, *scale) if scale else label * INCH + runs.get("inseam", 0)
    if axis.point == "inseam":
        return _WOMANS_INSEAM[0] + _WOMANS_INSEAM[1] * (height - TYPICAL_HEIGHT) + runs.get("inseam", 0)
    if "sleeve_back" in axis.leads:
        return body[INDEX["sleeve_back"]] - _BENT_ARM + runs.get("sleeve", 0)
    if not scale:
        return None
    if sex == "female":
        girth = (body[INDEX["bust"]] + body[INDEX["waist"]] + body[INDEX["hip"]]) / 3
        number, a_girth, a_height = WORN_NUMBER
        label = number + a_girth * (girth - TYPICAL_GIRTH) + a_height * (height - TYPICAL_HEIGHT)
    else:  # a waist's square goes with the weight for each cm of height
        label = interpolate(body[WEIGHT] * 179 / height, _WEIGHTS, _WAIST_LABELS)
        label += _INCHES_A_YEAR * (min(age, 70) - _SURVEYED_AGE)
    return interpolate(label, *scale)


@lru_cache(maxsize=4096)
def label_scale(pattern: Pattern, name: AxisName, sex: Sex) -> tuple[list[float], list[float]] | None:
    """A chart's US numbers or trouser labels with their positions, extended past its ends."""
    garment, axis = pattern.garment, axes_of(pattern)[name]
    if garment.sex not in (None, sex) or (sex == "male" and category_of(garment) != "trousers"):
        return None
    found: dict[float, list[float]] = {}
    for at, size in enumerate(garment.sizes):
        label = _us_label(garment, size) if sex == "female" else _trouser_label(garment, size, name)
        if label is not None:
            found.setdefault(label, []).append(axis.centre(at))
    labels = np.array(sorted(found))
    positions = np.array([np.mean(found[label]) for label in labels])
    if len(labels) < 2 or (np.diff(positions) <= 0).any():
        return None
    slope = (positions[-1] - positions[0]) / (labels[-1] - labels[0])
    if sex == "female":
        is_labelled_so = _is_us_chart(garment, axis, labels, positions, slope)
    else:
        offset = float(np.median(positions - labels * INCH))
        is_labelled_so = axis.point in ("waist", "inseam") and abs(offset) <= 12
    if not is_labelled_so:
        return None
    return (
        np.array([labels[0] - 30, *labels, labels[-1] + 30]).tolist(),
        np.array([positions[0] - 30 * slope, *positions, positions[-1] + 30 * slope]).tolist(),
    )


def trouser_label(name: str, axis: AxisName) -> float | None:
    """A man's trouser size as inches of waist or inseam."""
    if both := waist_and_inseam(name):
        return both[axis == "length"]
    number = number_in(name)
    in_inches = number is not None and parse_size(name).region in (None, "US", "UK") and 26 <= number <= 60
    return number if in_inches and axis == "width" else None


def _trouser_label(garment: Garment, size: str, axis: AxisName) -> float | None:
    """A chart of letters is worn as it says, whatever numbers it gives beside them."""
    aliases = [] if parse_size(size).is_letters else garment.aliases.get(size, [])
    return next(filter(None, (trouser_label(name, axis) for name in [size, *aliases])), None)


def _us_label(garment: Garment, size: str) -> float | None:
    """The size's own number, unless its name or an alias shows that this is another region's."""
    if parse_size(size).region not in (None, "US"):
        return None
    by_region = [(parse_size(name).region, number_in(name)) for name in garment.aliases.get(size, [])]
    same_number = {region for region, number in by_region if region and number == number_in(size)}
    if "US" not in same_number and (same_number or any(region == "US" for region, _ in by_region)):
        return None
    return us_number(size)


def _is_us_chart(garment: Garment, axis: Axis, labels: Floats, positions: Floats, slope: float) -> bool:
    """Whether the measurements agree with the numbers, which may be UK ones or a brand's own 0, 1, 2."""
    if axis.point not in woman(0) or not _CM_A_NUMBER[0] < slope < _CM_A_NUMBER[1]:
        return False
    names = [*garment.sizes, *(name for names in garment.aliases.values() for name in names)]
    says_us = labels[0] <= 0 or any(parse_size(name).region == "US" for name in names)
    if not says_us and labels[0] > 6:  # the measurements of plus sizes do not tell the two regions apart
        return False
    ordinary = np.array([position_of(axis, woman(label)) for label in labels])
    low, high = _APART if says_us else _APART_UNSAID
    return bool(low < np.median(positions - garment.runs.get(axis.point, 0) - ordinary) < high)
