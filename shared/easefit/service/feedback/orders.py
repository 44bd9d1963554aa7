"""Exporting and erasing one order or one customer's orders, at a customer's request."""

from contextlib import suppress

import msgspec

from easefit.errors import InputError
from easefit.learning.lines import Line
from easefit.service.advice.customers import customer_lines
from easefit.service.feedback.order_names import stored_order
from easefit.storage import erasure, feedback
from easefit.storage.bodies import BodyExport, export_body
from easefit.storage.stores import Store


class OrderExport(msgspec.Struct, frozen=True):
    """The lines as they are stored, and the saved bodies that they were advised on."""

    lines: list[Line]
    bodies: list[BodyExport]


class Erased(msgspec.Struct, frozen=True):
    """With 0 lines, none was known, or they had been erased already."""

    lines: int


def export_order(store: Store, order: str) -> OrderExport:
    return _export(store, list(feedback.lines_of(store.id, stored_order(store, order)).values()))


def export_customer(store: Store, customer: str) -> OrderExport:
    orders = _orders_of(store, customer)
    return _export(store, [line for order in orders for line in feedback.lines_of(store.id, order).values()])


def _export(store: Store, lines: list[Line]) -> OrderExport:
    exports = []
    for saved in sorted({line.saved_body for line in lines if line.saved_body}):
        with suppress(InputError):  # it has just been erased
            exports.append(export_body(store, saved))
    return OrderExport(lines, exports)


def erase_order(store: Store, order: str) -> Erased:
    return Erased(erasure.erase_order(store.id, stored_order(store, order)))


def erase_customer(store: Store, customer: str) -> Erased:
    return Erased(sum(erasure.erase_order(store.id, order) for order in _orders_of(store, customer)))


def _orders_of(store: Store, customer: str) -> list[str]:
    lines = customer_lines(store, customer)
    return list(dict.fromkeys(order for order, _ in lines))
