"""Which series names a block's sizes, and what else each size is called."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from easefit.body.measurements import SHORTEST_ADULT
from easefit.charts.layout.blocks import Block, Cell, Series
from easefit.charts.options import FileUnit
from easefit.charts.wording.figures import PER_UNIT, is_blank, is_date, read_figure
from easefit.charts.wording.headings import LENGTHS, Heading, heading, leg_length, read_heading
from easefit.charts.wording.prose import read_prose
from easefit.charts.wording.vocabulary import CUP, SIZE, STRETCHED, fold
from easefit.charts.wording.wearers import is_childs_size, read_age
from easefit.files.errors import FileError
from easefit.size_names import parse_size

TALLEST_TOP = 92  # cm; beside a width, a smaller "height" is the garment's length

_TALLNESS = re.compile(r"(alto|altura|altezza|hauteur|hohe)( totale?)?( ?\(.*| en cm| in cm)?$")


@dataclass(frozen=True)
class Entry:
    """One row or column of figures. A size has several if it comes in two units or two lengths."""

    label: str
    cell: Cell
    qualifier: Heading  # what columns such as "Unit" or "Fit" say of it
    section: str
    aliases: list[str]
    remark: str  # the qualifier as written
    position: tuple[int, int]  # sizes are listed in this order


@dataclass(frozen=True)
class Labelled:
    entries: list[Entry]
    names: Series
    measures: list[Series]
    of_lengths: bool  # its entries are lengths in which every size comes, rather than sizes
    series: list[Series]  # all that were considered


def label_block(block: Block, notes: list[str], *, shoes: bool) -> Labelled:
    series = _pair_elastic(_resolve(_with_feet(block.series, shoes)))
    qualifiers = [each for each in series if _qualifies(each)]
    rest = [each for each in series if each not in qualifiers]
    sized = [each for each in rest if each.heading.role == "size"]
    measures = [each for each in rest if each.heading.point]
    of_lengths = {each.heading.point for each in measures} <= {"height", *LENGTHS}
    if qualifiers and not sized and of_lengths and qualifiers[0] is series[0]:
        rest.insert(0, qualifiers.pop(0))
    names = _names(rest, sized, block)
    lengthwise = names.heading.point in ("length", "inseam") or all(
        heading(text).variant or re.fullmatch(r"L ?\d\d", text) for text in names.texts if text
    )
    of_lengths = of_lengths and lengthwise and bool(measures)
    measures = _as_figures(names, measures, of_lengths)

    labels = _labels(names, fill=bool(qualifiers) or any(m.heading.point == "inseam" for m in measures))
    labels, second = _with_second_part(labels, names, [each for each in rest if each is not names])
    legs = None if qualifiers else _second_axis(labels, [each for each in rest if each is not names])
    if legs and legs.heading.point != "inseam":
        measures = [each for each in measures if each is not legs]
        if all(each.heading.point != "inseam" for each in measures):
            measures.append(replace(legs, heading=Heading("point", "inseam", unit="in")))
    for each in rest:
        if each.heading.role not in ("point", "size") and each not in (names, legs, second):
            what = f'"{each.title}"' if each.title else f"row {each.cells[0].row}, with no heading,"
            notes.append(f"{block.place}: {what} is not a measurement that easefit knows, and was left out.")

    entries = []
    for at, label in enumerate(labels):
        said = [_last(each.texts, at) for each in qualifiers]
        qualifier = read_heading([text for text in said if text])
        if legs:
            qualifier = replace(qualifier, variant=leg_length(legs.texts[at]) or legs.texts[at])
        aliases = [
            alias for each in sized for alias in _aliases(each.cells[at], each, sized, own=each is names)
        ]
        aliases += [
            _age_name(each, at)
            for each in measures
            if each.heading.point == "age" and each.cells != names.cells and read_age(each.texts[at])
        ]
        cell = names.cells[at]
        position = (0, at) if block.two_way else (cell.row, cell.column)
        entries.append(Entry(label, cell, qualifier, block.sections[at], aliases, " ".join(said), position))
    return Labelled(entries, names, measures, of_lengths, rest)


def refuse_date(cell: Cell) -> None:
    if is_date(cell.text):
        raise cell.error(
            "date_in_chart",
            f"{cell.text} is a date, which is what a spreadsheet makes of a range such as 4-6. "
            "Format the cells as text and type the range again.",
        )


def _with_feet(series: list[Series], shoes: bool) -> list[Series]:
    """Beside shoes' sizes, "Length" or just "cm" is the foot's, and a width is no chest."""
    points = {each.heading.point for each in series if each.heading.taken != "width"} - {None}
    regional = any(each.heading.regions for each in series)
    if "foot" not in points and not (points <= {"length"} and (shoes or regional)):
        return series
    feet = [each for each in series[1:] if "foot" not in points and _may_be_feet(each)]
    if not (feet or shoes or "foot" in points):
        return series
    resolved = []
    for each in series:
        found = each.heading
        if each in feet:
            found = Heading("point", "foot", "body", found.unit)
        elif found.point not in (None, "foot", "age"):
            found = Heading("unknown")
        elif found.role == "unknown" and SIZE.search(fold(each.title)):  # "Shoe size"
            found = replace(found, role="size")
        resolved.append(replace(each, heading=found))
    return resolved


def _may_be_feet(series: Series) -> bool:
    found, figures = series.heading, [read_figure(text) for text in series.texts if not is_blank(text)]
    ends = [max(figure.ends) for figure in figures if figure]
    if found.regions or not (found.point == "length" or found.unit) or len(ends) < max(2, len(figures)):
        return False
    step = (max(ends) - min(ends)) / (len(ends) - 1)
    units: list[FileUnit] = [found.unit] if found.unit else ["cm", "in", "mm"]
    return any(
        min(ends) * PER_UNIT[unit] > 7 and max(ends) * PER_UNIT[unit] < 36 and step * PER_UNIT[unit] < 1.5
        for unit in units
    )


def _resolve(series: list[Series]) -> list[Series]:
    """Settles the headings that only their neighbours can explain."""
    resolved: list[Series] = []
    waist = any(each.heading.point == "waist" for each in series)
    across = any(each.heading.taken in ("half", "width") for each in series)
    sized = any(each.heading.role == "size" for each in series)
    points = {each.heading.point for each in series}
    plain = {each.heading.point for each in series if not each.heading.doubtful}
    # A baby is measured lying down, so its height is called its length.
    babies = "weight" in points and "height" not in points and any(map(is_childs_size, series[0].texts))
    grid = any(each.heading.grid for each in series)
    for each in series:
        found, name = each.heading, fold(each.title)
        figures = [read_figure(text) for text in each.texts if not is_blank(text)]
        ends = [end for figure in figures if figure for end in figure.ends]
        if found.told:
            pass
        elif resolved and found.role == "size" and not found.regions and ends and all(figures):
            if min(ends) >= SHORTEST_ADULT and re.search("taille|grosse", name):
                found = replace(found, role="point", point="height")
            elif "taille" in name and not waist:
                found = replace(found, role="point", point="waist")
        elif found.doubtful and SIZE.search(name) and found.point in plain and not resolved:
            found = Heading("size")  # "Waist size" beside "Waist"
        elif found.point == "length" and not found.kind and babies:
            found = replace(found, point="height")
        elif ends and _TALLNESS.match(name) and across and 3 < max(ends) < TALLEST_TOP:
            found = replace(found, role="point", point="length")
        elif resolved and (leg := leg_length(each.title)) and (grid or name[0] == "l" or _ticks(each)):
            found = Heading("point", "inseam", variant=leg)
        elif found.role in ("unknown", "qualifier") and sized and _lettered(each):
            found = Heading("size")
        elif resolved and found.role == "qualifier" and ends and resolved[-1].heading.point:
            # "Bust (cm)", then just "inches"
            last = resolved[-1].heading
            found = replace(
                last, unit=found.unit or last.unit, end=found.end, variant=found.variant or last.variant,
                kind=found.kind or last.kind,
            )  # fmt: skip
        elif resolved and resolved[-1].heading.point and STRETCHED.fullmatch(name.strip("()- ")):
            found = replace(resolved[-1].heading, state="stretched", kind="garment")
        if found.point == "length" and found.variant.isdigit():
            found = replace(found, point="inseam")
        resolved.append(replace(each, heading=found))
    return resolved


def _pair_elastic(series: list[Series]) -> list[Series]:
    """A stretched girth means something only beside the relaxed one, which is then the garment's too."""
    stretched = {each.heading.point for each in series if each.heading.state == "stretched"}
    others = {each.heading.point for each in series if each.heading.state != "stretched"}
    paired = []
    for each in series:
        found = each.heading
        if found.state == "stretched" and found.point not in others:
            found = Heading("unknown")
        elif found.state == "relaxed" and found.point in stretched:
            found = replace(found, kind="garment")
        paired.append(replace(each, heading=found))
    return paired


def _lettered(series: Series) -> bool:
    parts = [part for text in series.texts if not is_blank(text) for part in text.split("/")]
    return bool(parts) and all(parse_size(part).is_letters or re.fullmatch(r"\dX", part) for part in parts)


def _ticks(series: Series) -> bool:
    return not any(map(read_figure, series.texts))


def _qualifies(series: Series) -> bool:
    texts = [text for text in series.texts if text]
    return bool(texts) and all(heading(text).role == "qualifier" for text in texts)


def _last(texts: list[str], at: int) -> str:
    return next((texts[index] for index in range(at, -1, -1) if texts[index]), "")


def _names(series: list[Series], sized: list[Series], block: Block) -> Series:
    unnamed = FileError("no_sizes", f'{block.place} does not name its sizes; add a column headed "Size".')
    if not series:
        raise unnamed
    first = series[0]
    if told := [each for each in series if each.heading.told == "sizes"]:
        return told[0]
    if sized := [each for each in sized if not each.heading.told]:
        if first.heading.role != "size" and not first.title and all(first.texts) and _ticks(first):
            return first  # S, M, L under an empty corner
        whole = [each for each in sized if not any(map(is_blank, each.texts))] or sized
        distinct = [each for each in whole if len(set(each.texts)) == len(each.texts)]
        plain = [each for each in whole if not any(each.heading.regions)]
        return next((each for each in plain if each in distinct), (distinct or plain or whole)[0])
    # Jeans and shirts are sold by a waist or a collar, but "82-86" is no size's name.
    if first.heading.point == "age" or (
        first.heading.point == "height" and any(map(is_childs_size, first.texts))
    ):
        return first
    sold_by = first.heading.point in ("waist", "neck", "inseam", "length") and not first.heading.taken
    ranges = any(re.search(r"\d ?[-–] ?\d", text) for text in first.texts)
    if first.heading.point and not first.heading.doubtful and not _ticks(first) and (ranges or not sold_by):
        raise unnamed
    return first


def _as_figures(names: Series, measures: list[Series], of_lengths: bool) -> list[Series]:
    """Sizes named by a measurement also give it, where nothing else does."""
    others = [each for each in measures if each is not names]
    point = "waist" if names.heading.grid else names.heading.point
    if of_lengths and point == "length" and others:
        return others
    given_elsewhere = any(each.heading.point == point for each in others)
    if not point or given_elsewhere or not all(map(read_age if point == "age" else read_figure, names.texts)):
        return others
    if names.heading.grid and any("/" in text for text in names.texts):
        return others
    return [replace(names, heading=replace(names.heading, role="point", point=point)), *others]


def _labels(names: Series, *, fill: bool) -> list[str]:
    labels: list[str] = []
    for cell in names.cells:
        refuse_date(cell)
        label = "" if is_blank(cell.text) else cell.text.rstrip("*† ")
        labels.append(label or (labels[-1] if fill and labels else ""))
    return labels


def _with_second_part(
    labels: list[str], names: Series, others: list[Series]
) -> tuple[list[str], Series | None]:
    """A cup tells apart the rows of one band, and a sleeve those of one collar."""
    filled = [_last(labels, at) for at in range(len(labels))]
    if len(set(filled)) == len(filled) or not all(map(read_figure, filled)):
        return labels, None
    collars = any(each.heading.point == "neck" for each in (names, *others))
    for each in others:
        is_cup = bool(CUP.search(fold(each.title))) and all(text.isalpha() for text in each.texts)
        if is_cup or (collars and each.heading.point == "sleeve"):
            joined = [("" if is_cup else " ").join(pair) for pair in zip(filled, each.texts, strict=True)]
            if len(set(joined)) == len(joined):
                return joined, each
    return labels, None


def _second_axis(labels: list[str], series: list[Series]) -> Series | None:
    """The leg length that tells apart rows with the same waist."""
    if len(set(labels)) == len(labels) or max(Counter(labels).values()) > 12:
        return None
    candidates = [each for each in series if all(map(leg_length, each.texts))]
    candidates = [
        each for each in candidates if each.heading.point in ("inseam", "length") or fold(each.title) == "l"
    ] + [each for each in series if each.heading.point == "inseam"]
    for each in candidates:
        if len(set(zip(labels, each.texts, strict=True))) == len(labels):
            return each
    return None


def _aliases(cell: Cell, series: Series, sized: list[Series], *, own: bool) -> list[str]:
    refuse_date(cell)
    regions = series.heading.regions
    # Beside "S/M", the size's own name "4/6" is two sizes. Alone, it could be a waist and a leg.
    if is_blank(cell.text) or (own and not regions and not any(map(_lettered, sized))):
        return []
    # Shoes have one US size for men and another for women.
    earlier = sized[: sized.index(series)]
    if (
        regions
        and any(other.heading.regions == regions for other in earlier)
        and read_prose([series.title]).sexes
    ):
        return [f"{series.title} {cell.text}"]
    listed = re.split(r", |; ?|,(?=\d\d)", cell.text)
    names = [name for each in listed for name in parse_size(each).covers]
    return [
        name if name.upper().startswith(region) else f"{region} {name}"
        for region in regions or ("",)
        for name in names
    ]


def _age_name(series: Series, at: int) -> str:
    text = series.texts[at]
    return text + ("M" if series.heading.unit == "months" else "Y") if text[-1].isdigit() else text
