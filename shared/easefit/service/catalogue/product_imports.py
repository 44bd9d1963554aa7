"""Writes imported products over those that the store holds."""

from itertools import batched
from typing import Literal, NamedTuple

from msgspec.structs import replace

from easefit.records.listings import Listing
from easefit.service.catalogue import products
from easefit.service.catalogue.matching import index_of
from easefit.service.catalogue.product_lists import ListedProduct, group_of
from easefit.storage import catalog, listings
from easefit.storage.catalog import StoredProduct, Uncharted
from easefit.storage.listings import Source, StoredListing

_LISTINGS_AT_ONCE = 100
_MOST_SEARCHED = 100  # characters of a type or a vendor
Change = Literal["created", "updated", "unchanged"]


class Options(NamedTuple):
    dry_run: bool = False
    overwrite: bool = False
    by_hand: bool = False
    updated: int = 0  # when the platform changed the products, where a webhook says so


class Imported(NamedTuple):
    counts: dict[Change, int]
    kept: list[str]  # the products that keep something that was set by hand
    unmapped: list[ListedProduct]
    removed: int


def import_products(
    store: str, listed: list[ListedProduct], named: list[ListedProduct], options: Options
) -> Imported:
    """A product that the merchant removed comes back only if it is `named`, or with `overwrite`."""
    given = {one.id: one for one in (*listed, *named)}
    held, held_listings = catalog.get_products(store, given), listings.get_listings(store, given)
    others = catalog.get_uncharted(store, given.keys() - held.keys())
    removed = {name for name, one in others.items() if one.removed and not options.overwrite}
    removed -= {one.id for one in named}
    counts: dict[Change, int] = {"created": 0, "updated": 0, "unchanged": 0}
    changed, kept, unmapped, uncharted, new_listings = [], [], [], [], {}
    for name, one in given.items():
        if name in removed:
            continue
        before, old = held.get(name), held_listings.get(name, StoredListing(Listing()))
        listing, source = _joined(old.listing, one.listing), old.source
        if garment := one.garment or (before and before.garment):
            product = replace(one, garment=garment, source=one.source if one.garment else old.source)
            after, source = _merged(before, product, old.source, options)
            after = replace(after, type=listing.type[:_MOST_SEARCHED], vendor=listing.vendor[:_MOST_SEARCHED])
            counts[change_of(before and before.named(), after.named())] += 1
            if after != before:
                changed.append(after)
            if any(getattr(after, field) != getattr(product, field) for field in products.given(product)):
                kept.append(name)
        else:
            unmapped.append(replace(one, listing=listing))
            if (entry := uncharted_of(name, one.title, one.url, listing)) != others.get(name):
                uncharted.append(entry)
        if (new := StoredListing(listing, source, max(options.updated, old.updated))) != old:
            new_listings[name] = new
    if not options.dry_run:
        _put_listings(store, new_listings, held_listings)
        catalog.put_products(store, changed)
        catalog.put_uncharted(store, uncharted)
        catalog.delete_uncharted(store, (product.id for product in changed if product.id in others))
    return Imported(counts, kept, unmapped, len(removed))


def uncharted_of(name: str, title: str, url: str, listing: Listing) -> Uncharted:
    type, vendor = listing.type[:_MOST_SEARCHED], listing.vendor[:_MOST_SEARCHED]
    return Uncharted(id=name, title=title, url=url, type=type, vendor=vendor, group=group_of(name, listing))


def _merged(
    before: StoredProduct | None, product: ListedProduct, held_source: Source, options: Options
) -> tuple[StoredProduct, Source]:
    if options.by_hand:
        after = products.set_by_hand(before, product, products.given(product))
    else:
        after = products.set_by_import(before, product, options.overwrite)
    # A chart that the merchant named is not taken away by a rule, which may know less.
    is_outranked = held_source == "named" and product.source not in ("named", "tag") and not options.overwrite
    if before and is_outranked and (options.updated or before.garment != product.garment):
        return replace(after, garment=before.garment), "named"
    return after, product.source


def _joined(old: Listing, new: Listing | None) -> Listing:
    """A plain list gives only a title, and Shopify's export lacks the ids that its webhooks brought."""
    if new is None or new == Listing(title=new.title):
        return replace(old, title=new.title) if new else old
    if new.platform_id or not old.platform_id:
        return new
    ids = {variant.values: variant.id for variant in old.variants}
    variants = [replace(variant, id=ids.get(variant.values, "")) for variant in new.variants]
    return replace(new, platform_id=old.platform_id, variants=variants)


def _put_listings(store: str, new: dict[str, StoredListing], held: dict[str, StoredListing]) -> None:
    """Keys go first and a few products at a time, so that a request that runs out of time can be resumed."""
    for some in map(dict, batched(new.items(), _LISTINGS_AT_ONCE, strict=False)):
        changed = {
            n: one.listing for n, one in some.items() if n not in held or held[n].listing != one.listing
        }
        listings.add_keys(store, index_of(changed))
        listings.put_listings(store, some)


def change_of(before: object, after: object) -> Change:
    return "created" if before is None else "unchanged" if before == after else "updated"
