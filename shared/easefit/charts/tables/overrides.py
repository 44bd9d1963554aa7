"""Puts what the merchant has said of rows and columns in place of the file's own headings."""

from dataclasses import replace
from itertools import groupby

from easefit.charts.options import Line
from easefit.charts.tables.extract import Table
from easefit.charts.wording.headings import WEARERS, told_text
from easefit.charts.wording.vocabulary import REGIONS
from easefit.charts.wording.wearers import is_numeric
from easefit.files.errors import FileError


def overridden(tables: list[Table], lines: list[Line], name: str) -> list[Table]:
    tables = [replace(table, rows=[list(row) for row in table.rows]) for table in tables]
    for line in lines:
        _check(line, name)
        found = False
        for at, table in enumerate(tables):
            if line.table in (None, at + 1):
                tables[at] = table = _with_header(table) if line.column else table
                found |= _rewrite(table, line)
        if not found:
            what = (
                f"row {line.row}"
                if line.row
                else f"column {line.column}"
                if line.column
                else f'heading "{line.heading}"'
            )
            where = f" in table {line.table}" if line.table else ""
            raise FileError("invalid_field", f"{name} has no {what}{where}.", "lines")
    return tables


def _check(line: Line, name: str) -> None:
    units = WEARERS.get(line.measurement or "") or ("cm", "mm", "in")
    if (line.row and line.column) or not (line.row or line.column or line.heading):
        problem = "give a line's row, its column or its heading"
    elif (line.role == "measurement") != bool(line.measurement):
        problem = 'a line names a measurement if, and only if, its role is "measurement"'
    elif line.unit and line.unit not in units:
        problem = f"give {line.measurement or 'a length'} in {' or '.join(units)}"
    elif line.region and line.region not in REGIONS.values():
        problem = f"{line.region} is not a region that easefit knows"
    else:
        return
    raise FileError("invalid_field", f"{name}: {problem}.", "lines")


def _is_header(row: list[str]) -> bool:
    return len(set(filter(None, row))) > 1 and not any(map(is_numeric, row))


def _with_header(table: Table) -> Table:
    """A table that has no headings is given a row for them."""
    first = next((at for at, row in enumerate(table.rows) if any(map(is_numeric, row))), 0)
    if table.added or any(map(_is_header, table.rows[:first])):
        return table
    rows = [*table.rows[:first], [""] * len(table.rows[0]), *table.rows[first:]]
    return replace(table, rows=rows, added=first + 1)


def _rewrite(table: Table, line: Line) -> bool:
    rows, text = table.rows, "" if line.role == "ignore" else told_text(line)
    if line.row:
        at = line.row - 1 + (0 < table.added <= line.row)
        return at < len(rows) and _rewrite_row(rows[at], text)
    if line.column:
        return line.column <= len(rows[0]) and _rewrite_column(table, line.column - 1, text, line.heading)
    wanted = " ".join((line.heading or "").casefold().split())
    places = [(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell.casefold() == wanted]
    for row, column in places:
        beside = rows[row][column + 1 :]
        below = [each[column] for each in rows[row + 1 :]]
        if text:
            rows[row][column] = text
        elif any(map(is_numeric, beside)) and not (below and all(map(is_numeric, below[:1]))):
            _rewrite_row(rows[row], text)
        else:
            _rewrite_column(table, column, text, line.heading)
    return bool(places)


def _rewrite_row(row: list[str], text: str) -> bool:
    figures = next((at for at, cell in enumerate(row) if is_numeric(cell)), None)
    stub = len(row) if not text else figures or 1
    row[:stub] = [text] * stub
    return True


def _rewrite_column(table: Table, column: int, text: str, heading: str | None) -> bool:
    """Where charts stand one under another, a heading says which of them is meant."""
    found = False
    for _, run in groupby(
        enumerate(table.rows, 1), lambda each: each[0] != table.added and _is_title(each[1])
    ):
        rows = [(number, row) for number, row in run if number == table.added or not _is_title(row)]
        headers = [row for number, row in rows if number == table.added or _is_header(row)]
        written = " ".join(row[column] for row in headers).casefold().split()
        if not heading or set(heading.casefold().split()) & set(written):
            for row in headers if text else [row for _, row in rows]:
                row[column], found = text, True
    return found


def _is_title(row: list[str]) -> bool:
    return len(set(filter(None, row))) < 2 and not any(map(is_numeric, row))
