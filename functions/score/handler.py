"""Sizes for shoppers."""

from easefit.api.routes import Api, Call
from easefit.service.advice import guides, recommendations
from easefit.service.advice.guides import ProductPage, SizeGuide
from easefit.service.advice.recommendations import (
    RankingRequest,
    Recommendation,
    RecommendationRequest,
    StoreRanking,
)
from easefit.storage.catalog import ProductId

handler = Api(cache_stores=True)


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
