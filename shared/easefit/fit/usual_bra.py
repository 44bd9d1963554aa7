"""Where a bra size, in any notation, lies on a chart of bras."""

from functools import lru_cache
from statistics import median

from easefit.body.bra import Bra, likely_bras, read_bra, readings
from easefit.errors import invalid_field
from easefit.fit.kinds import has_bra_names
from easefit.fit.pattern import Pattern
from easefit.size_names import parse_size

_NARROWEST_BAND = 65
_FRENCH_BAND = 8  # cm; a French band's number is 15 above the underbust, and a European one's is level
_CUP = 2.5  # cm of bust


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


def body_for_bra(pattern: Pattern, name: str, field: str) -> dict[str, float]:
    """The underbust and bust that this chart gives to her size."""
    sizes, places = bras_of(pattern), pattern.places([name])
    if not sizes:
        underbust, bust = read_bra(name)
        return pattern.average_wearer(places) if places else {"underbust": underbust, "bust": bust}
    bra = sizes[min(places)] if places else _in_charts_notation(pattern, name, field)
    # A size that the chart lacks lies where its bands and cups would put it.
    nearest = min(
        range(len(sizes)), key=lambda at: (abs(sizes[at].band - bra.band), abs(sizes[at].cup - bra.cup))
    )
    figures, wider = pattern.average_wearer({nearest}), bra.band - sizes[nearest].band
    figures["underbust"] += wider
    figures["bust"] += wider + _CUP * (bra.cup - sizes[nearest].cup)
    return figures
