"""Tables whose rows and columns both say something of a size: bras' and tights' grids, and conversions."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from statistics import fmean

from easefit.charts.layout.blocks import Block, Cell, Series
from easefit.charts.layout.grid import distinct, names_a_point
from easefit.charts.wording import vocabulary as say
from easefit.charts.wording.figures import Figure, is_blank, read_figure
from easefit.charts.wording.headings import Heading, heading, read_heading, units_in
from easefit.charts.wording.prose import only
from easefit.charts.wording.wearers import UNITS, WEIGHT_UNITS, is_numeric, read_weight

type Cells = list[list[Cell]]

_CUP = r"(?:aaa?|ddd?|([b-k])\1|[a-o])"
_CUPS = re.compile(rf"{_CUP}(?: ?/ ?[a-n]{{1,3}})?", re.IGNORECASE)
_BRA = re.compile(r"\d{2,3} ?[A-N]{1,3}|[A-N]{1,2} ?\d{2,3}")
_NAME = re.compile(r"\d?[A-Z]{1,4}\d?\+?|(?i:(x-?)*(small|large)|medium|tall|queen|petite|plus)")
_HEADER_DEPTH = 3


def read_grid(cells: Cells) -> Block | None:
    return _either_way(cells, _bra_grid) or _either_way(cells, _names_in_cells)


def read_conversions(cells: Cells) -> Block | None:
    return _either_way(cells, _conversions)


def _either_way(cells: Cells, read: Callable[[Cells], Block | None]) -> Block | None:
    if len(cells) < 2 or len(cells[0]) < 2:
        return None
    return read(cells) or read([list(column) for column in zip(*cells, strict=True)])


def _block(series: list[Series]) -> Block:
    return Block(series[0].cells[0].place, series, [""] * len(series[0].cells), [])


def _series(title: str, meaning: Heading, cells: list[Cell]) -> Series:
    return Series(title, meaning, [cell._replace(title=title) for cell in cells])


def _title(cells: Cells, depth: int, column: int) -> str:
    return " ".join(distinct([row[column].text for row in cells[: depth + 1]]))


def _cup(text: str) -> str:
    bare = say.CUP.sub("", say.fold(text)).strip(" -:") if len(text) < 20 else ""
    return bare.split("/")[0].strip().upper() if _CUPS.fullmatch(bare) else ""


def listed_cups(rows: list[list[str]]) -> list[str]:
    """The cups of a row or column that is headed so, where a chart gives them apart from its bands."""
    for line in (*rows, *zip(*rows, strict=True)):
        cups = [cup for text in line if (cup := _cup(text))]
        if {"B", "C"} <= set(cups) and any(say.CUP.search(say.fold(text)) for text in line):
            return list(dict.fromkeys(cups))
    return []


def _bra_grid(cells: Cells) -> Block | None:
    """The bands may stand on either side of the cups."""
    return _band_by_cup(cells) or _band_by_cup([row[::-1] for row in cells])


def _band_by_cup(cells: Cells) -> Block | None:
    """A size for each cell, which holds the bust of that band and cup, or only the size's name."""
    headers = [
        {at: cup for at, cell in enumerate(row) if (cup := _cup(cell.text))} for row in cells[:_HEADER_DEPTH]
    ]
    cups = next((each for each in headers if len(each) > 2 and {"B", "C"} <= set(each.values())), {})
    if not cups or not min(cups):
        return None
    depth, letters = headers.index(cups), list(cups.values())
    if letters.index("C") < letters.index("B"):
        cups = dict(reversed(cups.items()))
    rows = [row for row in cells[depth + 1 :] if any(is_numeric(cell.text) for cell in row[: min(cups)])]
    stubs = {at: [read_figure(row[at].text) for row in rows] for at in range(min(cups))}
    figures = {at: [each for each in column if each] for at, column in stubs.items() if rows and all(column)}
    titles = {at: _title(cells, depth, at) for at in figures}
    whole = [at for at, column in figures.items() if all(_is_band(each) for each in column)]
    bands = [at for at in whole if heading(titles[at]).point != "underbust"] or whole
    tapes = [at for at in figures if at not in whole or (at not in bands and heading(titles[at]).point)]
    if not (bands or tapes) or not all(_steps_by_cup([row[at].text for at in cups]) for row in rows):
        return None

    def band(index: int) -> float:
        """A European band is the underbust to the nearest 5 cm."""
        return (
            figures[bands[0]][index].ends[0] if bands else 5 * round(fmean(figures[tapes[0]][index].ends) / 5)
        )

    if not bands and band(0) < 55:
        return None
    places = [(index, at) for index, row in enumerate(rows) for at in cups if not is_blank(row[at].text)]
    if not places:
        return None

    busts = [rows[index][at] for index, at in places]
    named = any(_BRA.fullmatch(cell.text) for cell in busts)
    names = (
        busts
        if named
        else [rows[index][at]._replace(text=f"{band(index):g}{cups[at]}") for index, at in places]
    )
    series = [
        _series("Size", Heading("size", regions=heading(titles[bands[0]]).regions if bands else ()), names)
    ]
    # Another region's band goes with that region's cups, which are not these.
    series += [
        _series(titles[at], Heading("unknown"), [rows[index][at] for index, _ in places]) for at in bands[1:]
    ]
    for at in tapes:
        meaning = Heading("point", "underbust", "body", heading(titles[at]).unit)
        series.append(_series(titles[at], meaning, [rows[index][at] for index, _ in places]))
    if not named:
        unit = heading(_title(cells, depth - 1, min(cups))).unit
        series.append(_series("Bust", Heading("point", "bust", "body", unit), busts))
    return replace(_block(series), category="bra", two_way=True)


def _is_band(figure: Figure) -> bool:
    band = figure.ends[0]
    return figure.low == figure.high and (
        (26 <= band <= 58 and not band % 2) or (60 <= band <= 140 and not band % 5)
    )


def _steps_by_cup(texts: list[str]) -> bool:
    """Lettered columns may also be keys to a drawing, but those do not grow by an inch or 2 cm each."""
    texts = [text for text in texts if not is_blank(text)]
    busts = [max(figure.ends) for text in texts if (figure := read_figure(text))]
    steps = [after - before for before, after in pairwise(busts)]
    odd = sum(not 0 < step < 6 for step in steps)  # a misprint is for the grading's check to name
    return all(map(_BRA.fullmatch, texts)) or (len(busts) == len(texts) and odd <= len(steps) // 4)


def _names_in_cells(cells: Cells) -> Block | None:
    """Heights by weights, or underbusts by busts. Each size gets the range of the cells that name it."""
    top = next(
        (
            at
            for at, row in enumerate(cells[: _HEADER_DEPTH + 1])
            if at and any(_names(cell.text) for cell in row[1:])
        ),
        0,
    )
    left = min((at for row in cells[top:] for at, cell in enumerate(row) if _names(cell.text)), default=0)
    inside = [cell for row in cells[top:] for cell in row[left:] if not is_blank(cell.text)]
    if (
        not (top and left)
        or len(inside) < 4
        or len(cells) - top < 2
        or not all(_names(cell.text) for cell in inside)
    ):
        return None
    is_bra = all(_BRA.fullmatch(cell.text) for cell in inside)
    said = say.fold(
        " ".join(distinct([cell.text for row in cells[:top] for cell in row if not is_numeric(cell.text)]))
    )
    read = read_figure if is_bra else read_weight
    down = next(filter(all, ([read_figure(row[at].text) for row in cells[top:]] for at in range(left))), None)
    across = next(filter(all, ([read(cell.text) for cell in row[left:]] for row in cells[:top])), None)
    if not down or not across or len(across) < 2:
        return None
    rows, columns = [each for each in down if each], [each for each in across if each]
    if is_bra and min(rows[0].ends) > min(columns[0].ends):
        return None
    if not is_bra and not all(_is_height(figure) for figure in rows):
        return None
    sizes: dict[str, tuple[Cell, list[Figure], list[Figure]]] = {}
    for row, height in zip(cells[top:], rows, strict=True):
        for cell, weight in zip(row[left:], columns, strict=True):
            for name in _names(cell.text):
                _, heights, weights = sizes.setdefault(name, (cell._replace(text=name), [], []))
                heights.append(height)
                weights.append(weight)
    ordered = (
        list(sizes.values())
        if is_bra
        else sorted(sizes.values(), key=lambda size: fmean(fmean(each.ends) for each in size[2]))
    )
    series = [_series("Size", Heading("size"), [cell for cell, _, _ in ordered])]
    for axis, point in enumerate(("underbust", "bust") if is_bra else ("height", "weight")):
        stated = (
            [unit for unit in WEIGHT_UNITS if UNITS[unit].search(said)]
            if point == "weight"
            else units_in(said)
        )
        unit = only(stated)
        spans = [cell._replace(text=_hull((first, second)[axis])) for cell, first, second in ordered]
        series.append(_series(point.title(), Heading("point", point, "body", unit), spans))
    return replace(_block(series), category="bra" if is_bra else None, two_way=True)


def _is_height(figure: Figure) -> bool:
    return all(53 <= end <= 80 or 135 <= end <= 205 or 1.3 < end < 2.1 for end in figure.ends)


def _names(text: str) -> list[str]:
    names = [name.strip() for name in re.split(r"[/,]| or ", text)]
    return (
        names
        if all(_NAME.fullmatch(name) or _BRA.fullmatch(name) for name in names)
        and not is_blank(text)
        and heading(text).role == "unknown"
        else []
    )


def _hull(figures: list[Figure]) -> str:
    ends = [end for figure in figures for end in figure.ends]
    unit = next((figure.unit for figure in figures if figure.unit), "")
    if any(figure.low is None for figure in figures):
        return f"up to {max(ends):g} {unit}"
    return (
        f"from {min(ends):g} {unit}"
        if any(figure.high is None for figure in figures)
        else f"{min(ends):g}-{max(ends):g} {unit}"
    )


def _conversions(cells: Cells) -> Block | None:
    """Each size's names in several regions, with no measurement that says what it is."""
    header = [cell.text for cell in cells[0]]
    meanings = [read_heading([text]) for text in header]
    sized = sum(each.role == "size" or bool(each.regions) for each in meanings)
    if len(cells) < 3 or any(map(is_numeric, header)) or names_a_point(header) is not None:
        return None
    if not sized or sized + any(each.unit for each in meanings) < 2:
        return None
    columns = zip(header, meanings, zip(*cells[1:], strict=True), strict=True)
    return _block([_series(title, meaning, list(column)) for title, meaning, column in columns])
