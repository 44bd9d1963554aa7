"""Shoe sizes in each region, as the length of the foot that they are for (ISO 19407)."""

import re

from easefit.body.measurements import Sex
from easefit.body.units import INCH
from easefit.size_names import CONTINENTAL, FULL_WIDTH

_PARIS_POINT, _BARLEYCORN = 2 / 3, INCH / 3  # cm from one size to the next, in Europe and in the UK and US
_SIZE = re.compile(
    r"(?P<before>[a-z]{2})? ?(?P<mark>[mw])? ?(?P<number>\d{1,3}(?:[.,]\d)?)"
    r"(?P<fraction> ?[½⅓⅔]| [12]/[23])? ?"
    r"(?P<suffix>[cktymw]|cm|mm)? ?(?P<after>[a-z]{2})?"
)
_FRACTIONS = {"½": 1 / 2, "1/2": 1 / 2, "1/3": 1 / 3, "2/3": 2 / 3, "⅓": 1 / 3, "⅔": 2 / 3}
_WIDTH = re.compile(r"(?<=[\d½]) ?(?:[abd]|\d?e+|(?:extra )?wide|narrow|medium|regular)$")


def shoe_size(name: str, sex: Sex | None = None) -> tuple[str | None, float, str] | None:
    """The region, the number, and a letter such as the W of a woman's size or the C of a child's.

    A width is left out. After a woman's number an M is one, and after a man's a W is.
    """
    text = re.sub(r"\beur\b", "eu", _WIDTH.sub("", name.translate(FULL_WIDTH).casefold().strip()))
    text = re.sub(r"(?<=\d) ?" + ("m$" if sex == "female" else "w$"), "", text) if sex else text
    text = re.sub(r"\b(?:women|ladies)['’]?s?", "w", text)
    text = re.sub(r"\bmen['’]?s?", "m", text)
    text = re.sub(r"^([mw]) ([a-z]{2})", r"\2 \1", " ".join(re.split(r"[ ()-]+", text)).strip())
    if not (match := _SIZE.fullmatch(text)):
        return None
    number = float(match["number"].replace(",", ".")) + _FRACTIONS.get((match["fraction"] or "").strip(), 0)
    region = "JP" if match["suffix"] in ("cm", "mm") else match["before"] or match["after"]
    region = region or ("EU" if 16 <= number < 100 else None)
    return region and region.upper(), number, match["mark"] or match["suffix"] or ""


def foot_for(name: str, sex: Sex | None, for_children: bool = False) -> float | None:
    """In cm. None where the name could mean several lengths, as a bare 8 can."""
    if not (size := shoe_size(name, sex)):
        return None
    region, number, letter = size
    if number >= 100:  # Korea and China count millimetres
        return number / 10
    if region == "JP":
        return number
    if region in CONTINENTAL:
        return (number - 2) * _PARIS_POINT
    is_small = letter in ("c", "k", "t") or (for_children and letter != "y" and number > 5)
    sex = "female" if letter == "w" else "male" if letter == "m" else sex
    if is_small or for_children or letter == "y":  # children's numbers run to 13½ and begin again
        return (number - (0 if region == "UK" else 0.75) + (10 if is_small else 23)) * _BARLEYCORN
    if region == "UK" or (region == "AU" and sex == "male"):
        return (number + 23) * _BARLEYCORN
    if region in ("US", "AU") and sex:
        return (number + (21 if sex == "female" else 22)) * _BARLEYCORN
    return None


def european_size(foot: float) -> float:
    return foot / _PARIS_POINT + 2
