"""Shopify's webhooks. Only the fields named here are read: names and addresses are never kept."""

import base64
import hashlib
import hmac
import time
from collections.abc import Iterator
from datetime import datetime
from typing import Any

import msgspec
from msgspec.structs import replace

from easefit.decoding import decode_json
from easefit.errors import Conflict, InputError
from easefit.fit.garment import Point
from easefit.learning.reasons import Reason, read_reason
from easefit.records.listings import MAX_TEXT, Listing, OrderItem
from easefit.records.products import Listed, if_it_may_hold_a_chart, split_list
from easefit.service.advice import tokens
from easefit.service.feedback import intake, orders
from easefit.service.feedback.events import Event, Receipt
from easefit.service.ids import is_reachable
from easefit.service.learning import runs
from easefit.service.telemetry import count, logger
from easefit.storage.erasure import request_sweep
from easefit.storage.feedback import add_data_request
from easefit.storage.stores import Store, get_store

type Id = int | str

# The topics whose body is the whole order.
_ORDER_TOPICS = {
    f"orders/{action}"
    for action in ("create", "updated", "paid", "fulfilled", "partially_fulfilled", "cancelled")
}
_PRIVACY_TOPICS = ("customers/data_request", "customers/redact", "shop/redact")


class _Named(msgspec.Struct):
    id: Id | None = None


class _Property(msgspec.Struct):
    name: str | None = None
    value: Any = None


class _LineItem(msgspec.Struct):
    id: Id
    variant_title: str | None = None
    properties: list[_Property] | None = None
    product_id: Id | None = None
    variant_id: Id | None = None
    sku: str | None = None
    title: str | None = None


class _Variant(msgspec.Struct):
    id: Id
    sku: str | None = None
    option1: str | None = None
    option2: str | None = None
    option3: str | None = None


class _Category(msgspec.Struct):
    full_name: str | None = None


class _Product(msgspec.Struct):
    id: Id
    handle: str
    title: str
    body_html: str | None = None
    product_type: str | None = None
    category: _Category | None = None
    vendor: str | None = None
    tags: str | None = None
    updated_at: datetime | None = None
    options: list[_Property] = []
    variants: list[_Variant] = []


class _Deletion(msgspec.Struct):
    """The signature does not cover the topic, so this must not match a whole product."""

    id: Id
    handle: None = None


class _Customer(msgspec.Struct):
    id: Id | None = None
    email: str | None = None


class _Order(msgspec.Struct):
    id: Id
    line_items: list[_LineItem]
    name: str | None = None
    created_at: str | None = None
    cancelled_at: str | None = None
    email: str | None = None
    customer: _Customer | None = None
    test: bool | None = None


class _Fulfilled(msgspec.Struct):
    line_item: _Named | None = None


class _Definition(msgspec.Struct):
    handle: str | None = None


class _ReturnLine(msgspec.Struct):
    fulfillment_line_item: _Fulfilled | None = None
    return_reason_definition: _Definition | None = None  # from API version 2026-01
    return_reason: str | None = None
    return_reason_note: str | None = None
    customer_note: str | None = None


class _Return(msgspec.Struct):
    id: Id | None = None
    order: _Named | None = None
    order_id: Id | None = None
    return_line_items: list[_ReturnLine] = []


class _RefundedItem(msgspec.Struct):
    fulfillment_status: str | None = None


class _RefundLine(msgspec.Struct):
    line_item_id: Id
    line_item: _RefundedItem | None = None
    restock_type: str | None = None


class _Refund(msgspec.Struct):
    order_id: Id
    refund_line_items: list[_RefundLine]


class _Sender(msgspec.Struct):
    shop_domain: str | None = None


class _DataRequest(msgspec.Struct):
    data_request: _Named
    orders_requested: list[Id] = []


class _CustomerRedaction(msgspec.Struct):
    customer: _Customer
    orders_to_redact: list[Id] = []


class _ShopRedaction(msgspec.Struct):
    """The signature does not cover the topic, so this must not match any other topic's body."""

    shop_id: Id
    shop_domain: str
    customer: None = None


def signed_by(name: str, data: bytes, signature: str) -> Store:
    store = get_store(name)
    if store and (connection := store.connections.get("shopify")):
        for secret in connection.secrets.values():
            expected = base64.b64encode(hmac.digest(secret.encode(), data, hashlib.sha256))
            if hmac.compare_digest(expected, signature.strip().encode(errors="replace")):
                return store
    message = "X-Shopify-Hmac-Sha256: it does not match this store's Shopify secret."
    raise InputError("unauthorized", message, "X-Shopify-Hmac-Sha256")


def receive(store: Store, topic: str, shop: str | None, data: bytes) -> Receipt:
    """Shopify drops a subscription that keeps failing, so an unused topic or line is not an error.

    An app's secret signs the webhooks of every shop that installs it, so the sender must be checked too.
    It is in the `shop` header, and the privacy topics also have it in their signed body.
    """
    domain = store.connections["shopify"].domain
    senders = (shop, _read(data, _Sender).shop_domain if topic in _PRIVACY_TOPICS else None)
    if domain and any(sender is not None and sender.lower() != domain for sender in senders):
        count("Refusals", Reason="other_shop")
        return Receipt()
    if topic in _ORDER_TOPICS:
        return intake.record(store, list(_ordered(store, data)))
    if topic in ("returns/request", "returns/approve"):
        return intake.record(store, list(_returned(data)))
    if topic in ("returns/decline", "returns/cancel"):
        return intake.record(store, list(_return_cancelled(data)))
    if topic == "refunds/create":
        return intake.record(store, list(_refunded(data)))
    if topic in ("products/create", "products/update", "products/delete"):
        _product_changed(store, topic, data)
    elif topic == "customers/data_request":
        asked = _read(data, _DataRequest)
        add_data_request(store.id, str(asked.data_request.id), list(map(str, asked.orders_requested)))
    elif topic == "customers/redact":
        redaction = _read(data, _CustomerRedaction)
        for order in redaction.orders_to_redact:
            orders.erase_order(store, str(order))
        for customer in filter(None, (redaction.customer.email, redaction.customer.id)):
            orders.erase_customer(store, str(customer))
    elif topic == "shop/redact":
        sender = _read(data, _ShopRedaction).shop_domain
        if domain:
            request_sweep(store.id, "redaction")
            runs.start(store.id)
        else:  # nothing shows that it is this store's shop
            count("Refusals", Reason="no_shop_domain")
            logger.warning("Not redacted", extra={"store": store.id, "shop": sender})
    return Receipt()


def _product_changed(store: Store, topic: str, data: bytes) -> None:
    from easefit.service.catalogue import sync  # it loads the chart reader, which orders do not need

    try:
        if topic == "products/delete":
            sync.delete(store.id, str(_read(data, _Deletion).id))
        else:
            product = _read(data, _Product)
            sync.update(
                store.id,
                _listed(product),
                int(product.updated_at.timestamp() if product.updated_at else time.time()),
            )
    except Conflict:
        raise  # so that Shopify sends it again
    except InputError as error:  # such as a tag that names no chart
        count("Refusals", Reason=error.code)


def _listed(product: _Product) -> Listed:
    listing = Listing(
        title=product.title,
        type=product.product_type or "",
        categories=[product.category.full_name] if product.category and product.category.full_name else [],
        vendor=product.vendor or "",
        tags=split_list(product.tags or ""),
        platform_id=str(product.id),
    )
    names = [option.name or "" for option in product.options] + [""] * 3
    for variant in product.variants:
        values = (value or "" for value in (variant.option1, variant.option2, variant.option3))
        listing.add(zip(names, values, strict=False), variant.sku or "", str(variant.id))
    description = if_it_may_hold_a_chart(product.body_html or "")
    return Listed(0, product.handle, listing, url=f"/products/{product.handle}", description=description)


def _ordered(store: Store, data: bytes) -> Iterator[Event]:
    order = _read(data, _Order)
    # Shopify's export of orders names a customer only by email, so that is the key wherever there is one.
    known = order.customer or _Customer()
    customer = known.email or order.email or known.id
    base = Event(
        kind="cancel" if order.cancelled_at else "order",
        order=order.name if order.name and is_reachable(order.name) else str(order.id),
        order_id=str(order.id),
        customer=str(customer) if customer else None,
        date=order.created_at,
    )
    return (_line(store, base, item) for item in order.line_items if not order.test)


def _line(store: Store, order: Event, item: _LineItem) -> Event:
    """Properties come from the shopper's browser, so an invalid one is ignored."""
    given = {p.name: p.value for p in item.properties or () if isinstance(p.value, str) and p.value.strip()}
    token, product = given.get("_easefit"), given.get("_easefit_product")
    try:
        tokens.verify(store, token or "")
    except InputError:
        token = None
    own = OrderItem(
        variant_id=str(item.variant_id or ""),
        product_id=str(item.product_id or ""),
        sku=item.sku or "",
        name=(item.title or "")[:MAX_TEXT],
        values=tuple((item.variant_title or "")[:MAX_TEXT].split(" / ")) if item.variant_title else (),
    )
    return replace(order, line=str(item.id), item=own, product=product and product[:200], token=token)


def _returned(data: bytes) -> Iterator[Event]:
    body = _read(data, _Return)
    order, return_id = body.order.id if body.order else body.order_id, str(body.id) if body.id else None
    for item in body.return_line_items:
        line = item.fulfillment_line_item and item.fulfillment_line_item.line_item
        if order and line and line.id:
            reason, point = _reason(item)
            yield Event(
                kind="return",
                order=str(order),
                line=str(line.id),
                reason=reason,
                point=point,
                return_id=return_id,
            )


def _reason(item: _ReturnLine) -> tuple[Reason, Point | None]:
    """The notes are read where the chosen reason is vague, or is about size but does not say which way."""
    code = (item.return_reason_definition and item.return_reason_definition.handle) or item.return_reason
    chosen = read_reason(code or "")
    if chosen[0] != "poor_fit" and (code or "other").lower() not in ("other", "other-reason", "unknown"):
        return chosen
    said = [chosen, *(read_reason(note) for note in (item.return_reason_note, item.customer_note) if note)]
    return min(said, key=lambda reading: (reading[0] == "other", reading[0] == "poor_fit"))


def _return_cancelled(data: bytes) -> Iterator[Event]:
    """These topics name the return and its order, and none of its lines."""
    body = _read(data, _Return)
    if body.id and (order := body.order.id if body.order else body.order_id):
        yield Event(kind="cancel_return", order=str(order), return_id=str(body.id))


def _refunded(data: bytes) -> Iterator[Event]:
    """A refunded line was not kept, though nobody said why. One that never shipped was not tried on."""
    refund = _read(data, _Refund)
    for item in refund.refund_line_items:
        fulfilled = item.line_item is not None and item.line_item.fulfillment_status in (
            "fulfilled",
            "partial",
        )
        shipped = item.restock_type == "return" or (fulfilled and item.restock_type != "cancel")
        yield Event(
            kind="return" if shipped else "cancel", order=str(refund.order_id), line=str(item.line_item_id)
        )


def _read[T](data: bytes, model: type[T]) -> T:
    return decode_json(data, msgspec.json.Decoder(model))
