"""Finds the charts among a table's rows, whether their sizes go down or across."""

from dataclasses import replace

from easefit.charts.layout.blocks import Block, Series
from easefit.charts.layout.grid import Grid
from easefit.charts.layout.sizes_across import head_rows, sizes_across
from easefit.charts.layout.sizes_down import has_figures_below, sizes_down
from easefit.charts.layout.two_way import read_conversions, read_grid
from easefit.charts.tables.extract import Table
from easefit.charts.wording.wearers import is_numeric
from easefit.files.errors import FileError

type Found = tuple[int, int, Block]  # from its first row, up to the row after its last


def find_blocks(table: Table) -> tuple[list[Block], list[str], list[str]]:
    """The table's charts, the prose that is left after the last, and notes on the figures in no chart."""
    grid = Grid(table)
    try:
        found, unread = _measured(grid), []
    except FileError as error:
        return [Block(table.place, [], [], table.above, outline=table.outline, fault=error)], table.below, []
    taken = {row for top, end, _ in found for row in range(top, end)}
    for row in range(len(grid.rows)):
        if row not in taken and _starts_section(grid, row) and (cells := grid.section(row)):
            rows = range(row, grid.end_of(cells))
            if taken.isdisjoint(rows) and (block := read_conversions(cells)):
                found.append((row, rows.stop, block))
                taken.update(rows)
    blocks: list[Block] = []
    start, above = 0, table.above
    for top, end, block in sorted(found, key=lambda each: each[0]):
        above = above + grid.prose(start, top)
        blocks += _side_by_side(replace(block, above=above, outline=table.outline))
        unread += _unread_rows(grid, range(start, top)) + _unread_within(grid, range(top, end), block)
        above, start = [], end
    unread += _unread_rows(grid, range(start, len(grid.rows)))
    notes = [f"{table.place}: the figures in {_listed(unread)} are in no chart, and were left out."]
    return blocks, above + grid.prose(start, len(grid.rows)) + table.below, notes if unread else []


def _measured(grid: Grid) -> list[Found]:
    found: list[Found] = []
    start = row = 0
    while row < len(grid.rows):
        if _starts_section(grid, row) and (block := read_grid(cells := grid.section(row))):
            top, end = row, grid.end_of(cells)
        elif grid.shapes[row] == "names" and has_figures_below(grid, row):
            top, end, block = sizes_down(grid, start, row)
        elif grid.shapes[row] == "measure" and (heads := head_rows(grid, start, row)):
            top, end, block = sizes_across(grid, heads, row)
        else:
            row += 1
            continue
        if block.two_way or any(series.heading.point or series.heading.grid for series in block.series):
            found.append((top, end, block))
        start = row = end
    return found


def _starts_section(grid: Grid, row: int) -> bool:
    return grid.after_gap(row) and not is_numeric(grid.rows[row][0])


def _unread_rows(grid: Grid, rows: range) -> list[str]:
    return [
        f"row {grid.cell(row, 0).row}" for row in rows if grid.numeric[row] and grid.shapes[row] != "text"
    ]


def _unread_within(grid: Grid, rows: range, block: Block) -> list[str]:
    """Rows and columns of a chart, such as its tolerances, that no series takes a cell from."""
    if block.two_way:
        return []
    used = [cell for series in block.series for cell in series.cells]
    used_rows, used_columns = {cell.row for cell in used}, {cell.column for cell in used}
    first_row = min(used_rows, default=0)
    unread = []
    for cell in (grid.cell(row, column) for row in rows for column in range(grid.width)):
        if cell.row >= first_row and is_numeric(cell.text):
            if cell.row not in used_rows:
                unread.append(f"row {cell.row}")
            elif cell.column not in used_columns:
                unread.append(f"column {cell.column}")
    return list(dict.fromkeys(unread))


def _listed(places: list[str]) -> str:
    more = f" and {len(places) - 8} more" if len(places) > 8 else ""
    return ", ".join(places[:8]) + more


def _side_by_side(block: Block) -> list[Block]:
    """A size column that comes again after some measurements starts another table."""
    groups: list[list[Series]] = [[]]
    for at, series in enumerate(block.series):
        again = series.heading.role == "size" and series.cells[0].column != block.series[0].cells[0].column
        after_gap = at and series.cells[0].column > block.series[at - 1].cells[0].column + 1
        if again and after_gap and any(other.heading.point for other in groups[-1]):
            groups.append([])
        groups[-1].append(series)
    if not any(series.heading.point for series in groups[-1]):
        return [block]
    return [replace(block, series=group) for group in groups]
