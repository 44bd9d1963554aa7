"""Streams a file of records (bodies, try-ons, products) whose columns are found by heading."""

import codecs
import io
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import BinaryIO, NamedTuple

from easefit.body.answers import BLANKS
from easefit.errors import invalid_field
from easefit.files.errors import FileError, too_large
from easefit.files.text import SEPARATORS, ZIP, decode, split_rows

BLOCK_BYTES = 1 << 18
MAX_LINE_BYTES = 1 << 22
HEADER_ROWS = 50  # how far down the header may be
# A workbook cannot be streamed.
MAX_WORKBOOK_BYTES = 20_000_000
MAX_UNZIPPED_BYTES = 200_000_000
MAX_WORKBOOK_CELLS = 3_000_000

_UNITS = {
    "cm": "cm", "mm": "mm", "m": "m", "in": "in", "inch": "in", "inches": "in", '"': "in", "ft": "ft",
    "kg": "kg", "kgs": "kg", "lb": "lb", "lbs": "lb", "pounds": "lb", "st": "st",
    "years": "years", "yrs": "years",
}  # fmt: skip
_WITH_UNIT = re.compile(rf"(.+?)(?:[ _,(\[/-]+in)??[ _,(\[/-]+({'|'.join(_UNITS)})\.?[)\]]?", re.IGNORECASE)
_ROUNDED = re.compile(r"\d([.,]\d+E\+\d+|E\+\d\d)", re.IGNORECASE)

type Score = Callable[[list[str]], int]  # how many wanted columns a row names


class Layout(NamedTuple):
    """The columns of a platform's export. Of a column's headings, the first that a file has counts."""

    name: str
    columns: Mapping[str, Sequence[str]]
    fits: Callable[[Collection[str]], bool]  # is given the columns that were found


class Record(NamedTuple):
    row: int  # from 1, as a spreadsheet shows it
    cells: dict[str, str]  # stripped, without blanks; empty if the row has a problem
    problem: str | None = None  # why this row cannot be read, as a message for the user

    @property
    def filled(self) -> dict[str, str]:
        """Without the cells that say "n/a" or the like."""
        return {name: text for name, text in self.cells.items() if text.lower() not in BLANKS}


@dataclass(frozen=True)
class Records:
    """Iterate it once."""

    columns: list[str]  # the wanted columns that were found, in the file's order
    ignored: list[str]  # the other headings
    units: dict[str, str]  # by column, where its heading gives one: cm, mm, m, in, ft, kg, lb, st, years
    positions: dict[str, int]  # by column, from 1
    records: Iterator[Record]
    layout: str | None = None  # where the file is an export

    def __iter__(self) -> Iterator[Record]:
        return self.records


def read_records(
    source: BinaryIO, name: str, columns: Mapping[str, Collection[str]], layouts: Sequence[Layout] = ()
) -> Records:
    """`columns` maps each wanted column to its other names. The first of `layouts` that fits replaces it."""
    wanted = {_key(synonym): column for column, synonyms in columns.items() for synonym in synonyms}
    wanted |= {_key(column): column for column in columns}
    known = {
        _key(h): column for one in layouts for column, names in one.columns.items() for h in names
    } | wanted

    def score(row: list[str]) -> int:
        return len({found[0] for heading in row if (found := _match(heading, known))})

    best: tuple[int, int, Iterator[list[str]]] = (0, 0, iter(()))
    for rows in _candidates(source, name, score):
        top = list(islice(rows, HEADER_ROWS))
        scores = [score(row) for row in top]
        if max(scores, default=0) > best[0]:
            at = scores.index(max(scores))
            best = (scores[at], at, chain(top[at:], rows))
    found, at, rows = best
    if not found:
        message = f"{name} has no row of headings; start it with a row such as: {', '.join(columns)}."
        raise FileError("no_header", message, file=name)

    header = [heading.strip() for heading in next(rows)]
    places = {_key(heading): position for position, heading in reversed(list(enumerate(header, 1)))}
    for layout in layouts:
        exported = {
            column: place
            for column, headings in layout.columns.items()
            if (place := next(filter(None, (places.get(_key(heading)) for heading in headings)), None))
        }
        if layout.fits(exported):
            records = _records(rows, at + 2, header, exported, name)
            others = [text for at, text in enumerate(header, 1) if text and at not in exported.values()]
            return Records(list(exported), others, {}, exported, records, layout.name)
    positions: dict[str, int] = {}
    units, ignored = {}, []
    for position, heading in enumerate(header, 1):
        if not (match := _match(heading, wanted)):
            ignored += [heading] if heading else []
            continue
        column, unit = match
        if column in positions:
            first = header[positions[column] - 1]
            message = f'{name}, row {at + 1}: "{first}" and "{heading}" both give {column}; remove one.'
            raise FileError("duplicate_heading", message, column, file=name, row=at + 1, column=position)
        positions[column] = position
        if unit:
            units[column] = unit
    return Records(
        list(positions), ignored, units, positions, _records(rows, at + 2, header, positions, name)
    )


def ignored_note(name: str, headings: list[str]) -> list[str]:
    return [f"{name}: these columns are ignored: {', '.join(headings)}"] if headings else []


def read_id(text: str, column: str) -> str:
    """An id that a spreadsheet or a data frame may have taken for a number."""
    if _ROUNDED.fullmatch(text):
        raise invalid_field(column, f'a spreadsheet has rounded "{text}". Export it with the column as text.')
    if re.fullmatch(r"[1-9]\d{0,2}([,\xa0\u202f]\d{3})+", text):  # not points, which a real id may have
        return re.sub(r"\D", "", text)
    return whole[1] if (whole := re.fullmatch(r"(\d+)[.,]0", text)) else text


def optional_id(text: str) -> str:
    """A SKU or an id that a row can do without, so one that a spreadsheet has rounded is dropped.

    Shopify puts an apostrophe before a SKU that would be taken for a number.
    """
    return "" if _ROUNDED.fullmatch(text) else re.sub(r"^(\d+)\.0$", r"\1", text.lstrip("'"))


def _key(heading: str) -> str:
    return re.sub(r"[\s_\-\ufeff\u200b]+", "", unicodedata.normalize("NFKC", heading)).rstrip(":*").casefold()


def _match(heading: str, wanted: Mapping[str, str]) -> tuple[str, str | None] | None:
    if len(heading) > 100:
        return None
    with_unit = _WITH_UNIT.fullmatch(" ".join(heading.split()))
    if with_unit and (column := wanted.get(_key(with_unit[1]))):
        return column, _UNITS.get(with_unit[2].casefold())
    return (wanted[_key(heading)], None) if _key(heading) in wanted else None


def _records(
    rows: Iterable[list[str]], start: int, header: list[str], positions: dict[str, int], name: str
) -> Iterator[Record]:
    width = max(position for position, heading in enumerate(header, 1) if heading)
    indexes = [(column, position - 1) for column, position in positions.items()]
    for number, row in enumerate(rows, start):
        if len(row) > width and "".join(row[width:]).strip():
            problem = (
                f"{name}, row {number} has more cells than the {width} headings; "
                "put quotation marks round any cell that holds the separator."
            )
            yield Record(number, {}, problem)
            continue
        cells = {column: text for column, at in indexes if at < len(row) and (text := row[at].strip())}
        if cells or "".join(row).strip():
            yield Record(number, cells)


def _candidates(source: BinaryIO, name: str, score: Score) -> Iterator[Iterator[list[str]]]:
    """The rows of each sheet, or of the text."""
    head = _read(source, BLOCK_BYTES)
    if head.startswith(ZIP):
        from easefit.files.workbook import read_sheets

        data = head + _read(source, MAX_WORKBOOK_BYTES)
        if len(data) > MAX_WORKBOOK_BYTES:
            raise FileError("too_large", f"{name} is too large for a workbook; save it as CSV.", file=name)
        for sheet in read_sheets(data, name, max_bytes=MAX_UNZIPPED_BYTES, max_cells=MAX_WORKBOOK_CELLS):
            yield iter(sheet.rows)
        return
    lines = chain.from_iterable(io.StringIO(text, newline="") for text in _blocks(head, source, name))
    top = list(islice(lines, HEADER_ROWS))

    def headings_found(separator: str) -> tuple[int, bool]:
        found = max(map(score, split_rows((line[:4096] for line in top), separator, name)), default=0)
        return found, any(separator in line for line in top[:1])

    # With one column, a comma can only be a decimal comma: splitting at it would flag every row.
    separator = max(SEPARATORS, key=headings_found)
    yield split_rows(chain(top, lines), separator, name)


def _read(source: BinaryIO, size: int) -> bytes:
    data = bytearray()
    while len(data) < size and (more := source.read(size - len(data))):  # a pipe may give less
        data += more
    return bytes(data)


def _blocks(head: bytes, source: BinaryIO, name: str) -> Iterator[str]:
    """Text in blocks of whole lines, each decoded by itself: the first accent may come late."""
    blocks: Iterable[bytes] = chain([head], iter(lambda: _read(source, BLOCK_BYTES), b""))
    if b"\0" in head:  # UTF-16 or 32, which cannot be cut at a newline byte
        encoding = decode(head[:1024], name)[1]
        blocks = (text.encode() for text in codecs.iterdecode(blocks, encoding, "replace"))
    rest = b""
    for block in blocks:
        rest += block
        if cut := rest.rfind(b"\n") + 1 or rest.rfind(b"\r", 0, -1) + 1:
            yield decode(rest[:cut], name)[0]
            rest = rest[cut:]
        if len(rest) > MAX_LINE_BYTES:
            raise too_large(name, f"a line of more than {MAX_LINE_BYTES >> 20} MB")
    if rest:
        yield decode(rest, name)[0]
