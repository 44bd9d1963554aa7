"""Applies a store's rules to the products that it holds already."""

from collections.abc import Mapping
from itertools import islice
from typing import Annotated

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from easefit.charts.options import ChartOptions
from easefit.records.listings import Listing
from easefit.service.catalogue import products
from easefit.service.catalogue.imports import stored_sources
from easefit.service.catalogue.product_imports import Options, import_products, uncharted_of
from easefit.service.catalogue.product_lists import ListedProduct
from easefit.storage import catalog, listings
from easefit.storage.catalog import StoredProduct
from easefit.storage.listings import StoredListing

_AT_ONCE = 1000
_CHOSEN = ("rule", "type", "default")


class Remapping(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    after: Annotated[str, Meta(max_length=200, description="The `next` of the reply before.")] | None = None


class Remapped(msgspec.Struct, frozen=True):
    checked: int
    changed: int
    unmapped: Annotated[int, Meta(description="Products that lost a garment which no rule gives them now.")]
    next: str | None


def apply_rules(store: str, request: Remapping) -> Remapped:
    held = dict(islice(listings.list_listings(store, request.after or "", _AT_ONCE), _AT_ONCE))
    return Remapped(len(held), *remap(store, held), list(held)[-1] if len(held) == _AT_ONCE else None)


def remap(store: str, held: Mapping[str, StoredListing]) -> tuple[int, int]:
    """How many got a new chart, and how many lost theirs.

    A chart that was named, tagged, described or set by hand stays.
    """
    chooser = stored_sources(store, set(), ChartOptions()).chooser
    mapped = catalog.get_products(store, held)
    unmapped = catalog.get_uncharted(store, held.keys() - mapped.keys())
    listed, lost = [], []
    for name, one in held.items():
        product = mapped.get(name) if one.source in _CHOSEN else None
        if not (known := product or unmapped.get(name)):
            continue
        garment, source = chooser.choose(one.listing) or (None, one.source)
        if garment and (not product or product.garment != garment):
            title, url = ("", "") if product else (known.title, known.url)
            listed.append(ListedProduct(id=name, garment=garment, source=source, title=title, url=url))
        elif not garment and product and not _holds_her_work(product):
            lost.append(uncharted_of(name, product.title, product.url, one.listing))
    counts = import_products(store, listed, [], Options()).counts
    catalog.put_uncharted(store, lost)
    catalog.unmap_products(store, (product.id for product in lost))
    return counts["created"] + counts["updated"], len(lost)


def _holds_her_work(product: StoredProduct) -> bool:
    """A product with no chart has no place for a fit, and does not note what was set by hand."""
    return product.fit is not None or not set(products.given(product)) <= set(product.imported)


def hand_back(store: str, mapped: Mapping[str, StoredProduct]) -> int:
    """Lets the rules choose the charts of these products again. It gives how many then change."""
    held = listings.get_listings(store, mapped)
    chosen = {
        name: replace(held.get(name, StoredListing(Listing(title=product.title))), source="rule")
        for name, product in mapped.items()
    }
    listings.put_listings(store, chosen)
    catalog.put_products(
        store, (replace(one, imported=sorted({*one.imported, "garment"})) for one in mapped.values())
    )
    return sum(remap(store, chosen))
