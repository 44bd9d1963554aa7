"""One figure of a chart, and what is said round it."""

from dataclasses import dataclass, replace
from statistics import median

from easefit.charts.facts.labels import Entry
from easefit.charts.layout.blocks import Cell, Series
from easefit.charts.options import ChartOptions, FileUnit, Kind
from easefit.charts.wording.figures import PER_UNIT, Figure
from easefit.charts.wording.prose import Said, read_prose
from easefit.files.errors import FileError
from easefit.fit.garment import Category, Dimension


@dataclass(frozen=True)
class Fact:
    entry: Entry
    series: Series
    cell: Cell
    point: Dimension
    variant: str
    figure: Figure | None  # None is an empty cell; the unit is the file's, though the ends are in cm
    kind: Kind = "garment"
    band: Figure | None = None  # the heights that a heading or a footnote gives for its size
    doubled: bool = False

    @property
    def end(self) -> str | None:
        return self.series.heading.end or self.entry.qualifier.end

    @property
    def unit(self) -> FileUnit | None:
        return self.figure.unit if self.figure else None

    @property
    def is_imperial(self) -> bool:
        return self.unit in ("in", "lb", "st")

    def converted(self, unit: FileUnit) -> Fact:
        """`unit` applies unless the cell has its own."""
        if not self.figure:
            return self
        unit = self.figure.unit or unit
        return replace(self, figure=self.figure.times(PER_UNIT[unit], unit))

    def missing(self, size: str) -> FileError:
        reason = f"{size} has no figure; fill it in, or remove this measurement from the chart."
        return self.cell.error("missing_figure", reason)


type Group = list[Fact]  # one measurement of several sizes, in one unit


@dataclass(frozen=True)
class Setting:
    """What is said of a block, nearest first, and what the user has added."""

    said: list[Said]
    options: ChartOptions
    notes: list[str]
    children: bool
    category: Category | None
    kind_before: Kind | None  # of the table before, which a table of lengths shares


def smallest(group: Group) -> float:
    """A figure that has lost a digit is passed over here, and reported when the chart is checked."""
    ends = [end for fact in group if fact.figure for end in fact.figure.ends]
    floor = median(ends) / 4
    return min(end for end in ends if end >= floor)


def said_of(group: Group, setting: Setting) -> list[Said]:
    sections = (group[0].series.section, group[0].entry.section)
    return [read_prose([text]) for text in sections if text] + setting.said


def said_flat(group: Group, setting: Setting) -> bool:
    headings = (group[0].series.heading, group[0].entry.qualifier)
    return any(each.flat for each in headings) or any(said.flat for said in said_of(group, setting))


def leave_out(group: Group, setting: Setting, why: str) -> None:
    setting.notes.append(f'{group[0].cell.place}: "{group[0].series.title}" {why}, and was left out.')
