"""What a shop can tell us of an order line or a try-on."""

import time
from datetime import UTC, datetime
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from easefit.body.answers import Answers
from easefit.errors import invalid_field
from easefit.fit.garment import Label, Point
from easefit.learning.lines import Vote
from easefit.learning.reasons import Reason
from easefit.records.listings import OrderItem
from easefit.service.ids import require_reachable
from easefit.storage import DAY
from easefit.storage.catalog import ProductId

# Each is one conditional write, and this many end well inside API Gateway's 30 seconds.
MAX_EVENTS = 500
MOST_FAULTS = 100  # that one refusal lists

Kind = Literal["order", "keep", "return", "exchange", "cancel", "try_on", "cancel_return"]
Name = Annotated[str, Meta(min_length=1, max_length=200)]


class Event(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """News of one line of an order, named by `line`, by `item`, or by `size` with `product` or `token`."""

    kind: Kind
    order: Annotated[Name, Meta(description="The shop's id of the order, or of the fitting.")]
    order_id: Annotated[Name, Meta(description="The platform's id of the same order.")] | None = None
    line: Name | None = None
    item: Annotated[OrderItem, Meta(description="Finds the product and size in the catalogue.")] | None = None
    product: ProductId | None = None
    size: Label | None = None
    token: Annotated[str, Meta(max_length=400, description="From the recommendation.")] | None = None
    advised: Annotated[Label, Meta(description="The size that any tool advised, with no token.")] | None = (
        None
    )
    customer: Annotated[Name, Meta(description="An email or steady id, kept as a pseudonym.")] | None = None
    date: Annotated[str, Meta(max_length=40, description="ISO 8601. Now, if left out.")] | None = None
    reason: Reason | None = None
    point: Point | None = None
    new_size: Annotated[Label, Meta(description="What it was exchanged for.")] | None = None
    return_id: Annotated[Name, Meta(description="Lets a `cancel_return` take the return back.")] | None = None
    satisfaction: Annotated[float, Meta(ge=-1000, le=1000, description="Higher is better.")] | None = None
    vote: Annotated[Vote, Meta(description="What her review says of the product.")] | None = None
    body: Annotated[Answers, Meta(description="Where the shop measured the shopper itself.")] | None = None


class FeedbackRequest(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    events: Annotated[list[Event], Meta(min_length=1, max_length=MAX_EVENTS)]
    dry_run: Annotated[bool, Meta(description="Check the events, and keep none.")] = False


class Receipt(msgspec.Struct, frozen=True, kw_only=True):
    """Counts of events. Of the skipped, some are `erased`, `too_old` or `no_size`; the rest have no chart."""

    recorded: int = 0
    repeated: int = 0
    skipped: int = 0
    erased: Annotated[int, Meta(description="Of an order that has been erased.")] = 0
    too_old: Annotated[int, Meta(description="Dated over two years ago.")] = 0
    no_size: Annotated[int, Meta(description="With an `item` that names no size of its chart.")] = 0
    unknown_products: list[str] = []
    unknown_sizes: Annotated[list[str], Meta(description="Some of the items with `no_size`.")] = []


def check(event: Event) -> None:
    """The checks that need no catalogue."""
    check_fields(event)
    if (moment(event) or 0) > time.time() + DAY:  # the furthest time zone is 14 hours ahead
        raise invalid_field("date", f"{event.date} is in the future.")


def check_fields(event: Event) -> None:
    """Whether it has the fields that its kind needs, and no others."""
    require_reachable(event.order.strip(), "order")
    if event.kind == "cancel_return":
        if not event.return_id:
            raise invalid_field("return_id", "give the id that the return was sent with.")
        return
    if event.return_id and event.kind not in ("return", "exchange"):
        raise invalid_field(
            "return_id", f'it goes with a return or an exchange, and not with "{event.kind}".'
        )
    says_what = event.item or (event.size and (event.product or event.token))
    if not says_what and (event.kind in ("order", "try_on") or not event.line):
        field = "product" if event.size else "size"
        either = "" if event.kind in ("order", "try_on") else ", or its line"
        raise invalid_field(field, f"give the {event.kind}'s size with its product or token{either}.")
    if event.kind in ("order", "keep", "cancel") and (event.reason or event.new_size):
        field = "reason" if event.reason else "new_size"
        raise invalid_field(field, f'it goes with a return or an exchange, and not with "{event.kind}".')
    if event.kind == "exchange" and not (event.new_size or event.reason):
        raise invalid_field("new_size", "give the size that it was exchanged for, or a reason.")


def moment(event: Event) -> int | None:
    """In Unix seconds. A time with no zone is UTC."""
    if event.date is None:
        return None
    try:
        when = datetime.fromisoformat(event.date)
        return int(when.replace(tzinfo=when.tzinfo or UTC).timestamp())
    except ValueError, OverflowError:
        raise invalid_field("date", f'"{event.date}" is not a date such as 2026-03-31.') from None


def plain_order(order: str) -> str:
    """Shops write one order as both #1001 and 1001."""
    return order.strip().removeprefix("#")
