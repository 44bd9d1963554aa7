"""Recommendations and rankings for a store's products."""

from collections.abc import Sequence
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from easefit.body.answers import Body
from easefit.errors import NotFound
from easefit.fit.advice import Advice, advice_for
from easefit.fit.fitting import fitting_for
from easefit.fit.garment import MAX_SIZES, Label, Preference
from easefit.fit.pattern import Pattern
from easefit.fit.questions import Ask
from easefit.fit.ranking import Offer, Ranking, rank
from easefit.fit.stock import read_stock
from easefit.fit.verdict import Outcome
from easefit.learning.holdout import group_of
from easefit.learning.placing import Advised
from easefit.service.advice import tokens
from easefit.service.advice.customers import Customer, history
from easefit.service.catalogue import cache
from easefit.service.results.figures import in_arm, of_answer
from easefit.service.results.usage import USAGE
from easefit.service.shoppers.answers import body_of
from easefit.storage.bodies import BodyId, ShopperAnswers
from easefit.storage.catalog import GarmentId, ProductId
from easefit.storage.stores import Store

Stock = Annotated[list[Label], Meta(max_length=MAX_SIZES, description="The sizes that can be bought.")]


class _Asking(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    body: ShopperAnswers | None = None
    body_id: BodyId | None = None
    customer: Customer | None = None
    fit: Preference = "regular"
    shopper: (
        Annotated[str, Meta(max_length=200, description="Any steady id; it picks the holdout.")] | None
    ) = None


class RecommendationRequest(_Asking, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Give `product` or `garment`, and `body` or `body_id`. A `customer` with orders needs no body."""

    product: ProductId | None = None
    garment: GarmentId | None = None
    in_stock: Stock | None = None
    skip: Annotated[list[Ask], Meta(max_length=20, description="Questions not to ask.")] = []
    repeat: Annotated[bool, Meta(description="This page's answer is in the results already.")] = False
    remembered: Annotated[
        bool | None,
        Meta(description="She came to the page with a saved body. By default, if it has `body_id`."),
    ] = None


class Recommendation(Advice, kw_only=True):
    """A shopper in the store's holdout gets the outcome `holdout`, a token and no sizes."""

    outcome: Literal[Outcome, "holdout"]  # type: ignore[assignment]
    garment: str
    version: int
    token: str
    stocked_as: Annotated[
        dict[str, list[str]], Meta(description="Each size that `in_stock` called by another name.")
    ] = {}


class StockedProduct(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    id: ProductId
    in_stock: Stock | None = None


class RankingRequest(_Asking, frozen=True, kw_only=True, forbid_unknown_fields=True):
    products: Annotated[list[ProductId | StockedProduct], Meta(min_length=1, max_length=100)]
    skip_unknown: Annotated[bool, Meta(description="Leave out products with no chart.")] = False


class StoreRanking(Ranking, kw_only=True):
    unknown: list[str] = []
    holdout: bool = False


def recommend(store: Store, request: RecommendationRequest) -> Recommendation:
    product = cache.find(store.id, request.product, request.garment)
    body, saved, revision = _body(store, request)
    live, pattern = product.garment, product.pattern(request.fit)
    orders = history(store, request.customer, [product])
    fitting = fitting_for(pattern, body, product.tuning(store.settings.usual_labels, orders))
    advice = advice_for(fitting, request.in_stock, request.skip)
    shopper, held_out = _arm(store, request, saved)
    remembered = saved is not None if request.remembered is None else request.remembered
    if not request.repeat and advice.outcome != "need_more":
        is_compared = held_out is not None and not remembered
        arms = [in_arm("asked", bool(held_out), group_of(shopper.hex()))] if shopper and is_compared else []
        USAGE.count(store.id, product.name, [] if held_out else of_answer(advice), arms)
    advised = next((size.position for size in advice.sizes if size.size == advice.size), None)
    named = bytes.fromhex(saved) if saved else None
    _, _, reliance, moved = Advised.of(fitting, advised or 0)
    token = tokens.Token(
        live.id,
        live.version,
        advised,
        request.fit,
        held_out,
        shopper,
        named,
        revision,
        reliance,
        moved,
        remembered,
    )
    fields = msgspec.structs.asdict(advice)
    fields["stocked_as"] = _stocked_as(pattern, request.in_stock)
    if held_out:
        withheld: dict[str, object] = dict.fromkeys(("size", "best_size", "between", "next_question"))
        withheld |= {name: [] for name in ("sizes", "reasons", "parts", "neighbours")}
        fields |= withheld | {"outcome": "holdout", "summary": "Please choose your size from the chart."}
    return Recommendation(**fields, garment=live.id, version=live.version, token=tokens.sign(store, token))


def _body(store: Store, request: _Asking) -> tuple[Body, str | None, int]:
    is_bodiless = request.customer and request.body is None and request.body_id is None
    return body_of(store, ShopperAnswers() if is_bodiless else request.body, request.body_id)


def _arm(store: Store, request: _Asking, saved: str | None) -> tuple[bytes | None, bool | None]:
    return tokens.arm(store, request.shopper or saved or (request.customer.id if request.customer else None))


def _stocked_as(pattern: Pattern, stock: Sequence[str] | None) -> dict[str, list[str]]:
    """A page needs these to pick the variant "Medium" when the chart says M."""
    names: dict[str, list[str]] = {}
    for name, places in read_stock(pattern, stock).named.items():
        for at in sorted(places):
            if (size := pattern.garment.sizes[at]) != name:
                names.setdefault(size, []).append(name)
    return names


def rank_products(store: Store, request: RankingRequest) -> StoreRanking:
    stock = dict([(p, None) if isinstance(p, str) else (p.id, p.in_stock) for p in request.products])
    products = cache.live_products(store.id, stock)
    unknown = [product for product in stock if product not in products]
    if unknown and not request.skip_unknown:
        at = [p if isinstance(p, str) else p.id for p in request.products].index(unknown[0])
        raise NotFound("product", unknown[0], f"products[{at}]")
    body, saved, _ = _body(store, request)
    if _arm(store, request, saved)[1]:
        return StoreRanking(products=[], notices=[], unknown=unknown, holdout=True)
    orders, defaults = history(store, request.customer, products.values()), store.settings.usual_labels
    offers = [
        Offer(name, product.pattern(request.fit), sizes, product.tuning(defaults, orders))
        for name, sizes in stock.items()
        if (product := products.get(name))
    ]
    ranking = rank(offers, body)
    return StoreRanking(products=ranking.products, notices=ranking.notices, unknown=unknown)
