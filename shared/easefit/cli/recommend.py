"""easefit recommend"""

import argparse
from typing import get_args

from easefit.body.measurements import label_of
from easefit.cli.body_options import add_body_arguments, each_body, one_body
from easefit.cli.chart_options import add_chart_arguments, load_chart
from easefit.cli.output import print_json, print_table, print_text, warn
from easefit.fit.advice import Advice, SizeFit, advise
from easefit.fit.garment import Point, Preference
from easefit.fit.pattern import make_pattern
from easefit.fit.sentence import label_words

_MOST_ROWS = 12
_LEGEND = "Ease is the garment less the body, in cm. A lower OFS is a better fit."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_chart_arguments(parser)
    add_body_arguments(parser)
    parser.add_argument("--fit", choices=get_args(Preference), default="regular", type=str.lower)
    parser.add_argument("--in-stock", metavar="S,M,L", type=_sizes, help="the sizes that can be bought")
    parser.add_argument("--json", action="store_true")


def _sizes(text: str) -> list[str]:
    return [size for size in text.split(",") if size.strip()]


def run(arguments: argparse.Namespace) -> None:
    garment, notes = load_chart(arguments)
    warn(*notes)
    pattern = make_pattern(garment, arguments.fit)
    if arguments.bodies:
        each_body(arguments, lambda body: advise(pattern, body, arguments.in_stock))
    else:
        (print_json if arguments.json else _show)(advise(pattern, one_body(arguments), arguments.in_stock))


def _show(advice: Advice) -> None:
    if advice.outcome == "need_more":
        print_text(advice.summary, *(notice.message for notice in advice.notices))
        return
    print_text(advice.summary, "")
    points = list(advice.sizes[0].points)
    rows = [["Size", "Chance", "OFS", *(f"{label_of(point).capitalize()} ease" for point in points), ""]]
    # A grid of waists and lengths has too many sizes to list.
    near = {advice.size, advice.best_size, *advice.neighbours}
    for size in [size for at, size in enumerate(advice.sizes) if at < _MOST_ROWS or size.size in near]:
        remark = "does not close" if not size.closes else "" if size.in_stock else "out of stock"
        eases = [_ease(size, point) for point in points]
        rows.append([size.size, f"{size.probability:4.0%}", f"{size.ofs:6.2f}", *eases, remark])
    print_table(rows)
    lines = [notice.message for notice in advice.notices]
    if advice.estimated:
        lines.append(f"Estimated, not measured: {', '.join(advice.estimated)}.")
    if advice.next_question:
        lines.append(f"The answer that would help most: {advice.next_question.text}")
    print_text("", *lines, *advice.assumed, _LEGEND)


def _ease(size: SizeFit, point: Point) -> str:
    return f"{size.points[point].ease:+5.1f} {label_words(point, size.points[point].label)}"
