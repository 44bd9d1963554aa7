"""A feedback file's rows, checked and parted at a date."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import replace
from datetime import UTC, date, datetime
from functools import cache
from typing import NamedTuple

from easefit.body.answers import require_adult_figures
from easefit.errors import Fault, InputError, fault_of, invalid_field
from easefit.fit.garment import Garment
from easefit.fit.pattern import make_pattern
from easefit.records.listings import Listing
from easefit.service.backtest.shop import Shop, Sold
from easefit.service.catalogue.matching import Matcher, index_of, size_among
from easefit.service.feedback.events import MOST_FAULTS, Event, check_fields, moment, plain_order
from easefit.service.feedback.files import FeedbackFile
from easefit.service.feedback.intake import label_of, with_product
from easefit.storage.catalog import NamedProduct

type Progress = Callable[[int], object]  # is told how many more rows are done

_LATER_SHARE = 0.2


class Rows(NamedTuple):
    earlier: list[Sold]
    later: list[Event]  # every one, in the file's order
    outcomes: list[Sold]  # what became of the orders that began on or after the date
    unknown: list[str]  # the product of each row that has no chart


def check_row(event: Event) -> None:
    """A row may lack its size until it is known to be an earlier one."""
    if event.size or not event.product:
        check_fields(event)


def matched(
    file: FeedbackFile,
    garments: Mapping[str, Garment],
    products: Sequence[NamedProduct],
    listings: Mapping[str, Listing],
) -> tuple[FeedbackFile, list[str]]:
    """The rows with their items' products and sizes, and the items that name no size of their chart.

    A row that gives an order's id, as a file of returns may, gets that order's name.
    """
    names = {plain_order(event.order_id): event.order for event in file.events if event.order_id}
    charts = {product.id: product.garment for product in products}
    matcher, pattern_of = (
        Matcher(charts, listings, index_of(listings)),
        cache(lambda name: make_pattern(garments[name])),
    )
    events, unsized = [], []
    for row in file.events:
        event, values = with_product(row, matcher)
        if not event.order_id and (name := names.get(plain_order(event.order))):
            event = replace(event, order=name)
        if event.item and event.product in charts:
            event = replace(event, size=size_among(pattern_of(charts[event.product]), values))
            unsized += [] if event.size else [label_of(event)]
        elif event.item:
            event = replace(event, product=event.product or label_of(event), size=None)
        events.append(event)
    return replace(file, events=events), unsized


def dated(file: FeedbackFile) -> FeedbackFile:
    """A row with no date takes its order's first."""
    first: dict[str, str | None] = {}
    for event in sorted((one for one in file.events if one.date), key=_moment):
        first.setdefault(plain_order(event.order), event.date)
    events = [
        one if one.date else replace(one, date=first.get(plain_order(one.order))) for one in file.events
    ]
    undated = invalid_field(
        "date", "give the order's date, which says whether to learn from it or advise it."
    )
    if faults := [fault_of(undated, "events", at) for at, event in enumerate(events) if not event.date]:
        raise file.located(faults[:MOST_FAULTS])
    return replace(file, events=events)


def usual_start(events: Iterable[Event]) -> date:
    """The day on which the last fifth of the rows begins."""
    moments = sorted(map(_moment, events))
    return datetime.fromtimestamp(moments[int(len(moments) * (1 - _LATER_SHARE))], UTC).date()


def parted(file: FeedbackFile, shop: Shop, start: int, progress: Progress) -> Rows:
    rows, faults = Rows([], [], [], []), list[Fault]()
    begun = {plain_order(event.order) for event in file.events if _moment(event) < start}
    for at, event in enumerate(file.events):
        is_earlier, has_chart = _moment(event) < start, event.product in shop.products
        if not is_earlier:
            rows.later.append(event)
        if event.product and not has_chart:
            rows.unknown.append(event.product)
            continue
        try:
            if is_earlier:
                check_fields(event)
                rows.earlier.append((event, shop.sale(event) if event.size and has_chart else None))
                progress(1)
                continue
            if event.body:
                body = shop.body(event.body)
                if has_chart and not shop.live(event.product or "").pattern().for_children:
                    require_adult_figures(body)
            sale = shop.sale(replace(event, body=None)) if event.size and has_chart else None
            if plain_order(event.order) not in begun:
                rows.outcomes.append((event, sale))
        except InputError as error:
            faults.append(fault_of(error, "events", at))
            if len(faults) == MOST_FAULTS:
                break
    if faults:
        raise file.located(faults)
    return rows


def _moment(event: Event) -> int:
    return moment(event) or 0
