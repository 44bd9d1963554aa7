"""Keeps the catalogue current as a platform reports changes to its products, in any order."""

import time
from collections.abc import Iterable

from msgspec.structs import replace

from easefit.charts.options import ChartOptions
from easefit.records.listings import Listing
from easefit.records.products import Listed
from easefit.service.catalogue import imports
from easefit.service.catalogue.matching import keys_of
from easefit.service.catalogue.product_lists import product_of
from easefit.storage import catalog, listings
from easefit.storage.listings import StoredListing


def update(store: str, row: Listed, updated: int) -> None:
    """A product whose handle has changed takes along its chart and what was set by hand."""
    held = _listings(store, keys_of(row.listing))
    same = _with_id(held, row.listing.platform_id)
    if any(one.updated > updated for one in same.values()):
        return
    sources = imports.stored_sources(store, set(), ChartOptions())
    product = product_of(row, sources)
    # Shopify's export has no ids, so a product that came from it is recognised by its SKUs.
    earlier = [*same, *(name for name, one in held.items() if _has_same_skus(one.listing, row.listing))]
    stored = catalog.get_products(store, [product.id, *earlier])
    if product.id not in stored and (old := next((name for name in earlier if name in stored), None)):
        listings.put_listings(store, {product.id: replace(held[old], listing=Listing())})
        catalog.put_products(store, [replace(stored[old], id=product.id)])
    request = imports.ImportRequest(charts=imports.new_charts(store, sources.described), listed=[product])
    imports.run_import(store, request, updated)
    for name in same.keys() - {product.id}:
        catalog.delete_product(store, name)
        listings.delete_listing(store, name)


def delete(store: str, platform_id: str) -> None:
    """The listing stays, so that an update that arrives late cannot bring the product back."""
    held = _with_id(_listings(store, keys_of(Listing(platform_id=platform_id))), platform_id)
    listings.put_listings(store, {name: replace(one, updated=int(time.time())) for name, one in held.items()})
    for name in held:
        catalog.delete_product(store, name)


def _listings(store: str, keys: Iterable[str]) -> dict[str, StoredListing]:
    found = listings.products_by_key(store, keys)
    return listings.get_listings(store, (name for names in found.values() for name in names))


def _with_id(held: dict[str, StoredListing], platform_id: str) -> dict[str, StoredListing]:
    return {name: one for name, one in held.items() if one.listing.platform_id == platform_id}


def _has_same_skus(old: Listing, new: Listing) -> bool:
    before, after = ({variant.sku for variant in one.variants} - {""} for one in (old, new))
    return not old.platform_id and bool(before) and before == after
