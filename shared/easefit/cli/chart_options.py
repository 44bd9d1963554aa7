"""CHART and CHART OPTIONS, as every command takes them."""

import argparse
import re
from pathlib import Path
from typing import get_args

from easefit.body.measurements import CHART_RANGES
from easefit.charts.limits import MAX_BYTES
from easefit.charts.options import ChartOptions, FileUnit, Kind, Unit
from easefit.charts.reader import read_chart
from easefit.decoding import convert
from easefit.errors import invalid_field
from easefit.fit.examples import EXAMPLES, example_file
from easefit.fit.garment import Category, Cut, Garment

_OPTIONS = ("kind", "unit", "category", "cut", "stretch", "pick")
_PLACE = re.compile(r"(?:table (?P<table>\d+),? )?(?:row (?P<row>\d+)|column (?P<column>\d+))", re.IGNORECASE)
_WORDS: dict[str, dict[str, object]] = {
    **{name: {"role": "measurement", "measurement": name} for name in CHART_RANGES},
    **{role: {"role": role} for role in ("sizes", "alias", "ignore")},
    **{kind: {"kind": kind} for kind in get_args(Kind)},
    **{unit: {"unit": unit} for unit in get_args(FileUnit)},
    "chest": {"role": "measurement", "measurement": "bust"},
    "half": {"half": True},
    "whole": {"half": False},
}


def add_chart_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "chart", metavar="CHART", help=f"a size chart's file, or one of {', '.join(EXAMPLES)}"
    )
    add_chart_options(parser)


def add_chart_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("what the chart leaves unsaid")
    group.add_argument("--kind", choices=get_args(Kind), type=str.lower, help="what its figures measure")
    group.add_argument("--unit", choices=get_args(Unit), type=str.lower)
    group.add_argument("--category", choices=get_args(Category), type=str.lower)
    group.add_argument("--cut", choices=get_args(Cut), type=str.lower)
    group.add_argument("--stretch", type=float, metavar="PERCENT", help="how far the fabric stretches")
    group.add_argument("--pick", metavar="CHART", help="one of the file's charts, by its number or title")
    group.add_argument(
        "--read", action="append", default=[], metavar="LINE=MEANING",
        help='what a row or column is, as in "Pecho=garment bust half cm" or "column 2=ignore"',
    )  # fmt: skip


def chart_options(arguments: argparse.Namespace) -> ChartOptions:
    lines = [_line(text) for text in arguments.read] or None
    return convert({name: getattr(arguments, name) for name in _OPTIONS} | {"lines": lines}, ChartOptions)


def _line(text: str) -> dict[str, object]:
    place, _, meaning = text.rpartition("=")
    numbered = _PLACE.fullmatch(place.strip())
    line: dict[str, object] = {"heading": place}
    if numbered:
        line = {key: int(number) for key, number in numbered.groupdict().items() if number}
    for word in meaning.replace(",", " ").split():
        if word.lower() not in _WORDS and len(word) != 2:
            raise invalid_field("--read", f'"{word}" is neither a region nor one of {", ".join(_WORDS)}.')
        line |= _WORDS.get(word.lower(), {"region": word.upper()})
    if not place or "role" not in line:
        raise invalid_field(
            "--read", 'give a heading, row or column and what it is, as in "column 2=body waist".'
        )
    return line


def load_chart(arguments: argparse.Namespace) -> tuple[Garment, list[str]]:
    """The garment, and the reader's notes."""
    return open_chart(arguments.chart, chart_options(arguments))


def open_chart(name: str, options: ChartOptions) -> tuple[Garment, list[str]]:
    return read_chart(named_bytes(name), name, options)


def named_bytes(name: str) -> bytes:
    return chart_bytes(example_file(name) if name in EXAMPLES else Path(name))


def chart_bytes(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)
