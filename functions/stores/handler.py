"""Stores, their keys and their settings. No other function can write them."""

from typing import Annotated

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from easefit.api.routes import Api, Call
from easefit.service.advice.customers import customer_secret, email_key
from easefit.service.platforms.connections import ShopifyChange, with_shopify
from easefit.service.stores import creation, keys, origins
from easefit.service.stores.creation import Keys, NewStore
from easefit.storage import stores
from easefit.storage.erasure import request_sweep
from easefit.storage.stores import KeyKind, Platform, Settings, Store, StoreId

handler = Api()


class Rotation(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    kinds: Annotated[list[KeyKind], Meta(min_length=1, max_length=2)]
    grace_minutes: Annotated[int, Meta(ge=0, le=43_200, description="How long the old keys last.")] = 0


class ConnectionView(msgspec.Struct, frozen=True):
    domain: str | None
    secrets: Annotated[list[str], Meta(description="The names of those that are set.")]


class StoreView(msgspec.Struct, frozen=True):
    id: str
    publishable_key: str
    customer_secret: Annotated[str, Meta(description="Signs customers' ids. Keep it out of pages.")]
    email_key: Annotated[str, Meta(description="An email's HMAC under it names the same customer.")]
    shopify: Annotated[bool, Meta(description="Whether Shopify's webhooks can be verified.")]
    connections: dict[Platform, ConnectionView]
    settings: Settings
    simulated: Annotated[bool, Meta(description="Its history was made up, as the demo's is.")]


@handler.route("POST /v1/stores", "operator", 201)
def create_store(call: Call, request: NewStore) -> Keys:
    """Create a store and its two keys."""
    return creation.create_store(request)


@handler.route("POST /v1/stores/{store}/keys", "operator")
def rotate_keys(call: Call, store: StoreId, request: Rotation) -> Keys:
    """Replace one or both of a store's keys."""
    made = creation.new_keys(store, request.kinds)
    changed = stores.change_store(store, lambda old: keys.with_keys(old, made, request.grace_minutes * 60))
    return Keys(store, changed.publishable_key, made.get("secret"))


@handler.route("GET /v1/store", "secret")
def get_store(call: Call) -> StoreView:
    """The key's own store."""
    return _view(call.store)


@handler.route("PATCH /v1/store/settings", "secret")
def change_settings(call: Call, request: Settings) -> StoreView:
    """Change the settings that are sent. The others stay as they are."""
    settings = origins.normalised(request)
    sent = {name: getattr(settings, name) for name in msgspec.json.decode(call.data)}
    changed = stores.change_store(call.store.id, lambda s: replace(s, settings=replace(s.settings, **sent)))
    if "body_days" in sent:
        request_sweep(changed.id, "retention")
    return _view(changed)


@handler.route("PUT /v1/store/shopify", "secret")
def connect_shopify(call: Call, request: ShopifyChange) -> StoreView:
    """Set the shop's domain, and the secrets that Shopify signs its webhooks with."""
    return _view(stores.change_store(call.store.id, lambda old: with_shopify(old, request)))


@handler.route("POST /v1/store/customer-secret", "secret")
def rotate_customer_secret(call: Call) -> StoreView:
    """Replace the secret that signs customers' ids. Signatures made with the old one stop working."""
    return _view(
        stores.change_store(call.store.id, lambda s: replace(s, customer_secrets=s.customer_secrets + 1))
    )


def _view(store: Store) -> StoreView:
    connections = {name: ConnectionView(c.domain, sorted(c.secrets)) for name, c in store.connections.items()}
    shopify = "shopify" in connections and bool(connections["shopify"].secrets)
    return StoreView(
        store.id,
        store.publishable_key,
        customer_secret(store),
        email_key(store),
        shopify,
        connections,
        store.settings,
        store.simulated,
    )
