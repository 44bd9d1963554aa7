"""A table whose rows are sorted by what they look like."""

from collections.abc import Iterator
from typing import Literal

from easefit.charts.layout.blocks import Cell, Series
from easefit.charts.tables.extract import Table
from easefit.charts.wording.figures import is_blank
from easefit.charts.wording.headings import heading, leg_length
from easefit.charts.wording.vocabulary import fold
from easefit.charts.wording.wearers import is_numeric

# "names" is a row of measurements' names, and "measure" a row with one name and its figures.
Shape = Literal["blank", "text", "names", "measure", "other"]

HEADER_DEPTH = 4  # rows


def distinct(cells: list[str]) -> list[str]:
    return list(dict.fromkeys(cell for cell in cells if cell))


def names_a_point(row: list[str]) -> int | None:
    """The first column that does. "Taille" is a size in French, but a waist after "Größe"."""
    sized = False
    for column, text in enumerate(row):
        if text and not is_numeric(text):
            if heading(text).point or (sized and fold(text).startswith("taille") and heading(text).unit):
                return column
            sized = sized or heading(text).role == "size"
    return None


def _shape(row: list[str]) -> Shape:
    if all(map(is_blank, row)):
        return "blank"
    if len(cells := distinct(row)) < 2:
        if row.count(cells[0]) > 1 and is_numeric(cells[0]):
            return "other"  # size 30 has an inseam of 30
        return "text"
    if heading(cells[0]).grid and all(map(leg_length, cells[1:])):
        return "names"
    if (at := names_a_point(row)) is None:
        return "other"
    sized = any(text and heading(text).role == "size" for text in row[:at])
    return "measure" if any(map(is_numeric, row[at + 1 :])) and not sized else "names"


def _with_units_named(table: Table) -> Iterator[list[str]]:
    """A row headed only "cm" or "Inches" gives the measurement that is named over it."""
    name = table.above[-1] if table.above else ""
    for row in table.rows:
        first = heading(row[0])
        is_unit = first.role == "qualifier" and first.unit
        if is_unit and heading(name).point and any(map(is_numeric, row[1:2])):
            row = [f"{name} ({row[0]})", *row[1:]]
        elif row[0]:
            holds_more = any(map(is_numeric, row)) or any(heading(text).point for text in distinct(row)[1:])
            name = "" if holds_more else row[0]
        yield row


class Grid:
    def __init__(self, table: Table) -> None:
        self.place, self.rows = table.place, list(_with_units_named(table))
        self.width, self._added = len(table.rows[0]), table.added
        self.shapes = [_shape(row) for row in self.rows]
        self.numeric = [any(map(is_numeric, row)) for row in self.rows]

    def cell(self, row: int, column: int, title: str = "") -> Cell:
        return Cell(self.rows[row][column], self.place, row + 1 - (0 < self._added <= row), column + 1, title)

    def line(self, row: int) -> str:
        return ": ".join(text.rstrip(":") for text in distinct(self.rows[row]))[:400]

    def prose(self, start: int, end: int) -> list[str]:
        return [self.line(row) for row in range(start, end) if self.shapes[row] != "blank"]

    def section(self, start: int) -> list[list[Cell]]:
        """The cells from this row to the next title or gap, without the empty columns."""
        rows: list[int] = []
        for row in range(start, len(self.rows)):
            resumes = not rows or row - 1 in rows[-1:] or is_numeric(self.rows[row][0])
            if self.shapes[row] == "blank" and rows:
                continue
            if self.shapes[row] in ("blank", "text") or not resumes:
                break
            rows.append(row)
        columns = [column for column in range(self.width) if any(self.rows[row][column] for row in rows)]
        return [[self.cell(row, column) for column in columns] for row in rows]

    def end_of(self, cells: list[list[Cell]]) -> int:
        """The row after a section's last."""
        last = cells[-1][0].row
        return last + (0 < self._added <= last)

    def after_gap(self, row: int) -> bool:
        return row == 0 or self.shapes[row - 1] in ("blank", "text")

    def filled(self, start: int, count: int) -> list[int]:
        """The next rows that hold something."""
        near = range(start, min(start + 3 * count, len(self.rows)))
        return [row for row in near if self.shapes[row] != "blank"][:count]


def refuse_strays(cells: list[Cell], before: list[Series], is_last: bool = True) -> None:
    """A decimal comma pushes figures past the last heading. Before it, a size's name has been left out."""
    strays = [cell for cell in cells if is_numeric(cell.text)]
    if strays and any(series.heading.point for series in before):
        advice = "add one, or put quotation marks round decimal commas." if is_last else "name its size."
        raise strays[0].error("no_heading", f"{strays[0].text} has no heading; {advice}")
