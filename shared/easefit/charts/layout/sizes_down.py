"""Charts with a row for each size."""

from easefit.charts.layout.blocks import Block, Series
from easefit.charts.layout.grid import HEADER_DEPTH, Grid, distinct, refuse_strays
from easefit.charts.wording.figures import is_blank
from easefit.charts.wording.headings import heading, leg_length, read_heading
from easefit.charts.wording.vocabulary import fold
from easefit.charts.wording.wearers import is_numeric
from easefit.size_names import parse_size


def has_figures_below(grid: Grid, row: int) -> bool:
    if heading(distinct(grid.rows[row])[0]).grid:
        return True
    columns = [column for column, text in enumerate(grid.rows[row]) if text and heading(text).point]
    starts_with_point = heading(distinct(grid.rows[row])[0]).point is not None
    for below in grid.filled(row + 1, HEADER_DEPTH + 2):
        if grid.shapes[below] == "measure" or (grid.shapes[below] == "names" and grid.after_gap(below)):
            return False
        first = heading(distinct(grid.rows[below])[0])
        if grid.shapes[below] == "names" and starts_with_point and first.role == "size":
            return False  # a title with commas in it: "Bust, waist and hip"
        if grid.shapes[below] == "other" and any(
            map(is_numeric, grid.rows[below][min(columns, default=0) :])
        ):
            return True
    return False


def sizes_down(grid: Grid, start: int, row: int) -> tuple[int, int, Block]:
    near = [row, *grid.filled(row + 1, HEADER_DEPTH)]
    left = min(
        next(c for c, text in enumerate(grid.rows[r]) if text) for r in near if r == row or grid.numeric[r]
    )
    header = [row]
    while header[0] > start and len(header) < 3 and _groups(grid, header[0] - 1, left):
        header.insert(0, header[0] - 1)
    for below in grid.filled(row + 1, HEADER_DEPTH - 1):
        if not _subheads(grid, below, header[-1], left):
            break
        header.append(below)

    entries: list[int] = []
    sections: list[str] = []
    section, end = "", header[-1] + 1
    for at in range(end, len(grid.rows)):
        shape = grid.shapes[at]
        if shape == "text" and _is_size(grid.line(at)) and not grid.after_gap(at):
            entries.append(at)
            sections.append(section)
            end = at + 1
        elif shape == "text":
            section = grid.line(at)
        elif shape == "names" or (shape == "measure" and grid.after_gap(at)):
            break
        elif shape != "blank":
            cells = distinct(grid.rows[at])
            if not grid.numeric[at] and (heading(cells[0]).role == "size" or grid.after_gap(at)):
                break
            if not _is_aside(cells[0]):
                entries.append(at)
                sections.append(section)
                end = at + 1

    series: list[Series] = []
    for column, parts in enumerate(_header_parts(grid, header)):
        title = " ".join(parts)
        entry_cells = [grid.cell(at, column, title) for at in entries]
        if not parts and column > left:
            refuse_strays(entry_cells, series)
        if any(cell.text for cell in entry_cells):
            series.append(Series(title, read_heading(parts), entry_cells))
    # A title that was split at a comma looks like a row of groups, so it is read as both.
    return row if grid.rows[header[0]][left] else header[0], end, Block(grid.place, series, sections, [])


def _is_size(text: str) -> bool:
    """Whether a lone cell is a size whose figures are missing. Any other lone cell is a subtitle."""
    size = parse_size(text)
    return size.is_letters or size.is_number


def _is_aside(label: str) -> bool:
    """A row such as "Tolerance", "Total" or "Updated:" is no size."""
    if any(map(str.isdigit, label)) or is_blank(label):
        return False
    remark = label.endswith(":") and len(label) > len("X-Large:")
    return remark or heading(label).role == "bookkeeping" or fold(label) in ("total", "sum", "summe")


def _groups(grid: Grid, row: int, left: int) -> bool:
    """Whether this row groups the headings under it, rather than being a title."""
    cells = grid.rows[row]
    if grid.shapes[row] == "blank" or grid.numeric[row]:
        return False
    if not any(cells[: left + 1]):
        return True
    named = [heading(text) for text in distinct(cells)]
    telling = all(each.kind or each.unit or each.variant or each.role == "size" for each in named)
    return len(named) > 1 and (telling or cells[left] == grid.rows[row + 1][left])


def _subheads(grid: Grid, row: int, above: int, left: int) -> bool:
    cells = grid.rows[row]
    unnamed = cells[left] in ("", grid.rows[above][left])
    if grid.numeric[row]:  # only the leg lengths of a grid are numbers
        return unnamed and all(leg_length(text) or not is_numeric(text) for text in cells)
    if grid.shapes[row] == "text" and cells[left]:
        return False
    return unnamed or heading(cells[left]).role in ("size", "qualifier", "bookkeeping")


def _header_parts(grid: Grid, header: list[int]) -> list[list[str]]:
    """A merged heading that was saved as text is in its first column alone."""
    columns: list[list[str]] = []
    for column in range(grid.width):
        parts = [grid.rows[row][column] for row in header]
        for depth, part in enumerate(parts):
            if part or not columns or not any(parts[depth:]):
                if not columns or part != columns[-1][depth]:
                    break
                continue
            beside = columns[-1]
            # A heading with nothing under it spans rows, not columns.
            if any(beside[depth + 1 :]) and heading(beside[depth]).role != "size":
                parts[depth] = beside[depth]
        columns.append(parts)
    return [distinct(parts) for parts in columns]
