"""An uploaded file of products, whole or a part at a time."""

import io
import zlib
from contextlib import suppress
from itertools import islice
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta

from easefit.errors import InputError
from easefit.records.products import Listed, read_products
from easefit.service.catalogue.product_lists import ChartSources, ProductList, resolve

# Each is a number of products and of bytes. Every request reads the whole file.
AT_ONCE, IN_PARTS = (5000, 10_000_000), (20_000, 60_000_000)
_PART_WRITES = 6000  # a product costs about three, and each of its variants one more
_GZIP = b"\x1f\x8b"


class ProductFile(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A list of products and their garments, or a platform's export, in base64. It may be gzipped.

    With `start` as 0, all of it is checked and a part is imported. Send it again with each `next` as `start`.
    """

    data: bytes
    file: Annotated[str, Meta(max_length=300)] = "products"
    start: Annotated[int, Meta(ge=0, le=IN_PARTS[0])] | None = None


class FilePart(NamedTuple):
    listed: ProductList
    total: int
    next: int | None


def read_part(file: ProductFile, sources: ChartSources, dry_run: bool) -> FilePart:
    """A dry run takes all of it."""
    most_products, most_bytes = AT_ONCE if file.start is None else IN_PARTS
    source = io.BytesIO(_unzipped(file.data, most_bytes))
    rows = list(islice(read_products(source, file.file)[0], most_products + 1))
    if len(rows) > most_products:
        raise _too_large(f"{most_products:,} products")
    if not file.start or dry_run:
        whole = resolve(rows, file.file, sources)
        if file.start is None or dry_run or whole.faults:
            return FilePart(whole, len(rows), None)
    end, writes = file.start, 0
    while end < len(rows) and writes < _PART_WRITES:
        row = rows[end]
        writes += 3 + (len(row.listing.variants) if isinstance(row, Listed) else 0)
        end += 1
    return FilePart(
        resolve(rows[file.start : end], file.file, sources), len(rows), end if end < len(rows) else None
    )


def _unzipped(data: bytes, most: int) -> bytes:
    if not data.startswith(_GZIP):
        return data
    stream = zlib.decompressobj(zlib.MAX_WBITS | 16)
    with suppress(zlib.error):
        data = stream.decompress(data, most + 1)
    if len(data) > most:
        raise _too_large(f"{most:,} bytes")
    if not stream.eof:
        raise InputError("unreadable", "product_file: its gzip data is damaged or cut short.", "product_file")
    return data


def _too_large(limit: str) -> InputError:
    message = f"product_file: it has over {limit}; send it with `easefit import`."
    return InputError("too_large", message, "product_file")
