"""TRIALS.csv: one row for each size that each participant tried on."""

import math
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from easefit.body import cells as body_cells
from easefit.body.answers import understand
from easefit.body.measurements import POINTS, Floats
from easefit.calibration.trials import Trials
from easefit.errors import InputError, invalid_field
from easefit.files.errors import FileError
from easefit.fit.garment import Point
from easefit.fit.pattern import Pattern
from easefit.fit.scorer import LABELS
from easefit.fit.wearer import Wearer
from easefit.records.reader import Record, ignored_note, read_records

MAX_TRIALS = 200_000

_SECTIONS: dict[str, Point] = {f"{point}_rating": point for point in POINTS}
_COLUMNS = (
    {
        "participant": ("participant id", "subject", "wearer", "person"),
        "size": ("size tried",),
        "satisfaction": ("rating", "overall satisfaction", "overall rating"),
        "preferred": ("preferred size", "chosen"),
    }
    | dict.fromkeys(_SECTIONS, ())
    | {"bust_rating": ("chest rating",), "height_rating": ("length rating",)}
    | body_cells.COLUMNS
)
_YES = {"1", "1.0", "1,0", "true", "yes", "y", "x", "✓", "wahr", "vrai", "verdadero"}
_NO = {"0", "0.0", "0,0", "false", "no", "n", "falsch", "faux", "falso"}
_LEVELS = {label: at for at, label in enumerate(LABELS, 1)} | {
    "too short": 1, "short": 2, "just right": 3, "long": 4, "too long": 5,
}  # fmt: skip


@dataclass
class _Participant:
    number: int
    row: int
    cells: dict[str, str] = field(default_factory=dict)
    rows: dict[int, int] = field(default_factory=dict)  # by size


def read_trials(path: Path, pattern: Pattern) -> tuple[Trials, list[str]]:
    """A participant's measurements may stand on each of their rows, or on only one."""
    people: dict[str, _Participant] = {}
    rows: list[list[float]] = []
    with path.open("rb") as file:
        table = read_records(file, str(path), _COLUMNS)
        rating = "preferred" if "preferred" in table.columns else "satisfaction"
        for needed in ("participant", "size", rating):
            if needed not in table.columns:
                raise InputError("no_header", f'{path} needs a column named "{needed}".', needed)
        sections = [column for column in table.columns if _SECTIONS.get(column) in pattern.models]
        for record in table:
            if record.problem or len(rows) == MAX_TRIALS:
                raise InputError("invalid_row", record.problem or f"{path} has over {MAX_TRIALS:,} rows.")
            try:
                rows.append(_trial(record, pattern, people, table.units, sections))
            except InputError as error:
                raise _at(error, path, record.row) from None
    if not rows:
        raise InputError("invalid_row", f"{path} has headings but no rows.")
    estimated: set[str] = set()
    bodies = np.hstack([_body(person, pattern, table.units, path, estimated) for person in people.values()])
    participant, size, satisfaction, preferred, *rated = np.array(rows).T
    by_point = {_SECTIONS[column]: ratings for column, ratings in zip(sections, rated, strict=True)}
    trials = Trials(
        bodies, participant.astype(np.intp), size.astype(np.intp), satisfaction, preferred > 0, by_point
    )
    ignored = table.ignored + [name for name in table.columns if name in _SECTIONS and name not in sections]
    notes = ignored_note(str(path), ignored)
    if estimated:
        notes.append(f"{path}: estimated where it was not measured: {', '.join(sorted(estimated))}")
    return trials, notes


def _trial(
    record: Record,
    pattern: Pattern,
    people: dict[str, _Participant],
    units: dict[str, str],
    sections: list[str],
) -> list[float]:
    cells = record.filled
    for needed in ("participant", "size"):
        if needed not in cells:
            raise invalid_field(needed, "it is empty.")
    person = people.setdefault(cells["participant"].casefold(), _Participant(len(people), record.row))
    places = pattern.places([cells["size"]])
    if len(places) != 1:
        raise invalid_field("size", f'"{cells["size"]}" is not one of {", ".join(pattern.garment.sizes)}.')
    size = min(places)
    if (first := person.rows.setdefault(size, record.row)) != record.row:
        raise invalid_field("size", f'"{cells["participant"]}" tried {cells["size"]} on row {first} already.')
    for name in cells.keys() & body_cells.COLUMNS.keys():
        earlier = person.cells.setdefault(name, cells[name])
        if earlier != cells[name] and not _same(name, earlier, cells[name], units):
            raise invalid_field(
                name, f'{cells[name]} is not the {earlier} that "{cells["participant"]}" had before.'
            )
    ratings = [_section(name, cells.get(name)) for name in sections]
    satisfaction = _number("satisfaction", cells.get("satisfaction"))
    return [person.number, size, satisfaction, _preferred(cells.get("preferred"), size, pattern), *ratings]


def _same(name: str, first: str, second: str, units: dict[str, str]) -> bool:
    one, other = (understand(body_cells.answers_from({name: text}, units)) for text in (first, second))
    return one == other


def _body(
    person: _Participant, pattern: Pattern, units: dict[str, str], path: Path, estimated: set[str]
) -> Floats:
    try:
        body = understand(body_cells.answers_from(person.cells, units))
        estimated.update(pattern.measurements.difference(body.told))
        return np.array(Wearer(body).figures(pattern).cm)[:, None]
    except InputError as error:
        raise _at(error, path, person.row) from None


def _preferred(text: str | None, size: int, pattern: Pattern) -> bool:
    """A mark on the chosen size's row, or that size's name on any."""
    if text is None or text.lower() in _YES | _NO:
        return text is not None and text.lower() in _YES
    if not (places := pattern.places([text])):
        raise invalid_field("preferred", f'"{text}" is not 1, 0 or a size.')
    return size in places


def _section(name: str, text: str | None) -> float:
    level = _LEVELS.get((text or "").lower().replace("_", " ")) or _number(name, text)
    if text and level not in range(1, 6):
        raise invalid_field(name, f'"{text}" is not a whole number from 1, too tight, to 5, too loose.')
    return level


def _number(name: str, text: str | None) -> float:
    if text is None:
        return math.nan
    try:
        if math.isfinite(number := float(text.replace(",", "."))):
            return number
    except ValueError:
        pass
    raise invalid_field(name, f'"{text}" is not a number.')


def _at(error: InputError, path: Path, row: int) -> FileError:
    return FileError(error.code, f"{path}, row {row}, {error.message}", error.field, file=str(path), row=row)
