"""A merchant's change to many products at once."""

from collections.abc import Collection
from typing import Annotated, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from easefit.errors import invalid_field
from easefit.fit.garment import ProductFit
from easefit.service.catalogue import remapping
from easefit.storage import catalog
from easefit.storage.catalog import GarmentId, ProductId, StoredProduct, Uncharted


class BulkChange(ProductFit, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A field that is left out stays, and null clears it. No import undoes a change or a removal.

    `follow_rules` drops a garment that was named or set by hand, for the one that the rules give.
    """

    products: Annotated[list[ProductId], Meta(min_length=1, max_length=500)]
    action: Literal["change", "remove", "restore", "follow_rules"] = "change"
    garment: GarmentId | None = None


class BulkResult(msgspec.Struct, frozen=True):
    changed: int
    missing: Annotated[list[str], Meta(description="Unknown, or with no garment for the change to apply to.")]


def apply(store: str, request: BulkChange, sent: Collection[str]) -> BulkResult:
    fields = [name for name in ("garment", *ProductFit.__struct_fields__) if name in sent]
    if request.action != "change" and fields:
        raise invalid_field(fields[0], 'it goes only with the action "change".')
    if "garment" in fields and not request.garment:
        raise invalid_field("garment", "give a garment, or remove the products.")
    mapped = catalog.get_products(store, request.products)
    others = catalog.get_uncharted(store, set(request.products) - mapped.keys())
    known = mapped.keys() | others.keys()
    match request.action:
        case "change":
            changed, known = _change(store, request, fields, mapped, others)
        case "remove":
            changed = _remove(store, mapped, others)
        case "restore":
            changed = _restore(store, others)
        case "follow_rules":
            changed = remapping.hand_back(store, mapped)
    return BulkResult(changed, [name for name in request.products if name not in known])


def _change(
    store: str,
    request: BulkChange,
    fields: list[str],
    mapped: dict[str, StoredProduct],
    others: dict[str, Uncharted],
) -> tuple[int, set[str]]:
    held = dict(mapped)
    if request.garment:
        catalog.get_garment(store, request.garment)
        held |= {name: one.given(request.garment) for name, one in others.items() if not one.removed}
    values = {name: getattr(request, name) for name in fields}
    after = [
        replace(product, **values, imported=[name for name in product.imported if name not in fields])
        for product in held.values()
    ]
    changed = [product for product in after if product != mapped.get(product.id)]
    catalog.put_products(store, changed)
    catalog.delete_uncharted(store, held.keys() & others.keys())
    return len(changed), set(held)


def _remove(store: str, mapped: dict[str, StoredProduct], others: dict[str, Uncharted]) -> int:
    removed = [Uncharted(id=name, removed=True, held=product) for name, product in mapped.items()]
    removed += [replace(one, removed=True) for one in others.values() if not one.removed]
    catalog.put_uncharted(store, removed)
    catalog.unmap_products(store, mapped)
    return len(removed)


def _restore(store: str, others: dict[str, Uncharted]) -> int:
    """A product whose garment has been deleted meanwhile comes back with none."""
    removed = [one for one in others.values() if one.removed]
    versions = catalog.live_versions(store, {one.held.garment for one in removed if one.held})
    live = {name for name, version in versions.items() if version.garment}
    back = {one.id: one.held for one in removed if one.held and one.held.garment in live}
    catalog.put_products(store, back.values())
    catalog.delete_uncharted(store, back)
    catalog.put_uncharted(store, (one.unmapped() for one in removed if one.id not in back))
    return len(removed)
