"""Turns a file into tables of text cells. The content tells the format, since names lie or are missing."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

import msgspec

from easefit.charts import limits
from easefit.charts.tables.lists import CAPTION, Item, is_entry, tables_among
from easefit.charts.tables.printful import printful_tables
from easefit.files.errors import FileError, too_large
from easefit.files.text import ZIP, decode, find_separator, split_rows

LONGEST_TITLE = 120  # characters

_HTML = re.compile(r"<(table|tr|div|p|br|li|span)[\s/>]", re.IGNORECASE)
_JSON = re.compile(r'\s*(\{(?!\{|%)|\[\s*[{\["\]])')
_MARKDOWN_RULE = re.compile(r"^(?=[^\n]*\|)(?=[^\n]*-)[-|: \t]+\r?$", re.MULTILINE)
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\xad"))
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # as Japanese and Chinese are typed


@dataclass(frozen=True)
class Table:
    place: str  # the file, and the sheet or table if it has several, for messages
    rows: list[list[str]]  # all of one width; a merged cell's text is in each cell that it covers
    above: list[str] = field(default_factory=list)  # the sheet's name, or the prose since the last table
    below: list[str] = field(default_factory=list)  # the prose after the table, up to the next heading
    outline: list[str] = field(default_factory=list)  # a page's headings over it, outermost first
    added: int = 0  # the number of a row of headings that the file does not have


def read_file(data: bytes, name: str) -> list[Table] | str:
    """The file's tables, or its text if it is JSON that holds none."""
    if len(data) > limits.MAX_BYTES:
        raise too_large(name, f"more than {limits.MAX_BYTES // 1_000_000} MB")
    if data.startswith(ZIP):
        return _tidy(_workbook_tables(data, name), name)
    text = decode(data, name)[0]
    return _json_tables(text, name) or text if _JSON.match(text) else _text_tables(text, name)


def _json_tables(text: str, name: str) -> list[Table]:
    try:
        found = printful_tables(msgspec.json.decode(text)) if "size_tables" in text else []
    except (msgspec.DecodeError, RecursionError) as error:
        raise FileError("unreadable", f"{name} is not a size guide as Printful gives it: {error}.") from None
    return _tidy((Table(_place(name, at), rows, [title]) for at, (title, rows) in enumerate(found)), name)


def _place(name: str, index: int) -> str:
    return f"{name}, table {index + 1}" if index else name


def _text_tables(text: str, name: str) -> list[Table]:
    if (markdown := bool(_MARKDOWN_RULE.search(text))) or _HTML.search(text):
        from easefit.charts.tables.markup import markdown_to_html, read_page

        page = list(read_page(markdown_to_html(text, name) if markdown else text, name))
        if tables := _tidy(_page_tables(_with_lists(page), name), name):
            return tables
        text = "\n".join(
            item if isinstance(item, str) else item[1] for item in page if not isinstance(item, list)
        )
    if len(lines := text.splitlines()) <= limits.MAX_PHRASES and not _is_delimited(text):
        items = _with_lists([line.strip() for line in lines if line.strip()])
        left = sum(isinstance(item, str) and any(map(str.isdigit, item)) for item in items)
        if 2 * left < sum(any(map(str.isdigit, line)) for line in lines):
            return _tidy(_page_tables(items, name), name)
    return _tidy([Table(name, _take(_split(text, name), name))], name)


def _is_delimited(text: str) -> bool:
    """Whether a row of headings is split as the rows under it are. "36,225-231" alone could be one figure."""
    separator = find_separator(text)
    split = [line for line in text.splitlines() if separator and separator in line]
    has_headings = len(split) > 2 and not any(map(str.isdigit, split[0]))
    return has_headings and len({line.count(separator or "") for line in split}) == 1


def _split(text: str, name: str) -> Iterable[list[str]]:
    separator = find_separator(text)
    aligned = len(re.findall(r"(?m)^.*?\S  +\S", text[:65_536]))
    if separator and (separator != "," or 2 * sum("," in line for line in text.splitlines()) > aligned):
        return split_rows(io.StringIO(text, newline=""), separator, name)
    # It was pasted from a page or a PDF. A sentence, or a label with one value, stays whole.
    gap = re.compile(r"\s{2,}" if aligned > 1 else r"\s+(?!\(|(?:cm|in)\b)")
    lines = text.splitlines()
    rows = [
        [line] if re.search(r"([a-z]{3}[.!]|: \S+( cm| in)?)\s*$", line) else gap.split(line.strip())
        for line in lines
    ]
    for row, below in pairwise(rows):
        if 1 < len(row) == len(below) - 1 and all(map(is_entry, row)) and not is_entry(below[0]):
            row.insert(0, "")  # the sizes stand over the figures, and nothing over their headings
    return rows


def _with_lists(page: Sequence[Item]) -> list[Item]:
    items: list[Item] = []
    for is_line, run in groupby(page, lambda item: isinstance(item, str)):
        group = list(run)
        items += tables_among([_clean(str(line)) for line in group]) if is_line else group
    return items


def _take(rows: Iterable[list[str]], name: str) -> list[list[str]]:
    taken = []
    for row in rows:
        while row and not row[-1].strip():
            row.pop()
        taken.append(row)
        if len(taken) > limits.MAX_CELLS:
            raise too_large(name, f"more than {limits.MAX_CELLS:,} rows")
    while taken and not taken[-1]:
        taken.pop()
    return taken


def _workbook_tables(data: bytes, name: str) -> Iterator[Table]:
    from easefit.files.workbook import read_sheets

    sheets = read_sheets(data, name, max_bytes=limits.MAX_UNZIPPED_BYTES, max_cells=limits.MAX_CELLS)
    sheets = [sheet for sheet in sheets if sheet.rows]
    spread = 0
    for title, rows, merges in sheets:
        for (top, left), (bottom, right) in merges:
            if top < len(rows) and left < len(rows[top]):
                for row in rows[top : bottom + 1]:
                    width = len(row[left : right + 1])
                    row[left : right + 1] = [rows[top][left]] * width
                    spread += width + 1
                if spread > 2 * limits.MAX_CELLS:
                    raise too_large(name, "merged cells that overlap")
        yield Table(f'{name}, sheet "{title}"' if len(sheets) > 1 else name, rows, [title])


def _page_tables(page: Iterable[Item], name: str) -> list[Table]:
    """The prose between two tables belongs to the second, unless a heading comes after it."""
    tables: list[Table] = []
    prose: list[str] = []
    outline: dict[int, str] = {}
    headed = False
    for item in page:
        if isinstance(item, str):
            prose.append(item)
        elif isinstance(item, tuple) and (len(item[1]) > LONGEST_TITLE or not any(map(str.isalnum, item[1]))):
            prose.append(item[1])
        elif isinstance(item, tuple):
            level, text = item
            if tables and not headed and level < CAPTION:
                tables[-1].below.extend(prose)
                prose = []
            outline = {above: title for above, title in outline.items() if above < level} | {level: text}
            prose.append(text)
            headed = True
        elif any(map(any, item)):
            tables.append(Table(_place(name, len(tables)), item, prose, [], list(outline.values())))
            outline.pop(CAPTION, None)
            prose, headed = [], False
    if tables:
        tables[-1].below.extend(prose)
    return tables


def _tidy(tables: Iterable[Table], name: str) -> list[Table]:
    tidied: list[Table] = []
    cells = 0
    for table in tables:
        width = max(map(len, table.rows), default=0)
        cells += width * len(table.rows)
        if width > limits.MAX_COLUMNS or cells > limits.MAX_CELLS:
            raise too_large(name, f"more than {limits.MAX_COLUMNS} columns or {limits.MAX_CELLS:,} cells")
        if width:
            rows = [[*map(_clean, row), *[""] * (width - len(row))] for row in table.rows]
            prose = (list(map(_clean, lines)) for lines in (table.above, table.below, table.outline))
            tidied.append(Table(table.place, rows, next(prose), next(prose), next(prose)))
        if len(tidied) > limits.MAX_TABLES:
            raise too_large(name, f"more than {limits.MAX_TABLES} tables")
    return tidied


def _clean(cell: str) -> str:
    text = " ".join(
        cell.strip()[: limits.MAX_CELL_CHARACTERS].translate(_INVISIBLE).translate(_FULL_WIDTH).split()
    )
    # Both ="4-6" and '4-6 are how people stop a spreadsheet from making a date.
    return text[2:-1] if text.startswith('="') and text.endswith('"') else re.sub(r"^'(?=\d)", "", text)
