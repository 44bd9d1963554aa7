"""BODY and --bodies, as every command takes them."""

import argparse
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from easefit.body.answers import BLANKS, Body, Owned, require_adult, understand
from easefit.body.cells import COLUMNS, answers_from
from easefit.body.measurements import REGISTRY
from easefit.cli.output import print_json, warn
from easefit.errors import InputError, invalid_field

if TYPE_CHECKING:
    from easefit.vision.outline import Outline, View

_PICTURES = ("front", "side", "front_mask", "side_mask")
_COLUMNS = COLUMNS | dict.fromkeys(_PICTURES, ())
_HELP = {name: entry.help for name, entry in REGISTRY.items()} | {
    "sex": "female or male",
    "chest": "the same as --bust",
    "bra": "34C, 'UK 32FF', 75B, 'FR 90B' or C70",
    "age": "in years; a baby's may have a fraction",
    "usual_size": "M, 'UK 12', 32x32, or for shoes 'EU 39'",
    "belly": "flat, average or round, beside others of that height and weight",
    "hip_shape": "narrow, average or wide, likewise",
    **dict.fromkeys(("front", "side"), "a photo"),
    **dict.fromkeys(("front_mask", "side_mask"), "a white silhouette on black"),
}


def add_body_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(
        "the body", "Any of these. Bare numbers are cm and kg; 33.5in, 5'6\" and 130lb work."
    )
    for name in _COLUMNS:
        metavar = "FILE" if name in _PICTURES else "X"
        group.add_argument(f"--{name.replace('_', '-')}", metavar=metavar, help=_HELP.get(name))
    group.add_argument(
        "--owns", nargs=2, action="append", default=[], metavar=("CHART", "SIZE"), help="a size that fits"
    )
    group.add_argument(
        "--bodies", type=Path, metavar="FILE.csv", help="one body a row; prints one JSON object a line"
    )


def one_body(arguments: argparse.Namespace) -> Body:
    return _body(_given(arguments), {}, Path(), _worn(arguments))


def each_body(arguments: argparse.Namespace, answer: Callable[[Body], object]) -> None:
    """Print the answer for each row of --bodies. What the command line gives fills the rows' gaps."""
    from easefit.records.reader import ignored_note, read_records

    path, failed = arguments.bodies, 0
    given, worn = _given(arguments), _worn(arguments)
    with path.open("rb") as file:
        records = read_records(file, str(path), _COLUMNS)
        warn(*ignored_note(str(path), records.ignored))
        for record in records:
            try:
                if record.problem:
                    raise InputError("invalid_row", record.problem)
                units = {name: unit for name, unit in records.units.items() if name in record.cells}
                print_json(answer(_body(given | record.cells, units, path.parent, worn)))
            except InputError as error:
                failed += 1
                print_json({"error": {"code": error.code, "message": error.message, "row": record.row}})
    if failed:
        warn(f"{path}: {failed} of the rows gave an error.")


def _given(arguments: argparse.Namespace) -> dict[str, str]:
    given = {name: text.strip() for name in _COLUMNS if (text := getattr(arguments, name)) is not None}
    for name, text in given.items():
        if not text or text.lower() in BLANKS:  # only a file's cell may be left empty so
            raise invalid_field(name, f'"{text}" is no value. Give one, or leave it out.')
    return given


def _worn(arguments: argparse.Namespace) -> Owned:
    if not arguments.owns:
        return ()
    from easefit.charts.options import ChartOptions
    from easefit.cli.chart_options import open_chart
    from easefit.fit.pattern import make_pattern
    from easefit.fit.wearer import worn_ranges

    patterns = ((make_pattern(open_chart(chart, ChartOptions())[0]), size) for chart, size in arguments.owns)
    return tuple(worn_ranges(pattern, size, "--owns") for pattern, size in patterns)


def _body(cells: Mapping[str, str], units: Mapping[str, str], folder: Path, worn: Owned) -> Body:
    body = replace(understand(answers_from(cells, units)), worn=worn)
    if cells.keys().isdisjoint(_PICTURES):
        return body
    from easefit.vision.measure import measure

    require_adult(body)
    front, side = _outline(cells, "front", folder), _outline(cells, "side", folder)
    if front is None:
        raise invalid_field("front", "a side view needs a front view too.")
    reading = measure(front, side, sex=body.sex, height=body.tape.get("height"), weight=body.weight)
    return replace(body, photo=reading)


def _outline(cells: Mapping[str, str], view: View, folder: Path) -> Outline | None:
    from easefit.vision.refusals import MAX_BYTES
    from easefit.vision.views import read_view

    photo, mask = cells.get(view), cells.get(f"{view}_mask")
    if photo and mask:
        raise invalid_field(view, "give a photo or a mask, not both.")
    if not (name := photo or mask):
        return None
    try:
        with (folder / name).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise InputError("unreadable_file", f"{view}: {error}.", view) from None
    return read_view(data, view, silhouette=not photo)
