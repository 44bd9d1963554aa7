"""Imports an uploaded feedback file, one batch of rows in each request."""

import csv
import io
from typing import Annotated

import msgspec
from msgspec import Meta
from msgspec.structs import asdict

from easefit.errors import Faults, InputError
from easefit.service.feedback import intake
from easefit.service.feedback.dates import DateOrder
from easefit.service.feedback.events import MAX_EVENTS, Receipt
from easefit.service.feedback.files import feedback_records, read_feedback
from easefit.storage import uploads
from easefit.storage.stores import Store
from easefit.storage.uploads import PiecesLeft, UploadId, UploadReceipt

MAX_ROWS = 20_000  # every request reads the whole file


class FeedbackImport(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A CSV or XLSX file in base64. Send it again with the answer's `next` as `start`, until that is null."""

    data: bytes
    file: Annotated[str, Meta(max_length=300, description="The file's name, for messages.")] = "feedback"
    dates: Annotated[DateOrder, Meta(description="For dates such as 01/02/2026.")] | None = None
    start: Annotated[int, Meta(ge=0, le=MAX_ROWS)] = 0
    dry_run: bool = False
    upload: UploadId | None = None
    pieces_left: PiecesLeft = 0


class ImportReceipt(Receipt, frozen=True, kw_only=True):
    """The counts are of this part, and `events` of the whole file."""

    events: int
    next: int | None
    notes: list[str]
    dates: Annotated[DateOrder | None, Meta(description="As given or worked out, for a later piece.")]


class Headings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    headings: Annotated[list[Annotated[str, Meta(max_length=500)]], Meta(min_length=1, max_length=1000)]


class NeededColumns(msgspec.Struct, frozen=True):
    """By their places, from 0. `customer` are those of them that may hold an email address."""

    keep: list[int]
    customer: list[int]
    order: int


def needed_columns(request: Headings) -> NeededColumns:
    """So that a page can leave names and addresses out of a file before it sends it."""
    text = io.StringIO()
    csv.writer(text).writerow(request.headings)
    positions = feedback_records(io.BytesIO(text.getvalue().encode()), "The file").positions
    places = {column: position - 1 for column, position in positions.items() if column != "billing"}
    customer = [places["customer"]] if "customer" in places else []
    return NeededColumns(sorted(set(places.values())), customer, places["order"])


def import_feedback(store: Store, request: FeedbackImport) -> ImportReceipt:
    """The first request checks every row, so a file with a fault changes nothing."""
    file = read_feedback(io.BytesIO(request.data), request.file, request.dates)
    if len(file.events) > MAX_ROWS:
        message = f"data: it has over {MAX_ROWS:,} rows; send it with `easefit feedback`."
        raise InputError("too_large", message, "data")
    start, end = (0, len(file.events)) if request.dry_run else (request.start, request.start + MAX_EVENTS)
    try:
        if start == 0 and end < len(file.events):
            intake.check_all(store, file.events)
        receipt = intake.record(store, file.events[start:end], request.dry_run)
    except Faults as error:
        raise file.located(error.faults, start) from None
    following = end if end < len(file.events) else None
    if request.upload and not request.dry_run:
        kept = UploadReceipt(
            id=request.upload,
            kind="orders",
            file=request.file,
            complete=following is None,
            counts={name: value for name, value in asdict(receipt).items() if isinstance(value, int)},
            notes=file.notes,
            unknown_products=receipt.unknown_products,
            unknown_sizes=receipt.unknown_sizes,
        )
        uploads.add_part(store.id, request.pieces_left, start, kept)
    return ImportReceipt(
        **asdict(receipt), events=len(file.events), next=following, notes=file.notes, dates=file.dates
    )
