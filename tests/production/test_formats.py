"""What a release stored opens, whole, in every later one. `freeze.py` makes the fixtures."""

import json
import sqlite3
import time
from contextlib import closing
from types import SimpleNamespace

import pytest

from easefit.service.advice.customers import email_id
from easefit.storage.erasure import pending_sweeps
from easefit.storage.formats import FORMAT
from tests.production.freeze import FORMATS, kind_of
from tests.production.journey import SHOPPER, exported, uploaded, webhook
from tests.production.serving import served
from tests.service.feedback_shop import event, lines, send
from tests.shop import Caller

NAMES = sorted(file.stem for file in FORMATS.glob("*.jsonl"))
each_fixture = pytest.mark.parametrize("name", NAMES)


def items_of(name):
    return [json.loads(line) for line in (FORMATS / f"{name}.jsonl").read_text().splitlines()]


def documents(name, *kind):
    found = [json.loads(item["data"]) for item in items_of(name) if kind_of(item)[1:] == kind]
    assert found
    return found


def store_at(url, name):
    held = json.loads((FORMATS / f"{name}.json").read_text())
    shopper, merchant = Caller(url, held["publishable_key"]), Caller(url, held["secret_key"])
    return SimpleNamespace(name=name, operator=Caller(url), shopper=shopper, merchant=merchant, **held)


def within(old, new):
    """A later release may add fields, and may lose or change none."""
    if isinstance(old, dict):
        return isinstance(new, dict) and all(key in new and within(old[key], new[key]) for key in old)
    if isinstance(old, list):
        return len(old) == len(new) and all(map(within, old, new, strict=True))
    return old == new


def missing(olds, news):
    return [old for old in olds if not any(within(old, new) for new in news)]


@pytest.fixture
def old(name, stack, easefit, later):
    """The fixture's store, restored, on the day that it was made."""
    store = store_at(stack.url, name)
    later(store.made - time.time())
    assert easefit("store", "restore", name, FORMATS / f"{name}.jsonl", "--url", stack.url).status == 0
    return store


def test_a_fixture_holds_every_kind_of_item_that_is_stored_today(journey):
    kept = {kind_of(item) for name in NAMES for item in items_of(name)}
    assert {kind_of(item) for item in exported(journey.shop)} <= kept


@each_fixture
def test_an_old_catalogue_and_its_history_are_whole(old, name):
    def listed(*paths):
        return [one for path in paths for one in old.merchant("GET", f"/v1/{path}")["items"]]

    products = documents(name, "products", None)
    assert listed("products") == [
        {field: value for field, value in one.items() if field not in ("imported", "type")}
        for one in products
    ]
    types = {one["id"]: one["type"] for one in listed("catalogue")}
    assert all(types[one["id"]] == one.get("type", "") for one in products)
    versions = listed(*(f"garments/{one['id']}/versions" for one in documents(name, "garments", None)))
    assert not missing(documents(name, "garments", None) + documents(name, "garment", "version#"), versions)
    runs = listed("recalibrations")
    assert not missing(documents(name, "runs", None), runs)
    results = listed(*(f"recalibrations/{run['id']}/garments" for run in runs))
    assert not missing(documents(name, "run", None), results)
    report = old.merchant("GET", "/v1/reports")["garments"][0]
    corrected = old.merchant("GET", "/v1/garments/jacket-a")["learned"]["runs"]["bust"] / 4
    (studied,) = (one for one in documents(name, "evidence", None) if one["garment"] == "jacket-a")
    assert report["counts"] == studied["evidence"]["counts"] and report["counts"]["too_small"] >= 24
    assert report["runs"][0]["corrected"] == pytest.approx(corrected, abs=0.01) and corrected < -0.9
    assert report["runs"][0]["verdict"] == "small" and report["runs"][0]["sizes"]["estimate"] < -0.7
    assert within({"holdout": 0.01, "approve_changes": True}, old.merchant("GET", "/v1/store")["settings"])


@each_fixture
def test_old_bodies_and_scans_are_whole_and_still_give_sizes(old, name):
    bodies = (old.body, old.shopper("GET", f"/v1/scans/{old.scan}")["body_id"])
    revisions = [one for id in bodies for one in old.shopper("GET", f"/v1/bodies/{id}/export")["revisions"]]
    assert not missing(documents(name, "body", "version#"), revisions)
    assert within({"answers": SHOPPER, "worn": [{"bust": [85.5, 85.5]}]}, revisions[0])
    assert old.shopper("GET", f"/v1/scans/{old.scan}")["result"]["from_photos"]
    advice = old.shopper("POST", "/v1/recommendations", {"product": "jacket-a", "body_id": old.body})
    assert advice["size"] == "L"  # M, until the jacket was found to run a size small


@each_fixture
def test_an_old_scan_can_be_finished(old, stack):
    scan = old.shopper("GET", f"/v1/scans/{old.refused_scan}")
    assert scan["refusals"][0]["code"] == "not_an_image"
    for view in ("front", "side"):
        renewed = old.shopper("POST", f"/v1/scans/{scan['id']}/uploads", {"view": view})
        stack.functions.invoke("PhotoFunction", uploaded(renewed, view, f"{view}.jpg"))
    assert old.shopper("GET", f"/v1/scans/{scan['id']}")["status"] == "done"


@each_fixture
def test_old_orders_are_whole_and_new_ones_join_them(old, name):
    (advised,) = lines(old, "advised")
    held = [advised, *lines(old, "fitting"), *lines(old, "swapped")]
    stored = documents(name, "order", "line#")
    assert len(stored) - len(missing(stored, held)) == len(held) == 3
    assert old.merchant("GET", "/v1/feedback/requests") == documents(name, "requests", None)
    send(old, event(order="after-the-upgrade", token=old.token, customer="someone@shop.example"))
    (joined,) = lines(old, "after-the-upgrade")
    sale = {field: value for field, value in advised["sale"].items() if field != "room"}
    assert joined["sale"]["room"] == pytest.approx(advised["sale"]["room"], abs=0.5)
    assert within({"sale": sale, "customer": advised["customer"]}, joined)
    assert (
        len(old.merchant("POST", "/v1/customers/export", {"customer": "someone@shop.example"})["lines"]) == 2
    )
    webhook(old, "customers/data_request", {"data_request": {"id": 1}, "orders_requested": [7]})
    assert "redaction" in pending_sweeps(name)


def test_the_first_releases_data_folder_opens(tmp_path):
    """Format 1 as it lay in DynamoDB and in `easefit serve`'s file. It runs on today's clock."""
    items = items_of("format-1")
    with closing(sqlite3.connect(tmp_path / "tables.sqlite")) as file, file:
        file.execute("CREATE TABLE items (name, pk, sk, expires, item, PRIMARY KEY (name, pk, sk))")
        for item in items:
            wire = {key: {"N" if isinstance(it, int) else "S": str(it)} for key, it in item.items()}
            table = f"{wire.pop('table')['S'].title()}Table"
            row = (table, item["pk"], item["sk"], item.get("expires"), json.dumps(wire))
            file.execute("INSERT INTO items VALUES (?, ?, ?, ?, ?)", row)
    with served(tmp_path) as (_, url):
        store = store_at(url, "format-1")
        opened = exported(store)
        assert store.merchant("GET", "/v1/garments/jacket-a")["learned"]["runs"]["bust"] == -4
        assert store.merchant("GET", "/v1/store")["connections"]["shopify"]["secrets"] == ["secret"]
    migrated = ("stores", "format-1#evidence")
    live = [
        item
        for item in items
        if item.get("expires", time.time()) >= time.time() and item["pk"] not in migrated
    ]
    assert [item for item in live if item | {"format": FORMAT} not in opened] == []


@pytest.mark.parametrize("name", ["format-1"])
def test_a_store_that_has_only_a_secret_takes_orders_and_no_stranger_redacts_it(old, name):
    line = {"id": 1, "variant_title": "M", "product_id": "jacket-b"}
    assert webhook(old, "orders/create", {"id": 8, "line_items": [line]})["recorded"] == 1
    runs = old.merchant("GET", "/v1/recalibrations")
    webhook(old, "shop/redact", {"shop_id": 2, "shop_domain": "theirs.myshopify.com"})
    assert old.merchant("GET", "/v1/recalibrations") == runs


@pytest.mark.parametrize("name", ["format-1"])
def test_a_lower_body_days_reaches_bodies_that_did_not_record_their_life(old, name):
    expires = old.shopper("GET", f"/v1/bodies/{old.body}")["expires"]
    old.merchant("PATCH", "/v1/store/settings", {"body_days": 30})
    assert old.shopper("GET", f"/v1/bodies/{old.body}")["expires"] == expires - 150 * 86_400


@pytest.mark.parametrize("name", ["format-1"])
def test_an_old_stores_customer_is_the_same_in_a_file_that_hides_her_email(old, name):
    hidden = email_id(old.merchant("GET", "/v1/store")["email_key"], "Someone@shop.example")
    send(old, event(order="from-a-file", customer=hidden))
    assert old.merchant("POST", "/v1/customers/erase", {"customer": "someone@shop.example"})["lines"] >= 2
    assert lines(old, "from-a-file") == lines(old, "advised") == []
