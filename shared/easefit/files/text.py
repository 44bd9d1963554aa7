"""Bytes to text, and delimited text to rows."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from easefit.files.errors import FileError

ZIP = b"PK\x03\x04"  # how an XLSX workbook starts
# In order of preference. With every code page on offer, a short Western file is taken for another.
ENCODINGS = ["utf_8", "utf_32", "utf_16", "cp1252", "utf_16_le"]
SEPARATORS = "\t;|,"  # the comma is last, as it also marks decimals

csv.field_size_limit(1 << 20)  # a product's description may hold a picture, and the default is 128 kB

_QUOTED = re.compile(r'(?:^|(?<=[,;\t|]))"(?:[^"]|"")*+"', re.MULTILINE)
_DECLARED = re.compile(r'"?sep=([^\w\r\n"])', re.IGNORECASE)


def decode(data: bytes, name: str) -> tuple[str, str]:
    """The text and its encoding."""
    from charset_normalizer import from_bytes

    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=10, preemptive_behaviour=False)
    readable = [match for match in matches if "\0" not in str(match)]
    if not readable:
        message = f"{name} is neither text nor XLSX; save it as CSV (UTF-8) or XLSX."
        raise FileError("unreadable", message, file=name)
    best = min(readable, key=lambda match: ENCODINGS.index(match.encoding))
    return str(best).lstrip("\ufeff"), best.encoding


def find_separator(text: str) -> str | None:
    """The separator that splits the most lines into the same number of cells."""
    if declared := _DECLARED.match(text):
        return declared[1]
    lines = _QUOTED.sub("", text[:65_536]).splitlines()

    def agreement(separator: str) -> float:
        widths = Counter(line.count(separator) for line in lines if separator in line)
        if not widths:
            return 0
        # Spreadsheets pad rows to one width and people do not, so any split line counts for something.
        score = max(widths.values()) + widths.total()
        return score * 0.7 if separator == "," else score

    best = max(SEPARATORS, key=agreement)
    return best if agreement(best) else None


def split_rows(lines: Iterable[str], separator: str, name: str) -> Iterator[list[str]]:
    count = 0
    try:
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True):
            count += 1
            yield row
    except csv.Error:
        message = f"{name}, row {count + 1}: a cell never ends; look for a quotation mark left open."
        raise FileError("unreadable", message, file=name, row=count + 1) from None
