"""Which of a product page's options hold the size, told by matching their values to the chart."""

import re
from collections.abc import Iterator, Sequence
from itertools import permutations, product
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta

from easefit.fit.garment import MAX_SIZES
from easefit.fit.pattern import Pattern
from easefit.size_names import parse_size
from easefit.words import table

_Text = Annotated[str, Meta(max_length=255)]  # Shopify's limit
# No chart has so many pairs of parts, so such a pair of options includes colours or prints.
_MOST_PAIRS = 3 * MAX_SIZES


class PageOption(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One of the choices on a product page, such as its colours or its waists."""

    values: Annotated[list[_Text], Meta(max_length=MAX_SIZES)]
    name: _Text = ""


class Picker(msgspec.Struct, frozen=True, kw_only=True):
    options: Annotated[list[int], Meta(description="The one or two options that make up the size.")]
    sizes: Annotated[
        dict[str, list[list[str]]], Meta(description="For each size, the values of those that select it.")
    ]
    complete: Annotated[bool, Meta(description="False if a value might mean a size that is not listed.")]


class _Reading(NamedTuple):
    merit: tuple[int, int, bool, bool]  # the first that differs decides between two readings
    picker: Picker


def read_picker(pattern: Pattern, options: Sequence[PageOption], region: str | None) -> Picker | None:
    """The reading that finds most of the chart's sizes. `region` says whether a bare 10 is UK 10 or US 10.

    There is none if two regions fit alike and nothing tells them apart, as a guess would pick a wrong size.
    """
    readings = sorted(_readings(pattern, options, region), key=lambda reading: reading.merit, reverse=True)
    if not readings:
        return None
    best = readings[0]
    rivals = [other.picker for other in readings if other.merit == best.merit]
    is_ambiguous = any(one.options == best.picker.options and one != best.picker for one in rivals)
    return None if is_ambiguous else best.picker


def _readings(pattern: Pattern, options: Sequence[PageOption], home: str | None) -> Iterator[_Reading]:
    garment = pattern.garment
    names = [*garment.sizes, *(alias for aliases in garment.aliases.values() for alias in aliases)]
    regions = sorted({region for name in names if (region := parse_size(name).region)})
    for chosen in (*permutations(range(len(options)), 1), *permutations(range(len(options)), 2)):
        choices = list(product(*(options[at].values for at in chosen)))
        if len(choices) > _MOST_PAIRS:
            continue
        heading = options[chosen[0]].name.casefold()
        for region in ("", *regions):
            found = {choice: _places(pattern, choice, region, bool(regions)) for choice in choices}
            picker = _picker(pattern, chosen, found)
            # One stray match among many values, such as a colour called 10, is chance.
            if len(picker.sizes) > 1 or (picker.sizes and len(choices) <= 2):
                if len(chosen) == 2:  # waists and lengths may have the very same values
                    is_named = bool(re.search(table("measurements")["waist"], heading))
                else:
                    is_named = region.casefold() in re.findall(r"\w+", heading)
                is_home = region in ("", home)
                yield _Reading((len(picker.sizes), -len(chosen), is_named, is_home), picker)


def _places(pattern: Pattern, choice: tuple[str, ...], region: str, has_regions: bool) -> set[int]:
    """The sizes that one value, or one pair of values, stands for."""
    for written in dict.fromkeys(("/".join(choice), " ".join(choice))):
        name = parse_size(written)
        spellings = [f"{region} {written}".strip(), *name.other_keys]
        if name.region and not has_regions:  # the page says UK 10, and the chart only 10
            spellings.append("/".join(name.parts))
        for spelling in spellings:
            if places := pattern.places([spelling]):
                return places
    return set()


def _picker(pattern: Pattern, chosen: tuple[int, ...], found: dict[tuple[str, ...], set[int]]) -> Picker:
    sizes: dict[str, list[list[str]]] = {}
    for choice, places in found.items():
        for at in sorted(places):
            sizes.setdefault(pattern.garment.sizes[at], []).append(list(choice))
    # An XXS beside S and M is understood, though the chart lacks it. "Made to order" is not.
    families = {parse_size(value).family for choice, places in found.items() if places for value in choice}
    unmatched = {parse_size(value).family for choice in found if not found[choice] for value in choice}
    return Picker(options=list(chosen), sizes=sizes, complete=unmatched <= families - {None})
