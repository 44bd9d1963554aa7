"""Where a shopper's usual size places her on a chart. A name that could mean two things is refused."""

import re
from statistics import fmean

from easefit.body.measurements import Sex
from easefit.body.units import INCH
from easefit.errors import invalid_field
from easefit.fit import ordinary_sizes as ordinary
from easefit.fit.axes import Axis, axes_of, interpolate
from easefit.fit.garment import AxisName
from easefit.fit.matching import in_one_region, sizes_like
from easefit.fit.pattern import Pattern
from easefit.fit.size_labels import label_scale, trouser_label
from easefit.fit.usual_ease import category_of
from easefit.size_names import CONTINENTAL, LETTERS, parse_size

_FLATTERY = 2.0  # cm by which the women who wear a number are larger than the ordinary chart says
_US_NUMBER_OF_M, _NUMBERS_A_LETTER = 8.0, 3.6  # by the weights of those who wear each
_US_NUMBER_OF_0X, _NUMBERS_AN_X = 11.0, 4.0  # 1X is 14 to 16, and 2X is 18 to 20
_JEANS_WAIST_OF_0, _NUMBERS_AN_INCH = 25, 2
_CHEST_OF_M, _CM_A_LETTER = 99.0, 9.0
_FILLER = re.compile(r"(?i)\b(?:size|(?:wo)?men['’]?s|ladies)(?![a-z]):?")
_LETTERS = re.compile(rf"(?:us|uk|eu|au)?p?({LETTERS})(?:[pt]|petite|tall|short|long)?")  # in a name's key
_SAME_NUMBERING = 4.5  # cm; a chart whose number lies this near the ordinary one numbers its sizes that way


def usual_size_positions(pattern: Pattern, typed: str, sex: Sex | None) -> dict[AxisName, float]:
    """Where the wearer of this size in an average garment lies on the axes that the name tells of."""
    name = typed if pattern.places([typed]) else _FILLER.sub("", typed).strip()
    axes, runs = axes_of(pattern), pattern.garment.runs
    if places := _places(pattern, name, sex):
        # The chart's positions include how far this garment runs off, which an average one does not.
        # A waist alone stands for all its lengths, and so says nothing of the length.
        return {
            axis.name: fmean(axis.centre(at) for at in places) - runs.get(axis.point, 0)
            for axis in axes.values()
            if axis.name == "width"
            or parse_size(name).halves[1]
            or len({axis.grade_of[at] for at in places}) == 1
        }
    if pattern.kind in ("bra", "children", "shoes"):
        raise invalid_field("usual_size", f'"{typed}" is not one of this garment\'s sizes.')
    if sex is None:
        raise invalid_field("usual_size", f'this chart has no size "{typed}", so give your sex too.')
    found = {axis.name: at for axis in axes.values() if (at := _converted(pattern, axis, name, sex))}
    if found:
        return found
    if sex == "female" and not parse_size(name).region and (number := ordinary.number_in(name)) is not None:
        example = f"EU {name}" if number >= 30 else f"UK {name}"
        raise invalid_field("usual_size", f'say whose size "{typed}" is, as in "{example}".')
    raise invalid_field("usual_size", f'"{typed}" tells nothing of this garment\'s sizes.')


def _places(pattern: Pattern, name: str, sex: Sex | None) -> set[int]:
    """The chart's own sizes of that name, where one of the two may leave out the region."""
    if places := sizes_like(pattern, name):
        return places
    if not (size := parse_size(name)).region:
        regions, aliases = (
            {parse_size(one).region for one in pattern.garment.sizes},
            pattern.garment.aliases.values(),
        )
        regions = regions - {None} or {parse_size(one).region for names in aliases for one in names} - {None}
        return in_one_region(pattern, [name]).get(name, set()) if len(regions) == 1 else set()
    number, width = ordinary.us_number(name), axes_of(pattern).get("width")
    if size.region not in CONTINENTAL or sex == "male" or number is None or not width:
        return set()
    expected = ordinary.position_of(width, ordinary.woman(number)) + pattern.garment.runs.get(width.point, 0)
    return {at for at in pattern.places(size.parts) if abs(width.centre(at) - expected) < _SAME_NUMBERING}


def _converted(pattern: Pattern, axis: Axis, name: str, sex: Sex) -> float | None:
    """Through the chart's own labels where it has US numbers or inches, or else through an ordinary chart."""
    scale = label_scale(pattern, axis.name, sex)
    if sex == "female":
        label = _as_us_number(name, is_us_chart=bool(scale))
        wearer = {} if label is None else ordinary.woman(label, _FLATTERY)
    else:
        category = "shirt" if axis.point == "neck" else category_of(pattern.garment)
        label, wearer = trouser_label(name, axis.name), _man(name, category)
    if scale and label is not None:
        return interpolate(label, *scale) - pattern.garment.runs.get(axis.point, 0)
    if both := ordinary.waist_and_inseam(name):
        wearer["inseam"] = both[1] * INCH
    return ordinary.position_of(axis, wearer) if axis.point in wearer else None


def _as_us_number(name: str, is_us_chart: bool) -> float | None:
    """A woman's size. A number with no region is taken only by a chart that is numbered in the same way."""
    if (letters := _letters(name)) is not None:
        return _US_NUMBER_OF_M + _NUMBERS_A_LETTER * letters
    if plus := re.fullmatch(r"(us)?(\d)x", parse_size(name).key):
        return _US_NUMBER_OF_0X + _NUMBERS_AN_X * int(plus[2])
    if (waist := _waist(name)) is not None:
        return _NUMBERS_AN_INCH * (waist - _JEANS_WAIST_OF_0) if 23 <= waist <= 40 else None
    number = ordinary.us_number(name)
    if parse_size(name).region or re.fullmatch(r"\d\dw", parse_size(name).key):  # 16W is a US plus size
        return number
    # From 23 up, a number is as likely to be a jeans waist or a continental size.
    return number if is_us_chart and number is not None and number < 23 else None


def _man(name: str, category: str) -> dict[str, float]:
    """The measurements in cm of a man who wears this size."""
    region, number = parse_size(name).region, ordinary.number_in(name)
    if (letters := _letters(name)) is not None:
        return ordinary.man(_CHEST_OF_M + _CM_A_LETTER * letters)
    if (waist := _waist(name)) is not None:
        return ordinary.man_by_waist(waist) if 26 <= waist <= 60 else {}
    if number is None:
        return {}
    if region in CONTINENTAL and category == "shirt" and 36 <= number <= 47:  # a collar, in cm
        return ordinary.man_by_neck(number)
    if region in ("EU", "DE", "IT"):  # half the chest in cm, for trousers too; a smaller one may be a collar
        return ordinary.man(2 * number) if 44 <= number <= 72 and number % 2 == 0 else {}
    if region not in (None, "US", "UK"):
        return {}
    if category == "trousers":
        return ordinary.man_by_waist(number) if 26 <= number <= 60 else {}
    if category == "shirt" and 13 <= number <= 22:  # a collar, in inches
        return ordinary.man_by_neck(number * INCH)
    # A smaller number is more often a trouser waist than a chest.
    return ordinary.man(number * INCH) if 35 <= number <= 60 else {}


def _letters(name: str) -> float | None:
    """How many sizes above M. "S/M" lies between the two."""
    size = parse_size(name)
    keys = size.other_keys or [parse_size(part).key for part in name.split("/")]
    orders = [parse_size(match[1]).order for key in keys if (match := _LETTERS.fullmatch(key))]
    return fmean(orders) if orders else None


def _waist(name: str) -> float | None:
    """The inches of "32x34" or "W32"."""
    if both := ordinary.waist_and_inseam(name):
        return both[0]
    return ordinary.number_in(name) if name.lower().startswith("w") else None
