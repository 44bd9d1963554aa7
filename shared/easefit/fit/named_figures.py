"""What the sizes' names say of the wearer, where a chart's figures are silent."""

import re
from collections import Counter
from statistics import median

from msgspec.structs import replace

from easefit.body.bra import read_bra
from easefit.body.children import height_at
from easefit.body.units import INCH
from easefit.fit.garment import Chart, Figures, Point, middles, span
from easefit.fit.kinds import has_bra_names, kind_of, named_ages, named_collars, named_heights
from easefit.fit.shoe_sizes import foot_for
from easefit.fit.usual_ease import category_of
from easefit.size_names import parse_size

# Our own reading of the trade: women are petite to 5'3" and tall from 5'9"; men to 5'7" and from 6'1".
_REGULAR_HEIGHTS = {"female": (161.0, 174.0), "male": (171.0, 184.0)}
_MANS_SMALLEST_CHEST = 88.0  # cm; a woman's chart starts lower
_NEWBORN = 0.08  # years
_SUITS_EASE = (2, 22)  # cm by which a jacket exceeds the chest that names it


def with_named_figures[AnyChart: Chart](chart: AnyChart) -> AnyChart:
    figures = named_figures(chart)
    return replace(chart, body=chart.body | figures) if figures else chart


def named_figures(chart: Chart) -> dict[Point, Figures]:
    given, kind = chart.body.keys() | chart.garment.keys(), kind_of(chart)
    if kind == "shoes":
        return {} if "foot" in given else _feet(chart)
    if kind == "bra":
        return {point: row for point, row in _bras(chart).items() if point not in chart.body}
    if kind == "children":
        return {} if "height" in chart.body else _childrens_heights(chart)
    found = _shirts(chart) or _jeans(chart) or _suits(chart)
    found = {point: row for point, row in found.items() if point not in chart.body}
    if {"height", "inseam"}.isdisjoint(given | found.keys()):
        found |= _heights_of_lengths(chart)
    return found


def has_lengths(chart: Chart) -> bool:
    """The S and L of "36 S, 38 M, 40 L" are not lengths, because no width comes in two of them."""
    widths = Counter(parse_size(size).halves[0].casefold() for size in chart.sizes)
    return max(widths.values()) > 1


def _feet(chart: Chart) -> dict[Point, Figures]:
    """From those of a size's names that say whose they are."""
    feet = [
        [cm for name in (size, *chart.aliases.get(size, ())) if (cm := foot_for(name, chart.sex))]
        for size in chart.sizes
    ]
    return {"foot": [round(median(each), 2) for each in feet]} if all(feet) else {}


def _bras(chart: Chart) -> dict[Point, Figures]:
    if not has_bra_names(chart):
        return {}
    # A French band's number is about the bust itself, and any other metric one is well under it.
    bands, busts = [parse_size(size).halves[0] for size in chart.sizes], middles(chart.body.get("bust", []))
    is_french = (
        int(bands[0]) > 60
        and min((cm - int(band) for cm, band in zip(busts, bands, strict=False)), default=9) < 5
    )
    bodies = [read_bra(f"FR {size}" if is_french and size[0].isdigit() else size) for size in chart.sizes]
    return {
        "underbust": [(underbust - 2, underbust + 2) for underbust, _ in bodies],
        "bust": [(bust - 1, bust + 1) for _, bust in bodies],
    }


def _childrens_heights(chart: Chart) -> dict[Point, Figures]:
    """A size is for children up to its height, or up to the usual height at its last age."""
    if heights := named_heights(chart):
        return {"height": list(heights)}
    ages = last_ages(chart)
    return {"height": [round(height_at(age, chart.sex), 1) for age in ages]} if ages else {}


def last_ages(chart: Chart) -> list[float]:
    """The age in years at which each size is outgrown, or nothing if the chart gives no ages."""
    ages = [span(one) for one in chart.body.get("age", ())] or named_ages(chart) or _numbered_ages(chart)
    highs = [(low or 0) + 1 if high is None else high for low, high in ages]
    starts = {low for low, high in ages if low != high}
    # "6M", and "4-5Y" before "5-6Y", end on the day. "5Y", and "4-5Y" before "6-7Y", last longer.
    return [max(high, _NEWBORN) if high < 2 or high in starts else high + 0.5 for high in highs]


def _numbered_ages(chart: Chart) -> list[tuple[float, float]]:
    """A US child's "8" or "S (6-7)" is an age, if the chart's heights agree."""
    numbers = [list(map(float, re.findall(r"\d+", size))) for size in chart.sizes]
    pairs = list(zip(numbers, middles(chart.body.get("height", [])), strict=False))
    agree = all(each and each[-1] <= 20 and abs(height_at(each[-1], None) - cm) < 18 for each, cm in pairs)
    return [(each[0], each[-1]) for each in numbers] if pairs and agree else []


def _shirts(chart: Chart) -> dict[Point, Figures]:
    if not (collars := named_collars(chart)):
        return {}
    found: dict[Point, Figures] = {"neck": list(collars)}
    sleeves = [re.findall(r"3\d", parse_size(size).halves[1]) for size in chart.sizes]
    if all(sleeves) and "sleeve" not in chart.garment:
        found["sleeve"] = [(int(each[0]) * INCH, int(each[-1]) * INCH) for each in sleeves]
    return found


def _jeans(chart: Chart) -> dict[Point, Figures]:
    halves = [parse_size(size).halves for size in chart.sizes]
    is_grid = all(waist.isdigit() and leg.isdigit() and 25 <= int(leg) <= 40 for waist, leg in halves)
    if not is_grid or not has_lengths(chart) or category_of(chart) != "trousers":
        return {}
    found: dict[Point, Figures] = {
        "waist": [int(waist) * INCH for waist, _ in halves],
        "inseam": [int(leg) * INCH for _, leg in halves],
    }
    return {point: row for point, row in found.items() if point not in chart.garment}


def _suits(chart: Chart) -> dict[Point, Figures]:
    """A jacket is named by the wearer's chest, in inches or in half centimetres. A 39 takes a 40."""
    numbers = [parse_size(size).halves[0] for size in chart.sizes]
    cloth = middles(chart.garment.get("bust", []))
    is_tailored = chart.category in ("jacket", "coat") or any(size.endswith("R") for size in chart.sizes)
    if not (cloth and is_tailored and all(map(str.isdigit, numbers))) or chart.sex == "female":
        return {}
    for unit in (INCH, 2):
        chests = [int(number) * unit for number in numbers]
        if all(_SUITS_EASE[0] <= a - b <= _SUITS_EASE[1] for a, b in zip(cloth, chests, strict=False)):
            return {"bust": [(chest - 1.5 * unit, chest + 0.5 * unit) for chest in chests]}
    return {}


def _heights_of_lengths(chart: Chart) -> dict[Point, Figures]:
    """The heights that petite and tall sizes are usually for."""
    lengths = [parse_size(size).length for size in chart.sizes]
    if len(set(lengths)) < 2 or not has_lengths(chart):
        return {}
    chests = middles(chart.body.get("bust") or chart.garment.get("bust", []))
    is_petite = any(parse_size(size).halves[1].casefold().startswith("p") for size in chart.sizes)
    looks_male = not is_petite and min(chests, default=0) >= _MANS_SMALLEST_CHEST
    low, high = _REGULAR_HEIGHTS[chart.sex or ("male" if looks_male else "female")]
    heights = {"short": (None, low), "regular": (low, high), "tall": (high, None)}
    return {"height": [heights[length] for length in lengths]}
