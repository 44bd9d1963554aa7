"""Applies a store's rules to the products that it holds already."""

from itertools import islice
from typing import Annotated

import msgspec
from msgspec import Meta

from easefit.charts.options import ChartOptions
from easefit.service.catalogue.imports import stored_sources
from easefit.service.catalogue.product_imports import Options, import_products
from easefit.service.catalogue.product_lists import ListedProduct
from easefit.storage import catalog, listings

_AT_ONCE = 1000


class Remapping(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    after: Annotated[str, Meta(max_length=200, description="The `next` of the reply before.")] | None = None


class Remapped(msgspec.Struct, frozen=True):
    checked: int
    changed: int
    next: str | None


def apply_rules(store: str, request: Remapping) -> Remapped:
    """As an import would: a chart that was named, tagged, described or set by hand stays."""
    held = dict(islice(listings.list_listings(store, request.after or "", _AT_ONCE), _AT_ONCE))
    chooser = stored_sources(store, set(), ChartOptions()).chooser
    mapped = catalog.get_products(store, held)
    unmapped = catalog.get_uncharted(store, held.keys() - mapped.keys())
    listed = []
    for name, one in held.items():
        product = mapped.get(name) if one.source in ("rule", "type", "default") else None
        if (known := product or unmapped.get(name)) and (chosen := chooser.choose(one.listing)):
            garment, source = chosen
            if not product or product.garment != garment:
                title, url = ("", "") if product else (known.title, known.url)
                listed.append(ListedProduct(id=name, garment=garment, source=source, title=title, url=url))
    counts = import_products(store, listed, [], Options()).counts
    return Remapped(
        len(held), counts["created"] + counts["updated"], list(held)[-1] if len(held) == _AT_ONCE else None
    )
