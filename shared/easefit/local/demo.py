"""The demo store that `easefit serve` starts with, and the server's side of its shop."""

import hmac
from itertools import islice
from pathlib import Path

import msgspec
from msgspec.structs import replace
from werkzeug import Request, Response
from werkzeug.utils import redirect

from easefit.decoding import decode_json
from easefit.errors import InputError
from easefit.fit.examples import EXAMPLES, example
from easefit.fit.garment import Garment
from easefit.fit.kinds import kind_of
from easefit.local.demo_history import VENDOR, add_history
from easefit.service.advice.customers import Customer, customer_secret
from easefit.service.catalogue import cache, garments
from easefit.service.feedback import intake
from easefit.service.feedback.events import Event
from easefit.service.stores import keys
from easefit.service.stores.creation import NewStore, create_store, new_keys
from easefit.storage import backups, catalog, stores
from easefit.storage.catalog import NamedProduct
from easefit.storage.stores import Settings

STORE = "demo"
RESTORE = f"/v1/stores/{STORE}/restore"


def seed(data: Path, with_history: bool) -> None:
    """Makes the store once for each folder, so one that was deleted stays deleted."""
    seeded = data / "demo-digest"
    if not seeded.exists() and not stores.get_store(STORE, closed=True):
        _create(data, with_history)
        if with_history:
            add_history(STORE)
        seeded.write_text(backups.digest(STORE))
    seeded.touch()


def remove_if_untouched(data: Path) -> bool:
    """A demo store that is exactly as it was seeded holds nobody's work, so it makes way for a restore."""
    is_untouched = (data / "demo-digest").read_text() == backups.digest(STORE)
    if is_untouched:
        backups.delete_store(STORE, "")
    return is_untouched


def demo_keys(data: Path) -> dict[str, str | None]:
    """The store keeps only its secret key's hash, so the demo's is kept beside the tables."""
    store, file = stores.get_store(STORE), data / "demo-secret-key"
    secret = file.read_text() if file.exists() else ""
    return {
        "publishable_key": store.publishable_key if store else None,
        "secret_key": secret if keys.open_store(secret) else None,
    }


def _home(_request: Request, _data: Path) -> Response:
    return redirect("/web/demo/index.html" if stores.get_store(STORE) else "/web/console/index.html")


def _keys_page(_request: Request, data: Path) -> Response:
    """The console signs in with these."""
    return _json(demo_keys(data))


def _shop_page(request: Request, _data: Path) -> Response:
    """What a shop's own server would put in its pages: the catalogue, and its customer's signed id."""
    if not (store := stores.get_store(STORE)):
        return _json({"message": "The demo store has been deleted."}, 404)
    on_sale = (product for product in catalog.stored_products(STORE) if product.vendor != VENDOR)
    titles = {product.id: product.title for product in islice(on_sale, 100)}
    products = []
    for name, product in sorted(cache.live_products(STORE, titles).items()):
        garment = product.pattern().garment
        about = {"category": garment.category, "sex": garment.sex, "kind": kind_of(garment)}
        products.append({"id": name, "title": titles[name] or name, "sizes": garment.sizes, **about})
    customer = _customer(request)
    signature = hmac.digest(customer_secret(store).encode(), customer.encode(), "sha256").hex()
    signed = Customer(customer, signature)
    return _json({"key": store.publishable_key, "products": products, "customer": signed})


def _orders_page(request: Request, _data: Path) -> Response:
    """A shop's server sends its orders and returns to easefit, so its pages need no secret key."""
    store = stores.get_store(STORE)
    # Another site's page cannot send JSON here, as that needs a CORS header.
    if not (store and request.method == "POST" and request.is_json):
        return _json({"message": "Post an event of the demo store as JSON."}, 400)
    try:
        event = decode_json(request.get_data(), msgspec.json.Decoder(Event))
        return _json(intake.record(store, [replace(event, customer=_customer(request))]))
    except InputError as error:
        return _json({"message": error.message}, 422)


def _stores_page(request: Request, _data: Path) -> Response:
    """The console makes an empty store with this. Here, whoever can open it is the operator."""
    if not (request.method == "POST" and request.is_json):
        return _json({"message": "Post the store's id as JSON."}, 400)
    try:
        return _json(create_store(decode_json(request.get_data(), msgspec.json.Decoder(NewStore))), 201)
    except InputError as error:
        return _json({"message": error.message}, 422)


def _customer(request: Request) -> str:
    """The prefix keeps a visitor from signing in as a customer of orders that were imported."""
    return f"demo-visitor-{request.args.get('visitor', '')[:40]}"


def _json(value: object, status: int = 200) -> Response:
    """It has no CORS header, so only the pages that this server serves can read it."""
    return Response(msgspec.json.encode(value), status, {"cache-control": "no-store"}, "application/json")


PAGES = {
    "/": _home,
    "/demo-keys.json": _keys_page,
    "/demo-shop.json": _shop_page,
    "/demo-orders": _orders_page,
    "/demo-stores": _stores_page,
}


def _create(data: Path, with_history: bool) -> None:
    """The store itself comes last, so that a start that was cut short is made again."""
    invented = msgspec.json.decode(
        Path(__file__).with_name("demo.json").read_bytes(), type=dict[str, Garment]
    )
    for name, garment in ({name: example(name) for name in EXAMPLES} | invented).items():
        garments.put(STORE, name, garment)
        url = f"/web/demo/index.html?product={name}"
        catalog.put_products(STORE, [NamedProduct(id=name, garment=name, title=garment.name, url=url)])
    made = new_keys(STORE, ["publishable", "secret"])
    (data / "demo-secret-key").touch(0o600)
    (data / "demo-secret-key").write_text(made["secret"])
    stores.add_store(replace(keys.new_store(STORE, Settings(), made), simulated=with_history))
