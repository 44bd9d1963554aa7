"""A store that is held in memory. It takes in feedback, learns and advises with a real store's code."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, reduce

from msgspec.structs import replace

from easefit.body.answers import Answers, understand
from easefit.fit.garment import Garment, ProductFit
from easefit.fit.pattern import Pattern
from easefit.fit.tuning import PastOrder, Tuning
from easefit.learning import placing
from easefit.learning.history import past_orders
from easefit.learning.lines import Line, Sale, merged
from easefit.learning.study import Subject, study
from easefit.learning.tally import tally
from easefit.service.advice.customers import customer_pseudonym
from easefit.service.catalogue.cache import LiveGarment, LiveProduct
from easefit.service.feedback import intake, sales
from easefit.service.feedback.events import Event
from easefit.service.feedback.order_names import order_pseudonym
from easefit.storage import DAY
from easefit.storage.catalog import GarmentVersion, NamedProduct
from easefit.storage.stores import Settings, Store

type Sold = tuple[Event, Sale | None]  # news that names only its line has no sale of its own


class Shop:
    """Its clock stands at `now`, in Unix seconds."""

    def __init__(
        self, garments: Mapping[str, Garment], products: Iterable[NamedProduct], settings: Settings, now: int
    ) -> None:
        # Its pseudonyms never leave the process, so they need no secret.
        self.store = Store(id="backtest", keys=[], publishable_key="", signing_secret="00", settings=settings)
        self.products = {product.id: product for product in products}
        self._now, self._closed_before = now, now - settings.return_days * DAY
        self._versions = {name: GarmentVersion(id=name, garment=one) for name, one in garments.items()}
        self._live = {name: LiveGarment(self._versions[name], one) for name, one in garments.items()}
        self._orders: dict[str, list[tuple[str, Line]]] = defaultdict(list)  # by customer
        # Many rows give the same answers.
        self.body, self._placed, self._chart = cache(understand), cache(self._place), cache(self._lay_out)

    def chart(self, garment: str, fit: ProductFit | None = None) -> sales.Chart:
        """As the shop wrote it."""
        return self._chart(garment, fit)

    def sale(self, event: Event) -> Sale:
        """The event must have a size and one of the products."""
        product = self.products[event.product or ""]
        chart = self.chart(product.garment, product.fit)
        body = self._placed(chart.pattern, event.body) if event.body else None
        return sales.sale_of(sales.place(event, chart, None, body), product.id)

    def lines(self, sold: Sequence[Sold]) -> list[tuple[str, Line]]:
        """Each line with its order's pseudonym, once all its events have been merged."""

        def order_of(event: Event) -> str:
            return order_pseudonym(self.store, event.order)

        cancelled = intake.cancelled_by(self.store, (event for event, _ in sold), order_of)
        news = intake.news_by_line(self.store, sold, cancelled, order_of)
        return [(name.order, reduce(merged, updates)) for name, updates in news.items()]

    def learn(self, lines: Iterable[tuple[str, Line]]) -> None:
        """A first recalibration, with every change published."""
        orders: dict[str, dict[str, list[Line]]] = {name: defaultdict(list) for name in self._versions}
        for order, line in lines:
            if line.sale:
                orders[line.sale.garment][order].append(line)
            if line.customer:
                self._orders[line.customer].append((order, line))
        fits = {name: fit for name, product in self.products.items() if (fit := product.fit)}
        subjects = []
        for name, own in orders.items():
            pattern = self.chart(name).pattern
            subjects.append(
                Subject(name, pattern, None, tally(own.items(), pattern, self._closed_before), fits)
            )
        for found in study(subjects, self.store.settings.usual_labels):
            version = replace(self._versions[found.subject.name], learned=found.learned)
            self._live[version.id] = LiveGarment(version, found.subject.pattern.garment)

    def live(self, name: str) -> LiveProduct:
        product = self.products[name]
        return LiveProduct(self._live[product.garment], name, product)

    def orders_of(self, customer: str | None) -> list[tuple[str, Line]]:
        return self._orders.get(customer_pseudonym(self.store, customer), []) if customer else []

    def history(self, orders: Iterable[tuple[str, Line]]) -> list[PastOrder]:
        def chart_of(sale: Sale) -> tuple[Pattern, Tuning]:
            product = self.live(sale.product)
            return product.pattern(), product.tuning(self.store.settings.usual_labels)

        return past_orders(orders, chart_of, self._now, self._closed_before)

    def _lay_out(self, garment: str, fit: ProductFit | None) -> sales.Chart:
        return sales.laid_out(self._versions[garment], "regular", fit)

    def _place(self, pattern: Pattern, answers: Answers) -> placing.Placed | None:
        return sales.placed_body(pattern, self.body(answers))
