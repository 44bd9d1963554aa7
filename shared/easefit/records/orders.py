"""Shopify's and WooCommerce's exports of orders, as one record for each line in a feedback file's columns."""

import re
from collections import Counter
from collections.abc import Iterator

from easefit.records.listings import is_size, is_size_option, name_key
from easefit.records.reader import Layout, Record, optional_id

_PACKED = range(1, 201)  # some plug-ins give each line of an order a column

SHOPIFY = Layout(
    "shopify",
    {
        "order": ("Name",),
        "order_id": ("Id",),
        "customer": ("Email",),
        "date": ("Created at", "Paid at"),
        "payment": ("Financial Status",),
        "cancelled": ("Cancelled at",),
        "name": ("Lineitem name",),
        "sku": ("Lineitem sku",),
        "quantity": ("Lineitem quantity",),
        "shipping": ("Lineitem fulfillment status",),
    },
    lambda found: "order" in found and ("name" in found or "sku" in found),
)
WOOCOMMERCE = Layout(
    "woocommerce",
    {
        "order": ("Order Number", "Order ID"),
        "status": ("Order Status", "status"),
        "date": ("Order Date", "date"),
        "customer": ("Email (Billing)", "billing_email", "Billing Email Address", "customer_email", "email"),
        "billing": ("Email (Billing)", "billing_email", "Billing Email Address", "Order Status"),
        "sku": ("SKU", "item_sku", "Product SKU"),
        "name": ("Item Name", "Product Name", "Name"),
        "product_id": ("Product Id", "item_product_id"),
        "variant_id": ("Variation Id", "item_variation_id"),
        "options": ("Product Variation", "item_meta", "Order Item Metadata", "Variation Attributes"),
        "size": ("size",),
        "reason": ("reason", "return reason"),
        "quantity": ("Quantity", "item_quantity"),
        "refunded": ("item_refunded_qty",),
        "left": ("Quantity (- Refund)",),
    }
    | {f"line{n}": (f"line_item_{n}",) for n in _PACKED},
    lambda found: (
        "order" in found
        and "reason" not in found
        and (
            "line1" in found
            or (("billing" in found or "left" in found) and ("sku" in found or "name" in found))
        )
        and not ("size" in found and "product_id" in found and "left" not in found)
    ),
)

# WooCommerce's statuses. An export may have their names in the shop's language.
_UNPAID = re.compile(r"(wc)?(pending.*|failed|onhold|(checkout)?draft|trash)")
_CANCELLED = re.compile(r"(wc)?(cancell?ed|storniert|abgebrochen|annulee?|cancelado|annullato|geannuleerd)")
_REFUNDED = re.compile(
    r"(wc)?(refunded|returned|ruckerstattet|remboursee?|reembolsado|rimborsato|terugbetaald)"
)
_PAID = re.compile(r"(wc)?(completed?|processing|shipped|delivered|)")


def shopify_lines(records: list[Record], notes: list[str]) -> Iterator[Record]:
    """Only an order's first row has its id and its status."""
    orders: dict[str, dict[str, str]] = {}
    for record in reversed(records):
        orders.setdefault(record.cells.get("order", ""), {}).update(record.cells)
    partly = set()
    for record in records:
        cells, order = record.cells, orders[record.cells.get("order", "")]
        if record.problem:
            yield record
        elif "name" in cells or "sku" in cells:
            line = _only(order, "order", "customer", "date") | _only(cells, "name", "sku")
            line["kind"] = _shopify_kind(order, cells)
            # An id that ends in zeros has been rounded by a spreadsheet, and the name is enough without it.
            if re.fullmatch(r"\d+(?<!00000)", id := optional_id(order.get("order_id", ""))):
                line["order_id"] = id
            if line["kind"] == "order" and name_key(order.get("payment", "")) == "partiallyrefunded":
                partly.add(order.get("order"))
            yield Record(record.row, line)
    if partly:
        notes.append(
            f"partly refunded orders: {len(partly):,}. The export does not say which line came back, "
            "so they count as kept unless a file of returns or a webhook names it."
        )


def _shopify_kind(order: dict[str, str], line: dict[str, str]) -> str:
    payment, shipped = name_key(order.get("payment", "")), line.get("shipping", "fulfilled").lower()
    if "cancelled" in order or payment in ("voided", "expired") or line.get("quantity") == "0":
        return "cancel"
    if payment in ("refunded", "partiallyrefunded") and shipped not in ("fulfilled", "partial"):
        return "cancel"
    return "return" if payment == "refunded" else "order"


def woocommerce_lines(records: list[Record], notes: list[str]) -> Iterator[Record]:
    """An unpaid order is left out and not cancelled, since a later export may have it as paid."""
    order: dict[str, str] = {}
    unpaid, unknown = 0, Counter[str]()
    for record in records:
        if record.problem:
            yield record
            continue
        # A plug-in may leave the order's own cells empty after its first line.
        is_same = record.cells.get("order", order.get("order")) == order.get("order")
        order = (order if is_same else {}) | _only(record.cells, "order", "status", "date", "customer")
        status = name_key(order.get("status", ""))
        if _UNPAID.fullmatch(status):
            unpaid += 1
            continue
        kind = (
            "cancel" if _CANCELLED.fullmatch(status) else "return" if _REFUNDED.fullmatch(status) else "order"
        )
        if kind == "order" and not _PAID.fullmatch(status):
            unknown[order["status"][:40]] += 1
        packed = [_unpacked(text) for column, text in record.cells.items() if column.startswith("line")]
        for cells in packed or [record.cells]:
            if line := _only(cells, "name", "sku", "product_id", "variant_id", "options", "size"):
                refunded = cells.get("refunded", "0").lstrip("-")
                is_back = cells.get("left") == "0" or refunded == cells.get("quantity")
                line["kind"] = "return" if is_back and kind == "order" else kind
                yield Record(record.row, line | _only(order, "order", "date", "customer"))
    if unpaid:
        notes.append(f"rows of unpaid orders are left out: {unpaid:,}")
    if unknown:
        notes.append(f"these statuses are taken as paid: {', '.join(s for s, _ in unknown.most_common(10))}")


def _unpacked(text: str) -> dict[str, str]:
    """As in "name:Top|product_id:11|sku:T-S|quantity:1|meta:pa_size:s|_variation_id:12"."""
    parts = [part.partition(":") for part in text.split("|")]
    cells = {key.strip(): value.strip() for key, _, value in parts if value.strip()}
    cells["options"] = "|".join(value for key, _, value in parts if key == "meta")
    return cells | {"variant_id": cells.get("_variation_id", "")}


def size_values(options: str) -> tuple[str, ...]:
    """The sizes in "Colour: Red | Size: M". The rest is dropped, as a monogram may name someone."""
    pairs = [
        re.split(r"\s*[:=]\s*", part.strip(), maxsplit=1) for part in re.split(r"[|;\n]|,(?!\d)", options)
    ]
    named = [(pair[0] if len(pair) == 2 else "", pair[-1]) for pair in pairs]
    return tuple(value for name, value in named if is_size_option(name) or (not name and is_size(value)))


def _only(cells: dict[str, str], *columns: str) -> dict[str, str]:
    return {column: cells[column] for column in columns if cells.get(column)}
