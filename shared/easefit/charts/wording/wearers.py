"""One cell's weight or age, and the names of children's sizes."""

import re
from functools import lru_cache

from easefit.charts.options import FileUnit
from easefit.charts.wording.figures import Figure, is_date, read_figure
from easefit.charts.wording.vocabulary import fold, unaccented
from easefit.words import table

WEIGHT_UNITS: tuple[FileUnit, ...] = ("kg", "lb", "st", "jin")
AGE_UNITS: tuple[FileUnit, ...] = ("years", "months")

_SAY = {key: unaccented(words) for key, words in table("figures").items()}
UNITS = {unit: re.compile(rf"(?<![a-z])(?:{_SAY[unit]})(?![a-z])\.?") for unit in WEIGHT_UNITS + AGE_UNITS}
_STONES = re.compile(rf"(\d+(?:\.\d+)?) ?(?:{_SAY['st']}) ?(\d\d?)?(?![\d.a-km-z])( ?(?:{_SAY['lb']}))?")
_NEWBORN = re.compile(_SAY["newborn"])
_CHILDS_HEIGHT = re.compile(r"(86|92|98|104|110|116|122|128)([/-]\d+)?")


@lru_cache(maxsize=4096)
def read_weight(text: str) -> Figure | None:
    """Of two units, kilograms are taken."""
    plain = fold(text)
    if any(match[2] for match in _STONES.finditer(plain)):
        plain = _STONES.sub(lambda match: f"{14 * float(match[1]) + int(match[2] or 0):g} lb ", plain)
    parts = [
        _with_unit(part, WEIGHT_UNITS)
        for part in re.split(r"[()|]|(?<=[a-z.]) ?/|(?<=[gsb]) (?=\d|up )", plain)
        if part.strip()
    ]
    found = [figure for figure in parts if figure]
    if not found or len(found) < len(parts) or (len(found) > 1 and found[0].unit == found[1].unit):
        return None
    return next((figure for figure in found if figure.unit == "kg"), found[0])


@lru_cache(maxsize=4096)
def read_age(text: str) -> Figure | None:
    plain = re.sub(r"(?<=\d) ?/ ?(?=\d)| old$", lambda match: "-" if "/" in match[0] else "", fold(text))
    if _NEWBORN.fullmatch(plain):
        return Figure(0, 1, "months")
    plain = _NEWBORN.sub("0", plain)
    ends = [_with_unit(end, AGE_UNITS) for end in re.split(r"[-–~]| to ", plain)]
    if len(ends) == 2 and ends[0] and ends[1] and (ends[0].unit, ends[1].unit) == ("months", "years"):
        return Figure(ends[0].low, 12 * max(ends[1].ends), "months")
    return _with_unit(plain, AGE_UNITS)


def _with_unit(text: str, units: tuple[FileUnit, ...]) -> Figure | None:
    named = [unit for unit in units if UNITS[unit].search(text)]
    figure = read_figure((UNITS[named[0]].sub("", text) if named else text).strip())
    if not figure or figure.unit or len(named) > 1:
        return None
    return figure._replace(unit=named[0] if named else None)


def is_childs_size(name: str) -> bool:
    """Children's sizes are ages, or in Europe heights. "16T" and "8M" may also be a tall size and a shoe."""
    plain = fold(re.sub(r"\(.*", "", name))
    if re.fullmatch(r"([6-9]|\d\d) ?t|([5-8]|1[01]) ?m", plain):
        return False
    age = read_age(plain)
    return bool(age and age.unit and max(age.ends) <= 36) or bool(_CHILDS_HEIGHT.fullmatch(plain))


@lru_cache(maxsize=8192)
def is_numeric(text: str) -> bool:
    """Whether the cell holds a figure of any kind."""
    return any(map(str.isdigit, text)) and bool(
        read_figure(text) or is_date(text) or read_weight(text) or read_age(text)
    )
