"""The heights that petite, regular or tall sizes are for, where a heading or a footnote gives them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from statistics import fmean
from typing import get_args

from easefit.body.measurements import SHORTEST_ADULT, TALLEST_ADULT
from easefit.charts.facts.fact import Fact
from easefit.charts.wording import vocabulary as say
from easefit.charts.wording.figures import PER_UNIT, Figure, find_figures
from easefit.size_names import Length, parse_size
from easefit.words import table

SAME = 3  # cm; twin tables round their bands differently

_LENGTHS = get_args(Length)  # shortest first
_NAMES = [table("statures")[length] for length in _LENGTHS]
_STATURES = [say.words(names) for names in _NAMES]
_VARIANT = say.words(rf"(x-? ?|extra )?({'|'.join(_NAMES)})(?![ -]sleeve)")
_MEANT = say.words(say.PROSE["designed_for"])
_FEET = re.compile(r"\d ?('|′|ft|feet)")
_REGULAR = 1


def find_band(fact: Fact, own: Sequence[str], shared: Sequence[str]) -> Figure | None:
    """`own` are the lines round the fact's table, nearest first, and `shared` those of the whole file."""
    entry, series = fact.entry, fact.series
    title = series.title if series.heading.variant else ""
    name = _variant_name(fact.variant or entry.label)
    for line in (title, entry.label, entry.remark, series.section, entry.section):
        if len(bands := _bands(line)) == 1:
            return next(iter(bands.values()))
    stature = _stature(fact.variant, entry.label)
    for line in (*own, *shared):
        bands = _bands(line)
        alike = [band for named, band in bands.items() if named and _stature(named, "") == stature]
        if band := (name and bands.get(name)) or (alike[0] if len(alike) == 1 and " " not in name else None):
            return band
    nearest = _bands(own[0]) if own else {}
    if len(nearest) == 1 and ("" in nearest or re.search(r"^\W*\w+ (fit|cut)\b", say.fold(own[0]))):
        return next(iter(nearest.values()))
    unnamed = (_bands(line).get("") for line in own if stature == _REGULAR)
    return next(filter(None, unnamed), None)


def name_by_band(facts: list[Fact]) -> list[Fact]:
    """Tells apart sizes of one name that come for several heights, where no word such as "Tall" does."""
    levels: dict[str, list[float]] = {}
    for fact in facts:
        if fact.band and not fact.variant:
            levels.setdefault(fact.entry.label, []).append(_middle(fact.band))
    several = {label for label, each in levels.items() if max(each) - min(each) > SAME}
    return [
        replace(fact, variant=f"({_describe(fact.band)})")
        if fact.band and not fact.variant and fact.entry.label in several
        else fact
        for fact in facts
    ]


def complete_bands(
    sizes: list[tuple[str, str, Figure | None]], name: str, notes: list[str]
) -> list[Figure | None]:
    """For each label, variant and band: that band, or the heights that the shorter and taller sizes leave."""
    given: dict[int | None, list[Figure]] = {}
    for label, variant, band in sizes:
        given.setdefault(_stature(variant, label), []).extend([band] if band else [])
    rest = {stature: _between(stature, given) for stature, bands in given.items() if not bands}
    completed = [band or rest.get(_stature(variant, label)) for label, variant, band in sizes]
    if all(completed):
        for band in filter(None, rest.values()):
            notes.append(
                f"{name}: sizes with no heights were given those that the others leave, {_describe(band)}."
            )
    return completed


def mentions_band(line: str) -> bool:
    return bool(_bands(line))


def _between(stature: int | None, given: dict[int | None, list[Figure]]) -> Figure | None:
    if stature is None:
        return None
    below, above = given.get(stature - 1), given.get(stature + 1)
    lows = [band.high if band.low != band.high else None for band in below or ()]
    highs = [band.low if band.low != band.high else None for band in above or ()]
    if [] in (below, above) or not (lows or highs) or None in lows + highs:
        return None
    low, high = max(filter(None, lows), default=None), min(filter(None, highs), default=None)
    return None if low and high and low >= high else Figure(low, high, "cm")


def _stature(variant: str, label: str) -> int | None:
    """0 for short sizes, 1 for regular and 2 for tall. None for another variant, such as "Curvy"."""
    folded = say.fold(variant or label)
    for stature, names in enumerate(_STATURES):
        if names.search(folded):
            return None if " " in _variant_name(folded) else stature
    return None if variant else _LENGTHS.index(parse_size(label).length)


def _variant_name(text: str) -> str:
    match = _VARIANT.search(say.fold(text))
    return "" if not match else f"extra {match[2]}" if match[1] else match[2]


@lru_cache(maxsize=1024)
def _bands(line: str) -> dict[str, Figure]:
    """Each variant that the line names, with its heights. Heights given for no variant are under ""."""
    bands: dict[str, Figure] = {}
    for sentence in re.split(r"\. (?=[A-Z])", line) if any(map(str.isdigit, line)) else ():
        if say.MODEL.search(folded := say.fold(sentence)):
            continue
        starts = [0, *(match.start() for match in _VARIANT.finditer(folded)), len(folded)]
        pieces = [folded[start:end] for start, end in pairwise(starts)]
        found = {_variant_name(piece): band for piece in pieces if (band := _band(piece))}
        if list(found) == [""] and len(pieces) == 2 and re.search(r"[(:-] ?$", pieces[0]):
            found = {_variant_name(pieces[1]): found[""]}  # 5'3" and under (petite)
        bands |= found
    return bands


def _band(piece: str) -> Figure | None:
    told = say.POINTS["height"].search(piece) or _FEET.search(piece)
    named = _VARIANT.match(piece)
    # "Long dress, 140-145 cm" is the dress's length.
    if not told and (
        not named or any(each.search(piece) for each in (*say.POINTS.values(), *say.CATEGORIES.values()))
    ):
        return None
    for figure in find_figures(piece):
        unit = figure.unit or "cm"
        factor = 100 if max(figure.ends) < 2.5 else PER_UNIT[unit]
        band = figure.times(factor, unit)
        # A lone height is the model's in the photograph, unless the sizes are said to be for it.
        meant = band.low != band.high or (told and (named or _MEANT.search(piece)))
        if meant and all(SHORTEST_ADULT <= end <= TALLEST_ADULT for end in band.ends):
            return band
    return None


def _middle(band: Figure) -> float:
    """An open band lies to one side of its only end."""
    return fmean(band.ends) + (SAME if band.high is None else -SAME if band.low is None else 0)


def _describe(band: Figure) -> str:
    prefix = "up to " if band.low is None else "from " if band.high is None else ""
    return prefix + "-".join(dict.fromkeys(f"{end:.0f}" for end in band.ends)) + " cm"
