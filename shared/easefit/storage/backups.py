"""All of one store's items: exported, restored or deleted, a page at a time."""

import base64
import hashlib
import time
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from easefit.decoding import decode_json
from easefit.errors import Conflict, Faults, InputError, NotFound, fault_of, invalid_field
from easefit.storage import erasure
from easefit.storage.bodies import with_retention
from easefit.storage.counts import is_of_the_widget
from easefit.storage.feedback import with_customer
from easefit.storage.formats import FORMAT, upgraded
from easefit.storage.stores import Store, get_store, store_key
from easefit.storage.table import CATALOG, FEEDBACK, SHOPPERS, STORES, Item, Key, Table

TableName = Literal["stores", "catalog", "shoppers", "feedback"]
_TABLES: dict[TableName, Table] = {
    "stores": STORES,
    "catalog": CATALOG,
    "shoppers": SHOPPERS,
    "feedback": FEEDBACK,
}
_DELETE_SECONDS = 10  # well inside one request's time


class Exported(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    table: TableName
    format: Annotated[int, Meta(ge=1, le=FORMAT)]
    pk: Annotated[str, Meta(min_length=1, max_length=500)]
    sk: Annotated[str, Meta(min_length=1, max_length=250)]
    version: Annotated[int, Meta(ge=1, le=2**53)]
    data: Annotated[str, Meta(max_length=350_000)]
    expires: Annotated[int, Meta(ge=1, le=2**53)] | None = None
    group: Annotated[str, Meta(min_length=1, max_length=500)] | None = None
    redactions: Annotated[int, Meta(description="How often the shop had been redacted by then.")] = 0


class ExportPage(msgspec.Struct, frozen=True):
    items: list[Exported]
    next: str | None


class Restored(msgspec.Struct, frozen=True):
    """`kept` were there already or have expired. `erased` are of shoppers erased since the export."""

    written: int
    kept: int
    erased: int


class Deleted(msgspec.Struct, frozen=True):
    """Send the request again with `next` as `after`, until it is null."""

    items: int
    next: str | None


def export_page(store: str, after: str) -> ExportPage:
    """One megabyte of one table at a time, so a page may be empty though more follow."""
    if get_store(store) is None:
        raise NotFound("store", store)
    name, start = _read_cursor(after, tuple[TableName, Key | None]) if after else ("stores", None)
    redactions = erasure.redactions(store)
    if name == "stores":
        items, last = [item for item in [STORES.get(*store_key(store))] if item], None
    else:
        items, last = _TABLES[name].scan_page(f"{store}#", start)
    later = list(_TABLES)[list(_TABLES).index(name) + 1 :]
    exported = [
        Exported(
            table=name,
            format=FORMAT,
            pk=pk,
            sk=sk,
            version=version,
            data=data,
            expires=expires,
            group=group,
            redactions=redactions,
        )
        for pk, sk, data, version, expires, group, _ in items
    ]
    return ExportPage(exported, _cursor((name, last) if last else (later[0], None) if later else None))


def restore(store: str, exported: list[Exported]) -> Restored:
    """Adds the items whose keys are free, except those that have been erased since the export."""
    if foreign := [at for at, one in enumerate(exported) if not _owned(store, one)]:
        error = InputError("invalid_field", f'The item belongs to another store than "{store}".')
        raise Faults([fault_of(error, "items", at) for at in foreign])
    held = get_store(store, closed=True)
    # A redaction that is still running counts too, because it may already have passed these items' places.
    redactions = ("redaction" in erasure.pending_sweeps(store)) + erasure.redactions(store)
    if held and held.closed:
        raise Conflict(f'Store "{store}" is being deleted. Finish that first.')
    tables: dict[TableName, list[Item]] = {name: [] for name in _TABLES}
    try:
        for one in exported:
            of_shoppers = one.table in ("shoppers", "feedback") or one.pk == erasure.sweeps_partition(store)
            if one.redactions >= redactions or not of_shoppers:
                data = upgraded(one.pk, one.data, one.format)
                tables[one.table].append(Item(one.pk, one.sk, data, one.version, one.expires, one.group))
        # Orders' keys derive from the signing secret. Under another secret, they could never be erased.
        if held and any(item.read(Store).signing_secret != held.signing_secret for item in tables["stores"]):
            raise Conflict(f'This stack has another store named "{store}". Delete it, or restore elsewhere.')
        tables["feedback"] = [
            with_customer(store, item) for item in erasure.without_erased(store, tables["feedback"])
        ]
        shoppers = erasure.without_erased(store, tables["shoppers"])
        tables["shoppers"] = [with_retention(held, item) if held else item for item in shoppers]
    except msgspec.DecodeError, KeyError, TypeError, AttributeError:
        raise invalid_field("items", "one's `data` is not as it was exported.") from None
    items = [(_TABLES[name], item) for name, own in tables.items() for item in own]
    written = sum(table.add(item) for table, item in items if not item.expires or item.expires > time.time())
    return Restored(written, len(items) - written, len(exported) - len(items))


def delete_store(store: str, after: str) -> Deleted:
    position: erasure.Position | None = _read_cursor(after, erasure.Position) if after else erasure.Position()
    deleted, deadline = 0, time.monotonic() + _DELETE_SECONDS
    while position and time.monotonic() < deadline:
        count, position = erasure.delete_store_page(store, position)
        deleted += count
    return Deleted(deleted, _cursor(position))


def digest(store: str) -> str:
    """Tells whether a small store has changed, but for counts of views. It covers one page of each table."""
    pages = [table.scan_page(f"{store}#", None)[0] for table in _TABLES.values()]
    kept = [item for page in pages for item in page if not is_of_the_widget(store, item.pk)]
    return hashlib.sha256(msgspec.json.encode([get_store(store), kept])).hexdigest()


def _owned(store: str, item: Exported) -> bool:
    if item.table == "stores":
        return (item.pk, item.sk) == store_key(store)
    return item.pk.startswith(f"{store}#") and (item.group or item.pk).startswith(f"{store}#")


def _cursor(position: object) -> str | None:
    return None if position is None else base64.urlsafe_b64encode(msgspec.json.encode(position)).decode()


def _read_cursor[T](after: str, model: type[T]) -> T:
    try:
        return decode_json(base64.urlsafe_b64decode(after), msgspec.json.Decoder(model))
    except ValueError:
        raise invalid_field("after", "give the `next` of the page before.") from None
