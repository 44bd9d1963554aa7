"""Tables that are written as lines: labels with their values, or one cell on each line."""

import re
from bisect import bisect
from collections.abc import Iterator

from easefit.charts.wording import vocabulary as say
from easefit.charts.wording.figures import is_blank
from easefit.charts.wording.headings import heading
from easefit.charts.wording.wearers import is_childs_size, is_numeric

type Rows = list[list[str]]
type Item = str | tuple[int, str] | Rows  # a line of a page, a heading with its level, or a table

CAPTION = 7  # the level of a heading that is one table's alone
ONE_SIZE = "One size"
LONGEST_CELL, LONGEST_LINE, WIDEST = 40, 400, 30

_FIGURE_FIRST = re.compile(r"\W?\d")
_LETTERS = r"(?:\d?x{0,5}[sl]|m|\dx|sm|med|md|lg|pp?|g{1,3}|(?:x+|\dx|extra)?[- ]?(?:small|large)|medium)"
_NUMBERED = r"(?:(?:us|uk|eu|au|w) ?)?\d{1,3}(?:[/-]\d\d?)?[a-z]?"
_NAME = rf"(?:{_LETTERS}(?: ?[/-] ?{_LETTERS})?|(?:one|free)[- ]?size|os|{_NUMBERED})"
_SIZE_WORD = rf"(?:{say.unaccented(say.HEADINGS['size'])})"
_SIZE = re.compile(
    rf"\W*({_SIZE_WORD}\W*)?(?P<name>{_NAME}(?: ?\([^()]*\))?)(?: {_SIZE_WORD})?\W*", re.IGNORECASE
)
_SIZE_IN_PROSE = re.compile(rf"\b{_SIZE_WORD}:? (?P<name>{_NAME})(?![\w'])", re.IGNORECASE)
_UNIT = r"""(?: ?(?:cms?|mm|inch(?:es)?|in|kg|lbs?)\b\.?| ?(?:''|["”″“])|['’]\d*["”″]?)"""
_NUMBER = rf"\d+(?:[.,]\d\d?(?![\d,]))?(?:[ -]\d/\d+| ?[¼-¾⅛-⅞])?{_UNIT}?"
_RANGE = rf"{_NUMBER}(?: ?(?:[-–~]|to) ?{_NUMBER})?"
_VALUE = rf"{_RANGE}(?: ?/ ?{_RANGE}| ?\({_RANGE}\))?"
_PAIR = re.compile(
    rf"[\s,;|/•*·–-]*(?P<label>(?:1/2 )?[^\W\d][^\d,;|:=]*?)[\s:=–-]*(?P<value>{_VALUE})", re.IGNORECASE
)
_SIZED_VALUE = re.compile(
    rf"[\s,;|/]*\(?(?P<label>{_NAME})\)?(?:[\s:=–-]+|(?<=[a-z)]))(?P<value>{_VALUE})", re.IGNORECASE
)


def tables_among(lines: list[str]) -> Iterator[str | Rows]:
    """The lines, with a table in place of each run of them that spells one."""
    figures = [at for at, line in enumerate(lines) if _FIGURE_FIRST.match(line)]
    at = 0
    while at < len(lines):
        # Most of a page is menus and prose, which is far from any line that could be a cell.
        near = bisect(figures, at + 2 * WIDEST) - bisect(figures, at) > 2
        rows, end = (near and _folded(lines, at)) or _listed(lines, at) or ([], at + 1)
        yield from [rows] if rows else lines[at:end]
        at = end


def is_entry(text: str) -> bool:
    """Whether it is a figure or a size's name, and so no heading."""
    return is_numeric(text) or is_blank(text) or bool(_SIZE.fullmatch(text)) or is_childs_size(text)


def _folded(lines: list[str], start: int) -> tuple[Rows, int] | None:
    """One cell on each line, as a grid of `div`s gives. Its first row shows how wide the table is."""
    first = lines[start]
    if len(first) > LONGEST_CELL or start + 4 >= len(lines) or len(lines[start + 1]) > LONGEST_CELL:
        return None
    named = not is_entry(first) and (heading(first).role == "size" or heading(first).point == "age")
    if not (named or _SIZE.fullmatch(first) or heading(first).point):
        return None
    cells = lines[start:] if named else ["", *lines[start:]]
    across = is_entry(cells[1])
    width = next((at for at in range(2, min(WIDEST, len(cells))) if is_entry(cells[at]) != across), 0)
    rows = [cells[:width]]
    for at in range(width, len(cells) - width + 1, width) if width else ():
        row = cells[at : at + width]
        if is_entry(row[0]) == across or not all(map(is_entry, row[1:])) or len(row[0]) > LONGEST_CELL:
            break
        rows.append(row)
    headings = [row[0] for row in rows[1:]] if across else rows[0][1:]
    if (width if across else len(rows)) < 3 or not any(heading(text).point for text in headings):
        return None
    return rows, start + width * len(rows) - (not named)


def _pairs(text: str, pattern: re.Pattern[str]) -> list[tuple[str, str]]:
    """Empty unless the whole text is labels with their values."""
    pairs, at = [], 0
    while match := pattern.match(text, at):
        pairs.append((match["label"].strip(), match["value"]))
        at = match.end()
    return pairs if re.fullmatch(r"\W*(\([^()]*\)\W*)?", text[at:]) else []


def _values(line: str) -> list[tuple[str, str, str]]:
    """Each size, label and value of "S: bust 84, waist 66", "Bust: S 84, M 88" or "Bust: 84"."""
    if len(line) > LONGEST_LINE or not any(map(str.isdigit, line)) or say.MODEL.search(say.fold(line)):
        return []
    breaks = [match.end() for match in re.finditer(r"[\s:–-]+", line[:LONGEST_CELL])]
    for at in breaks:
        head, rest = line[:at], line[at:]
        if (size := _SIZE.fullmatch(head)) and _measures(pairs := _pairs(rest, _PAIR)):
            return [(size["name"], label, value) for label, value in pairs]
        if len(pairs := _pairs(rest, _SIZED_VALUE)) > 1 and not any(name.isdigit() for name, _ in pairs):
            return [(name, head.strip(" :–-•*\t"), value) for name, value in pairs]
    return [("", label, value) for label, value in _pairs(line, _PAIR) if len(label) <= LONGEST_CELL]


def _measures(pairs: list[tuple[str, str]]) -> bool:
    return any(heading(label).point for label, _ in pairs)


def _listed(lines: list[str], start: int) -> tuple[Rows, int] | None:
    if not (_SIZE.fullmatch(lines[start]) or say.ANY_POINT.search(say.fold(lines[start]))):
        return None
    sizes: dict[str, dict[str, str]] = {}
    current, end = "", start
    for at in range(start, len(lines)):
        if size := _SIZE.fullmatch(lines[at]):
            if current and current not in sizes:
                break
            current = size["name"]
            continue
        values = _values(lines[at])
        if not values or any(label in sizes.get(name or current, ()) for name, label, _ in values):
            break
        if not sizes and not _measures([(label, value) for _, label, value in values]):
            break
        for name, label, value in values:
            current = name or current
            sizes.setdefault(current, {})[label] = value
        end = at + 1
    labels = list(dict.fromkeys(label for values in sizes.values() for label in values))
    if len(sizes) == 1:
        before = lines[max(0, start - 5) : start]
        points = {heading(label).point for label in labels} - {None}
        # The person in the photograph is described in the same way.
        if (
            len(points) < 2
            or "height" in points
            or any(say.MODEL.search(say.fold(line)) for line in before[-1:])
        ):
            return [], end
        said = [_SIZE_IN_PROSE.search(line) for line in before if not say.MODEL.search(say.fold(line))]
        name = next(iter(sizes)) or next((match["name"] for match in said[::-1] if match), ONE_SIZE)
        sizes = {name: next(iter(sizes.values()))}
    rows = [[name, *(values.get(label, "") for label in labels)] for name, values in sizes.items()]
    return ([["Size", *labels], *rows], end) if rows else None
