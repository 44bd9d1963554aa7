"""One cell's figure: a number or a range, perhaps open, perhaps in two units."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from easefit.charts.options import FileUnit
from easefit.words import table

# Centimetres, kilograms or years in each unit.
PER_UNIT: dict[FileUnit, float] = {
    "cm": 1, "mm": 0.1, "in": 2.54, "kg": 1, "lb": 0.45359237, "st": 6.35029318, "jin": 0.5,
    "years": 1, "months": 1 / 12,
}  # fmt: skip
LONGEST = 80  # characters

_BLANK = re.compile(r"[-–—−/.]*|n/?a|n\.a\.|none|null|nan", re.IGNORECASE)
_SAY = table("figures")
_MONTH = rf"(?:{_SAY['month']})[a-zéû]{{0,6}}\.?"
_DATE = re.compile(
    rf"\d{{1,2}}[-./ ]+{_MONTH}(?:[-./ ]+\d{{2,4}})?|{_MONTH}[-./ ]+\d{{1,4}}(?:, \d{{4}})?"
    r"|(?:\d{4}[-./]\d\d?[-./]\d\d?|\d\d?[-./]\d\d?[-./]\d{4})(?:[ T][\d:.]+)?"
    r"|[34]\d{4}",  # a day's serial number
    re.IGNORECASE,
)

_NUMBER = r"\d{1,4}(?:\.\d+)?"
_UNIT = r'cms?\b\.?|mm\b|m\b|inch(?:es)?\b|ins?\b\.?|zoll\b|"'
_SPAN = re.compile(
    rf"(?:(?P<under><=?|≤|{_SAY['under']})|(?P<over>>=?|≥|{_SAY['over']})|{_SAY['about']}|~|≈)? ?"
    rf"(?P<first>{_NUMBER}) ?(?P<unit>{_UNIT})?"
    rf"(?: ?(?:-+|~|{_SAY['to']}|\.\.+) ?(?P<second>{_NUMBER}) ?(?P<unit2>{_UNIT})?)?"
    rf"(?: ?(?:(?P<up>\+|{_SAY['and_over']})|(?P<down>{_SAY['and_under']})) ?(?P<unit3>{_UNIT})?)?"
)


class Figure(NamedTuple):
    low: float | None
    high: float | None
    unit: FileUnit | None

    @property
    def ends(self) -> list[float]:
        return [end for end in (self.low, self.high) if end is not None]

    def times(self, factor: float, unit: FileUnit | None) -> Figure:
        low, high = (None if end is None else end * factor for end in (self.low, self.high))
        return Figure(low, high, unit)


def is_blank(text: str) -> bool:
    return bool(_BLANK.fullmatch(text))


def is_date(text: str) -> bool:
    return bool(_DATE.fullmatch(text))


def is_twin(cm: Figure, inches: Figure) -> bool:
    """Whether the two say the same, give or take a shop's rounding."""
    return abs(max(cm.ends) - 2.54 * max(inches.ends)) <= max(2.0, 0.06 * max(cm.ends))


@lru_cache(maxsize=4096)
def read_figure(text: str) -> Figure | None:
    """None if the cell is anything else. Of two units, centimetres are taken."""
    if len(text) > LONGEST or is_date(text):
        return None
    rest = re.sub("~$", "+", _plain(text))
    found: list[Figure] = []
    while rest and len(found) < 2:
        if not (match := _SPAN.match(rest)):
            return None
        found.append(_figure(match))
        rest = rest[match.end() :].lstrip(" ()[]/|=;")
    if rest or not found:
        return None
    if len(found) == 1:
        return found[0]
    small, large = sorted(found, key=lambda figure: max(figure.ends))
    could_be_twins = large.unit in ("cm", None) and small.unit in ("in", None) and max(large.ends) > 8
    if could_be_twins and is_twin(large, small):
        return large._replace(unit="cm")
    # "86/90" is how French and Spanish charts write a range.
    first, second = found
    single = first.low == first.high and second.low == second.high and first.unit in (None, second.unit)
    if "/" in text and single and max(large.ends) <= 1.3 * max(small.ends):
        return Figure(first.low, second.low, second.unit)
    return None


def find_figures(text: str) -> list[Figure]:
    """The figures in a line of prose."""
    plain = re.sub(r"\(\d{3} ?cm\)", "", _plain(text)) if re.search("['′’]|ft", text) else _plain(text)
    plain = re.sub(r"(?:and|or|&) (?:shorter|smaller)|und kleiner", "and under", plain)
    plain = re.sub(r"(?:and|or|&) taller|und grosser", "and over", plain)
    plain = plain.replace("shorter than", "under").replace("taller than", "over")
    return [_figure(match) for match in _SPAN.finditer(" ".join(plain.split()))]


def _figure(match: re.Match[str]) -> Figure:
    first = float(match["first"])
    written = (match["unit"] or match["unit2"] or match["unit3"] or "").rstrip("s.")
    if match["second"]:
        figure = Figure(first, None if match["up"] else float(match["second"]), None)
    elif match["under"] or match["down"]:
        figure = Figure(None, first, None)
    else:
        figure = Figure(first, None if match["over"] or match["up"] else first, None)
    if written == "m":
        return figure.times(100, "cm")
    units: dict[str, FileUnit | None] = {"": None, "cm": "cm", "mm": "mm"}
    return figure._replace(unit=units.get(written, "in"))


def _plain(text: str) -> str:
    """One spelling for dashes and marks, and decimals in place of fractions and feet."""
    text = re.sub("[¼-¾⅐-⅞]", lambda match: f" {match[0]}", text)
    text = re.sub("[⁰¹²³⁴-⁹]+(?=[⁄/])", lambda match: f" {match[0]}", text)
    text = re.sub("[¹²³*†]+$", "", text)  # a footnote's mark
    text = re.sub("[′’‘´`]", "'", text)
    text = unicodedata.normalize("NFKD", re.sub("[″”“]|''", '"', text).casefold())
    text = "".join(c for c in text if not unicodedata.combining(c)).replace("⁄", "/")
    text = " ".join(re.sub("[‐-―−÷〜]", "-", text).split())
    text = re.sub(r"(?<=\d),(?=\d)", ".", text)
    text = re.sub(r"^\d(\.\d+)?e\+?0*[0-3]$", lambda match: f"{float(match[0]):f}", text)
    text = re.sub(r"(?<=\d) ?- ?< ?", "-", text)  # 86-<94
    text = re.sub(r"^(\d\d(?:\.\d)?) ?[*x×] ?2(?![\d.])", lambda match: f"{2 * float(match[1]):g}", text)
    text = re.sub(r" ?\(?(±|\+ ?/ ?-) ?[\d./]+\)?", "", text)  # a tolerance
    text = re.sub(r"(?<![\d.])(\d{1,3})[ -](\d\d?) ?/ ?(2|3|4|8|16)(?![\d.])", _mixed, text)
    text = re.sub(r"(?<![\d.])(\d{1,3})(\d)/([248])(?![\d.])", _mixed, text)  # 373/4 has lost its space
    text = re.sub(r"\b([12]) ?m ?(\d\d)\b", r"\1\2 cm", text)
    return re.sub(r'(?<![\d.])([3-7]) ?(?:\'|ft\.?|feet) ?(?:(\d\d?(?:\.\d+)?) ?(?:"|in\b)?)?', _feet, text)


def _mixed(match: re.Match[str]) -> str:
    whole, above, below = map(int, match.groups())
    return f"{whole + above / below:.4f}" if 0 < above < below else match[0]


def _feet(match: re.Match[str]) -> str:
    return f'{12 * int(match[1]) + float(match[2] or 0):.4f}"'
