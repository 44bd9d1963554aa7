"""What kind of thing a chart is for, which decides what is asked and which points lead."""

import re
from collections.abc import Collection
from itertools import pairwise
from statistics import fmean, median
from typing import Literal

from easefit.body.bra import readings
from easefit.body.measurements import CHART_RANGES, POINTS, SHORTEST_ADULT
from easefit.body.units import INCH
from easefit.fit.garment import Chart, Point, middles
from easefit.fit.usual_ease import category_of
from easefit.size_names import LETTERS, parse_size

Kind = Literal["clothes", "children", "bra", "shoes", "tights"]

# The middle size of a chart for adults is for a larger body than this.
_SMALLEST_ADULT = {"height": 150, "bust": 78, "waist": 64, "hip": 84, "weight": 35}
_YOUTH_M, _CM_A_LETTER = 145.0, 13.0  # the tallest child in a US "Youth M", by our reading of the trade


def kind_of(chart: Chart) -> Kind:
    points = chart.body.keys() | chart.garment.keys()
    if chart.category == "shoes" or "foot" in points:
        return "shoes"
    has_cups = points <= {"underbust", "bust"} and has_bra_names(chart)
    if chart.category == "bra" or points == {"underbust", "bust"} or has_cups:
        return "bra"
    if _is_for_children(chart):
        return "children"
    return "tights" if "weight" in points and points <= {"height", "weight"} else "clothes"


def has_bra_names(chart: Chart) -> bool:
    """38L and 40L could be bras, but a chart of bras has a cup from A to F."""
    cups = {parse_size(size).halves[1].upper()[:1] for size in chart.sizes}
    return all(map(readings, chart.sizes)) and not cups.isdisjoint("ABCDEF")


def named_ages(chart: Chart) -> list[tuple[float, float]] | None:
    """Each size's ages in years, if its name or an alias gives them."""
    names = [[size, *chart.aliases.get(size, ())] for size in chart.sizes]
    ages = [next((one for name in each if (one := parse_size(name).ages)), None) for each in names]
    # 8T and 10T are a woman's tall sizes, and a toddler's stop at 6T.
    is_tall = any(re.fullmatch(r"([7-9]|\d\d) ?T", size, re.IGNORECASE) for size in chart.sizes)
    return None if None in ages or is_tall else [one for one in ages if one]


def named_heights(chart: Chart) -> list[float] | None:
    """Europe names a child's size by the height in steps of 6 cm, and East Asia in steps of 10."""
    if all(youth := [re.fullmatch(rf"y(?:outh)?({LETTERS})", parse_size(size).key) for size in chart.sizes]):
        return [_YOUTH_M + _CM_A_LETTER * parse_size(match[1]).order for match in youth if match]
    if not all(re.fullmatch(r"(\d{2,3}[/-])?\d{2,3}( ?cm)?", size) for size in chart.sizes):
        return None
    heights = [float(re.findall(r"\d+", size)[-1]) for size in chart.sizes]
    steps = {b - a for a, b in pairwise(heights)}
    is_european = steps <= {6, 12} and heights[0] % 6 == 2 and heights[0] <= 152
    is_asian = steps == {10} and heights[0] % 10 == 0 and heights[0] <= 140
    return heights if len(heights) > 2 and heights[0] >= 50 and (is_european or is_asian) else None


def named_collars(chart: Chart) -> list[float] | None:
    """Each size's collar in cm, where shirts are named by it in inches or in cm."""
    firsts = [parse_size(parse_size(size).halves[0]).key for size in chart.sizes]
    if not all(re.fullmatch(r"\d\d(\.\d+)?(/\d\d)?", first) for first in firsts):
        return None
    numbers = [fmean(map(float, first.split("/"))) for first in firsts]  # 39/40 takes two collars
    necks = chart.body.get("neck") or chart.garment.get("neck")
    collars = [number * INCH if number < 24 else number for number in numbers]
    if necks:
        return collars if all(abs(a - b) < 3 for a, b in zip(collars, middles(necks), strict=False)) else None
    has_halves = any(number % 1 == 0.5 for number in numbers)
    return collars if has_halves and 13 <= min(numbers) <= max(numbers) <= 23 else None


def leading_points(chart: Chart, kind: Kind, graded: Collection[Point]) -> list[Point]:
    """The points that a garment is sized by, of those that change from size to size. The first is its gauge.

    Elsewhere tightness counts, and looseness hardly does.
    """
    category = category_of(chart)
    if kind == "bra":
        leads = ["underbust"] if has_bra_names(chart) else ["underbust", "bust"]
    elif kind == "clothes" and category == "dress":
        leads = ["bust", "waist", "hip"]
    elif kind == "clothes" and named_collars(chart):
        leads = ["neck"]
    elif kind == "clothes":
        leads = ["waist"] if category in ("skirt", "trousers", "tights") else ["bust"]
    else:
        leads = {"shoes": ["foot"], "children": ["height"], "tights": ["weight"]}[kind]
    girths = [point for point in graded if POINTS[point].kind != "length"]
    return [point for point in leads if point in graded] or girths[:1]


def _is_for_children(chart: Chart) -> bool:
    if "age" in chart.body or named_ages(chart) or _is_named_by_heights(chart):
        return True
    for point, smallest in _SMALLEST_ADULT.items():
        if figures := middles(chart.body.get(point, [])):
            starts_small = point == "height" and min(figures) < SHORTEST_ADULT
            is_possible = min(figures) >= CHART_RANGES[point].body[0]  # or it is in the wrong unit
            return starts_small or (is_possible and median(figures) < smallest)
    return False


def _is_named_by_heights(chart: Chart) -> bool:
    """Sizes 92, 98 and 104 may also be a man's, whose heights and chests are then not a child's."""
    heights, given = named_heights(chart), middles(chart.body.get("height", []))
    if heights and given:
        return abs(heights[0] - given[0]) < 10
    return bool(heights and min(middles(chart.body.get("bust", [])), default=0) < _SMALLEST_ADULT["bust"])
