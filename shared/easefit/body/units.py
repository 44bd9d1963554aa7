"""Lengths and weights as people type them."""

import re

from easefit.errors import invalid_field
from easefit.size_names import FULL_WIDTH

INCH = 2.54
POUND = 0.45359237

_NUMBER = r"(\d{1,4}(?:[.,]\d+)?(?:e\+0\d)?|\.\d+)(?:[ -]+(\d{1,2})/([1-9]\d?))?"
_SPELLINGS = str.maketrans(
    {"’": "'", "′": "'", "”": '"', "″": '"', "½": " 1/2", "¼": " 1/4", "¾": " 3/4", "\xa0": " "}
)
_INCHES = r"""in|ins|inch|inches|"|''"""
_POUNDS = r"lbs?|pounds?"
# Each form is a pattern and what each of its numbers is worth, in cm or kg.
_LENGTHS = (
    (rf"{_NUMBER} *(?:cm)?", (1.0,)),
    (rf"{_NUMBER} *(?:{_INCHES})\.?", (INCH,)),
    (rf"{_NUMBER} *(?:'|ft\.?|feet|foot) *(?:{_NUMBER} *(?:{_INCHES})?)?", (12 * INCH, INCH)),
    (rf"{_NUMBER} *m *(?:{_NUMBER} *(?:cm)?)?", (100.0, 1.0)),
    (rf"{_NUMBER} *mm", (0.1,)),
)
_WEIGHTS = (
    (rf"{_NUMBER} *(?:kgs?|kilos?)?", (1.0,)),
    (rf"{_NUMBER} *(?:{_POUNDS})\.?(?: *{_NUMBER} *oz\.?)?", (POUND, POUND / 16)),
    (rf"{_NUMBER} *(?:st|stone) *(?:{_NUMBER} *(?:{_POUNDS})?)?", (14 * POUND, POUND)),
)


def centimetres(value: float | str, field: str) -> float:
    return _read(value, field, _LENGTHS, """a length, such as 86, 33.5in or 5'6\"""")


def kilograms(value: float | str, field: str) -> float:
    return _read(value, field, _WEIGHTS, "a weight, such as 59, 130lb or 9st 4lb")


def _read(
    value: float | str, field: str, forms: tuple[tuple[str, tuple[float, ...]], ...], kind: str
) -> float:
    if not isinstance(value, str):
        return value
    text = value.translate(FULL_WIDTH).translate(_SPELLINGS).strip().lower()
    for pattern, worths in forms:
        if match := re.fullmatch(pattern, text, re.ASCII):
            parts = match.groups("0")
            total = sum(worth * _number(*parts[3 * i : 3 * i + 3]) for i, worth in enumerate(worths))
            return round(total, 9)  # so that 35in is exactly the 88.9 that someone else would type
    raise invalid_field(field, f'"{value}" is not {kind}.')


def _number(whole: str, above: str, below: str) -> float:
    return float(whole.replace(",", ".")) + int(above) / (int(below) or 1)
