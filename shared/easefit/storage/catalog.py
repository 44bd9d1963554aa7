"""Garments with their versions, and the products that share them."""

import hashlib
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Annotated, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from easefit.errors import InputError, NotFound
from easefit.fit.garment import Garment, Learned, ProductFit, span
from easefit.fit.usual_ease import category_of
from easefit.storage.history import History
from easefit.storage.retry import until_written
from easefit.storage.table import CATALOG, Item, as_json

GarmentId = Annotated[str, Meta(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}$(?!\n)")]
ProductId = Annotated[str, Meta(min_length=1, max_length=200)]
Author = Literal["merchant", "recalibration", "restore"]


class GarmentVersion(msgspec.Struct, frozen=True, kw_only=True):
    """`garment` is as the shop wrote it, and null once deleted. Advice applies `learned` on top of it."""

    id: str
    version: int = 0
    created: int = 0
    author: Author = "merchant"
    garment: Garment | None = None
    learned: Learned | None = None
    pinned: bool = False
    chart_id: Annotated[str, Meta(description="Set where it keeps an earlier version's evidence.")] | None = (
        None
    )

    @property
    def chart(self) -> str:
        """The name that its order lines are filed under: a digest of its figures, unless it inherits one."""
        if self.chart_id:
            return self.chart_id
        figures = None
        if garment := self.garment:
            plain = replace(garment, name="", tags=[], aliases={}, sex=None, category=category_of(garment))
            body, made = (
                {p: list(map(span, row)) for p, row in part.items()} for part in (plain.body, plain.garment)
            )
            figures = replace(plain, body=body, garment=made)
        return hashlib.sha256(msgspec.json.encode(figures, order="sorted")).hexdigest()[:16]


class Product(ProductFit, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """`cut`, `stretch` and `runs` say how it differs from its chart. A number for `runs` is in sizes."""

    garment: GarmentId
    title: Annotated[str, Meta(max_length=300)] = ""
    url: Annotated[str, Meta(max_length=1000, pattern=r"^(https?://|/|$)")] = ""


class NamedProduct(Product, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    id: ProductId


class StoredProduct(NamedProduct, frozen=True, kw_only=True, omit_defaults=True):
    imported: list[str] = []  # the fields that an import set, and that another may therefore change
    type: str = ""  # this and `vendor` are copied from its listing, to be searched
    vendor: str = ""

    def named(self) -> NamedProduct:
        return NamedProduct(**{name: getattr(self, name) for name in NamedProduct.__struct_fields__})


class Unmapped(msgspec.Struct):
    """Products that have no chart, such as those "of type Swimwear". A rule with `rule` would map them."""

    group: str
    count: int
    examples: list[str]
    next_step: str
    rule: dict[Literal["type", "category", "vendor"], str] | None = None


class Uncharted(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A product that gets no advice, because it has no garment or because the merchant removed it."""

    id: str
    title: str = ""
    url: str = ""
    type: str = ""
    vendor: str = ""
    group: Unmapped | None = None  # of which it is the one member
    removed: bool = False
    held: StoredProduct | None = None  # what it was before its removal

    def given(self, garment: str) -> StoredProduct:
        product = StoredProduct(id=self.id, garment=garment, title=self.title, url=self.url)
        return replace(product, type=self.type, vendor=self.vendor, imported=["title", "url"])

    def unmapped(self) -> Uncharted:
        if not (held := self.held):
            return replace(self, removed=False)
        group = Unmapped("whose chart was deleted", 1, [self.id], "Give them another chart.")
        return Uncharted(
            id=self.id, title=held.title, url=held.url, type=held.type, vendor=held.vendor, group=group
        )


_PRODUCTS = msgspec.json.Decoder(StoredProduct)


def history(store: str, garment: str) -> History:
    return History(CATALOG, f"{store}#garments", garment, f"{store}#garment#{garment}")


def get_garment(store: str, garment: str, version: int | None = None) -> GarmentVersion:
    """The live garment, or any version of it even if it has since been deleted."""
    item = history(store, garment).live() if version is None else history(store, garment).at(version)
    found = item.read(GarmentVersion) if item else None
    if found and (version is not None or found.garment):
        return found
    raise NotFound("garment", garment) if version is None else NotFound("version", str(version))


def live_versions(store: str, garments: Iterable[str]) -> dict[str, GarmentVersion]:
    """Deleted garments are included, and those that never existed are left out."""
    return {name: msgspec.json.decode(text, type=GarmentVersion) for name, text in live_json(store, garments)}


def live_json(store: str, garments: Iterable[str]) -> Iterator[tuple[str, str]]:
    """The same as JSON, for a cache that need not decode what has not changed."""
    found = CATALOG.get_many((f"{store}#garments", garment) for garment in garments)
    return ((item.sk, item.data) for item in found.values())


def list_versions(store: str, garment: str, before: int, page: int = 0) -> Iterator[GarmentVersion]:
    """Newest first."""
    if not (live := history(store, garment).live()):
        raise NotFound("garment", garment)
    past = history(store, garment).before(min(before, live.version), page)
    return (item.read(GarmentVersion) for item in chain([live] if live.version < before else [], past))


def list_garments(store: str, after: str = "", page: int = 0) -> Iterator[GarmentVersion]:
    versions = (
        item.read(GarmentVersion) for item in CATALOG.query(f"{store}#garments", after=after, page=page)
    )
    return (version for version in versions if version.garment)


def change_garment(
    store: str, garment: str, change: Callable[[GarmentVersion], GarmentVersion], author: Author = "merchant"
) -> tuple[GarmentVersion, bool]:
    """Make a new version, unless nothing would differ. `change` gets version 0 where there is none yet."""

    def attempt() -> tuple[GarmentVersion, bool]:
        item = history(store, garment).live()
        live = item.read(GarmentVersion) if item else GarmentVersion(id=garment)
        # Through JSON and back, so that 86 equals 86.0 and a list equals a tuple.
        changed = msgspec.json.decode(as_json(change(live)), type=GarmentVersion)
        if changed == live:
            return live, False
        changed = replace(changed, version=live.version + 1, created=int(time.time()), author=author)
        history(store, garment).replace(item, as_json(changed))
        return changed, True

    return until_written(attempt)


def require_version(live: GarmentVersion, expected: int | None) -> None:
    """0 expects no garment, and None anything."""
    if expected is not None and expected != (live.version if live.garment else 0):
        message = f"The garment is at version {live.version}. Read it again before you change it."
        raise InputError("version_changed", message, "If-Match" if expected else "If-None-Match")


def last_imported(store: str, garments: Iterable[str]) -> dict[str, Garment]:
    """What each garment's file said at its last import."""
    found = CATALOG.get_many((f"{store}#imported", garment) for garment in garments)
    return {item.sk: item.read(Garment) for item in found.values()}


def put_imported(store: str, garments: dict[str, Garment]) -> None:
    CATALOG.put_many(Item(f"{store}#imported", name, as_json(garment)) for name, garment in garments.items())


def get_products(store: str, products: Iterable[str]) -> dict[str, StoredProduct]:
    found = CATALOG.get_many((f"{store}#products", product) for product in products)
    return {item.sk: item.read(StoredProduct) for item in found.values()}


def stored_products(store: str, after: str = "", page: int = 0) -> Iterator[StoredProduct]:
    return (
        _PRODUCTS.decode(item.data) for item in CATALOG.query(f"{store}#products", after=after, page=page)
    )


def list_products(store: str, after: str = "", page: int = 0) -> Iterator[NamedProduct]:
    return (product.named() for product in stored_products(store, after, page))


def put_products(store: str, products: Iterable[NamedProduct]) -> None:
    CATALOG.put_many(Item(f"{store}#products", product.id, as_json(product)) for product in products)


def delete_product(store: str, product: str) -> None:
    for partition in ("products", "uncharted"):
        CATALOG.delete(f"{store}#{partition}", product)


def unmap_products(store: str, products: Iterable[str]) -> None:
    CATALOG.delete_many((f"{store}#products", product) for product in products)


def get_uncharted(store: str, products: Iterable[str]) -> dict[str, Uncharted]:
    """An entry counts only while there is no product of that id."""
    found = CATALOG.get_many((f"{store}#uncharted", product) for product in products)
    return {item.sk: item.read(Uncharted) for item in found.values()}


def list_uncharted(store: str) -> Iterator[Uncharted]:
    return (item.read(Uncharted) for item in CATALOG.query(f"{store}#uncharted"))


def put_uncharted(store: str, products: Iterable[Uncharted]) -> None:
    CATALOG.put_many(Item(f"{store}#uncharted", product.id, as_json(product)) for product in products)


def delete_uncharted(store: str, products: Iterable[str]) -> None:
    CATALOG.delete_many((f"{store}#uncharted", product) for product in products)
