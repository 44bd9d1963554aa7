"""Each kind of garment through the API, learning and the backtest."""

import csv
import json

import pytest

from easefit.fit.pattern import make_pattern
from tests.fit.kinds import KINDS
from tests.scanning import scan_request
from tests.service.feedback_shop import ago, event, recalibrate, send
from tests.shop import as_json

# What a shopper tells, the size that it gives, and the size that is kept of a garment that runs small.
SHOPPERS = {
    "jeans": ({"waist": "32.2in", "inseam": "32in"}, "W32 L32", "W33 L32"),
    "shirt": ({"neck": "16in", "sleeve": "34.5in"}, "16 x 34-35", "16.5 x 34-35"),
    "suit": ({"chest": "39.5in", "height": 178}, "40R", "42R"),
    "bra": ({"bra": "75C"}, "75C", "75D"),
    "kids": ({"height": 125}, "7-8Y", "8-9Y"),
    "baby": ({"age": 0.38}, "3-6M", "6-9M"),
    "shoes": ({"usual_size": "UK 6"}, "8", "8.5"),
    "tights": ({"height": 160, "weight": "138lb"}, "B", "C"),
}


def kept(name, count):
    """Simulated shoppers who all keep the next size. A figure that no size goes by tells them apart."""
    body, _, larger = SHOPPERS[name]
    other = {"weight": 22} if name == "kids" else {"foot": 10} if name == "baby" else {"thigh": 55}
    ((field, figure),) = other.items()
    return [
        event("keep", f"{name}-{at}", product=name, size=larger, customer=f"{name}-{at}",
              body=body | {field: figure + at / 100})
        for at in range(count)
    ]  # fmt: skip


def test_each_kind_is_advised_ranked_and_learned(new_shop, later):
    shop = new_shop()
    for name in SHOPPERS:
        shop.put(name, KINDS[name])
    for name, (body, size, _) in SHOPPERS.items():
        saved = shop.shopper("POST", "/v1/bodies", {"body": body})["id"]
        assert shop.recommend(name, body=body)["size"] == shop.recommend(name, body_id=saved)["size"] == size
        ranked = shop.shopper("POST", "/v1/rankings", {"products": list(SHOPPERS), "body": body})["products"]
        assert next(one["size"] for one in ranked if one["product"] == name) == size
        send(shop, *kept(name, 40))
    recalibrate(shop)
    later(31)
    for name, (body, _, larger) in SHOPPERS.items():
        assert shop.recommend(name, body=body)["size"] == larger, name
        known = shop.shopper(
            "POST", "/v1/recommendations", {"product": name, "customer": shop.signed(f"{name}-0")}
        )
        assert known["size"] == larger or make_pattern(KINDS[name]).for_children, name


def test_a_childs_last_size_is_outgrown(shop):
    shop.put("kids", KINDS["kids"])
    send(shop, event("keep", product="kids", size="4-5Y", customer="parent", date=ago(365)))
    request = {"product": "kids", "customer": shop.signed("parent")}
    assert shop.shopper("POST", "/v1/recommendations", request)["size"] == "5-6Y"
    assert shop.shopper("POST", "/v1/recommendations", request | {"body": {"height": 101}})["size"] == "3-4Y"


def test_these_very_jeans_are_not_corrected_for_running_small(shop):
    shop.put("jeans", KINDS["jeans"])
    shop.merchant("PUT", "/v1/products/slim", {"garment": "jeans", "runs": "small"})
    body = {"owns": [{"product": "slim", "size": "33x32"}], "height": 170, "weight": 95}
    assert [shop.recommend(name, body=body)["size"] for name in ("slim", "jeans")] == ["W33 L32", "W32 L32"]


def test_photos_are_refused_for_a_saved_child(shop):

    saved = shop.shopper("POST", "/v1/bodies", {"body": {"age": 16, "height": 165}})["id"]
    request = {name: value for name, value in scan_request().items() if name != "body"} | {"body_id": saved}
    assert shop.shopper.send("POST", "/v1/scans", request).json()["code"] == "child"


@pytest.mark.parametrize("name", SHOPPERS)
def test_each_kind_is_backtested(name, easefit, tmp_path):
    (tmp_path / "chart.json").write_text(json.dumps(as_json(KINDS[name])))
    (tmp_path / "products.csv").write_text(f"product,chart\n{name},chart.json\n")
    rows = [
        one | one.pop("body") | {"date": ago(90 if at < 40 else 5)} for at, one in enumerate(kept(name, 45))
    ]
    with (tmp_path / "orders.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    files = (tmp_path / "products.csv", tmp_path / "orders.csv", "--advice", tmp_path / "advice.jsonl")
    ran = easefit("backtest", *files, "--from", ago(30)[:10])
    assert ran.status == 0, ran.err
    lines = (tmp_path / "advice.jsonl").read_text().splitlines()
    assert [json.loads(line)["size"] for line in lines] == [SHOPPERS[name][2]] * 5
