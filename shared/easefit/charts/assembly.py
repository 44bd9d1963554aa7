"""Joins the facts of every table in a file into one list of sizes, and checks it."""

from copy import replace
from dataclasses import dataclass, field
from typing import NamedTuple

from easefit.charts.facts.fact import Fact
from easefit.charts.facts.heights import complete_bands
from easefit.charts.facts.labels import Entry
from easefit.charts.layout.blocks import Cell
from easefit.charts.options import Kind
from easefit.charts.wording.figures import Figure
from easefit.files.errors import FileError
from easefit.fit.checks import GIRTHS, TRUNK, GradingError, check_grading
from easefit.fit.garment import MAX_SIZES, Dimension, Garment, Span

MAX_LABEL = 60
MAX_ALIASES = 20

type Key = tuple[Kind, Dimension]
type Facts = dict[Key, Fact]

HEIGHT: Key = ("body", "height")


@dataclass
class _Size:
    entry: Entry
    variants: dict[str, Facts] = field(default_factory=dict)  # under "", what its variants share
    aliases: dict[str, None] = field(default_factory=dict)  # an ordered set


class _Row(NamedTuple):
    """One size of the garment: a size of the file in one of its variants."""

    size: _Size
    variant: str
    known: Facts


def assemble(facts: list[Fact], lengths: list[Fact], name: str, notes: list[str], style: Garment) -> Garment:
    """`lengths` come from a table of their own, and apply to every size."""
    rows = []
    for size in _gather(facts, lengths, name, notes).values():
        for row in _expand(size):
            if any(fact.figure for fact in row.known.values()):
                rows.append(row)
            else:
                notes.append(f"{name}: size {size.entry.label} has no figures, and was left out.")
    if len(rows) > MAX_SIZES:
        raise _too_many(name)
    places = list(dict.fromkeys(fact.entry.cell.place for fact in facts))
    rows.sort(key=lambda row: _position(row, places, lengths))
    several = len({id(row.size) for row in rows}) < len(rows)
    garment = Garment(sizes=[])
    for size, variant, _ in rows:
        suffix = variant if several else ""
        garment.sizes.append(label := _label(size.entry, suffix))
        if aliases := [
            _join(alias, suffix)[:MAX_LABEL] for alias in size.aliases if alias != size.entry.label
        ]:
            garment.aliases[label] = aliases[:MAX_ALIASES]
    columns = _columns(_with_heights(rows, name, notes), garment.sizes, name, notes)
    for (kind, point), column in columns.items():
        (garment.body if kind == "body" else garment.garment)[point] = [_span(fact) for fact in column]
    garment = replace(garment, category=style.category, sex=style.sex)
    try:
        check_grading(garment)
    except GradingError as error:
        raise _locate(error, columns, [size.entry.cell for size, _, _ in rows], name) from None
    return garment


def _gather(facts: list[Fact], lengths: list[Fact], name: str, notes: list[str]) -> dict[str, _Size]:
    sizes: dict[str, _Size] = {}
    for fact in facts:
        if not fact.entry.label:
            if fact.figure:
                reason = f"{fact.cell.text} belongs to no size; name its size."
                raise fact.entry.cell.error("no_sizes", reason)
            continue
        size = sizes.setdefault(fact.entry.label.casefold(), _Size(fact.entry))
        size.aliases.update(dict.fromkeys(fact.entry.aliases[: MAX_ALIASES + 1]))
        _add(size.variants.setdefault(fact.variant, {}), fact, notes)
    if len(sizes) * max(1, len({fact.variant for fact in lengths})) > MAX_SIZES:
        raise _too_many(name)
    for size in sizes.values():
        offered = set(size.variants) - {""}
        for fact in lengths:
            if not offered or fact.variant in offered:
                _add(size.variants.setdefault(fact.variant, {}), fact, notes)
    return sizes


def _with_heights(rows: list[_Row], name: str, notes: list[str]) -> list[Facts]:
    """A height in the table outranks a band in a heading."""
    if all(HEIGHT in row.known for row in rows):
        return [row.known for row in rows]
    sizes = []
    for size, variant, known in rows:
        bands = (fact.band for fact in known.values() if fact.band and fact.variant == variant)
        sizes.append((size.entry.label, variant, next(bands, None)))
    result = []
    for (_, _, known), band in zip(rows, complete_bands(sizes, name, notes), strict=True):
        height = replace(next(iter(known.values())), point="height", kind="body", figure=band)
        result.append(known | {HEIGHT: height} if band and HEIGHT not in known else known)
    return result


def _position(row: _Row, places: list[str], lengths: list[Fact]) -> tuple[int, int, int]:
    """Where the file names this size: all the petites may come before all the talls."""
    first = next(iter(row.size.variants[row.variant].values()))
    entry = row.size.entry if any(first is fact for fact in lengths) else first.entry
    return places.index(entry.cell.place), *entry.position


def _too_many(name: str) -> FileError:
    return FileError("too_large", f"{name} has more than {MAX_SIZES} sizes; split it into several charts.")


def _add(known: Facts, new: Fact, notes: list[str]) -> None:
    key = (new.kind, new.point)
    old = known.setdefault(key, new)
    if old is new:
        return
    alike = (old.entry.qualifier, old.entry.section) == (new.entry.qualifier, new.entry.section)
    if old.series is new.series and alike:
        reason = f"size {new.entry.label} appears twice; give each size its own name."
        raise new.entry.cell.error("bad_grading", reason, "sizes")
    if not old.figure or not new.figure:
        known[key] = old if old.figure else new
        return
    first, second = old.series.heading, new.series.heading
    apart = abs(max(old.figure.ends) - max(new.figure.ends))
    if first.doubtful != second.doubtful:
        known[key], other = (new, old) if first.doubtful else (old, new)
        if old.figure.unit == new.figure.unit or apart > 3:
            notes.append(_left_out(other, known[key]))
    elif old.is_imperial != new.is_imperial:
        known[key], other = (new, old) if old.is_imperial else (old, new)
        if old.end == new.end and apart > max(3.0, 0.06 * max(old.figure.ends)):
            raise other.cell.error(
                "units_disagree",
                f"{other.cell.text} {other.unit} is not the {known[key].cell.text} {known[key].unit} given "
                f"for {new.entry.label} in row {known[key].cell.row}; correct one of them.",
            )
    elif {old.end, new.end} == {"low", "high"}:
        low, high = (old.figure, new.figure) if old.end == "low" else (new.figure, old.figure)
        known[key] = replace(old, figure=Figure(low.low, high.high, low.unit))
    elif old.figure.ends == new.figure.ends or (first.taken != second.taken and apart <= 1):
        return
    elif new.point not in GIRTHS and old.entry is new.entry and old.series.title != new.series.title:
        notes.append(_left_out(new, old))
    else:
        raise new.cell.error(
            "several_charts",
            f"{new.entry.label} has a second {new.kind} {new.point}, {new.cell.text} after {old.cell.text}; "
            "head each with what it measures, or say so with --read.",
        )


def _left_out(fact: Fact, kept: Fact) -> str:
    return f'{fact.cell.place}: "{fact.series.title}" was left out for "{kept.series.title}".'


def _expand(size: _Size) -> list[_Row]:
    shared = size.variants.get("", {})
    own = {variant: known for variant, known in size.variants.items() if variant}
    # "S" beside "S Petite" is a size itself if it has its own figure for something that the petite has.
    itself = not own or any(key in shared for known in own.values() for key in known)
    rows = [_Row(size, variant, shared | known) for variant, known in own.items()]
    return [_Row(size, "", shared), *rows] if itself else rows


def _join(label: str, variant: str) -> str:
    if variant[:1].isdigit():
        return f"{label}/L{variant}" if label.startswith("W") else f"{label}/{variant}"
    return label if variant.casefold() in label.casefold() else f"{label} {variant}"


def _label(entry: Entry, variant: str) -> str:
    if len(label := _join(entry.label, variant)) > MAX_LABEL:
        raise entry.cell.error("bad_size", f"a size's name has at most {MAX_LABEL} characters; shorten it.")
    return label


def _columns(rows: list[Facts], labels: list[str], name: str, notes: list[str]) -> dict[Key, list[Fact]]:
    columns = {}
    keys = dict.fromkeys(key for known in rows for key in known)
    for key in keys:
        lacking = [at for at, known in enumerate(rows) if key not in known or not known[key].figure]
        if not lacking:
            columns[key] = [known[key] for known in rows]
        elif (key[1] in TRUNK or len(keys) == 1) and (blank := [at for at in lacking if key in rows[at]]):
            raise rows[blank[0]][key].missing(labels[blank[0]])
        else:
            size = labels[lacking[0]]
            notes.append(f"{name}: the {key[0]} {key[1]} is not given for {size}, and was left out.")
    if not columns:
        message = f"{name} has no measurement that all its sizes share; give one chart."
        raise FileError("several_charts", message)
    return columns


def _span(fact: Fact) -> Span:
    assert fact.figure
    low, high = (None if end is None else round(end, 2) for end in (fact.figure.low, fact.figure.high))
    return low, high


def _locate(error: GradingError, columns: dict[Key, list[Fact]], labels: list[Cell], name: str) -> FileError:
    if error.index is None:
        return FileError(error.code, f"{name}: {error.message}", error.field)
    if not (error.part and error.point):
        return labels[error.index].error(error.code, error.reason, error.field)
    fact = columns[error.part, error.point][error.index]
    reason = error.reason
    written = [f"{end:g}" in fact.cell.text.replace(",", ".") for end in _span(fact) if end is not None]
    if not all(written):
        reason += f" The cell reads {fact.cell.text}; these figures are in cm, girths all the way round."
    if error.point not in fact.cell.title.casefold():
        reason = f"{error.point} {reason}" if reason[0].isdigit() else reason
    return fact.cell.error(error.code, reason, error.field)
