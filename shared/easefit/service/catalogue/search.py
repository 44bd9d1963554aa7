"""All of a store's products, with or without a chart: searched, filtered and counted."""

import unicodedata
from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from easefit.fit.garment import Cut, ProductFit
from easefit.records.listings import OrderItem, name_key, words_of
from easefit.service.catalogue.matching import keys_for, keys_of
from easefit.service.catalogue.product_lists import gathered
from easefit.storage import catalog, listings
from easefit.storage.catalog import StoredProduct, Uncharted, Unmapped

Status = Literal["mapped", "unmapped", "removed"]
_MOST_GROUPS = 200
_MOST_IDS = 100_000


class CatalogueQuery(msgspec.Struct, frozen=True, kw_only=True):
    q: Annotated[str, Meta(max_length=200, description="Words of a title, id, type or vendor; or a SKU.")] = (
        ""
    )
    status: Annotated[Status, Meta(description="All but the removed, if left out.")] | None = None
    garment: Annotated[str, Meta(max_length=64)] = ""
    group: Annotated[str, Meta(max_length=600, description="Of unmapped products.")] = ""
    own_fit: Annotated[bool, Meta(description="Only those with their own cut, stretch or run.")] = False
    offset: Annotated[int, Meta(ge=0)] = 0
    limit: Annotated[int, Meta(ge=0, le=5000)] = 50
    with_ids: Annotated[bool, Meta(description="Give the ids of all that match, up to 100,000.")] = False


class CatalogueRow(msgspec.Struct, frozen=True, kw_only=True, gc=False):
    """`by_hand` says that imports and rules leave its garment alone."""

    id: str
    title: str
    url: str
    type: str
    vendor: str
    status: Status
    garment: str | None
    by_hand: bool
    cut: Cut | None
    stretch: float | None
    runs: Literal["small", "large"] | float | None


class CataloguePage(msgspec.Struct, frozen=True, kw_only=True):
    """`totals`, `garments` and `groups` are of the whole store, whatever was searched for."""

    items: list[CatalogueRow]
    matched: int
    ids: list[str]
    totals: dict[Status, int]
    garments: Annotated[dict[str, int], Meta(description="How many products use each.")]
    groups: Annotated[list[Unmapped], Meta(description="The 200 largest groups of unmapped products.")]


def search(store: str, query: CatalogueQuery) -> CataloguePage:
    mapped = {product.id: product for product in catalog.stored_products(store)}
    others = [one for one in catalog.list_uncharted(store) if one.id not in mapped]
    unmapped = [one for one in others if not one.removed]
    words, by_sku = words_of(query.q), _with_sku(store, query.q)
    in_group = {
        one.id for one in unmapped if one.group and name_key(one.group.group) == name_key(query.group)
    }

    def matches(product: StoredProduct | Uncharted, status: Status) -> bool:
        charted = product if isinstance(product, StoredProduct) else None
        return (
            (status == query.status if query.status else status != "removed")
            and (not query.garment or (charted is not None and charted.garment == query.garment))
            and (not query.own_fit or (charted is not None and charted.fit is not None))
            and (not query.group or product.id in in_group)
            and (
                product.id in by_sku
                or is_found(words, product.id, product.title, product.type, product.vendor)
            )
        )

    found = [pair for pair in _with_status(mapped, others) if matches(*pair)]
    found.sort(key=lambda pair: unicodedata.normalize("NFKD", (pair[0].title or pair[0].id).casefold()))
    return CataloguePage(
        items=[_row(*pair) for pair in found[query.offset : query.offset + query.limit]],
        matched=len(found),
        ids=[product.id for product, _ in found[:_MOST_IDS]] if query.with_ids else [],
        totals={"mapped": len(mapped), "unmapped": len(unmapped), "removed": len(others) - len(unmapped)},
        garments=Counter(product.garment for product in mapped.values()),
        groups=gathered(one.group for one in unmapped if one.group)[:_MOST_GROUPS],
    )


def is_found(words: tuple[str, ...], *texts: str) -> bool:
    """Each word may be any part of any text, whatever its case, accents and punctuation."""
    if not words:
        return True
    text = " ".join(words_of(" ".join(texts)))
    return all(word in text for word in words)


def _with_sku(store: str, text: str) -> set[str]:
    keys = keys_for(OrderItem(sku=text))
    named = {name for names in listings.products_by_key(store, keys).values() for name in names}
    return {name for name, one in listings.get_listings(store, named).items() if keys <= keys_of(one.listing)}


def _with_status(
    mapped: dict[str, StoredProduct], others: list[Uncharted]
) -> Iterator[tuple[StoredProduct | Uncharted, Status]]:
    yield from ((product, "mapped") for product in mapped.values())
    for one in others:
        yield one.held or one, "removed" if one.removed else "unmapped"


def _row(product: StoredProduct | Uncharted, status: Status) -> CatalogueRow:
    charted = product if isinstance(product, StoredProduct) else None
    fit = charted or ProductFit()
    return CatalogueRow(
        id=product.id,
        title=product.title,
        url=product.url,
        type=product.type,
        vendor=product.vendor,
        status=status,
        garment=charted.garment if charted else None,
        by_hand=charted is not None and "garment" not in charted.imported,
        cut=fit.cut,
        stretch=fit.stretch,
        runs=fit.runs,
    )
