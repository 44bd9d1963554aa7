"""Learns from the rows before a date, and advises each later row from its product, customer and body."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, time
from functools import lru_cache
from typing import NamedTuple

import msgspec
import numpy as np

from easefit.body.answers import Answers, Body
from easefit.errors import InputError
from easefit.fit.axes import axes_of
from easefit.fit.fitting import fitting_for
from easefit.fit.garment import Garment
from easefit.fit.pattern import Pattern
from easefit.fit.scorer import score
from easefit.fit.tuning import PastOrder, department
from easefit.fit.verdict import judge, sizes_to_offer
from easefit.fit.wearer import Wearer
from easefit.service.backtest.outcomes import Outcome, outcomes
from easefit.service.backtest.rows import Progress, dated, parted, usual_start
from easefit.service.backtest.shop import Shop
from easefit.service.feedback.events import Event
from easefit.service.feedback.files import FeedbackFile
from easefit.service.feedback.order_names import order_pseudonym
from easefit.storage.catalog import NamedProduct
from easefit.storage.stores import Settings


class AdviceLine(msgspec.Struct, frozen=True):
    """`size` is null where nothing fits or too little is known, and `probabilities` where nothing is."""

    order: str
    product: str | None
    size: str | None = None
    probabilities: dict[str, float] | None = None


class Answer(NamedTuple):
    """What each method names for one row. A size is its place in the chart."""

    garment: str
    pattern: Pattern
    size: int | None
    probabilities: list[float] | None
    chart_alone: int | None
    last_size: int | None
    returning: bool


class Replay(NamedTuple):
    start: date
    earlier: int  # how many rows it learned from
    unknown: list[str]  # the product of each row that has no chart
    advice: list[AdviceLine]  # for each later row
    cases: list[tuple[Answer, Outcome]]  # for each product of each later order that gives its size


def replay(
    garments: Mapping[str, Garment],
    products: Sequence[NamedProduct],
    file: FeedbackFile,
    start: date | None,
    settings: Settings,
    progress: Progress = lambda rows: None,
) -> Replay:
    file = dated(file)
    start = start or usual_start(file.events)
    now = int(datetime.combine(start, time(), UTC).timestamp())
    shop = Shop(garments, products, settings, now)
    rows = parted(file, shop, now, progress)
    if not rows.later:
        raise InputError("usage", f"{file.name} has no row on or after {start}. Give an earlier --from.")
    shop.learn(shop.lines(rows.earlier))
    answers = dict(_answers(shop, rows.later, progress))

    found, cases = outcomes(shop, shop.lines(rows.outcomes)), []
    for at, event in enumerate(rows.later):  # an order's first row for a product is the one that is scored
        if outcome := found.pop((order_pseudonym(shop.store, event.order), event.product or ""), None):
            cases.append((answers[at], outcome))
    advice = [_line(event, answers.get(at)) for at, event in enumerate(rows.later)]
    return Replay(start, len(rows.earlier), rows.unknown, advice, cases)


def _answers(shop: Shop, events: list[Event], progress: Progress) -> Iterator[tuple[int, Answer]]:
    """Rows with the same answers are taken together, so that their body is estimated once."""
    alike: dict[tuple[Answers | None, str | None], list[int]] = defaultdict(list)
    for at, event in enumerate(events):
        if event.product in shop.products:
            alike[event.body, event.customer].append(at)
    for (answers, customer), rows in alike.items():
        shopper = _Shopper(shop, shop.body(answers) if answers else Body(), customer)
        yield from ((at, shopper.answer(events[at].product or "")) for at in rows)
        progress(len(rows))


class _Shopper:
    """Holds what has been worked out about one shopper. It is never shown a later row's size or outcome."""

    def __init__(self, shop: Shop, body: Body, customer: str | None) -> None:
        self._shop, self._body, orders = shop, body, shop.orders_of(customer)
        self._history: Sequence[PastOrder] = shop.history(orders)
        self._outcomes = sorted(outcomes(shop, orders).items(), key=lambda item: item[1].at)
        self._wearer = Wearer(body)
        self._by_chart: dict[str, int | None] = {}

    def answer(self, name: str) -> Answer:
        product, size, probabilities = self._shop.live(name), None, None
        tuning = product.tuning(self._shop.store.settings.usual_labels, self._history)
        with suppress(InputError):  # the API would ask her for more
            fitting = fitting_for(product.pattern(), self._body, tuning, self._wearer)
            verdicts = judge([fitting])
            size, _ = sizes_to_offer(fitting, verdicts, 0, ())
            probabilities = verdicts.probability.tolist()
        garment = product.garment.id
        pattern = self._shop.chart(garment).pattern
        if garment not in self._by_chart:
            self._by_chart[garment] = self._chart_alone(pattern)
        rivals = self._by_chart[garment], self._last_size(pattern)
        return Answer(garment, pattern, size, probabilities, *rivals, returning=bool(self._outcomes))

    def _chart_alone(self, pattern: Pattern) -> int | None:
        """The best size for her measured or median body, with no default and nothing learned."""
        with suppress(InputError):
            body = np.array(self._wearer.figures(pattern).cm)[:, None]
            return int(score(pattern.batch, body).cost.argmin())
        return None

    def _last_size(self, pattern: Pattern) -> int | None:
        """The latest size that she kept in this department, of those that this chart has."""
        for (_, product), outcome in reversed(self._outcomes):
            then = self._shop.chart(self._shop.products[product].garment).pattern
            places = set() if outcome.kept is None else pattern.places([then.garment.sizes[outcome.kept]])
            if len(places) == 1 and _department(then) == _department(pattern):
                return places.pop()
        return None


@lru_cache(maxsize=4096)
def _department(pattern: Pattern) -> tuple[str, ...]:
    return department(pattern, next(iter(axes_of(pattern).values())))


def _line(event: Event, answer: Answer | None) -> AdviceLine:
    if not answer or not answer.probabilities:
        return AdviceLine(event.order, event.product)
    names = answer.pattern.garment.sizes
    chances = {name: round(p, 6) for name, p in zip(names, answer.probabilities, strict=True)}
    return AdviceLine(
        event.order, event.product, None if answer.size is None else names[answer.size], chances
    )
