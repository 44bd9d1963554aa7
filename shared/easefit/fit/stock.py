"""Which of a chart's sizes a shop's own names say are in stock."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache

import msgspec

from easefit.fit.matching import in_one_region, sizes_like
from easefit.fit.pattern import Pattern
from easefit.size_names import parse_size


class Stock(msgspec.Struct, frozen=True):
    sizes: Collection[int]  # the places in the chart of those that may be bought
    named: dict[str, set[int]]  # what each of the shop's names stands for
    unknown: list[str]  # the names that were not understood


def read_stock(pattern: Pattern, names: Sequence[str] | None) -> Stock:
    """A name that is not understood could be any size, so then no size counts as sold out."""
    everything = range(len(pattern.garment.sizes))
    if names is None:
        return Stock(everything, {}, [])
    named = {name: sizes_like(pattern, name) for name in names}
    if not all(named.values()):  # a shop numbers all its sizes in one way
        regional = in_one_region(pattern, list(names))
        named = max(named, regional, key=lambda each: sum(map(bool, each.values())))
    # "XXL" on a chart that stops at XL is understood: it is only a size that the chart lacks. Shops name
    # children's sizes in too many ways to be sure of that.
    shapes = set() if pattern.kind == "children" else _shapes(pattern)
    unknown = [name for name, places in named.items() if not places and _shape(name) not in shapes]
    return Stock(everything if unknown else set().union(*named.values()), named, unknown)


@lru_cache(maxsize=4096)
def _shapes(pattern: Pattern) -> set[str]:
    garment = pattern.garment
    return set(map(_shape, [*garment.sizes, *(name for names in garment.aliases.values() for name in names)]))


def _shape(name: str) -> str:
    """What the names of one chart have in common, such as a number, a slash and a number."""
    size = parse_size(name)
    if size.family and "<letters>" in size.family and not re.search(r"\d", size.family):
        return size.family.strip()
    return re.sub(r"[\d.]+", "#", re.sub(r"(?<=\d)[a-n]{1,4}$", "a", size.key))
