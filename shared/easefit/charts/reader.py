"""Reads a shop's size charts into garments."""

from collections.abc import Iterator
from copy import replace
from dataclasses import dataclass, field
from typing import NamedTuple

from easefit.charts.assembly import MAX_ALIASES, MAX_LABEL, assemble
from easefit.charts.facts.heights import mentions_band, name_by_band
from easefit.charts.grouping import group_parts
from easefit.charts.layout.blocks import Block, Series
from easefit.charts.layout.find import find_blocks
from easefit.charts.layout.two_way import listed_cups
from easefit.charts.limits import MAX_COLUMNS, MAX_PHRASES, MAX_TABLES
from easefit.charts.options import ChartOptions, Line
from easefit.charts.own_json import read_own_json
from easefit.charts.parts import Part, read_parts, titles_of
from easefit.charts.tables.extract import Table, read_file
from easefit.charts.tables.overrides import overridden
from easefit.charts.wording.cuts import implied_style
from easefit.charts.wording.figures import read_figure
from easefit.charts.wording.headings import SHOWN, TOLD
from easefit.charts.wording.prose import only
from easefit.charts.wording.wearers import is_childs_size
from easefit.files.errors import FileError, too_large
from easefit.fit.checks import GradingError, check_grading
from easefit.fit.garment import MAX_SIZES, Garment
from easefit.size_names import parse_size

MAX_NOTES = 50
MAX_PROSE_LINES = 60  # of those nearest a table

_STYLE = ("name", "category", "sex", "cut", "stretch", "tags")
_NO_OPTIONS, _BLANK = ChartOptions(), Garment(sizes=[])


class Reading(NamedTuple):
    garment: Garment  # in cm, with girths all the way round
    notes: list[str]  # what was left out or worked out


@dataclass(frozen=True)
class FoundChart:
    """One of a file's charts. It has either a garment or a fault."""

    number: int  # from 1
    title: str
    garment: Garment | None = None
    fault: FileError | None = None
    notes: list[str] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)  # how each of its rows or columns was read
    category: str | None = None
    secondary: bool = False  # it is not the file's chart unless it is picked

    def reading(self) -> Reading:
        if self.fault:
            raise self.fault
        assert self.garment
        return Reading(self.garment, self.notes)


class Page(NamedTuple):
    tables: list[Table]  # the cells as the file has them
    charts: list[FoundChart]  # empty if it holds none


def read_charts(
    data: bytes, name: str, options: ChartOptions = _NO_OPTIONS, before: Garment | None = None
) -> Page:
    """Every chart of a file or of a product's description. Raises FileError if the file cannot be opened.

    Style that neither the file nor the options give is kept from `before`.
    """
    try:
        content = read_file(data, name)
        if isinstance(content, str):
            garment = read_own_json(content, name)
            tables, charts = [], [FoundChart(1, garment.name, garment, category=garment.category)]
        else:
            tables = content
            charts = list(
                _charts(overridden(tables, options.lines, name) if options.lines else tables, name, options)
            )
    except FileError as error:
        error.file = name
        raise
    return Page(
        tables,
        [
            replace(chart, garment=chart.garment and _styled(chart.garment, options, before))
            for chart in charts
        ],
    )


def read_chart(
    data: bytes, name: str, options: ChartOptions = _NO_OPTIONS, before: Garment | None = None
) -> Reading:
    """The file's only chart, or the one that the options pick. Raises FileError."""
    return pick_chart(read_charts(data, name, options, before).charts, name, options).reading()


def pick_chart(charts: list[FoundChart], name: str, options: ChartOptions) -> FoundChart:
    if not charts:
        needs = "it needs sizes, and their figures under headings such as Bust, Waist or Hip"
        message = (
            f"{name} holds no size chart that easefit can find; {needs}. --read says what a heading means."
        )
        raise FileError("no_chart", message, file=name)
    if wanted := (options.pick or "").strip().casefold():
        chosen = [chart for chart in charts if wanted in (str(chart.number), chart.title.casefold())] or [
            chart for chart in charts if not wanted.isdigit() and f" {wanted}" in f" {chart.title.casefold()}"
        ]
    else:
        chosen = [chart for chart in charts if options.category and chart.category == options.category]
        chosen = chosen or [chart for chart in charts if not chart.secondary]
    if len(chosen) == 1:
        return chosen[0]
    listed = "; ".join(f"{chart.number}: {chart.title or 'untitled'}" for chart in chosen or charts)
    problem = f"has {len(chosen)} charts" if chosen else f'has no chart "{options.pick}"'
    raise FileError(
        "several_charts",
        f"{name} {problem} ({listed}); choose one with --pick or --category.",
        "pick",
        file=name,
    )


def _styled(garment: Garment, options: ChartOptions, before: Garment | None) -> Garment:
    silent = [part for part in _STYLE if getattr(garment, part) == getattr(_BLANK, part)]
    style = {part: getattr(before or _BLANK, part) for part in silent}
    style |= {part: value for part in _STYLE if (value := getattr(options, part)) is not None}
    return replace(garment, **style)


def _charts(tables: list[Table], name: str, options: ChartOptions) -> Iterator[FoundChart]:
    blocks, after, unread = _blocks(tables, name)
    numbers = {table.place: number for number, table in enumerate(tables, 1)}
    found: list[FoundChart] = []
    for parts in group_parts(read_parts(blocks, after, options)) if blocks else ():
        notes = [note for part in parts for note in part.notes]
        garment, fault = None, None
        try:
            garment = _garment(parts, after, name, options, notes)
            garment = garment and _with_cups(garment, tables, name, notes)
        except FileError as error:
            fault, error.file = error, name
        places = {part.block.place for part in parts}
        if not (garment or fault):
            unread[""] += [
                f"{place}: a table that does not say whom its sizes fit was left out." for place in places
            ]
            continue
        notes += [note for place in places for note in unread.get(place, ())]
        lines = [line for part in parts for line in _lines(part, numbers[part.block.place])]
        title = next((part.title for part in parts if part.title), "")
        category = only({part.category for part in parts})
        found.append(
            FoundChart(len(found) + 1, title, garment, fault, notes, lines, category, parts[0].secondary)
        )
    for chart in found:
        notes = [note.replace(TOLD, "") for note in chart.notes + unread[""]]
        yield replace(chart, notes=list(dict.fromkeys(notes))[:MAX_NOTES])


def _garment(
    parts: list[Part], after: list[str], name: str, options: ChartOptions, notes: list[str]
) -> Garment | None:
    """None if nothing in the parts, not even the sizes' names, says whom a size fits."""
    points = {each.heading.point for part in parts if part.labelled for each in part.labelled.measures}
    labels = [entry.label for part in parts if part.labelled for entry in part.labelled.entries]
    if points and points <= SHOWN and not any(map(is_childs_size, labels)):
        return None
    for part in parts:
        if part.fault:
            raise part.fault
    facts = [fact for part in parts if not part.of_lengths for fact in part.facts]
    lengths = [fact for part in parts if part.of_lengths for fact in part.facts]
    category = only({part.category for part in parts})
    style = Garment(sizes=[], category=category or options.category, sex=only({part.sex for part in parts}))
    if not any(fact.figure for fact in facts):
        return _of_names(parts[0], style)
    garment = assemble(name_by_band(facts), lengths, name, notes, style)
    for part in parts:
        if not part.facts:
            _add_aliases(garment, part)
    bands = list(filter(mentions_band, [*parts[0].block.above, *after]))
    if bands and "height" not in garment.body and not any(fact.band for fact in facts + lengths):
        notes.append(f'{name}: the heights in "{bands[0][:80]}" belong to no size, and were left out.')
    return _with_cut(
        garment, [line for part in parts for line in titles_of(part.block)], options, name, notes
    )


def _of_names(part: Part, style: Garment) -> Garment | None:
    """Shoes, bras and children's clothes can be advised on from their sizes' names alone."""
    labels = [entry.label for entry in part.labelled.entries if entry.label] if part.labelled else []
    if not labels or len(labels) > MAX_SIZES or max(map(len, labels)) > MAX_LABEL:
        return None
    halves = sum(label.endswith((".5", ",5", "½")) for label in labels) > 1
    category = style.category or ("shoes" if halves else None)
    garment = replace(style, sizes=list(dict.fromkeys(labels)), category=category)
    _add_aliases(garment, part)
    try:
        check_grading(garment)
    except GradingError:
        return None
    return garment


def _add_aliases(garment: Garment, part: Part) -> None:
    """From a table that converts the sizes to other regions'."""
    for size in garment.sizes if part.labelled else ():
        known = list(garment.aliases.get(size, []))
        keys = {parse_size(each).key for each in (size, *known)}
        for entry in part.labelled.entries if part.labelled else ():
            if any(parse_size(each).key in keys for each in (entry.label, *entry.aliases)):
                known += [alias[:MAX_LABEL] for alias in entry.aliases if alias != size]
        if known:
            garment.aliases[size] = list(dict.fromkeys(known))[:MAX_ALIASES]


def _with_cups(garment: Garment, tables: list[Table], name: str, notes: list[str]) -> Garment:
    """A table of bands and a table of cups make a size of each pair."""
    if garment.garment or list(garment.body) != ["underbust"] or not all(map(str.isdigit, garment.sizes)):
        return garment
    cups = next(filter(None, (listed_cups(table.rows) for table in tables)), [])
    if not 0 < len(cups) * len(garment.sizes) <= MAX_SIZES:
        return garment
    notes.append(f"{name}: each band was taken to come in cups {cups[0]} to {cups[-1]}, of the usual depths.")
    sizes = [band + cup for band in garment.sizes for cup in cups]
    underbusts = [each for each in garment.body["underbust"] for _ in cups]
    return replace(garment, sizes=sizes, body={"underbust": underbusts}, aliases={}, category="bra")


def _with_cut(
    garment: Garment, titles: list[str], given: ChartOptions, name: str, notes: list[str]
) -> Garment:
    """With what the titles imply of the cut and stretch, unless the user has given them."""
    cut, stretch = implied_style(titles)
    note = "{0}: the {1} was taken to be {2}, from the title; --{1} overrides it."
    if cut and cut != garment.cut and given.cut is None:
        notes.insert(0, note.format(name, "cut", cut))
        garment = replace(garment, cut=cut)
    if stretch and given.stretch is None:
        notes.insert(0, note.format(name, "stretch", f"{stretch:g}%"))
        garment = replace(garment, stretch=stretch)
    return garment


def _blocks(tables: list[Table], name: str) -> tuple[list[Block], list[str], dict[str, list[str]]]:
    """Every block, the prose after the last, and each table's notes. Those under "" are for every chart."""
    cells = {cell for table in tables for row in table.rows for cell in row}
    if sum(1 for cell in cells if cell and not read_figure(cell)) > MAX_PHRASES:
        raise too_large(name, f"more than {MAX_PHRASES:,} cells of text")
    blocks: list[Block] = []
    spare: list[str] = []
    unread: dict[str, list[str]] = {"": []}
    for table in tables:
        found, after, notes = find_blocks(table)
        unread.setdefault(table.place if found else "", []).extend(notes)
        if found:
            # A table with no chart in it may still hold the title of the next.
            above = (spare if not blocks else []) + found[0].above
            found[0] = replace(found[0], above=above)
            found[-1] = replace(found[-1], below=after[:MAX_PROSE_LINES])
            spare = []
        blocks += [replace(block, above=block.above[-MAX_PROSE_LINES:]) for block in found]
        spare += after
    if len(blocks) > MAX_TABLES:
        raise too_large(name, f"more than {MAX_TABLES} tables")
    if any(len(block.sections) > 4 * MAX_SIZES or len(block.series) > MAX_COLUMNS for block in blocks):
        raise too_large(name, f"more than {MAX_SIZES} sizes or {MAX_COLUMNS} measurements")
    return blocks, spare[:MAX_PROSE_LINES], unread


def _lines(part: Part, table: int) -> Iterator[Line]:
    """How each row or column was read, or would have been if the part had no fault."""
    labelled, block = part.labelled, part.block
    facts = {id(fact.series.cells): fact for fact in part.facts if fact.figure}
    for series in [] if block.two_way else labelled.series if labelled else block.series:
        meaning, fact = series.heading, facts.get(id(series.cells))
        line = _located(series, block, table)
        if labelled and series.cells is labelled.names.cells:
            yield replace(line, role="sizes", region=next(iter(meaning.regions), None) or None)
        elif meaning.role == "size":
            yield replace(line, role="alias", region=next(iter(meaning.regions), None) or None)
        elif fact:
            yield replace(
                line,
                role="measurement",
                measurement=fact.point,
                kind=fact.kind,
                unit=fact.unit,
                half=fact.doubled,
            )
        elif meaning.point and part.fault:
            yield replace(
                line, role="measurement", measurement=meaning.point, kind=meaning.kind, unit=meaning.unit
            )
        else:
            yield line


def _located(series: Series, block: Block, table: int) -> Line:
    first, neighbour = (
        series.cells[0],
        block.series[-1] if series.cells is block.series[0].cells else block.series[0],
    )
    across = first.column == neighbour.cells[0].column and first.row != neighbour.cells[0].row
    heading = None if TOLD in series.title else series.title
    return Line(
        table=table,
        row=first.row if across else None,
        column=None if across else first.column,
        heading=heading,
        role="ignore",
    )
