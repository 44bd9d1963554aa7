"""The one parser of sizes' names: M, Medium, UK 12, 32/34, W32 L34, 34C, M Petite."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

Length = Literal["short", "regular", "tall"]

CONTINENTAL = ("EU", "DE", "FR", "ES", "IT")
REGIONS = ("US", "UK", *CONTINENTAL, "AU", "JP")
LETTERS = r"(?:\dx|x*)[sml]"
FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}

_REGION = "|".join(REGIONS).lower()
_WORDS = {"extra": "x", "small": "s", "medium": "m", "large": "l"}
_SPELLINGS = _WORDS | {"med": "m", "regular": "", "reg": ""}

_GRID = re.compile(r"w? ?(\d\d) ?w? ?[x×/ -]? ?l? ?(\d\d) ?l?")  # waist × inseam
_BAND_AND_CUP = re.compile(r"(\d{2,3}) ?-? ?([a-n]{1,4})")
_CUP_AND_BAND = re.compile(r"(?:jp ?)?(aa|[a-k]) ?-?([6-9][05]|1[01][05])")  # as in Japan
_WITH_REGION = re.compile(rf"(?P<before>{_REGION})? ?(?P<size>\d.*?|{LETTERS}) ?\(?(?P<after>{_REGION})?\)?")
_RANGE = re.compile(r"(\d{1,3}) ?([-–—/]) ?(\d{1,3})")

# These hold two names: "Small (S)", "M (UK 12)", "S / 36". "S (Petite)" is only one.
_BRACKETED = re.compile(r"([^()]+)\((?!petite|tall|short|long|reg)([^()]+)\)")
_LETTER_AND_NUMBER = re.compile(rf"({LETTERS}) ?[/|–-] ?((?:[a-z]{{2}} ?)?\d[\d/–-]*)")

_SIZE = rf"(?:{LETTERS}|\d+x?)"
_SHORT = re.compile(rf"\b(?:petite|short|kurz|p ?{_SIZE}|{_SIZE} ?p|\d\d ?s)\b")
_TALL = re.compile(rf"\b(?:tall|long|lang|{_SIZE} ?t|\d\d ?l)\b")

# The ways to write a width and then a length or a cup, besides a waist and an inseam.
_LENGTH_WORD = r"(?:(?:x-?|extra )?(?:tall|long|short)|petite|reg(?:ular)?|standard|kurz|lang|normal)"
_HALVES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?P<first>1[3-9](?:[.,]\d+| ?[½¼¾]| 1/2)?|2[0-2](?:[.,]5|½)?) ?[x×/ (-] ?"
        r"(?P<second>3\d(?: ?[/-] ?3\d)?)\)?",
        rf"(?P<first>.+?)[ /(-]+(?P<second>{_LENGTH_WORD})\)?",
        rf"(?P<second>{_LENGTH_WORD})[ /-]+(?P<first>.+)",
        r"(?P<first>\d{1,3}) ?-? ?(?P<second>[a-v]{1,4}(?:/[a-n]{1,4})?)",
        rf"(?P<first>{LETTERS}|\dx) ?(?P<second>[pt])",
        rf"(?P<second>p) ?(?P<first>{LETTERS}|\d+)",
    )
]
_AGE = re.compile(
    r"(?:age[sd]? ?|up to )?(?P<low>\d\d?(?:\.5)?)(?: ?[a-z]* ?(?:[-–/]|to) ?(?P<high>\d\d?))? ?"
    r"(?:(?P<months>m|mos?|mths?|months?|mois|monate?|mes(?:es|i|e)?|maand(?:en)?)"
    r"|y|yrs?|years?|t|a|ans?|j|jahre?|años?|anos?|anni|jaar)\.?"
)

_LETTERS_WITHIN = re.compile(r"(?<![a-z\d])(p?)(?:(\d)x|(x*))([sml])(?=[pt]?(?![a-z\d]))")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")


@dataclass(frozen=True, kw_only=True)
class SizeName:
    key: str  # one spelling for all the names that mean the same
    other_keys: tuple[str, ...]  # the keys of M and UK 12, for "M (UK 12)"
    region: str | None  # "UK"
    parts: tuple[str, ...]  # in lower case: a waist and an inseam, a band and a cup, or a single part
    halves: tuple[str, str]  # as written: 34 and 32, 16 and 34/35, 40 and R, M and Tall, or M and nothing
    ages: tuple[float, float] | None  # in years, for "3-4Y", "6M" or "2T"
    covers: tuple[str, ...]  # 12, 14 and 16 for "12-16"; any other name covers only itself
    length: Length
    family: str | None  # what sizes that are graded from one another share, such as "petite" or "/32"
    order: float  # its place in that family: S is -1, M is 0 and a number is itself
    is_letters: bool  # it is nothing but capitals such as M or 2XL
    is_number: bool  # it is nothing but a number such as 12 or 2X


@lru_cache(maxsize=4096)
def parse_size(name: str) -> SizeName:
    written = " ".join(name.translate(FULL_WIDTH).split())
    if japanese := _CUP_AND_BAND.fullmatch(written.casefold()):
        written = f"JP {japanese[2]}{japanese[1].upper()}"
    text = written.casefold()
    region, size = None, text
    if match := _WITH_REGION.fullmatch(text):
        region, size = match["before"] or match["after"], match["size"]
    two_parts = _GRID.fullmatch(size) or _BAND_AND_CUP.fullmatch(size)
    two_names = _BRACKETED.fullmatch(text) or _LETTER_AND_NUMBER.fullmatch(text)
    family, order = _family_and_order(text)
    return SizeName(
        key=_key(text),
        other_keys=tuple(_key(each.strip()) for each in two_names.groups()) if two_names else (),
        region=region and region.upper(),
        parts=two_parts.groups() if two_parts else (size,),
        halves=_halves(written[slice(*match.span("size"))] if match and region else written),
        ages=_ages(text),
        covers=_covers(name),
        length="short" if _SHORT.search(text) else "tall" if _TALL.search(text) else "regular",
        family=family,
        order=order,
        is_letters=name.isupper() and bool(re.fullmatch(LETTERS, text)),
        is_number=bool(re.fullmatch(r"\d{1,3}X?", name)),
    )


def _key(text: str) -> str:
    if grid := _GRID.fullmatch(text):
        return f"{grid[1]}/{grid[2]}"
    if (
        (ages := _ages(text)) and ages[1] and not text.endswith(("a", "j", "t"))
    ):  # those may be a cup, or tall
        return f"{round(12 * ages[0])}/{round(12 * ages[1])}months"
    text = re.sub(r"(?<=\d)(?: ?½| 1/2|,5\b)", ".5", text)
    if collar := _HALVES[0].fullmatch(text):
        text = f"{collar['first']}+{collar['second'].replace('-', '/')}"
    words = [_SPELLINGS.get(word, word) for word in re.findall(rf"[^\W\d_]+|{_NUMBER.pattern}|[/+½]", text)]
    # The length goes last, so that "Petite M" is "M Petite". XXL is then spelled 2XL.
    joined = "".join(sorted(words, key=lambda word: word in ("petite", "tall", "short", "long")))
    return re.sub(r"^x{2,}(?=[sl])", lambda xs: f"{len(xs[0])}x", joined)


def _halves(size: str) -> tuple[str, str]:
    if grid := _GRID.fullmatch(size.casefold()):
        return grid[1], grid[2]
    for pattern in _HALVES:
        if match := pattern.fullmatch(size):
            return match["first"], match["second"]
    return size, ""


def _ages(text: str) -> tuple[float, float] | None:
    if text in ("nb", "newborn", "new born", "first size", "preemie", "tiny baby"):
        return 0, 0
    if not (match := _AGE.fullmatch(text)):
        return None
    years = 1 / 12 if match["months"] else 1
    low, high = float(match["low"]) * years, float(match["high"] or match["low"]) * years
    return (low, high) if low <= high <= 18 and (high <= 3 or not match["months"]) else None


def _covers(name: str) -> tuple[str, ...]:
    if not (ends := _RANGE.fullmatch(name)):
        return (name,)
    low, high = int(ends[1]), int(ends[3])
    if ends[2] != "/" and high - low in (4, 6, 8):
        return tuple(str(size) for size in range(low, high + 1, 2))
    return ends[1], ends[3]


def _family_and_order(text: str) -> tuple[str | None, float]:
    """The family is the name with a placeholder for its first letter size or number, if it has one."""
    text = re.sub("|".join(_WORDS), lambda word: _WORDS[word[0]], text)
    text = re.sub(r"(?<![a-z])(x+)[ -]+(?=[xsl])", r"\1", text)  # "x-l" is "xl"
    letters, number = _LETTERS_WITHIN.search(text), _NUMBER.search(text)
    if letters and not (number and number.start() < letters.start()):
        petite, count, xs, letter = letters.groups()
        extras = int(count) if count else len(xs)
        family = f"{text[: letters.start()]}{petite}<letters>{text[letters.end() :]}"
        return family, {"s": -1 - extras, "m": 0, "l": 1 + extras}[letter]
    if number:
        zeros = set(number[0]) == {"0"}  # 00 is the size below 0
        order = 2 - 2 * len(number[0]) if zeros else float(number[0].replace(",", "."))
        return f"{text[: number.start()]}<number>{text[number.end() :]}", order
    return None, 0
