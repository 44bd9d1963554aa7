"""What the titles and footnotes round a table say about it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from easefit.body.measurements import Sex
from easefit.charts.options import FileUnit, Kind
from easefit.charts.wording import vocabulary as say
from easefit.charts.wording.headings import heading, units_in
from easefit.fit.garment import Category

TITLE_WORDS = 12  # a longer line is a sentence, which may mention any garment or length in passing


@dataclass(frozen=True)
class Said:
    kinds: frozenset[Kind] = frozenset()
    units: frozenset[FileUnit] = frozenset()
    sexes: frozenset[Sex] = frozenset()
    categories: frozenset[Category] = frozenset()
    variants: frozenset[str] = frozenset()
    flat: bool = False
    children: bool = False


def only[T](values: Iterable[T | None]) -> T | None:
    """The one value that there is besides None, if there is just one."""
    found = {value for value in values if value is not None}
    return found.pop() if len(found) == 1 else None


def read_prose(lines: Sequence[str]) -> Said:
    """What the lines say together. The last is nearest the table, and a title there settles the kind."""
    each = [_read_line(line) for line in lines]
    titled = each and len(each[-1].kinds) == 1 and len(lines[-1].split()) <= 5
    return Said(
        each[-1].kinds if titled else frozenset(kind for said in each for kind in said.kinds),
        frozenset(unit for said in each for unit in said.units),
        next((said.sexes for said in reversed(each) if said.sexes), frozenset()),
        next((said.categories for said in reversed(each) if said.categories), frozenset()),
        each[-1].variants if each else frozenset(),
        any(said.flat for said in each),
        any(said.children for said in each),
    )


@lru_cache(maxsize=1024)
def _read_line(line: str) -> Said:
    folded = say.fold(line)
    stated = say.DENIAL.sub("", folded)
    phrases: dict[Kind, re.Pattern[str]] = {"body": say.BODY_PROSE, "garment": say.GARMENT_PROSE}
    kinds = _found(phrases, stated)
    if re.search(r"body (and|&|or|/) garment|garment (and|&|or|/) body", stated):
        kinds = frozenset(phrases)
    # A title may be the bare word: "Body", or "Jackets: garment (cm)".
    for piece in re.split(r"[:,(–—]| - ", line)[:6] if not kinds else ():
        if (bare := heading(piece.strip(" )"))).role == "qualifier" and bare.kind:
            words = say.fold(piece)
            if not re.search(r"\b(model|item|product|article|artikel|your|produ[a-z]+)\b", words):
                kinds |= {bare.kind}
    title = title_of(folded)
    return Said(
        kinds,
        frozenset(units_in(folded)),
        _found(say.SEXES, title),
        _found(say.CATEGORIES, title),
        frozenset(
            match[0].title().replace("Petites", "Petite") for match in say.LENGTH_VARIANT.finditer(title)
        ),
        bool(say.FLAT.search(stated) or re.search(r"\bhalf\b", stated)),
        bool(say.CHILDREN.search(title)),
    )


def title_of(folded: str) -> str:
    title = folded if len(folded.split()) <= TITLE_WORDS else re.split(r"[.:]", folded)[0]
    return title if len(title.split()) <= TITLE_WORDS else ""


def _found[T](patterns: Mapping[T, re.Pattern[str]], text: str) -> frozenset[T]:
    return frozenset(key for key, pattern in patterns.items() if pattern.search(text))


@lru_cache(maxsize=1024)
def subject_of(title: str) -> str:
    """The words that tell a chart from others: "mens tops" of "Men's tops: body measurements (cm)"."""
    text = say.fold(title)
    general = (say.GENERIC, say.BODY, say.GARMENT, say.FLAT, say.CM, say.MM, say.INCH, say.SIZE)
    named = [
        match[0]
        for pattern in (*say.SEXES.values(), say.CHILDREN, say.ANY_CATEGORY)
        for match in pattern.finditer(text)
    ]
    for pattern in (*general, say.LENGTH_VARIANT, say.FILLER):
        text = pattern.sub(" ", text)
    return " ".join(dict.fromkeys(re.findall(r"[^\W\d]{2,}", " ".join([*named, text]))))
