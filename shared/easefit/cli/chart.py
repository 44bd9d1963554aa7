"""easefit chart show"""

import argparse

import msgspec

from easefit.charts.options import Line
from easefit.charts.reader import FoundChart, pick_chart, read_charts
from easefit.cli.chart_options import add_chart_arguments, chart_options, named_bytes
from easefit.cli.output import print_json, print_table, print_text, warn
from easefit.fit.garment import Span, span


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", choices=["show"])
    add_chart_arguments(parser)
    parser.add_argument("--all", action="store_true", help="show every chart in the file")
    parser.add_argument("--lines", action="store_true", help="show how each row or column was read")
    parser.add_argument("--json", action="store_true")


def run(arguments: argparse.Namespace) -> int:
    name, options = arguments.chart, chart_options(arguments)
    charts = read_charts(named_bytes(name), name, options).charts
    if not (arguments.all and charts):
        charts = [pick_chart(charts, name, options)]
    for chart in charts:
        if arguments.all and not arguments.json:
            print_text(*[""] * (chart.number > 1), f"{chart.number}: {chart.title or 'untitled'}", "")
        if arguments.lines and chart.lines and not arguments.json:
            print_table([("Line", "Heading", "Read as"), *map(_described, chart.lines)])
            print_text()
        if chart.fault and arguments.all:
            warn(f"chart {chart.number}: {chart.fault.message}")
        else:
            _show(chart, arguments)
    return 2 if any(chart.fault for chart in charts) else 0


def _described(line: Line) -> tuple[str, str, str]:
    """In the words that --read takes."""
    place = f"table {line.table} " + (f"row {line.row}" if line.row else f"column {line.column}")
    words = (line.kind, line.measurement or line.role, "half" if line.half else None, line.unit, line.region)
    return place, line.heading or "", " ".join(filter(None, words))


def _show(chart: FoundChart, arguments: argparse.Namespace) -> None:
    garment, notes = chart.reading()
    parts = {
        part: {point: [span(figure) for figure in figures] for point, figures in by_point.items()}
        for part, by_point in (("body", garment.body), ("garment", garment.garment))
    }
    if arguments.json:
        lines = {"lines": chart.lines} if arguments.lines else {}
        print_json({"title": chart.title} | msgspec.to_builtins(garment) | parts | {"notes": notes} | lines)
        return
    columns = [["Size", *garment.sizes]]
    for part, by_point in parts.items():
        for point, spans in by_point.items():
            columns.append([f"{part} {point}".replace("_", " ").capitalize(), *map(_figure, spans)])
    if garment.aliases:
        columns.append(["Also called", *(", ".join(garment.aliases.get(size, ())) for size in garment.sizes)])
    print_table(list(zip(*columns, strict=True)))
    units = [
        f"{point.title()} is in {unit}."
        for point, unit in (("weight", "kg"), ("age", "years"))
        if point in garment.body
    ]
    print_text("", " ".join(["In cm, with girths all the way round.", *units]), *notes)


def _figure(ends: Span) -> str:
    low, high = (None if end is None else f"{round(end, 1):g}" for end in ends)
    if low is None or high is None:
        return f"from {low}" if low else f"up to {high}"
    return low if low == high else f"{low}–{high}"
