"""What a heading means. Every word must be understood: "Waist to hem" is not a waist."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, get_args

from easefit.body.measurements import CHART_RANGES, POINTS
from easefit.charts.options import FileUnit, Kind, Line, LineRole
from easefit.charts.wording import vocabulary as say
from easefit.charts.wording.wearers import AGE_UNITS, UNITS, WEIGHT_UNITS
from easefit.fit.garment import Dimension

Role = Literal["point", "size", "qualifier", "bookkeeping", "unknown"]  # a qualifier is "cm" or "Petite"
# A half is certainly half the girth, and a width probably. "Round" is only a girth's usual name in most
# languages, while "whole" insists on it.
Taken = Literal["half", "width", "round", "whole"]
State = Literal["relaxed", "stretched", "both"]  # of an elastic girth


TOLD = "\u2060"  # an invisible character, which is stripped from the cells of a file
LONGEST = 120  # characters; anything longer is prose
ELASTIC = {name for name, ranges in CHART_RANGES.items() if ranges.half_or_whole}
SHOWN = CHART_RANGES.keys() - POINTS.keys()  # a garment's own dimensions, which are not judged
WEARERS = {"height": (), "weight": WEIGHT_UNITS, "age": AGE_UNITS}  # only a body has these; their own units
LENGTHS = {"length", "rise", "outseam"} | {
    name for name, point in POINTS.items() if point.kind == "length"
} - {"height"}

_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_DISTANCE = r'(\d[\d./ ]*(cm|inch(es)?|in|")? ?)?'
_WHERE = re.compile(rf"(?<=[a-z][ ,:-])[ ,:-]*{_DISTANCE}\b({say.HEADINGS['position']})\b.*")
_WHENCE = re.compile(rf"\b({say.HEADINGS['origin']})\b.+")
_LEG = re.compile(r'(?<![a-z\d])(?:l ?)?(2[4-9]|3\d|40)(?: ?l|"| ?in)?(?![a-z\d])')
_GRID = re.compile(r"(w|waist|weite|bund)( size)? ?[/\\x×] ?(l|length|inseam|leg|inside leg|lange)\b")
_SIGN = re.compile(r"\(?(\+ ?/ ?-|±|[+#-]\)?$|[+-] ?tol)")
_UNITS: dict[FileUnit, re.Pattern[str]] = {"cm": say.CM, "mm": say.MM, "in": say.INCH}
_QUALIFIERS = (say.BODY, say.GARMENT, say.CM, say.MM, say.INCH, say.FEET, say.FLAT, say.LOW, say.HIGH)


@dataclass(frozen=True)
class Heading:
    role: Role
    point: Dimension | None = None
    kind: Kind | None = None
    unit: FileUnit | None = None
    taken: Taken | None = None
    flat: bool = False
    state: State | None = None
    end: Literal["low", "high"] | None = None  # where a range is split over two columns
    variant: str = ""  # "Petite", or the "32" of "Inseam L32"
    regions: tuple[str, ...] = ()
    doubtful: bool = False  # gives way to a plainer heading of the same point
    grid: bool = False  # the corner of a waist × inseam grid
    told: LineRole | None = None  # the merchant has said what it is


def units_in(folded: str) -> set[FileUnit]:
    return {unit for unit, pattern in _UNITS.items() if pattern.search(folded)}


def read_heading(parts: Sequence[str]) -> Heading:
    """One heading from the cells that make it up, outermost first: "Body", "Chest", "cm"."""
    each = [heading(part) for part in parts]
    if told := [part for part in each if part.told]:
        return told[0]
    named = [at for at, part in enumerate(each) if part.role in ("point", "size")]
    if not named:
        return heading(" ".join(parts))
    points = [at for at in named if each[at].role == "point"]
    first = (points or named)[0]
    # What follows the name is part of it ("Sleeve", "opening"), unless it is long enough to be advice.
    own = [parts[first], *(part for part in parts[first + 1 :] if len(part.split()) < 4)]
    found = heading(" ".join(own))
    for outer in each[:first][::-1]:
        found = replace(
            found,
            kind=found.kind or outer.kind,
            unit=found.unit or outer.unit,
            taken=found.taken or outer.taken,
            flat=found.flat or outer.flat,
            variant=found.variant or (outer.variant if outer.role == "qualifier" else ""),
        )
    return found


@lru_cache(maxsize=4096)
def heading(text: str) -> Heading:
    if text.startswith(TOLD):
        return _told(text)
    if len(text) > LONGEST or not text:
        return Heading("unknown")
    folded = say.fold(text)
    plain, relaxed = say.RELAXED.subn(" ", folded)
    plain, stretched = say.STRETCHED.subn(" ", plain)
    if (relaxed or stretched) and (girth := _heading(plain.strip(" ,/-"))).point in ELASTIC:
        if not stretched:
            return replace(girth, state="relaxed", end=None)
        return replace(girth, state="both" if relaxed else "stretched", kind="garment", end=None)
    return _heading(folded)


def told_text(line: Line) -> str:
    """A heading that says exactly what the merchant has said, to stand in for the file's own."""
    taken = None if line.half is None else "half" if line.half else "whole"
    return TOLD + " ".join(
        filter(None, (line.role, line.measurement, line.kind, line.unit, taken, line.region))
    )


def _told(text: str) -> Heading:
    said = text.removeprefix(TOLD).split()

    def one[T](choices: Iterable[T]) -> T | None:
        return next((choice for choice in choices if choice in said), None)

    return Heading(
        "point" if said[0] == "measurement" else "size",
        point=one(CHART_RANGES),
        kind=one(get_args(Kind)),
        unit=one(get_args(FileUnit)),
        taken=one(get_args(Taken)),
        regions=tuple(filter(str.isupper, said)),
        told=one(get_args(LineRole)),
    )


def _heading(folded: str) -> Heading:
    units = units_in(folded)
    stated = say.DENIAL.sub("", folded)
    body, garment = say.BODY.search(stated), say.GARMENT.search(stated) or say.FLAT.search(stated)
    if body and garment and say.GARMENT_PROSE.search(stated) and not say.BODY_PROSE.search(stated):
        body = None  # "mensurations du vêtement"
    found = Heading(
        "unknown",
        kind=None if bool(body) == bool(garment) else "body" if body else "garment",
        unit=units.pop() if len(units) == 1 else None,
        flat=bool(say.FLAT.search(stated)),
    )
    if _GRID.search(folded):
        return replace(found, role="size", grid=True)

    name = _WHERE.sub("", _BRACKETS.sub(" ", folded))
    name = re.sub(r"^(?:[a-z]|[a-z]?\d{1,3})(?:[.):]| -) ", "", name)  # a key to a drawing: "A. Chest"
    name = re.sub(r"^[a-z] (?=[a-z\d/]{3})", "", name)
    if re.fullmatch(r"([a-z]|cm|inch(es)?)?\W*", name):  # "A (Half chest)" or "cm (foot length)"
        name = re.sub(r"^[a-z]\W+|[()]", " ", folded).strip()
    brackets = " ".join(_WHERE.sub("", part[1:-1]) for part in _BRACKETS.findall(folded))
    short = re.sub(r"\W+", " ", brackets).strip()
    outline = f"{name} {short}" if len(short.split()) <= 3 else name
    if say.HALF.search(re.sub(r'1/2 ?("|in\b|cm).*', "", outline.replace("1 2", "1/2"))):
        found = replace(found, taken="half")
    elif say.ROUND.search(outline):
        found = replace(found, taken="whole" if say.WHOLE.search(outline) else "round")
    elif say.WIDTH.search(f"{name} {brackets}") or say.FLAT.search(folded):
        found = replace(found, taken="width")
    low, high = say.LOW.search(_WHENCE.sub("", outline)), say.HIGH.search(outline.strip())
    if bool(low) != bool(high):
        found = replace(found, end="low" if low else "high")

    if point := _point(name, found):
        if say.ELSEWHERE.search(short) and len(short.split()) <= 2:
            return replace(found, role="unknown")
        if own := WEARERS.get(point):
            if point == "weight" and re.search(r"\b(g|grams?|oz|gsm)\b", folded):
                return replace(found, role="unknown")
            unit = next((unit for unit in own if UNITS[unit].search(folded)), None)
            return replace(found, role="point", point=point, unit=unit)
        variant = _variant(_WHENCE.sub("", outline), legs=point in ("inseam", "length"))
        if point == "sleeve" and variant in ("Short", "Long"):  # two styles of shirt, not two sizes
            variant = ""
        doubtful = point != "shoulder" and bool(re.search(r"\b(across|size|band)\b|waistband", name))
        if point == "inseam":  # a bare "leg" may be the outside one
            doubtful = doubtful or bool(re.search(r"(?<!inside )(?<!inner )(?<!in )\blegs?\b", name))
        return replace(found, role="point", point=point, variant=variant, doubtful=doubtful)

    tokens = re.findall(r"[a-z]+", folded.replace("u.s.", "us").replace("u.k.", "uk"))
    regions = tuple(dict.fromkeys(say.REGIONS[token] for token in tokens if token in say.REGIONS))
    if say.MARGINS.search(folded):
        return replace(found, role="bookkeeping")
    if say.SIZE.search(folded) and say.NOT_OUR_SIZE.search(folded):
        found = replace(found, regions=regions)
    elif say.SIZE.search(folded):
        if re.search(r"\bde [a-z]", folded):  # "talla de pantalón"
            regions = tuple(region for region in regions if region != "DE")
        return replace(found, role="size", regions=regions)
    others = [token for token in tokens if token not in say.REGIONS]
    if len(others) < len(tokens) and (not others or _only_says_whose(others, folded)):
        return replace(found, role="size", regions=regions)
    if say.BOOKKEEPING.match(folded) or _SIGN.match(folded):
        return replace(found, role="bookkeeping")
    variant = _variant(folded, legs=False)
    if unit := next((unit for unit in WEIGHT_UNITS if UNITS[unit].fullmatch(folded.strip("()"))), None):
        return replace(found, role="qualifier", unit=unit)
    qualifies = found.kind or found.unit or found.end or variant
    if qualifies and not _left_over(say.LENGTH_VARIANT.sub(" ", name)):
        return replace(found, role="qualifier", variant=variant)
    return found


def _only_says_whose(words: list[str], folded: str) -> bool:
    """As in "US Men's", "UK equivalent" and "JP (cm)", but not in "US 8" or "US M"."""
    rest = " ".join(words)
    for pattern in (*say.SEXES.values(), say.CHILDREN, say.GENERIC):
        rest = pattern.sub(" ", rest)
    return len("".join(words)) > 1 and not re.search(r"\d", folded) and not _left_over(rest)


def leg_length(text: str) -> str | None:
    """The 32 of "L32"."""
    match = _LEG.fullmatch(say.fold(text))
    return match[1] if match else None


def _variant(folded: str, *, legs: bool) -> str:
    if named := say.LENGTH_VARIANT.search(folded):
        return named[0].title()
    return match[1] if legs and (match := _LEG.search(folded)) else ""


def _point(name: str, found: Heading) -> Dimension | None:
    for text in dict.fromkeys((name, _WHENCE.sub("", name))):
        text = re.sub(r"(?<=[a-z])-(?=[a-z])", " ", text).strip()
        for point, pattern in say.POINTS.items():
            if not pattern.search(text) or (point not in LENGTHS and _WHENCE.search(name)):
                continue
            rest = say.LENGTH_VARIANT.sub(" ", pattern.sub(" ", text))
            if point in LENGTHS:
                rest = _LEG.sub(" ", say.LENGTH_WORDS.sub(" ", rest))
            elif point in WEARERS:
                for unit in WEARERS[point]:
                    rest = UNITS[unit].sub(" ", rest)
            else:
                rest = say.ROUND.sub(" ", say.HALF.sub(" ", rest))
                rest = rest if point == "neck" else say.WIDTH.sub(" ", rest)
            rest = say.ANY_CATEGORY.sub(" ", rest)  # "Jacket waist"
            if point == "shoulder":
                rest = re.sub(r"\bback\b", "", rest)
            if not _left_over(rest) and not (point == "bust" and "point" in rest):
                return point
    # Blank T-shirts are sold by "width" and "length".
    whole = say.HALF.sub("", name)
    if say.WIDTH.search(name) and "across" not in name and not _left_over(say.WIDTH.sub("", whole)):
        return "bust"
    if found.taken in ("half", "width") and "taille" in name and not _left_over(whole.replace("taille", "")):
        return "waist"
    return None


def _left_over(text: str) -> bool:
    for pattern in (*_QUALIFIERS, say.FILLER):
        text = pattern.sub(" ", text)
    return bool(re.search(r"[^\W\d]{2}|\d\d|[\u3040-\u9fff]", text))
