"""A chart's table with its orientation taken away: series of cells, one cell for each entry."""

from dataclasses import dataclass, field
from typing import NamedTuple

from easefit.charts.wording.headings import TOLD, Heading
from easefit.files.errors import FileError
from easefit.fit.garment import Category


class Cell(NamedTuple):
    text: str
    place: str
    row: int  # from 1
    column: int
    title: str = ""  # its heading as written

    def error(self, code: str, reason: str, field: str | None = None) -> FileError:
        title = f'"{self.title}"' if self.title and TOLD not in self.title else f"column {self.column}"
        message = f"{self.place}, row {self.row}, {title}: {reason}"
        return FileError(code, message, field, row=self.row, column=self.column)


@dataclass(frozen=True)
class Series:
    """A column where sizes go down the table, and a row where they go across."""

    title: str
    heading: Heading
    cells: list[Cell]
    section: str = ""  # the subtitle over this row

    @property
    def texts(self) -> list[str]:
        return [cell.text for cell in self.cells]


@dataclass(frozen=True)
class Block:
    place: str
    series: list[Series]  # the first names the sizes, unless another is headed "Size"
    sections: list[str]  # the subtitle over each entry
    above: list[str]  # titles
    below: list[str] = field(default_factory=list)  # footnotes
    outline: list[str] = field(default_factory=list)  # the page's headings over it, outermost first
    category: Category | None = None  # where the layout itself shows it
    two_way: bool = False  # it is a grid, so its series are not rows or columns of the file
    fault: FileError | None = None  # why its table could not be laid out; it then has no series
