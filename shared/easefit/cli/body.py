"""easefit body"""

import argparse

from easefit.body.report import BodyReport, PhotoGain, ShapeReport, describe
from easefit.cli.body_options import add_body_arguments, each_body, one_body
from easefit.cli.output import print_json, print_table, print_text

_NINE_IN_TEN = 1.645


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_body_arguments(parser)
    parser.add_argument("--json", action="store_true")


def run(arguments: argparse.Namespace) -> None:
    if arguments.bodies:
        each_body(arguments, describe)
    else:
        (print_json if arguments.json else _show)(describe(one_body(arguments)))


def _show(report: BodyReport) -> None:
    if report.measurements:
        rows = [["Measurement", "   cm", "9 times in 10"]]
        for name, measured in report.measurements.items():
            low, high = (measured.cm + side * _NINE_IN_TEN * measured.sd for side in (-1, 1))
            rows.append([name, f"{measured.cm:5.1f}", f"{low:.0f}–{high:.0f}"])
        print_table(rows)
    else:
        print_text("Give --height to get measurements too.")
    if report.shape:
        _show_shape(report.shape)
    if report.photos and report.measurements:
        _show_gain(report.photos)
    for notice in report.notices:
        print_text(notice.message)


def _show_shape(shape: ShapeReport) -> None:
    named = f"between {shape.label} and {shape.also}" if shape.also else shape.label
    likely = ", ".join(f"{name} {p:.0%}" for name, p in shape.probabilities.items() if p >= 0.01)
    print_text("", f"Shape: {named} ({likely})".replace("_", " "))


def _show_gain(gain: PhotoGain) -> None:
    narrowed = ", ".join(
        f"{name} from ±{_NINE_IN_TEN * one.sd_without:.1f} to ±{_NINE_IN_TEN * one.sd_with:.1f} cm"
        for name, one in gain.narrowed.items()
    )
    print_text(f"The photos narrowed {narrowed}." if narrowed else "The photos added little to the rest.")
    if gain.hidden_by:
        print_text(f"What kept them from showing more: {', '.join(gain.hidden_by)}.")
