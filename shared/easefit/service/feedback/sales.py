"""Joins an event to its chart and, through its token, to the advice and the body as they then were."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from easefit.body.answers import Body, has_evidence, understand
from easefit.errors import InputError, NotFound
from easefit.fit.garment import Preference, ProductFit
from easefit.fit.pattern import Pattern
from easefit.fit.tuning import StoreGarment
from easefit.learning import placing
from easefit.learning.lines import Sale
from easefit.learning.placing import Advised, with_standing
from easefit.service.advice import tokens
from easefit.service.advice.tokens import Token
from easefit.service.feedback.events import Event, moment
from easefit.service.shoppers.answers import as_body
from easefit.storage import bodies, catalog
from easefit.storage.bodies import StoredBody
from easefit.storage.catalog import GarmentVersion
from easefit.storage.stores import Store


class Chart(NamedTuple):
    """One version of a garment, laid out as the shop wrote it."""

    version: GarmentVersion
    digest: str
    pattern: Pattern
    product: ProductFit | None


class Placed(NamedTuple):
    chart: Chart
    size: int
    token: Token | None
    body: placing.Placed | None
    advised: Advised | None


class SaleResolver:
    """Holds what one batch of events has read of the catalogue and the saved bodies."""

    def __init__(self, store: Store, events: Iterable[Event]) -> None:
        self._store = store
        self._products = catalog.get_products(store.id, {event.product for event in events if event.product})
        self._live = catalog.live_versions(store.id, {product.garment for product in self._products.values()})
        self._past: dict[str, list[GarmentVersion]] = {}
        self._versions = {(live.id, live.version): live for live in self._live.values()}
        self._charts: dict[tuple[str, int, Preference, ProductFit | None], Chart] = {}
        self._bodies: dict[str, StoredBody] = {}
        self._erased: set[str] = set()

    def chart_of(self, event: Event) -> tuple[Chart, Token | None]:
        """Raises NotFound where the product has no chart."""
        token = tokens.verify(self._store, event.token) if event.token else None
        product = self._products.get(event.product or "")
        # A page can put any token on any line, so one for another garment is passed over.
        if token and (product.garment == token.garment if product else not event.product):
            key = (token.garment, token.version)
            if key not in self._versions:
                self._versions[key] = catalog.get_garment(self._store.id, *key)
            return self._chart(self._versions[key], token.fit, product), token
        live = self._live.get(product.garment) if product else None
        if not live or not live.garment:
            raise NotFound("product", event.product or "")
        return self._chart(self._as_of(live, moment(event)), "regular", product), None

    def place(self, event: Event) -> Placed:
        chart, token = self.chart_of(event)
        body = placed_body(chart.pattern, understand(event.body)) if event.body else None
        return place(event, chart, token, body)

    def read_bodies(self, placed: Iterable[Placed]) -> None:
        saved = {one.token.body.hex() for one in placed if one.token and one.token.body}
        self._bodies = bodies.get_bodies(self._store, saved)
        self._erased = bodies.erased_bodies(self._store.id, saved - self._bodies.keys())

    def sale(self, placed: Placed, product: str | None) -> Sale:
        token, body = placed.token, placed.body
        if not token:
            return sale_of(placed, product)
        saved = token.body.hex() if token.body else None
        gone = saved is not None and saved not in self._bodies  # expired or erased
        if saved and not gone and not body and (then := self._as_it_was(saved, token.revision)):
            with suppress(InputError):  # a saved body that said too little leaves the advice to go by
                body = placed_body(placed.chart.pattern, then)
        return replace(
            sale_of(placed._replace(body=None if saved in self._erased else body), product),
            saved=None if gone else saved,
            shopper=token.shopper.hex() if token.shopper and not gone else None,
            holdout=token.holdout,
            remembered=token.remembered,
        )

    def _as_it_was(self, saved: str, revision: int) -> Body | None:
        live = self._bodies[saved]
        if live.revision == revision:
            return as_body(live.saved)
        earlier = bodies.get_revision(self._store.id, saved, revision)
        return as_body(earlier) if earlier else None

    def _as_of(self, live: GarmentVersion, at: int | None) -> GarmentVersion:
        """The version that was live then. Orders from before the first are taken as the live chart's."""
        if at is None or at >= live.created or live.version == 1:
            return live
        if live.id not in self._past:
            self._past[live.id] = list(catalog.list_versions(self._store.id, live.id, live.version))
        return next(chain((v for v in self._past[live.id] if v.created <= at and v.garment), [live]))

    def _chart(self, version: GarmentVersion, preference: Preference, product: ProductFit | None) -> Chart:
        fit = product and product.fit
        key = (version.id, version.version, preference, fit)
        if key not in self._charts:
            self._charts[key] = laid_out(version, preference, fit)
        return self._charts[key]


def laid_out(version: GarmentVersion, preference: Preference, fit: ProductFit | None) -> Chart:
    assert version.garment, "no advice is given on a deleted garment"
    return Chart(version, version.chart, StoreGarment(version.garment).pattern(preference, fit), fit)


def place(event: Event, chart: Chart, token: Token | None, body: placing.Placed | None) -> Placed:
    """Refuses a size that the chart does not have."""
    size, advised = _size(chart.pattern, event.size or "", "size"), None
    if event.new_size:
        _size(chart.pattern, event.new_size, "new_size")
    if token and token.advised is not None:
        advised = Advised(token.advised, bool(token.holdout), token.reliance, token.moved)
    elif event.advised:
        advised = Advised(_size(chart.pattern, event.advised, "advised"))
    return Placed(chart, size, token, body, advised)


def sale_of(placed: Placed, product: str | None) -> Sale:
    version, digest, pattern, fit = placed.chart
    sale = Sale(
        garment=version.id,
        chart=digest,
        version=version.version,
        size=pattern.garment.sizes[placed.size],
        product=product or "",
        fit=fit,
    )
    return with_standing(sale, pattern, placed.size, placed.body, placed.advised, version.learned)


def placed_body(pattern: Pattern, body: Body) -> placing.Placed | None:
    """Refuses a body that says too little. A usual size of clothes says nothing of the body."""
    if body.usual_size and not has_evidence(body) and pattern.kind not in ("shoes", "bra"):
        return None
    return placing.placed_body(pattern, body)


def _size(pattern: Pattern, label: str, field: str) -> int:
    places = pattern.places([label])
    if len(places) == 1:
        return places.pop()
    problem = "could be more than one of" if places else "is not one of"
    message = f'{field}: "{label}" {problem} {", ".join(pattern.garment.sizes)}.'
    raise InputError("unknown_size", message, field)
