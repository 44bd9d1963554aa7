"""Which of a chart's sizes a shop's own names say are in stock."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from easefit.body.bra import likely_bras, readings
from easefit.fit.pattern import Pattern
from easefit.fit.stated import bras_of
from easefit.size_names import parse_size

_REGIONS = ("US", "UK", "EU", "FR", "DE", "IT", "ES", "AU", "JP")


class Stock(NamedTuple):
    sizes: Collection[int]  # the places in the chart of those that may be bought
    named: dict[str, set[int]]  # what each of the shop's names stands for
    unknown: list[str]  # the names that were not understood


def read_stock(pattern: Pattern, names: Sequence[str] | None) -> Stock:
    """A name that is not understood could be any size, so then no size counts as sold out."""
    everything = range(len(pattern.garment.sizes))
    if names is None:
        return Stock(everything, {}, [])
    named = {name: pattern.places([name]) for name in names}
    if rest := [name for name, places in named.items() if not places]:
        named |= _in_one_region(pattern, rest) or {name: _by_parts(pattern, name) for name in rest}
    # "XXL" on a chart that stops at XL is understood: it is only a size that the chart lacks.
    unknown = [name for name in rest if not named[name] and _shape(name) not in _shapes(pattern)]
    return Stock(everything if unknown else set().union(*named.values()), named, unknown)


def _in_one_region(pattern: Pattern, names: list[str]) -> dict[str, set[int]]:
    """Variants 6, 8 and 10 are a chart's "UK 6", "UK 8" and "UK 10", if no other region fits as well."""
    if not any(name.strip()[:1].isdigit() for name in names):
        return {}
    found = [{name: pattern.places([f"{region} {name}"]) for name in names} for region in _REGIONS]
    most = max(sum(map(bool, each.values())) for each in found)
    best = [each for each in found if sum(map(bool, each.values())) == most]
    return best[0] if most and all(each == best[0] for each in best) else {}


def _by_parts(pattern: Pattern, name: str) -> set[int]:
    """A bra in another notation, or a waist alone for all its lengths."""
    if (bras := bras_of(pattern)) and readings(name):
        return {at for at, bra in enumerate(bras) if bra in likely_bras(name)}
    key = parse_size(name).key.removeprefix("w")
    halves = [parse_size(size).halves for size in pattern.garment.sizes]
    return {at for at, (first, second) in enumerate(halves) if second and parse_size(first).key == key}


@lru_cache(maxsize=4096)
def _shapes(pattern: Pattern) -> set[str]:
    garment = pattern.garment
    return set(map(_shape, [*garment.sizes, *(name for names in garment.aliases.values() for name in names)]))


def _shape(name: str) -> str:
    """What the names of one chart have in common, such as a number, a slash and a number."""
    key = re.sub(r"^\d?x*[sml](?=$|petite|tall|short|long|[pt]$)", "@", parse_size(name).key)
    return re.sub(r"[\d.]+", "#", re.sub(r"(?<=\d)[a-n]{1,4}$", "a", key))
