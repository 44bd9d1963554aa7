"""Charts with a column for each size."""

import re
from itertools import takewhile

from easefit.charts.layout.blocks import Block, Series
from easefit.charts.layout.grid import HEADER_DEPTH, Grid, distinct, names_a_point, refuse_strays
from easefit.charts.layout.sizes_down import has_figures_below
from easefit.charts.wording.figures import is_blank
from easefit.charts.wording.headings import heading, leg_length, read_heading
from easefit.charts.wording.vocabulary import MARGINS, SIZE, fold
from easefit.charts.wording.wearers import is_childs_size, is_numeric

MAX_HEAD_ROWS = 20  # regional sizes and the like, over the first measurement

_NUMBERED = re.compile(r"n[or]\.? ?\d+", re.IGNORECASE)


def head_rows(grid: Grid, start: int, row: int) -> list[int]:
    """The rows that name the sizes over this measurement: itself, if it is all there is."""
    columns = [column for column, text in enumerate(grid.rows[row]) if is_numeric(text)]
    heads: list[int] = []
    for at in range(row - 1, max(start, row - MAX_HEAD_ROWS) - 1, -1):
        covered = sum(bool(grid.rows[at][column]) for column in columns)
        lone = grid.shapes[at] == "text" and covered and not grid.rows[at][0] and len(columns) == 1
        if lone or (grid.shapes[at] in ("other", "names") and 2 * covered >= len(columns) - 1 and covered):
            heads.insert(0, at)
        elif grid.shapes[at] == "blank" and _sized_above(grid, at, start):
            continue
        elif any(not grid.numeric[head] or _sized(grid, head) for head in heads):
            break
    more = [at for at in grid.filled(row + 1, 1) if grid.shapes[at] == "measure"]
    named = heading(grid.rows[row][names_a_point(grid.rows[row]) or 0])
    if heads or "measure" in grid.shapes[max(start, row - 1) : row]:
        return heads
    below = takewhile(lambda at: grid.shapes[at] in ("measure", "other"), range(row + 1, len(grid.rows)))
    if any(_sized(grid, at) for at in below):  # the sizes are named under their figures
        return [row]
    says_size = SIZE.search(fold(" ".join(grid.rows[row][: columns[0]])))  # "Bust size"
    if more and (named.point in ("age", "height") or says_size):
        return [row]
    if more and named.point in ("waist", "neck", "inseam", "length") and not named.taken:
        return [row] if all(re.fullmatch(r"\d\d([.,]5| ?½)?", grid.rows[row][c]) for c in columns) else []
    return heads


def _sized_above(grid: Grid, gap: int, start: int) -> bool:
    """Whether empty rows only part one row of sizes from the next."""
    above = [row for row in range(max(start, gap - HEADER_DEPTH), gap) if grid.shapes[row] != "blank"]
    return bool(above) and grid.shapes[above[-1]] == "other" and _sized(grid, above[-1])


def _sized(grid: Grid, row: int) -> bool:
    return heading(distinct(grid.rows[row])[0]).role == "size"


def sizes_across(grid: Grid, heads: list[int], row: int) -> tuple[int, int, Block]:
    sized = [head for head in heads if _sized(grid, head)]
    plain = [head for head in heads if heading(distinct(grid.rows[head])[-1]).role != "qualifier"]
    wordy = [
        head
        for head in plain
        if not (grid.numeric[head] and grid.rows[head][0])
        or all(map(is_childs_size, distinct(grid.rows[head])[1:]))
    ]
    top = sized[0] if sized else (wordy or plain or heads)[-1]
    # Rows over the sizes are the style's number and so on, unless they group the sizes.
    heads = [head for head in heads if head >= top or head not in plain or head in wordy[-1:]]
    heads = [head for head in heads if head >= top or not any(":" in text for text in grid.rows[head])]
    members, end = dict.fromkeys([top, *heads], ""), row + 1
    section = ""
    for at in range(heads[-1] + 1, len(grid.rows)):
        if grid.shapes[at] == "text":
            section = section if heading(grid.line(at)).point else grid.line(at)
        elif at > row and grid.shapes[at] != "blank" and _starts_another(grid, at, top):
            break
        elif grid.numeric[at] or (_has_words(grid.rows[at]) and not grid.after_gap(at)):
            members[at], end = section, at + 1

    measures = [at for at in members if grid.shapes[at] == "measure"]
    name = names_a_point(grid.rows[row]) or 0
    columns = _size_columns(grid, range(name + 1, grid.width), top, heads, measures)
    if not columns:
        return row, row + 1, Block(grid.place, [], [], [])
    units = [
        c for c in range(columns[0], grid.width) if fold(grid.rows[top][c]) in ("unit", "uom", "einheit")
    ]
    series = []
    previous: list[str] = []
    margins = [bool(MARGINS.match(fold(text))) or "±" in text for text in grid.rows[top][: columns[0]]]
    for at, subtitle in members.items():
        stub = [
            "" if is_numeric(text) or is_blank(text) or margin else text
            for text, margin in zip(grid.rows[at], margins, strict=False)
        ]
        first = next((column for column, text in enumerate(stub) if text), 0)
        # A merged cell that was saved as text is in its first row alone: "Bust" over "cm", "Body" over "Hip".
        merged = any(heading(text).role == "qualifier" for text in (stub[first], *previous[:first]))
        if previous and merged and at not in heads:
            stub[:first] = previous[:first]
        previous = stub
        parts = distinct(stub + [grid.rows[at][column] for column in units if at != top])
        title = " ".join(parts)
        cells = [grid.cell(at, column, title) for column in columns]
        series.append(Series(title, read_heading(parts), cells, subtitle))
    if len(heads) == len(plain) or top == row:
        for column, size in zip(columns, series[0].cells, strict=True):
            if not size.text and len(sized) < 2:
                is_last = not any(cell.text for cell in series[0].cells if cell.column > size.column)
                refuse_strays([grid.cell(at, column) for at in measures], series, is_last)
    first_row = next(head for head in heads if head == top or not any(grid.rows[head][: columns[0]]))
    return first_row, end, Block(grid.place, series, [""] * len(columns), [])


def _has_words(row: list[str]) -> bool:
    """A row of letter sizes or of ticks, unlike a remark, has a cell for each size."""
    cells = distinct(row)
    return len(cells) > 2 or (len(cells) == 2 and leg_length(cells[0]) is not None)


def _size_columns(
    grid: Grid, candidates: range, top: int, heads: list[int], measures: list[int]
) -> list[int]:
    """Those that hold a size, rather than a description, a tolerance or a grade."""
    columns: list[int] = []
    for column in candidates:
        label = grid.rows[top][column]
        # An empty heading is part of one that is merged, from the left or from above.
        names = [label] if label else [grid.rows[top][column - 1], *(grid.rows[at][column] for at in heads)]
        names += [grid.rows[at][column] for at in heads if MARGINS.match(fold(grid.rows[at][column]))]
        if any(heading(name).role == "bookkeeping" and not _NUMBERED.fullmatch(name) for name in names):
            continue
        cells = [grid.rows[at][column] for at in measures]
        # A size whose figures are mistyped or missing must be reported, so it is kept.
        mistyped = any(cell[:1].isdigit() for cell in cells) or (columns and all(map(is_blank, cells)))
        if any(map(is_numeric, cells)) or (0 < len(label) <= len("XX-Large") and mistyped):
            columns.append(column)
    return columns


def _starts_another(grid: Grid, row: int, top: int) -> bool:
    cells = distinct(grid.rows[row])
    following = [grid.shapes[at] for at in grid.filled(row + 1, HEADER_DEPTH)]
    if grid.shapes[row] == "measure":  # a table of leg lengths has only "Length" to head it
        legs = heading(cells[0]).point in ("length", "inseam") and all(map(leg_length, cells[1:]))
        below = [distinct(grid.rows[at])[0] for at in grid.filled(row + 1, 1)]
        return legs and grid.after_gap(row) and any(heading(text).point == "inseam" for text in below)
    if grid.shapes[row] == "names" and has_figures_below(grid, row):
        return True
    if "measure" not in following:
        return grid.after_gap(row) and not grid.numeric[row] and len(cells) > 2
    if grid.rows[row] == grid.rows[top] or not grid.numeric[row]:
        return grid.after_gap(row) or _sized(grid, row) or grid.rows[row] == grid.rows[top]
    same = cells[0] == distinct(grid.rows[top])[0] and fold(cells[0]) != "taille"
    return same or (grid.after_gap(row) and (_sized(grid, row) or is_numeric(cells[0])))
