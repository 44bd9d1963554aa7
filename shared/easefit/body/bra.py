"""Bra sizes in each region's notation, and the body that each is cut for."""

from statistics import fmean
from typing import NamedTuple

from easefit.body.units import INCH
from easefit.errors import invalid_field
from easefit.size_names import parse_size

# How many cups above AA. In the US and the UK each is an inch, by which the bust exceeds the band's number.
_SHARED = {"AAA": -1, "AA": 0, "A": 1, "B": 2, "C": 3, "D": 4, "DD": 5}
_LETTERS = _SHARED | {cup: 5 + i for i, cup in enumerate("EFGHIJKLMNO")}
_CUPS = {
    "US": _LETTERS | {"DDD": 6, "DDDD": 7},
    "UK": _SHARED
    | {cup: 6 + i for i, cup in enumerate(("E", "F", "FF", "G", "GG", "H", "HH", "J", "JJ", "K"))},
    "EU": _LETTERS,
    "JP": {cup: number - 1 for cup, number in _LETTERS.items()},  # a Japanese B is a European A
}
BAND_STEP = 5  # cm


class Bra(NamedTuple):
    """One size, whatever it is called."""

    band: int  # the European number, which is the underbust in cm
    cup: int

    def is_sister_of(self, other: Bra) -> bool:
        """One band wider and one cup smaller holds the same, and so does the reverse."""
        return abs(self.cup - other.cup) == 1 and self.band - other.band == BAND_STEP * (other.cup - self.cup)


def readings(name: str) -> dict[str, Bra]:
    """What a name such as 34C, UK 32FF, 75B, FR 90B or C70 means in each notation that could have it."""
    size = parse_size(name)
    number, cup = size.halves[0], size.halves[1].split("/")[0].upper()
    if not number.isdigit():
        return {}
    band, found = int(number), {}
    if 26 <= band <= 58 and band % 2 == 0:  # band 34 is EN 13402's 75
        found = {region: (region, 75 + (band - 34) * 5 // 2) for region in ("US", "UK")}
    elif 8 <= band <= 24 and size.region == "AU":
        found = {"AU": ("UK", 75 + (band - 12) * 5 // 2)}
    elif 55 <= band <= 150:
        found = {"EU": ("EU", band), "FR": ("EU", band - 15), "JP": ("JP", band)}
    region = {"DE": "EU", "IT": "EU", "ES": "FR"}.get(size.region or "", size.region)
    return {
        notation: Bra(cm, _CUPS[cups][cup])
        for notation, (cups, cm) in found.items()
        if cup in _CUPS[cups] and region in (None, notation)
    }


def likely_bras(name: str) -> set[Bra]:
    """A metric band with no region is European. Above DD, an inch band may be one of two sizes."""
    if not (found := readings(name)):
        raise invalid_field("bra", f'"{name}" is not a size such as 34C, UK 32FF, EU 75B, FR 90B or C70.')
    return {found["EU"]} if "EU" in found else set(found.values())


def read_bra(name: str) -> tuple[float, float]:
    """The underbust and bust that the size is cut for, in cm."""
    bras = likely_bras(name)
    band, cup = fmean(bra.band for bra in bras), fmean(bra.cup for bra in bras)
    if readings(name).keys() & {"US", "UK", "AU"}:
        inches = 34 + (band - 75) * 2 / BAND_STEP
        return (inches - 4.5) * INCH, (inches + cup) * INCH
    return band, band + 11 + 2 * cup  # EN 13402: each cup adds 2 cm to the bust, from 11 at AA
