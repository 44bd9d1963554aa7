"""easefit feedback: a file of orders, returns and try-ons, in batches that fit the API."""

import argparse
from collections.abc import Iterator
from copy import replace
from pathlib import Path
from typing import get_args

import msgspec
from tqdm import tqdm

from easefit.cli.client import Client, add_key_arguments, store_client
from easefit.cli.output import print_json, print_text, warn
from easefit.errors import Faults, InputError
from easefit.service.advice.customers import email_id
from easefit.service.feedback.dates import DateOrder
from easefit.service.feedback.events import MAX_EVENTS, FeedbackRequest, Receipt
from easefit.service.feedback.files import FeedbackFile, read_feedback

_MOST_NAMED = 20
_COUNTS = ("recorded", "repeated", "skipped", "erased", "too_old", "no_size")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, metavar="FILE.csv", help="an export of orders or returns, or your own file"
    )
    add_dates_option(parser)
    parser.add_argument("--dry-run", action="store_true", help="check every row, and keep none")
    parser.add_argument("--json", action="store_true")
    add_key_arguments(parser)


def add_dates_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--dates", choices=get_args(DateOrder), type=str.lower, help="how to read 01/02/2026")


def refused(error: Faults, heading: str) -> InputError:
    problems = [fault.message for fault in error.faults[:_MOST_NAMED]]
    return InputError(error.code, "\n".join([heading, *problems]))


def warn_of_unknown(products: list[str]) -> None:
    if products:
        warn(f"These products have no chart, so their rows are skipped: {', '.join(products[:_MOST_NAMED])}")


def warn_of_unsized(count: int, items: list[str]) -> None:
    if count:
        examples = "; ".join(sorted(set(items))[:5])
        warn(f"Rows that name no size of their product's chart are skipped: {count} (such as {examples})")


def run(arguments: argparse.Namespace) -> None:
    client = store_client(arguments)
    try:
        with arguments.file.open("rb") as source:
            file = read_feedback(source, str(arguments.file), arguments.dates)
        file = _without_emails(file, client.send("GET", "/v1/store")["email_key"])
        receipts = list(_send(client, file, dry_run=True))
    except Faults as error:
        raise refused(error, "Nothing was sent.") from None
    warn(*file.notes)
    if not arguments.dry_run:
        receipts = list(_send(client, file, dry_run=False))
    total = Receipt(
        **{count: sum(getattr(receipt, count) for receipt in receipts) for count in _COUNTS},
        unknown_products=sorted({name for one in receipts for name in one.unknown_products})[:_MOST_NAMED],
        unknown_sizes=sorted({name for one in receipts for name in one.unknown_sizes})[:_MOST_NAMED],
    )
    warn_of_unknown(total.unknown_products)
    warn_of_unsized(total.no_size, total.unknown_sizes)
    if total.erased:
        warn(f"Rows of orders that have been erased are skipped: {total.erased}")
    if total.too_old:
        warn(f"Rows over two years old are skipped: {total.too_old}")
    if arguments.json:
        print_json(total)
    elif arguments.dry_run:
        print_text(
            f"{len(file.events)} rows are sound, and {total.skipped} would be skipped. Nothing was kept."
        )
    else:
        print_text(
            f"Rows: {total.recorded} recorded, {total.repeated} known already, {total.skipped} skipped."
        )


def _without_emails(file: FeedbackFile, key: str) -> FeedbackFile:
    events = [
        replace(event, customer=email_id(key, event.customer))
        if event.customer and "@" in event.customer
        else event
        for event in file.events
    ]
    return replace(file, events=events)


def _send(client: Client, file: FeedbackFile, dry_run: bool) -> Iterator[Receipt]:
    with tqdm(
        total=len(file.events), desc="Checking" if dry_run else "Sending", unit=" rows", disable=None
    ) as bar:
        for start in range(0, len(file.events), MAX_EVENTS):
            events = file.events[start : start + MAX_EVENTS]
            try:
                yield msgspec.convert(
                    client.send("POST", "/v1/feedback", FeedbackRequest(events, dry_run)), Receipt
                )
            except Faults as error:
                raise file.located(error.faults, start) from None
            bar.update(len(events))
