"""Sizes for shoppers."""

import msgspec

from easefit.api.routes import Api, Call
from easefit.service.advice import guides, recommendations
from easefit.service.advice.guides import ProductPage, SizeGuide
from easefit.service.advice.recommendations import (
    RankingRequest,
    Recommendation,
    RecommendationRequest,
    StoreRanking,
)
from easefit.service.catalogue import cache
from easefit.service.results.usage import USAGE
from easefit.storage.catalog import ProductId

handler = Api(cache_stores=True)


class Visit(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What a shopper did with the widget on one page. Send each fact once for the page."""

    product: ProductId
    opened: bool = False
    chosen: bool = False


@handler.route("POST /v1/recommendations", "publishable")
def recommend(call: Call, request: RecommendationRequest) -> Recommendation:
    """Rank one product's sizes for a body."""
    return recommendations.recommend(call.store, request)


@handler.route("POST /v1/rankings", "publishable")
def rank_products(call: Call, request: RankingRequest) -> StoreRanking:
    """Order up to 100 products for a body, best fit first."""
    return recommendations.rank_products(call.store, request)


@handler.route("GET /v1/guides/{product+}", "publishable")
def size_guide(call: Call, product: ProductId) -> SizeGuide:
    """A product's sizes and the bodies they are cut for."""
    return guides.size_guide(call.store, product, ProductPage())


@handler.route("POST /v1/guides/{product+}", "publishable")
def page_guide(call: Call, product: ProductId, request: ProductPage) -> SizeGuide:
    """The same, with which of a page's options are the size, and which other products are like this one."""
    return guides.size_guide(call.store, product, request)


@handler.route("POST /v1/visits", "beacon", 204)
def count_visit(call: Call, request: Visit) -> None:
    """Count an opening of the widget, or a size that was chosen in it."""
    product = cache.find(call.store.id, request.product)
    USAGE.count(call.store.id, product.name, ["opens"] * request.opened + ["chosen"] * request.chosen)
