"""Order lines and try-ons. An order is one partition, and the indexes gather each chart's and customer's.

The ids of orders, lines, returns and customers are pseudonyms here.
"""

import time
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

import msgspec

from easefit.errors import Conflict
from easefit.learning.lines import Line, merged, without_return
from easefit.storage import DAY, bodies
from easefit.storage.retry import until_written
from easefit.storage.table import FEEDBACK, SHOPPERS, Item, Key, as_json

LIFE = 730 * DAY  # two of each season
LINE = "line#"
ERASED = "erased"  # the marker in the partition of an order that must not be taken in again
_CANCELLED = "cancelled#"  # the marker of a return that was declined or cancelled
ALIAS = "alias"  # in the partition of an order's name, it leads to the partition of its id
_REQUEST_LIFE = 30 * DAY  # Shopify's time for answering a request for data
_LINES = msgspec.json.Decoder(Line)


class LineId(NamedTuple):
    order: str
    line: str

    def key(self, store: str) -> Key:
        return order_partition(store, self.order), LINE + self.line

    def link(self, store: str, body: str) -> Key:
        """The item in a body's partition that leads to this line."""
        return bodies.partition(store, body), f"{bodies.LINK}{self.order}#{LINE}{self.line}"


class ReturnId(NamedTuple):
    order: str
    id: str

    def key(self, store: str) -> Key:
        return order_partition(store, self.order), _CANCELLED + self.id


class Alias(msgspec.Struct, frozen=True):
    order: str
    moved: bool = False  # whether what was stored under the name has been moved yet


class Touched(msgspec.Struct, frozen=True):
    """A chart that has feedback, and when the last came."""

    garment: str
    chart: str
    version: int
    at: int


class DataRequest(msgspec.Struct, frozen=True):
    """A customer asked the shop's platform for their data. Export each order, and pass it on."""

    id: str
    received: int
    orders: list[str]


def order_partition(store: str, order: str) -> str:
    return f"{store}#order#{order}"


def erased_orders(store: str, orders: Iterable[str]) -> set[str]:
    keys = {(order_partition(store, order), ERASED): order for order in orders}
    return {keys[key] for key in FEEDBACK.get_many(keys)}


def aliases(store: str, names: Iterable[str]) -> dict[str, Alias]:
    keys = {(order_partition(store, name), ALIAS): name for name in names}
    return {keys[key]: item.read(Alias) for key, item in FEEDBACK.get_many(keys).items()}


def put_aliases(store: str, named: dict[str, Alias]) -> None:
    expires = int(time.time()) + LIFE
    FEEDBACK.put_many(
        Item(order_partition(store, name), ALIAS, as_json(alias), expires=expires)
        for name, alias in named.items()
    )


def move_order(store: str, name: str, order: str) -> dict[LineId, Line]:
    """Merges what is stored under an order's name into the order, and returns the lines that changed."""
    items = [item for item in FEEDBACK.query(order_partition(store, name)) if item.sk not in (ALIAS, ERASED)]
    if not items:
        return {}
    news = {
        LineId(order, item.sk.removeprefix(LINE)): [item.read(Line)]
        for item in items
        if item.sk.startswith(LINE)
    }
    lines, _ = merge_lines(store, news)
    for item in [*items, *FEEDBACK.query(order_partition(store, order), _CANCELLED)]:
        if item.sk.startswith(_CANCELLED):
            cancel_return(store, ReturnId(order, item.sk.removeprefix(_CANCELLED)))
    FEEDBACK.delete_many(item.key for item in items)
    return lines


def move_line(store: str, line: Line, source: LineId, target: LineId) -> None:
    merge_lines(store, {target: [line]})
    FEEDBACK.delete_many([source.key(store)])


def line_item(store: str, key: Key, line: Line, version: int) -> Item:
    group = _group(store, line.sale.garment, line.sale.chart) if line.sale else None
    customer = _customer(store, line.customer) if line.customer else None
    return Item(*key, as_json(line), version, line.at + LIFE, group, customer)


def put_lines(store: str, lines: dict[LineId, Line]) -> None:
    """For new lines with no saved body, which nobody else is writing."""
    FEEDBACK.put_many(line_item(store, name.key(store), line, 1) for name, line in lines.items())
    touch(store, lines.values())


def with_customer(store: str, item: Item) -> Item:
    """An export does not hold the key of the customers' index, and format 1 had none."""
    customer = item.read(Line).customer if item.sk.startswith(LINE) else None
    return item._replace(customer=_customer(store, customer)) if customer else item


def lines_of(store: str, order: str) -> dict[LineId, Line]:
    items = FEEDBACK.query(order_partition(store, order), LINE)
    return {LineId(order, item.sk.removeprefix(LINE)): item.read(Line) for item in items}


def orders_of(store: str, garment: str, chart: str) -> Iterator[tuple[str, list[Line]]]:
    """The index sorts by order, so each order's lines come together.

    A line of format 1 is entered in the customers' index on the way.
    """
    for order, items in groupby(FEEDBACK.in_group(_group(store, garment, chart)), lambda item: item.pk):
        lines = []
        for item in items:
            lines.append(_LINES.decode(item.data))
            if lines[-1].customer and not item.customer:
                FEEDBACK.rewrite(with_customer(store, item))
        yield order, lines


def customer_lines(store: str, customer: str, page: int = 100) -> Iterator[tuple[str, Line]]:
    """Each line with its order, newest first."""
    for item in FEEDBACK.of_customer(_customer(store, customer), page):
        yield item.pk.removeprefix(order_partition(store, "")), _LINES.decode(item.data)


def merge_lines(store: str, news: dict[LineId, list[Line]]) -> tuple[dict[LineId, Line], int]:
    """Returns the lines as they now stand, and how many of the updates changed one."""
    lines: dict[LineId, Line] = {}
    pending, recorded = dict(news), 0

    def attempt() -> None:
        nonlocal recorded
        held = FEEDBACK.get_many(name.key(store) for name in pending)
        writes = {}
        for name, updates in pending.items():
            item = held.get(name.key(store))
            lines[name], changes = _with_updates(item.read(Line) if item else None, updates)
            if changes:
                version = item.version + 1 if item else 1
                writes[name] = line_item(store, name.key(store), lines[name], version), changes
        # A body's link is written before its line, so that erasing the body finds every line.
        SHOPPERS.put_many(
            Item(*name.link(store, body), as_json(item.key), expires=item.expires)
            for name, (item, _) in writes.items()
            if (body := lines[name].saved_body)
        )
        pending.clear()
        for name, (item, changes) in writes.items():
            try:
                FEEDBACK.advance(item)
                recorded += changes
            except Conflict:
                pending[name] = news[name]
        if pending:
            raise Conflict

    until_written(attempt)
    return lines, recorded


def _with_updates(line: Line | None, news: list[Line]) -> tuple[Line, int]:
    states = [line] if line else []
    for one in news:
        state = merged(states[-1], one) if states else one
        if state not in states[-1:]:
            states.append(state)
    return states[-1], len(states) - bool(line)


def cancelled_returns(store: str, returns: Iterable[ReturnId]) -> set[ReturnId]:
    keys = {one.key(store): one for one in returns}
    return {keys[key] for key in FEEDBACK.get_many(keys)}


def cancel_return(store: str, cancelled: ReturnId) -> bool:
    """Removes a return from its order's lines, and leaves a marker that blocks it. False on a repeat."""
    is_new = FEEDBACK.add(Item(*cancelled.key(store), "{}", expires=int(time.time()) + LIFE))

    def attempt() -> list[Line]:
        lines = []
        for item in FEEDBACK.query(order_partition(store, cancelled.order), LINE):
            lines.append(without_return(item.read(Line), cancelled.id))
            if lines[-1] != item.read(Line):
                FEEDBACK.advance(line_item(store, item.key, lines[-1], item.version + 1))
        return lines

    touch(store, until_written(attempt))
    return is_new


def touch(store: str, lines: Iterable[Line]) -> None:
    """Notes that these lines' charts have new feedback for the next recalibration."""
    now, sales = int(time.time()), (line.sale for line in lines if line.sale)
    charts = {f"{s.garment}#{s.chart}": Touched(s.garment, s.chart, s.version, now) for s in sales}
    FEEDBACK.put_many(
        Item(f"{store}#charts", key, as_json(chart), expires=now + LIFE) for key, chart in charts.items()
    )


def touched(store: str) -> Iterator[Touched]:
    return (item.read(Touched) for item in FEEDBACK.query(f"{store}#charts"))


def add_data_request(store: str, request: str, orders: list[str]) -> None:
    now = int(time.time())
    noted = as_json(DataRequest(request, now, orders))
    FEEDBACK.add(Item(f"{store}#requests", request, noted, expires=now + _REQUEST_LIFE))


def data_requests(store: str) -> list[DataRequest]:
    return [item.read(DataRequest) for item in FEEDBACK.query(f"{store}#requests")]


def _group(store: str, garment: str, chart: str) -> str:
    return f"{store}#chart#{garment}#{chart}"


def _customer(store: str, customer: str) -> str:
    return f"{store}#{customer}"
