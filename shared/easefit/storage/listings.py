"""Products' listings with the index that finds them, and the rules that give them charts."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from easefit.records.listings import Listing
from easefit.storage.catalog import GarmentId
from easefit.storage.table import CATALOG, Item, Key, as_json

_MOST_SHARING = 50  # products that one key leads to

Condition = Annotated[str, Meta(max_length=200)]
# Where a product's chart came from. "named" is a file's chart column, or the API.
Source = Literal["named", "tag", "description", "rule", "type", "default"]


class Rule(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A product must meet every condition that is given. Case, accents and punctuation do not count."""

    type: Condition = ""
    category: Annotated[Condition, Meta(description="One or more levels of a category's path.")] = ""
    vendor: Condition = ""
    tag: Condition = ""
    title: Annotated[Condition, Meta(description="A word or phrase in the title.")] = ""
    garment: GarmentId


class Rules(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The first rule that a product meets gives its garment. `default` is for any other that has sizes."""

    rules: Annotated[list[Rule], Meta(max_length=500)] = []
    default: GarmentId | None = None


class StoredListing(msgspec.Struct, frozen=True, omit_defaults=True):
    listing: Listing
    source: Source = "named"
    updated: int = 0  # when the platform last changed it, where a webhook has said


def get_rules(store: str) -> Rules:
    item = CATALOG.get(f"{store}#rules", "rules")
    return item.read(Rules) if item else Rules()


def put_rules(store: str, rules: Rules) -> None:
    CATALOG.put(Item(f"{store}#rules", "rules", as_json(rules)))


def get_listings(store: str, products: Iterable[str]) -> dict[str, StoredListing]:
    found = CATALOG.get_many((f"{store}#listings", product) for product in products)
    return {item.sk: item.read(StoredListing) for item in found.values()}


def list_listings(store: str, after: str, page: int) -> Iterator[tuple[str, StoredListing]]:
    items = CATALOG.query(f"{store}#listings", after=after, page=page)
    return ((item.sk, item.read(StoredListing)) for item in items)


def put_listings(store: str, listings: Mapping[str, StoredListing]) -> None:
    CATALOG.put_many(Item(f"{store}#listings", name, as_json(one)) for name, one in listings.items())


def delete_listing(store: str, product: str) -> None:
    CATALOG.delete(f"{store}#listings", product)


def products_by_key(store: str, keys: Iterable[str]) -> dict[str, list[str]]:
    """Entries are never removed, so check each product's listing for the key."""
    wanted = {_index_key(store, key): key for key in keys}
    return {wanted[key]: item.read(list[str]) for key, item in CATALOG.get_many(wanted).items()}


def add_keys(store: str, products: Mapping[str, list[str]]) -> None:
    held = products_by_key(store, products)
    joined = {key: list(dict.fromkeys([*held.get(key, ()), *names])) for key, names in products.items()}
    CATALOG.put_many(
        Item(*_index_key(store, key), as_json(names[-_MOST_SHARING:]))
        for key, names in joined.items()
        if names != held.get(key)
    )


def _index_key(store: str, key: str) -> Key:
    """Each has its own partition, because one partition takes only 1,000 writes a second."""
    return f"{store}#key#{hashlib.blake2b(key.encode(), digest_size=12).hexdigest()}", "products"
