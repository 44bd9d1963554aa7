"""The tables of an HTML or Markdown page, and the prose between them."""

import re
import warnings
from collections.abc import Iterator
from html.parser import HTMLParser
from itertools import chain, islice

from bs4 import BeautifulSoup
from bs4.element import NavigableString, Tag

from easefit.charts.limits import MAX_CELLS, MAX_COLUMNS, MAX_DEPTH, MAX_MARKDOWN_CHARACTERS, MAX_TAGS
from easefit.charts.tables.lists import CAPTION, Item
from easefit.charts.wording import vocabulary as say
from easefit.charts.wording.figures import read_figure
from easefit.files.errors import FileError, too_large

_UNSEEN = {"script", "style", "template", "head", "nav", "select", "svg", "footer", "del", "s", "strike"}
_HEADINGS = {f"h{level}": level for level in range(1, 7)} | {"summary": 6}
_INLINE = {"a", "abbr", "b", "button", "em", "font", "i", "small", "span", "strong", "sub", "sup", "u"}
_NEVER_NESTED = {
    "br", "hr", "img", "input", "link", "meta", "col", "source", "wbr", "area",
    "p", "li", "option", "td", "th", "tr",
}  # fmt: skip


def markdown_to_html(text: str, name: str) -> str:
    from markdown_it import MarkdownIt

    if len(text) > MAX_MARKDOWN_CHARACTERS:
        raise too_large(name, f"more than {MAX_MARKDOWN_CHARACTERS:,} characters of Markdown")
    # Pasted tables are often indented, which would make them code.
    html: str = MarkdownIt("commonmark").enable("table").disable("code").render(text)
    return html


def read_page(html: str, name: str) -> Iterator[Item]:
    """Lines of prose, headings and tables, in the page's order."""
    if html.count("<") > MAX_TAGS:
        raise too_large(name, f"more than {MAX_TAGS:,} tags")
    # The standard parser looks afresh for the end of every tag or comment left open.
    unclosed = html.count("<!--") + html.count("<![") - len(re.findall(r"--\s*>|\]>", html))
    if unclosed > 10 or re.search(r"<(?:[^<>]*+<){50}", html):
        raise FileError("unreadable", f"{name} has tags that never close; copy the table into a new file.")
    try:
        _Depth(name).feed(html)
        with warnings.catch_warnings(action="ignore"):
            soup = BeautifulSoup(html, "html.parser")
    except FileError:
        raise
    except Exception as error:  # html.parser rejects markup with assorted exceptions
        raise FileError("unreadable", f"{name} is not HTML that can be read; save it as CSV.") from error

    layout = {id(outer) for table in soup.find_all("table") if (outer := table.find_parent("table"))}
    layout |= {id(outer) for table in soup.find_all("table") for outer in table.find_parents(list(_HEADINGS))}
    line: list[str] = []
    for item in _walk(soup, stop={"table", *_HEADINGS}, through=layout):
        if isinstance(item, str) and item != "\n":
            line.append(item)
            continue
        if prose := " ".join("".join(line).replace("\0", "").split()):
            yield prose
        line = []
        if isinstance(item, Tag) and item.name == "table":
            caption = item.find("caption")
            if title := _text(caption) if isinstance(caption, Tag) else _tab_name(item):
                yield CAPTION, title
            yield _rows(item, name)
        elif isinstance(item, Tag) and (title := _text(item)):
            yield _HEADINGS[item.name], title


def _tab_name(table: Tag) -> str:
    """Tabs are named in a row of buttons, so only the id of a table's panel says which tab it is."""
    for tag in islice(chain([table], table.parents), 4):
        names = (
            str(value)
            for key, value in tag.attrs.items()
            if key in ("id", "aria-label") or key.startswith("data-")
        )
        words = say.fold(" ".join(names)[:200].replace("-", " "))
        patterns = (*say.SEXES.values(), say.CHILDREN, say.ANY_CATEGORY, say.CM, say.INCH)
        if found := [match[0] for pattern in patterns if (match := pattern.search(words))]:
            shared = len(tag.find_all("table", limit=2)) > 1 or tag.find(list(_HEADINGS))
            return "" if shared else " ".join(dict.fromkeys(found)).capitalize()
    return ""


class _Depth(HTMLParser):
    """Refuses deep nesting before a tree is built of it."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name
        self.open: list[str] = []

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag not in _NEVER_NESTED:
            self.open.append(tag)
        if len(self.open) > MAX_DEPTH:
            raise too_large(self.name, f"tags nested more than {MAX_DEPTH} deep")

    def handle_endtag(self, tag: str) -> None:
        if tag in self.open:
            while self.open.pop() != tag:
                pass


def _walk(root: Tag, stop: set[str], through: set[int] | None = None) -> Iterator[str | Tag]:
    """Visible text, a newline at the edges of each block, and the `stop` tags unopened."""
    stack: list[object] = list(reversed(root.contents))
    while stack:
        node = stack.pop()
        if type(node) is NavigableString:
            yield re.sub(r"\s+", " ", node)
        elif type(node) is str:
            yield node
        elif isinstance(node, Tag) and node.name not in _UNSEEN:
            if node.name in stop and id(node) not in (through or ()):
                yield node
                continue
            # 37<sup>3</sup>/<sub>4</sub> is a fraction, and <span>86</span><span>34</span> two figures.
            edge = "\n" if node.name not in _INLINE else "\0" if node.name in ("sup", "span") else ""
            edge = " " if node.name == "button" else "\n" if "table" in stop and _is_cell(node) else edge
            stack += [edge, *reversed(node.contents), edge]
    yield "\n"


def _is_cell(tag: Tag) -> bool:
    """Whether it is one of a row of `span`s with no text between them, which a style sheet lays out."""
    if (
        tag.name != "span"
        or tag.parent is None
        or tag.parent.name != "div"
        or len(tag.parent.contents) > MAX_COLUMNS
    ):
        return False
    siblings = [each for each in tag.parent.contents if isinstance(each, Tag) or str(each).strip()]
    return len(siblings) > 1 and all(isinstance(each, Tag) for each in siblings)


def _text(cell: Tag) -> str:
    # HTML lets cells go unclosed, and html.parser then nests each in the one before.
    text = "".join(item for item in _walk(cell, stop={"td", "th", "tr"}) if isinstance(item, str))
    return " ".join(re.sub(r"(?<=\d)\0+(?=\d)", " ", text).replace("\0", "").split())


def _rows(table: Tag, name: str) -> list[list[str]]:
    lines: list[list[Tag]] = []
    for tag in table.find_all(["tr", "td", "th"]):
        if tag.name == "tr" or not lines:
            lines.append([])
        if tag.name != "tr":
            lines[-1].append(tag)
    grid: list[dict[int, str]] = [{} for _ in lines]
    count = 0
    for row, cells in enumerate(lines):
        column = 0
        for cell in cells:
            while column in grid[row]:
                column += 1
            across, below = _span(cell, "colspan"), grid[row : row + _span(cell, "rowspan")]
            if len(cells) == 1:
                across = 1  # a title, often with colspan="999" to be sure of spanning the table
            count += across * len(below)
            if column + across > MAX_COLUMNS or count > MAX_CELLS:
                raise too_large(name, f"more than {MAX_COLUMNS} columns or {MAX_CELLS:,} cells")
            spread = dict.fromkeys(range(column, column + across), _text(cell))
            for covered in below:
                covered.update(spread)
            column += across
    rows = [[row.get(column, "") for column in range(max(row, default=-1) + 1)] for row in grid]
    return [_without_twins(row, len(rows[0])) for row in rows]


def _without_twins(row: list[str], width: int) -> list[str]:
    """A page that switches units may have two cells for each figure, and hide one of them."""
    joined = [f"{one} / {other}" for one, other in zip(row[1::2], row[2::2], strict=False)]
    figures = [read_figure(text) for text in joined] if len(row) > width and len(row) % 2 else []
    return [row[0], *joined] if figures and all(each and each.unit == "cm" for each in figures) else row


def _span(cell: Tag, attribute: str) -> int:
    digits = re.match(r"\s*([0-9]{1,9})", str(cell.get(attribute, "")))
    return max(1, int(digits[1])) if digits else 1
