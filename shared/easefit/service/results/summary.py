"""A store's results over a period: by day, by product, and against the holdout."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from datetime import date, timedelta
from itertools import chain
from typing import Annotated, Literal

import msgspec
import numpy as np
from msgspec import Meta

from easefit.errors import InputError, invalid_field
from easefit.learning import holdout
from easefit.learning.holdout import Comparison
from easefit.records.listings import words_of
from easefit.service.catalogue.search import is_found
from easefit.service.results.figures import Figures, fields_of, in_arm
from easefit.storage import catalog, counts, feedback
from easefit.storage.catalog import ProductId
from easefit.storage.counts import Rows, Source
from easefit.storage.stores import Store

_DEFAULT_DAYS, _MOST_DAYS = 90, 731
_MOST_ROWS = 2_000_000  # of one product on one day; this many are about 60 MB to read
_SOURCES: tuple[Source, ...] = ("widget", "orders")

Sort = Literal[
    "views", "opens", "answers", "chosen", "no_size", "need_smaller", "need_larger", "no_stock", "sold_out",
    "orders", "advised_orders", "followed", "size_returns", "settled", "settled_size_returns",
    "followed_settled", "followed_kept", "followed_size_returns",
]  # fmt: skip


class Period(msgspec.Struct, frozen=True, kw_only=True):
    start: Annotated[date, Meta(description="90 days before `end`, if left out.")] | None = None
    end: Annotated[date, Meta(description="The last day that is included. Today, in UTC.")] | None = None


class ResultsQuery(Period, frozen=True, kw_only=True):
    product: ProductId | None = None


class ProductResultsQuery(Period, frozen=True, kw_only=True):
    q: Annotated[str, Meta(max_length=200, description="Words of the title or the id.")] = ""
    sort: Annotated[Sort, Meta(description="The highest come first.")] = "views"
    offset: Annotated[int, Meta(ge=0)] = 0
    limit: Annotated[int, Meta(ge=1, le=10_000)] = 100


class DayFigures(Figures, frozen=True, kw_only=True):
    day: date


class ProductFigures(Figures, frozen=True, kw_only=True):
    product: str
    title: str


class HoldoutComparison(msgspec.Struct, frozen=True):
    """`conversion` is order lines for each page on which a shopper who was not remembered asked her size."""

    conversion: Comparison
    size_returns: Comparison


class Results(msgspec.Struct, frozen=True, kw_only=True):
    start: date
    end: date
    simulated: bool
    orders_as_of: Annotated[int | None, Meta(description="When a recalibration last counted the orders.")]
    totals: Figures
    days: list[DayFigures]
    holdout: Annotated[HoldoutComparison | None, Meta(description="Null for one product.")]


class ProductResults(msgspec.Struct, frozen=True):
    items: list[ProductFigures]
    matched: int


class Progress(msgspec.Struct, frozen=True):
    """The first day of each that is still on record."""

    first_viewed: date | None
    first_advised: date | None
    first_order: date | None
    has_orders: Annotated[bool, Meta(description="Some have been sent, even if none is counted yet.")]


def results(store: Store, query: ResultsQuery) -> Results:
    start, end = _days_of(query)
    if query.product:
        found = ((day, rows.get(query.product, {})) for day, rows in _rows(store.id, start, end))
    else:
        found = (pair for source in _SOURCES for pair in _totals(store.id, source, str(start), str(end)))
    by_day = counts.added({day: counted} for day, counted in found)
    days = [start + timedelta(at) for at in range((end - start).days + 1)]
    as_of = counts.orders_counted(store.id)
    return Results(
        start=start,
        end=end,
        simulated=store.simulated,
        orders_as_of=as_of,
        totals=Figures(**fields_of(counts.total_of(by_day))),
        days=[DayFigures(day=day, **fields_of(by_day[str(day)])) for day in days],
        holdout=_holdout(by_day, counts.day_of(as_of or time.time())),
    )


def product_results(store: str, query: ProductResultsQuery) -> ProductResults:
    totals = counts.added(rows for _, rows in _rows(store, *_days_of(query)))
    totals.pop("", None)
    titles = {product.id: product.title for product in catalog.stored_products(store)}
    words = words_of(query.q)
    found = [
        ProductFigures(product=name, title=titles.get(name, ""), **fields_of(counted))
        for name, counted in sorted(totals.items())
        if is_found(words, name, titles.get(name, ""))
    ]
    found.sort(key=lambda row: -_figure(row, query.sort))
    return ProductResults(found[query.offset : query.offset + query.limit], len(found))


def _figure(row: Figures, name: Sort) -> int:
    return sum(row.sold_out.values()) if name == "sold_out" else int(getattr(row, name))


def progress(store: str) -> Progress:
    def first(source: Source, figure: str) -> date | None:
        days = (day for day, counted in _totals(store, source, page=30) if counted.get(figure))
        return next(map(date.fromisoformat, days), None)

    return Progress(
        first_viewed=first("widget", "views"),
        first_advised=first("widget", "answers"),
        first_order=first("orders", "orders"),
        has_orders=any(feedback.touched(store)),
    )


def _days_of(period: Period) -> tuple[date, date]:
    for field, day in (("start", period.start), ("end", period.end)):
        if day and day.year < 2000:
            raise invalid_field(field, "give a day of this century.")
    end = period.end or date.fromisoformat(counts.day_of(time.time()))
    start = period.start or end - timedelta(_DEFAULT_DAYS - 1)
    if not 0 <= (end - start).days < _MOST_DAYS:
        raise invalid_field("start", f"it must be within the {_MOST_DAYS} days up to {end}.")
    return start, end


def _totals(
    store: str, source: Source, start: str = "", end: str = "9", page: int = 0
) -> Iterator[tuple[str, Mapping[str, int]]]:
    yield from ((day, totals.counts) for day, totals in counts.day_totals(store, source, start, end, page))
    if source == "widget":
        yield from ((day, counts.total_of(rows)) for day, rows in _loose(store, start, end, page))


def _rows(store: str, first: date, last: date) -> Iterable[tuple[str, Rows]]:
    start, end = str(first), str(last)
    days = chain.from_iterable(counts.day_totals(store, source, start, end) for source in _SOURCES)
    if sum(totals.products for _, totals in days) > _MOST_ROWS:
        message = "start: the period has too many products' figures to add up at once. Choose a shorter one."
        raise InputError("too_large", message, "start")
    return chain(
        *(counts.day_rows(store, source, start, end) for source in _SOURCES), _loose(store, start, end)
    )


def _loose(store: str, start: str, end: str, page: int = 0) -> Iterator[tuple[str, Rows]]:
    return ((day, rows) for day, rows in counts.loose_batches(store, page) if start <= day <= end)


def _holdout(by_day: Mapping[str, Counter[str]], as_of: str) -> HoldoutComparison | None:
    """Conversion is of the days on which both the asking and the orders were counted."""
    if not by_day:
        return None
    days = list(by_day)
    figures = ("asked", "orders", "settled", "settled_size_returns")
    names = [
        in_arm(f, arm, group) for arm in (False, True) for f in figures for group in range(holdout.GROUPS)
    ]
    counts = np.array([[by_day[day].get(name, 0) for name in names] for day in days], float)
    table = counts.reshape(len(days), 2, len(figures), holdout.GROUPS)  # (days, arms, figures, groups)
    if not table.any():
        return None
    is_counted = table[:, :, 0].any(axis=(1, 2)) & (np.array(days) <= as_of)
    return HoldoutComparison(
        holdout.compare(table[is_counted, :, :2].sum(axis=0)), holdout.compare(table[:, :, 2:].sum(axis=0))
    )
