"""The demo store of `easefit serve` can be moved to another folder, and deleted."""

import json

import pytest
import requests

from tests.production.serving import served
from tests.shop import PARTICIPANT, Caller


def demo_of(url):
    return Caller(url)("GET", "/demo-keys.json")


@pytest.fixture(scope="module")
def export(tmp_path_factory):
    """The file, and the keys of the store in it."""
    file = tmp_path_factory.mktemp("export") / "demo.jsonl"
    with served(file.parent / "data") as (_, url):
        Caller(url, demo_of(url)["secret_key"])("PUT", "/v1/products/mine", {"garment": "jacket-a"})
        items, after = [], ""
        while after is not None:
            page = Caller(url)("GET", "/v1/stores/demo/export", params={"after": after})
            items, after = items + page["items"], page["next"]
        file.write_text("".join(f"{json.dumps(item)}\n" for item in items))
        return file, demo_of(url)


def test_an_exported_demo_takes_the_place_of_an_untouched_one(export, easefit, tmp_path):
    file, before = export
    with served(tmp_path) as (_, url):
        assert easefit("store", "restore", "demo", file, "--url", url).status == 0
    with served(tmp_path) as (_, url):
        assert easefit("store", "export", "demo", tmp_path / "again.jsonl", "--url", url).status == 0
        assert demo_of(url) == before | {"secret_key": None}
        assert Caller(url, before["secret_key"])("GET", "/v1/products/mine")["garment"] == "jacket-a"
    again = (tmp_path / "again.jsonl").read_text()
    assert list(map(json.loads, again.splitlines())) == list(map(json.loads, file.read_text().splitlines()))


@pytest.mark.parametrize(
    "change",
    [
        ("DELETE", "/v1/products/jacket-b"),
        ("PATCH", "/v1/store/settings", {"photos": False}),
        ("POST", "/v1/bodies", {"body": PARTICIPANT}),
    ],
)
def test_a_demo_that_has_been_used_refuses_another(export, easefit, tmp_path, change):
    with served(tmp_path) as (_, url):
        Caller(url, demo_of(url)["secret_key"])(*change)
        before = demo_of(url)
        assert "another store named" in easefit("store", "restore", "demo", export[0], "--url", url).err
        assert demo_of(url) == before


def test_a_deleted_demo_stays_deleted_and_can_be_restored(export, easefit, tmp_path):
    with served(tmp_path) as (_, url):
        assert easefit("store", "delete", "demo", "--yes", "--url", url).status == 0
    with served(tmp_path) as (_, url):
        assert requests.get(url, timeout=60).url.endswith("/web/console/index.html")
        assert demo_of(url) == {"publishable_key": None, "secret_key": None}
        assert easefit("store", "restore", "demo", export[0], "--url", url).status == 0
        assert requests.get(url, timeout=60).url.endswith("/web/demo/index.html")


def test_a_new_demo_has_simulated_history_on_every_page_and_none_in_its_shop(tmp_path):
    with served(tmp_path, history=True) as (_, url):
        merchant = Caller(url, demo_of(url)["secret_key"])
        results = merchant("GET", "/v1/results")
        assert results["simulated"] and all(results["totals"].values()) and results["holdout"]
        assert all(merchant("GET", "/v1/progress").values()) and merchant("GET", "/v1/uploads")
        assert merchant("GET", "/v1/catalogue")["groups"] and merchant("GET", "/v1/reports")["products"]
        changes = merchant("GET", "/v1/changes")
        assert {change["state"] for change in changes} == {"live", "waiting"}
        on_sale = {product["id"] for product in Caller(url)("GET", "/demo-shop.json")["products"]}
        assert len(on_sale) == 13 and on_sale.isdisjoint(change["result"]["garment"] for change in changes)

        made = requests.post(f"{url}/demo-stores", json={"id": "mine"}, timeout=60).json()
        assert not Caller(url, made["secret_key"])("GET", "/v1/store")["simulated"]
        assert requests.post(f"{url}/demo-stores", '{"id": "forged"}', timeout=60).status_code == 400
