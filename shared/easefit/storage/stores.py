"""Stores: their keys, origins and settings."""

from collections.abc import Callable, Iterator
from typing import Annotated, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from easefit.errors import InputError, NotFound
from easefit.storage.table import STORES, Item, Key, as_json

STORE_ID = r"[a-z0-9][a-z0-9-]{0,39}"
StoreId = Annotated[str, Meta(pattern=rf"^{STORE_ID}$(?!\n)")]
Platform = Literal["shopify"]
KeyKind = Literal["publishable", "secret"]
Origins = Annotated[list[Annotated[str, Meta(max_length=200)]], Meta(max_length=50)]
_ALL = "stores"


class Settings(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    origins: Annotated[Origins, Meta(description="The pages that may use the publishable key.")] = []
    photos: bool = True
    body_days: Annotated[int, Meta(ge=1, le=730, description="A saved body's life after a change.")] = 180
    bodies_per_day: Annotated[int, Meta(ge=1, le=10_000_000, description="Saves and changes.")] = 20_000
    scans_per_day: Annotated[int, Meta(ge=1, le=1_000_000, description="Scans and renewals.")] = 2_000
    return_days: Annotated[int, Meta(ge=0, le=365, description="The return window.")] = 30
    holdout: Annotated[float, Meta(ge=0, le=0.5, description="The share who get no advice.")] = 0
    approve_changes: Annotated[bool, Meta(description="Recalibration waits for approval.")] = False
    usual_labels: Annotated[bool, Meta(description="Allow for the labels that people of a build wear.")] = (
        True
    )


class StoredKey(msgspec.Struct, frozen=True):
    kind: KeyKind
    digest: str
    expires: int | None = None


class Connection(msgspec.Struct, frozen=True, omit_defaults=True):
    """The one shop on a platform that a store belongs to, and by name the secrets that sign its webhooks."""

    domain: str | None = None
    secrets: dict[str, str] = {}


class Store(msgspec.Struct, frozen=True, kw_only=True):
    id: str
    keys: list[StoredKey]
    publishable_key: str  # the newest; it is public, so it can be shown again
    signing_secret: str  # of advice tokens
    customer_secrets: int = 1  # how many it has had; the latest is derived from this number
    connections: dict[Platform, Connection] = {}
    settings: Settings
    format_1_body_days: int | None = None  # the retention of bodies that do not record their own
    format_2_emails: bool = False  # an email that arrives as it is gets its pseudonym with no `email_key`
    simulated: bool = False  # its history was made up, as the demo's is
    closed: bool = False  # while it is being deleted


def store_key(store: str) -> Key:
    return _ALL, store


def get_store(store: str, *, closed: bool = False) -> Store | None:
    """`closed` includes a store that is being deleted."""
    item = STORES.get(_ALL, store)
    found = item.read(Store) if item else None
    return found if found and (closed or not found.closed) else None


def all_stores() -> Iterator[Store]:
    return (store for item in STORES.query(_ALL) if not (store := item.read(Store)).closed)


def add_store(store: Store) -> None:
    if not STORES.add(Item(_ALL, store.id, as_json(store))):
        advice = "If its keys are lost, rotate them." if get_store(store.id) else "Finish deleting it first."
        message = f'id: store "{store.id}" exists already. {advice}'
        raise InputError("conflict", message, "id")


def change_store(store: str, change: Callable[[Store], Store]) -> Store:
    changed = STORES.change(store_key(store), Store, lambda old: old if old.closed else change(old))
    if not changed or changed.closed:
        raise NotFound("store", store)
    return changed


def close_store(store: str) -> None:
    STORES.change(store_key(store), Store, lambda old: replace(old, closed=True))


def remove_closed_store(store: str) -> bool:
    if found := get_store(store, closed=True):
        STORES.delete(_ALL, store)
    return found is not None
