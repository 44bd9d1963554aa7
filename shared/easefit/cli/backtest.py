"""easefit backtest: how the advice would have done on a shop's own past orders."""

import argparse
from datetime import date
from pathlib import Path

import msgspec
from tqdm import tqdm

from easefit.cli import backtest_report
from easefit.cli.catalogue_files import add_catalogue_arguments, load_catalogue, unmapped_lines
from easefit.cli.feedback import add_dates_option, refused, warn_of_unknown, warn_of_unsized
from easefit.cli.output import print_json, warn
from easefit.errors import Faults
from easefit.service.backtest.replay import replay
from easefit.service.backtest.rows import check_row, matched
from easefit.service.backtest.scores import score
from easefit.service.catalogue.product_lists import unmapped_groups
from easefit.service.feedback.files import read_feedback, together
from easefit.storage.stores import Settings

_REFUSAL = "No backtest was run."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_catalogue_arguments(parser)
    parser.add_argument(
        "orders", type=Path, nargs="+", metavar="ORDERS", help="as `easefit feedback` takes them"
    )
    parser.add_argument(
        "--from",
        dest="start",
        type=_day,
        metavar="DATE",
        help="advise the rows from this day on (default: the last fifth)",
    )
    add_dates_option(parser)
    parser.add_argument("--advice", type=Path, metavar="OUT.jsonl", help="write each later row's advice")
    parser.add_argument("--report", type=Path, metavar="OUT.html", help="write the figures as a page")
    parser.add_argument("--json", action="store_true")


def run(arguments: argparse.Namespace) -> None:
    catalogue = load_catalogue(arguments, _REFUSAL)
    try:
        files = []
        for path in arguments.orders:
            with path.open("rb") as source:
                files.append(read_feedback(source, str(path), arguments.dates, check_row))
        file, unsized = matched(together(files), catalogue.garments, catalogue.products, catalogue.listings)
        warn(*file.notes)
        with tqdm(total=len(file.events), unit=" rows", leave=False, disable=None) as bar:
            found = replay(
                catalogue.garments, catalogue.products, file, arguments.start, Settings(), bar.update
            )
    except Faults as error:
        raise refused(error, _REFUSAL) from None
    warn_of_unknown(sorted(set(found.unknown)))
    warn_of_unsized(len(unsized), unsized)
    warn(*unmapped_lines(unmapped_groups(one for one in catalogue.listed if not one.garment)))
    figures, is_chosen = score(found), arguments.start is None
    if arguments.advice:
        arguments.advice.write_bytes(msgspec.json.Encoder().encode_lines(found.advice))
    if arguments.report:
        backtest_report.write(figures, is_chosen, f"Backtest: {arguments.orders[0].name}", arguments.report)
    if arguments.json:
        print_json(figures)
    else:
        backtest_report.show(figures, is_chosen)


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f'"{text}" is not a date such as 2026-03-31') from None
