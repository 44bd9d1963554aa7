"""A merchant's changes to products. What was set by hand outlasts an import."""

from collections.abc import Collection

from msgspec.structs import replace

from easefit.service.ids import require_reachable
from easefit.storage import catalog
from easefit.storage.catalog import NamedProduct, Product, StoredProduct


def given(product: NamedProduct) -> list[str]:
    """The fields that are not empty."""
    return [name for name in Product.__struct_fields__ if getattr(product, name) not in ("", None)]


def put(store: str, product: NamedProduct, sent: Collection[str]) -> NamedProduct:
    catalog.get_garment(store, product.garment)
    if not (held := catalog.get_products(store, [product.id]).get(product.id)):
        require_reachable(product.id, "product")
        if known := catalog.get_uncharted(store, [product.id]).get(product.id):
            held = known.held or known.given(product.garment)
    changed = set_by_hand(held, product, sent)
    catalog.put_products(store, [changed])
    return changed.named()


def set_by_hand(held: StoredProduct | None, product: NamedProduct, sent: Collection[str]) -> StoredProduct:
    held = held or StoredProduct(id=product.id, garment=product.garment)
    changes = {name: value for name in sent if (value := getattr(product, name)) != getattr(held, name)}
    return replace(held, **changes, imported=[name for name in held.imported if name not in changes])


def set_by_import(held: StoredProduct | None, product: NamedProduct, overwrite: bool) -> StoredProduct:
    """An import fills what is empty and changes what an import set. An empty cell changes nothing."""
    held = held or StoredProduct(id=product.id, garment=product.garment)
    taken = {
        name: getattr(product, name)
        for name in given(product)
        if overwrite or name in held.imported or getattr(held, name) in ("", None, getattr(product, name))
    }
    return replace(held, **taken, imported=sorted({*held.imported, *taken}))
