"""A new store, and its keys."""

import msgspec

from easefit.service.stores import keys
from easefit.storage import stores
from easefit.storage.stores import KeyKind, Origins, Settings, StoreId


class NewStore(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    id: StoreId
    origins: Origins = []


class Keys(msgspec.Struct, frozen=True):
    """A secret key is shown once, when it is made."""

    id: str
    publishable_key: str
    secret_key: str | None


def create_store(request: NewStore) -> Keys:
    made = new_keys(request.id, ["publishable", "secret"])
    stores.add_store(keys.new_store(request.id, Settings(origins=request.origins), made))
    return Keys(request.id, made["publishable"], made["secret"])


def new_keys(store: str, kinds: list[KeyKind]) -> dict[KeyKind, str]:
    return {kind: keys.new_key(store, kind) for kind in kinds}
