"""Receipts of the files that a merchant has uploaded."""

import time
from collections import Counter
from itertools import groupby
from typing import Annotated, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from easefit.storage import DAY
from easefit.storage.table import CATALOG, Item, as_json

UploadId = Annotated[
    str, Meta(pattern=r"^[\w-]{1,64}$(?!\n)", description="Keep a receipt under this id, for all the parts.")
]
PiecesLeft = Annotated[
    int, Meta(ge=0, le=10_000, description="Of a file that was cut into smaller ones, how many follow this.")
]
_KEPT = 400 * DAY
_MOST_LISTED, _MOST_NAMED = 100, 20


class UploadReceipt(msgspec.Struct, frozen=True, kw_only=True):
    """`counts` are those of the import's replies, added up. `complete` is false if it was broken off."""

    id: str
    kind: Literal["products", "orders"]
    file: str
    at: int = 0
    complete: bool
    counts: dict[str, int]
    notes: list[str]
    unknown_products: list[str] = []
    unknown_sizes: list[str] = []


def add_part(store: str, pieces_left: int, start: int, receipt: UploadReceipt) -> None:
    """A part that is sent again finds its rows known already, so the first receipt stands."""
    now = int(time.time())
    data = as_json(replace(receipt, at=now, complete=receipt.complete and not pieces_left))
    CATALOG.add(Item(f"{store}#uploads", f"{receipt.id}#{pieces_left}#{start}", data, expires=now + _KEPT))


def list_uploads(store: str) -> list[UploadReceipt]:
    """The latest 100, newest first."""
    parts = (item.read(UploadReceipt) for item in CATALOG.query(f"{store}#uploads"))
    whole = [_joined(list(own)) for _, own in groupby(parts, lambda part: part.id)]
    return sorted(whole, key=lambda receipt: -receipt.at)[:_MOST_LISTED]


def _joined(parts: list[UploadReceipt]) -> UploadReceipt:
    counts: Counter[str] = Counter()
    for part in parts:
        counts.update(part.counts)
    texts = {
        field: list(dict.fromkeys(text for part in parts for text in getattr(part, field)))[:_MOST_NAMED]
        for field in ("notes", "unknown_products", "unknown_sizes")
    }
    return replace(parts[0], complete=any(part.complete for part in parts), counts=counts, **texts)
