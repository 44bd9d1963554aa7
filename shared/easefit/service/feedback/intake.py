"""Takes in a batch of events. It is checked whole before any is written, and is safe to send again."""

import time
from collections.abc import Callable, Collection, Iterable, Sequence

import msgspec
from msgspec.structs import replace

from easefit.errors import Fault, Faults, InputError, NotFound, fault_of
from easefit.learning.lines import Line, LineOutcome, Sale
from easefit.service.advice import tokens
from easefit.service.advice.customers import customer_pseudonym
from easefit.service.catalogue.matching import Choice, Matcher, size_among
from easefit.service.feedback.events import MOST_FAULTS, Event, Receipt, check, moment
from easefit.service.feedback.order_names import OrderNames
from easefit.service.feedback.sales import Placed, SaleResolver
from easefit.size_names import parse_size
from easefit.storage import erasure, feedback
from easefit.storage.feedback import LIFE, LineId, ReturnId
from easefit.storage.stores import Store

_MOST_NAMED = 20

type OrderOf = Callable[[Event], str]  # the pseudonym that an event's order is stored under


def record(store: Store, events: Sequence[Event], dry_run: bool = False) -> Receipt:
    resolver, placed, receipt = _placed(store, events)
    names = OrderNames(store, [event for event, _ in placed])
    if not dry_run:
        names.link()
    erased = feedback.erased_orders(store.id, (names.stored(event) for event, _ in placed))
    taken = [(event, place) for event, place in placed if names.stored(event) not in erased]
    receipt = replace(receipt, skipped=len(events) - len(taken), erased=len(placed) - len(taken))
    if dry_run:
        return receipt

    cancellations = cancelled_by(store, (event for event, _ in taken), names.stored)
    returns = {
        _return_id(store, event, names.stored) for event, _ in taken if event.return_id
    } - cancellations
    recorded = sum(feedback.cancel_return(store.id, one) for one in cancellations)
    cancelled = cancellations | feedback.cancelled_returns(store.id, returns)
    resolver.read_bodies(place for _, place in taken if place)
    sales = ((event, resolver.sale(place, event.product) if place else None) for event, place in taken)
    news = news_by_line(store, sales, cancelled, names.stored)
    _join_lines(store, news, {names.stored(event) for event, _ in taken if event.item})
    lines, changes = feedback.merge_lines(store.id, news)
    # A return may have been cancelled, or an order or a body erased, while the lines were being written.
    for late in feedback.cancelled_returns(store.id, returns):
        feedback.cancel_return(store.id, late)
    erasure.apply_erasures(store.id, lines)
    feedback.touch(store.id, lines.values())
    names.move_late()
    return replace(receipt, recorded=recorded + changes, repeated=len(taken) - recorded - changes)


def _join_lines(store: Store, news: dict[LineId, list[Line]], orders: set[str]) -> None:
    """A webhook gives a line's id and an export does not. What the export said goes to the webhook's line.

    A line with no id is named for its garment too, so it is joined in the same way once that has changed.
    """
    by_order: dict[str, dict[LineId, Line]] = {order: {} for order in orders}
    for name, updates in news.items():
        by_order.get(name.order, {})[name] = updates[0]
    for order, coming in by_order.items():
        held = feedback.lines_of(store.id, order)
        sales = {name: line.sale for name, line in (*coming.items(), *held.items()) if line.sale}
        idless = {
            name for name, sale in sales.items() if name == LineId(order, _line_name(store, None, sale))
        }
        targets: dict[tuple[str, str], LineId] = {}
        for source in sorted(sales, key=lambda name: (name in idless, name not in held)):
            sale = sales[source]
            target = targets.setdefault((sale.product or sale.garment, parse_size(sale.size).key), source)
            if source == target or source not in idless:
                continue
            if source in held:
                feedback.move_line(store.id, held[source], source, target)
                news.setdefault(target, []).append(held[source])
            if source in news:
                news.setdefault(target, []).extend(news.pop(source))


def cancelled_by(store: Store, events: Iterable[Event], order_of: OrderOf) -> set[ReturnId]:
    return {_return_id(store, event, order_of) for event in events if event.kind == "cancel_return"}


def news_by_line(
    store: Store,
    sales: Iterable[tuple[Event, Sale | None]],
    cancelled: Collection[ReturnId],
    order_of: OrderOf,
) -> dict[LineId, list[Line]]:
    """What the events say of each order line, ready to be merged."""
    news: dict[LineId, list[Line]] = {}
    for event, sale in sales:
        if event.kind == "cancel_return":
            continue
        line = _line(store, event, sale)
        if event.return_id and _return_id(store, event, order_of) in cancelled:
            line = replace(line, fate=None)
        news.setdefault(LineId(order_of(event), _line_name(store, event.line, sale)), []).append(line)
    return news


def check_all(store: Store, events: Sequence[Event]) -> None:
    """Raises what `record` would, for more events than one request can write."""
    _placed(store, events)


def _placed(
    store: Store, events: Sequence[Event]
) -> tuple[SaleResolver, list[tuple[Event, Placed | None]], Receipt]:
    """The events to keep, and an account of the others."""
    with_items = [event for event in events if event.item]
    matcher = Matcher.of_store(
        store.id, {e.item for e in with_items if e.item}, {e.product for e in with_items if e.product}
    )
    matched = [with_product(event, matcher) for event in events]
    resolver = SaleResolver(store, (event for event, _ in matched))
    taken, unknown, unsized, too_old = [], set(), [], 0
    faults: list[Fault] = []
    for at, (event, values) in enumerate(matched):
        try:
            check(event)
            if event.item:
                event = replace(event, size=size_among(resolver.chart_of(event)[0].pattern, values))
                if not event.size:
                    unsized.append(label_of(event))
                    continue
            placed = resolver.place(event) if event.size and (event.product or event.token) else None
            if (when := moment(event)) is None or when + LIFE > time.time():
                taken.append((event, placed))
            else:
                too_old += 1
        except InputError as error:
            if isinstance(error, NotFound) and (event.product or event.item):
                unknown.add(event.product or label_of(event))
            elif len(faults) < MOST_FAULTS:
                faults.append(fault_of(error, "events", at))
    if faults:
        raise Faults(faults)
    receipt = Receipt(
        skipped=len(events) - len(taken),
        too_old=too_old,
        no_size=len(unsized),
        unknown_products=sorted(unknown)[:_MOST_NAMED],
        unknown_sizes=sorted(set(unsized))[:_MOST_NAMED],
    )
    return resolver, taken, receipt


def with_product(event: Event, matcher: Matcher) -> tuple[Event, list[Choice]]:
    """The event with its item's product, and the values that may hold its size."""
    if not event.item:
        return event, []
    product, choices = matcher.match(event.item, event.product)
    stated = [Choice([], [event.size])] if event.size else []
    return replace(event, product=product or event.product), stated + choices


def label_of(event: Event) -> str:
    return " / ".join([event.item.label, *event.item.values])[:200] if event.item else ""


def _line_name(store: Store, line: str | None, sale: Sale | None) -> str:
    name = line.strip() if line else sale and [sale.garment, sale.product, sale.size]
    return tokens.derive(store, b"line", msgspec.json.encode(name).decode(), 8).hex()


def _return_name(store: Store, event: Event) -> str:
    return tokens.derive(store, b"return", (event.return_id or "").strip(), 8).hex()


def _return_id(store: Store, event: Event, order_of: OrderOf) -> ReturnId:
    return ReturnId(order_of(event), _return_name(store, event))


def _line(store: Store, event: Event, sale: Sale | None) -> Line:
    at, fate = moment(event), None
    if event.kind in ("return", "exchange") or event.reason:
        fate = LineOutcome(
            kind="returned",
            at=at or 0,
            reason=event.reason,
            point=event.point,
            new_size=event.new_size,
            return_id=_return_name(store, event) if event.return_id else None,
        )
    elif event.kind in ("keep", "cancel"):
        fate = LineOutcome(kind="kept" if event.kind == "keep" else "cancelled")
    elif event.kind == "try_on" and event.satisfaction is None:  # with no complaint and no rating, it fitted
        fate = LineOutcome(kind="kept")
    return Line(
        at=int(time.time()) if at is None else at,
        sale=sale,
        fate=fate,
        customer=customer_pseudonym(store, event.customer) if event.customer else None,
        tried_on=event.kind == "try_on",
        satisfaction=event.satisfaction,
        vote=event.vote,
    )
