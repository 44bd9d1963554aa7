"""The sizes of a chart that a name stands for, where it is not spelled as the chart spells them."""

import re

from easefit.body.bra import likely_bras, readings
from easefit.fit.named_figures import last_ages
from easefit.fit.pattern import Pattern
from easefit.fit.usual_bra import bras_of
from easefit.size_names import REGIONS, parse_size

_LENGTHS = {"s": "short", "p": "short", "r": "regular", "l": "tall", "t": "tall"}


def sizes_like(pattern: Pattern, name: str) -> set[int]:
    """A bra in another notation, a child's age, a waist for all its lengths, or "42 Long" for 42L."""
    if places := pattern.places([name]):
        return places
    if (bras := bras_of(pattern)) and readings(name):
        return {at for at, bra in enumerate(bras) if bra in likely_bras(name)}
    if pattern.kind == "children":
        return _childs_size(pattern, name)
    first, second = parse_size(name).halves
    key, sizes = parse_size(first).key.removeprefix("w"), map(parse_size, pattern.garment.sizes)
    if parse_size(name).region:
        return set()
    return {
        at
        for at, size in enumerate(sizes)
        if (second or size.halves[1]) and parse_size(size.halves[0]).key == key
        if not second or not _lengths(second).isdisjoint(_lengths(size.halves[1]))
    }


def in_one_region(pattern: Pattern, names: list[str]) -> dict[str, set[int]]:
    """6, 8 and 10 are a chart's "UK 6", "UK 8" and "UK 10", if no other region knows as many of them."""
    numbers = {name: re.sub(r"(?i)(?<=\d)w$", "", name.strip()) for name in names}  # 18W is a plus-size 18
    if not any(number[:1].isdigit() for number in numbers.values()):
        return {}
    found = [{name: pattern.places([f"{region} {n}"]) for name, n in numbers.items()} for region in REGIONS]
    most = max(sum(map(bool, each.values())) for each in found)
    best = [each for each in found if sum(map(bool, each.values())) == most]
    return best[0] if most and all(each == best[0] for each in best) else {}


def _lengths(half: str) -> set[str]:
    """The sleeves of "34/35", or the one length of "L", "Long" or "Tall"."""
    word = half.casefold()
    return set(re.findall(r"\d\d", word)) or {_LENGTHS.get(word) or parse_size(word).length}


def _childs_size(pattern: Pattern, name: str) -> set[int]:
    """The size that is outgrown at the age or height that the name ends at."""
    last = re.findall(r"\d+", name)[-1:]
    if last and int(last[0]) >= 50:
        return pattern.places(last)
    ages = parse_size(name).ages or parse_size(f"{name}y").ages
    return {
        at for at, age in enumerate(last_ages(pattern.garment)) if ages and 0 <= age - ages[1] <= _slack(age)
    }


def _slack(age: float) -> float:
    """Years by which a size may last beyond the age in its name."""
    return 0.5 if age >= 2 else 0.01
