"""XLSX sheets as rows of text."""

import datetime
import io
import re
import zipfile
from typing import NamedTuple
from xml.parsers import expat

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from easefit.files.errors import FileError, too_large

MAX_SHEETS = 50
MAX_MEMBERS = 2000
MAX_TEXT = 200_000_000  # characters, were every cell to hold the longest shared string

_REFERENCE = re.compile(r"([A-Za-z]{1,3})(\d{1,7})")


class Sheet(NamedTuple):
    name: str
    rows: list[list[str]]
    merges: list[tuple[tuple[int, int], tuple[int, int]]]  # first and last (row, column), from 0


def read_sheets(data: bytes, name: str, *, max_bytes: int, max_cells: int) -> list[Sheet]:
    """The visible sheets, each from cell A1."""
    try:
        _check_size(data, name, max_bytes, max_cells)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        if len(book.sheets_metadata) > MAX_SHEETS:
            raise too_large(name, f"more than {MAX_SHEETS} sheets")
        sheets = []
        for about in book.sheets_metadata:
            if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=True)
                rows = [[_text(value) for value in row] for row in sheet.to_python(skip_empty_area=False)]
                sheets.append(Sheet(about.name, rows, sheet.merged_cell_ranges or []))
        return sheets
    except FileError, KeyboardInterrupt, SystemExit:
        raise
    except BaseException as error:  # a panic in calamine's Rust is not an Exception
        message = f"{name} is not an XLSX workbook that can be opened; save it again as XLSX or CSV."
        raise FileError("unreadable", message, file=name) from error


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # the digits that a spreadsheet keeps
    if isinstance(value, datetime.date):
        return value.isoformat()
    return str(value)


def _check_size(data: bytes, name: str, max_bytes: int, max_cells: int) -> None:
    """Calamine allocates a sheet's whole rectangle, so one far-off cell would exhaust memory."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
        if len(members) > MAX_MEMBERS or sum(member.file_size for member in members) > max_bytes:
            raise too_large(name, f"more than {max_bytes // 1_000_000} MB or {MAX_MEMBERS} parts unzipped")
        names = {member.filename.lower() for member in members}
        if "xl/workbook.xml" not in names or names & {"xl/workbook.bin", "content.xml"}:
            raise ValueError("another kind of zip file")
        cells = longest = 0
        for member in members:
            with archive.open(member) as part:
                content = part.read(member.file_size)
            if re.search(rb"[<:](sheetData|sst)\b", content.replace(b"\0", b"")):
                extent = _Extent(name, max_cells - cells)
                extent.measure(content)
                cells += extent.rows * extent.columns
                longest = max(longest, extent.longest)
        if cells * longest > MAX_TEXT * max(1, max_bytes // 20_000_000):
            raise too_large(name, "too much text")


class _Extent:
    """Follows a part's XML to find how far its values reach."""

    def __init__(self, name: str, max_cells: int) -> None:
        self.name, self.max_cells = name, max_cells
        self.row = self.column = self.rows = self.columns = self.length = self.longest = 0

    def measure(self, content: bytes) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._start
        parser.CharacterDataHandler = self._characters
        parser.StartDoctypeDeclHandler = self._doctype
        parser.Parse(content, True)

    def _doctype(self, *_: object) -> None:
        raise ValueError("no workbook declares entities")

    def _characters(self, text: str) -> None:
        self.length += len(text)
        self.longest = max(self.longest, self.length)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        if tag == "row":
            self.row, self.column = int(attributes.get("r", self.row + 1)), 0
        elif tag == "c":
            self.column += 1
            self.length = 0
            if "r" in attributes:
                if not (reference := _REFERENCE.fullmatch(attributes["r"])):
                    raise ValueError("not a cell reference")
                self.row, self.column = int(reference[2]), 0
                for letter in reference[1].upper():
                    self.column = self.column * 26 + ord(letter) - ord("A") + 1
        elif tag == "si":
            self.length = 0
        elif tag in ("v", "is"):
            self.rows, self.columns = max(self.rows, self.row, 1), max(self.columns, self.column, 1)
            if self.rows * self.columns > self.max_cells:
                raise too_large(self.name, f"too many cells, up to row {self.rows}, column {self.columns}")
        elif tag == "sst" and int(attributes.get("uniqueCount", 0)) > 10_000_000:
            raise too_large(self.name, "too much text")
