"""Every way in which shoppers' data is erased: a body, an order, all of a store's shoppers, or the store.

An erasure first leaves a marker and then deletes. A writer first writes and then looks for the marker. So
when the two race, one of them sees the other. The markers also stop a restore from undoing an erasure.
"""

import time
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from easefit.errors import Conflict
from easefit.learning.lines import Line, without_body
from easefit.storage import bodies, feedback, stores
from easefit.storage.bodies import LINK
from easefit.storage.feedback import ALIAS, ERASED, LIFE, LINE
from easefit.storage.files import PHOTOS
from easefit.storage.retry import until_written
from easefit.storage.scans import uploads_of
from easefit.storage.table import CATALOG, FEEDBACK, SHOPPERS, Item, Key, as_json

# A sweep visits every item of a store. That takes longer than a request may, so the state machine does it.
Sweep = Literal["redaction", "retention"]
_SWEEP_KEYS: dict[Sweep, str] = {"redaction": "progress", "retention": "retention"}
_SHOPPERS_TABLES = (SHOPPERS, FEEDBACK)  # bodies go first, so that no new feedback can copy one


class Position(NamedTuple):
    """How far a walk through several tables has come."""

    table: Annotated[int, Meta(ge=0)] = 0
    after: Key | None = None


def erase_body(store: str, body: str) -> None:
    """The body's links to its order lines are deleted last, so that a retry still finds the lines."""
    partition = bodies.partition(store, body)
    if not any(SHOPPERS.query(partition, page=1, expired=True)):
        return  # or anyone with a publishable key could fill the table with markers
    SHOPPERS.put(Item(*bodies.erased_key(store, body), "{}", expires=_marker_expiry()))
    SHOPPERS.delete(partition, "body")
    items = list(SHOPPERS.query(partition, expired=True))
    FEEDBACK.delete_many(item.read(tuple[str, str]) for item in items if item.sk.startswith(LINK))
    PHOTOS.delete_all(uploads_of(store, body))
    SHOPPERS.delete_many(item.key for item in items)


def erase_order(store: str, order: str) -> int:
    """Erases an order and the bodies that it was advised on, and returns the number of its lines."""
    pk = feedback.order_partition(store, order)
    erased = _erase_order_items(store, pk, list(FEEDBACK.query(pk, expired=True)))
    if late := list(FEEDBACK.query(pk, LINE)):  # written between the first read and the marker
        erased += _erase_order_items(store, pk, late)
    return erased


def _erase_order_items(store: str, pk: str, items: list[Item]) -> int:
    """Until the bodies are gone the marker names them, so that a retry can finish the job."""
    lines = [item.read(Line) for item in items if item.sk.startswith(LINE)]
    saved = {line.saved_body for line in lines if line.saved_body}
    saved = saved.union(*(item.read(list[str]) for item in items if item.sk == ERASED))
    FEEDBACK.put(Item(pk, ERASED, as_json(sorted(saved)), expires=_marker_expiry()))
    feedback.touch(store, lines)
    for body in saved:
        erase_body(store, body)
    FEEDBACK.delete_many(item.key for item in items if item.sk not in (ERASED, ALIAS))
    if saved:
        FEEDBACK.put(Item(pk, ERASED, "[]", expires=_marker_expiry()))
    return len(lines)


def apply_erasures(store: str, written: dict[feedback.LineId, Line]) -> None:
    """Removes what was written while its order or its body was being erased."""
    erased_orders = feedback.erased_orders(store, {name.order for name in written})
    FEEDBACK.delete_many(line.key(store) for line in written if line.order in erased_orders)
    linked = {name: line.saved_body for name, line in written.items() if line.saved_body}
    erased_bodies = bodies.erased_bodies(store, linked.values())
    stale = {n: body for n, body in linked.items() if body in erased_bodies or n.order in erased_orders}

    def remove_bodies() -> None:
        for key, item in FEEDBACK.get_many(name.key(store) for name in stale).items():
            FEEDBACK.advance(feedback.line_item(store, key, without_body(item.read(Line)), item.version + 1))

    until_written(remove_bodies)
    SHOPPERS.delete_many(name.link(store, body) for name, body in stale.items())


def without_erased(store: str, items: list[Item]) -> list[Item]:
    """Leaves out the items of bodies and orders that have been erased, or moved from an order's name."""

    def order_of(item: Item) -> str:
        return "" if item.sk in (ERASED, ALIAS) else item.pk.partition(feedback.order_partition(store, ""))[2]

    def body_of(item: Item) -> str:
        if order_of(item) and item.sk.startswith(LINE):
            return item.read(Line).saved_body or ""
        return item.pk.partition(bodies.partition(store, ""))[2]

    orders = feedback.erased_orders(store, filter(None, map(order_of, items)))
    orders |= feedback.aliases(store, filter(None, map(order_of, items))).keys()
    saved = bodies.erased_bodies(store, filter(None, map(body_of, items)))
    return [item for item in items if order_of(item) not in orders and body_of(item) not in saved]


def request_sweep(store: str, sweep: Sweep) -> None:
    _note_progress(store, sweep, Position())


def pending_sweeps(store: str) -> list[Sweep]:
    marks = CATALOG.get_many((sweeps_partition(store), key) for key in _SWEEP_KEYS.values())
    return [sweep for sweep, key in _SWEEP_KEYS.items() if (sweeps_partition(store), key) in marks]


def run_sweep(store: str, sweep: Sweep) -> None:
    """Progress is saved after each page, so an attempt that runs out of time resumes where it stopped."""
    mark = CATALOG.get(sweeps_partition(store), _SWEEP_KEYS[sweep])
    if not mark or not (record := stores.get_store(store)):
        return
    tables = _SHOPPERS_TABLES if sweep == "redaction" else (SHOPPERS,)
    at, after = mark.read(Position)
    while at < len(tables):
        items, after = tables[at].scan_page(f"{store}#", after, expired=True)
        if sweep == "redaction":
            tables[at].delete_many(item.key for item in items)
        else:
            for item in items:
                if (shortened := bodies.with_retention(record, item)) != item:
                    SHOPPERS.rewrite(shortened)
        at += after is None
        _note_progress(store, sweep, Position(at, after))
    if sweep == "redaction":
        PHOTOS.delete_all(uploads_of(store))
        CATALOG.put(Item(mark.pk, "redactions", as_json(redactions(store) + 1)))
    elif (latest := stores.get_store(store)) and latest.settings.body_days < record.settings.body_days:
        request_sweep(store, sweep)  # it was lowered again meanwhile
        return
    CATALOG.delete(*mark.key)


def redactions(store: str) -> int:
    """How many times all of the store's shoppers have been erased."""
    item = CATALOG.get(sweeps_partition(store), "redactions")
    return item.read(int) if item else 0


def delete_store_page(store: str, position: Position) -> tuple[int, Position | None]:
    """Deletes one page of a store's items, and returns their number and where to go on from.

    The store is closed first and its own record is deleted last, so a deletion that stops can be run again.
    """
    if position == Position():
        stores.close_store(store)
    elif stores.get_store(store):
        raise Conflict("The store is open. Delete it from the start, with no `after`.")
    tables = (*_SHOPPERS_TABLES, CATALOG)
    if position.table >= len(tables):
        PHOTOS.delete_all(uploads_of(store))
        return stores.remove_closed_store(store), None
    items, after = tables[position.table].scan_page(f"{store}#", position.after, expired=True)
    tables[position.table].delete_many(item.key for item in items)
    return len(items), Position(position.table + (after is None), after)


def sweeps_partition(store: str) -> str:
    return f"{store}#purge"


def _note_progress(store: str, sweep: Sweep, position: Position) -> None:
    CATALOG.put(Item(sweeps_partition(store), _SWEEP_KEYS[sweep], as_json(position)))


def _marker_expiry() -> int:
    """A marker lasts as long as the longest-lived item that it could block."""
    return int(time.time()) + LIFE
