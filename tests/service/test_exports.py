"""A shop's own exports of products and orders, and the webhooks that go with them."""

import base64
import gzip
import json
import tomllib
from pathlib import Path

import pytest

from easefit.cli.client import Client
from tests.production.journey import SHOPIFY_SECRET, exported, webhook
from tests.service import exports
from tests.service.feedback_shop import ago, event, lines, send, stored

ORDER = 5100000000001
HER = {"customer": "her@shop.example"}


@pytest.fixture
def run(easefit, shop, tmp_path):
    (tmp_path / "womens-tops.csv").write_text(exports.TOPS)
    (tmp_path / "Jeans.csv").write_text(exports.JEANS)
    shop.merchant("PUT", "/v1/store/shopify", {"secret": SHOPIFY_SECRET})

    def command(name, text, *options):
        (file := tmp_path / "export").write_text(text)
        ran = easefit(name, file, *options, "--url", shop.url, "--key", shop.merchant.key)
        assert ran.status == 0, ran.err
        return ran

    return command


def charts(shop):
    return {one["id"]: one["garment"] for one in shop.merchant("GET", "/v1/products")["items"]}


def sold(shop, order):
    found = lines(shop, order)
    return sorted(
        (one["sale"]["product"], one["sale"]["size"], one.get("fate", {}).get("kind")) for one in found
    )


def ordered(**line):
    item = {"id": 1, "product_id": 5, "variant_id": 52, "sku": "0072", "variant_title": "Red / M"} | line
    return {
        "id": ORDER,
        "name": "#1001",
        "email": "her@shop.example",
        "created_at": ago(50),
        "line_items": [item],
    }


def product(handle="vest", **fields):
    variants = [{"id": 51 + at, "sku": f"007{at + 1}", "option1": size} for at, size in enumerate("SM")]
    return {"id": 5, "handle": handle, "title": "Vest", "updated_at": ago(5), "variants": variants} | fields


def test_products_get_charts_from_their_descriptions_types_and_categories(run, shop):
    done = run("import", exports.SHOPIFY, "--json").json
    assert (done["products"], done["mapped"], done["charts"]) == (7, 4, 3)
    assert [(one["count"], one["group"]) for one in done["unmapped"]] == [
        (2, "of type Swimwear"),
        (1, "of type Gift card"),
    ]
    found = charts(shop)
    assert (found["vest"], found["chino"]) == ("womens-tops", "jeans")
    assert found["cami"] == found["slip"] != "womens-tops"


@pytest.mark.parametrize(
    "text", [exports.WOOCOMMERCE, exports.FEED, exports.FEED_AS_TEXT], ids=["woo", "rss", "tsv"]
)
def test_other_platforms_products_are_found_by_sku(run, shop, text):
    assert run("import", text, "--json").json["mapped"] == 1
    run("feedback", "order,sku\n1,v-s")
    assert sold(shop, 1) == [("7", "S", None)]


def test_rules_are_kept_for_later_products_and_a_mapping_by_hand_wins(run, shop, tmp_path):
    (rules := tmp_path / "rules.csv").write_text(
        "Vendor,Tag,Title,Chart\nMAR,New!,,jacket-a\n,,t-runks,jacket-b\n"
    )
    shop.merchant("PUT", "/v1/products/trunks", {"garment": "jacket-a"})
    run("import", exports.SHOPIFY, "--rules", rules, "--default-chart", "womens-tops.csv")
    assert (charts(shop)["bikini"], charts(shop)["trunks"]) == ("jacket-a", "jacket-a")
    assert "card" not in charts(shop)
    run("import", "Handle,Title,Option1 Value\nshorts,Swim Trunks,S\nrobe,Robe,S\n")
    webhook(shop, "products/create", product("wrap", vendor="Mar", tags="sale, new"))
    assert [charts(shop)[name] for name in ("shorts", "robe", "wrap")] == [
        "jacket-b",
        "womens-tops",
        "jacket-a",
    ]


def test_the_default_goes_to_all_but_gift_cards_with_a_warning_where_there_are_no_sizes(run, shop):
    export = "Handle,Title,Option1 Name,Option1 Value,Gift Card\nshirt,Shirt,Title,Default Title,FALSE\n"
    export += "treat,A treat,Amount,25,TRUE\nbon,Carte-cadeau,Montant,50,\ntee,Gift Card Tee,Size,S,\n"
    ran = run("import", export, "--default-chart", "womens-tops.csv")
    assert {"shirt", "treat", "bon", "tee"} & charts(shop).keys() == {"shirt", "tee"}
    assert "show no sizes: 1, such as shirt." in ran.err


def test_a_product_with_no_title_is_not_lost_in_silence(easefit, tmp_path):
    (file := tmp_path / "export").write_text("Handle,Title,Option1 Value\nvest,Vest,S\nrobe,,S\n")
    ran = easefit("import", file, "--dry-run")
    assert ran.status == 2 and 'row 3, "Title": no row of "robe"' in ran.err


def test_only_a_description_that_looks_like_a_chart_is_reported_as_unread(run):
    table = "<table><tr><th><th><th>M<th>L<tr><th>Chest<td>36-38<td>39-41<td>42-44</table>"
    specifications = "<p>Width: 0.3 in</p><p>Length: 12 in</p><p>Chest: 1 in</p>"
    ran = run("import", f"Handle,Title,Description,Option1 Value\na,A,{table},S\nb,B,{specifications},S\n")
    assert "not used: 1" in ran.err and "36-38 has no heading; name its size." in ran.err


@pytest.mark.parametrize(
    ("options", "size"),
    [
        ("Length,32,Waist,29", None),
        ("Length,32,Waist,30", "30"),
        ("Size,36,Colour,30", None),
        ("Colour,30,Size,32", "32"),
        ("Colour,Red,Length,32", "32"),
    ],
)
def test_a_length_or_a_colour_is_not_taken_for_the_size(run, shop, tmp_path, options, size):
    (tmp_path / "Jeans.csv").write_text("Men's body measurements (cm)\nSize,Waist\n30,76\n32,81\n")
    headings = "Handle,Title,Type,SKU,Option1 Name,Option1 Value,Option2 Name,Option2 Value"
    run("import", f"{headings}\nslim,Slim,Jeans,A,{options}\n")
    run("feedback", f"order,sku,item\n1,A,\n2,,Slim - {' / '.join(options.split(',')[1::2])}\n")
    assert sold(shop, 1) == sold(shop, 2) == ([("slim", size, None)] if size else [])


def test_a_sku_outranks_another_products_id_and_unread_columns_are_named(run, shop):
    export = exports.WOOCOMMERCE.replace("V-S", "5") + "5,simple,,Scarf,1,Women's > Tops,,,\n"
    run("import", export)
    assert "ignored: Customer" in run("feedback", "order,sku,Customer\n1,5,Her Name\n").err
    assert sold(shop, 1) == [("7", "S", None)]


def test_a_rule_needs_a_condition_and_a_garment_that_stays(shop):
    sent = {"rules": [{"garment": "jacket-a", "tag": "!"}, {"garment": "gone", "tag": "new"}]}
    refused = shop.merchant.send("PUT", "/v1/rules", sent).json()
    assert [fault["field"] for fault in refused["errors"]] == ["rules[0]", "rules[1].garment"]
    shop.merchant("PUT", "/v1/rules", {"default": "jacket-a"})
    shop.merchant("DELETE", "/v1/products/jacket-a")
    assert shop.merchant.send("DELETE", "/v1/garments/jacket-a").status_code == 409


def test_a_pages_charts_are_imported_together(run, shop, tmp_path):
    numbered = exports.TABLE.replace("<td>S", "<td>8").replace("<td>M", "<td>10").replace("<td>L", "<td>12")
    page = f"<h2>Tops</h2>{exports.TABLE}<h2>Dresses</h2>{numbered}"
    (file := tmp_path / "guide.html").write_text(page)
    run("import", "Handle,Title,Type,Option1 Value\nmidi,Midi,dresses,10\n", "--charts", file)
    run("import", "product,chart\ntee,guide.html#Tops\n")
    assert (charts(shop)["midi"], charts(shop)["tee"]) == ("dresses", "guide-tops")
    done = shop.merchant("POST", "/v1/imports", {"page": {"id": "guide", "text": page}})
    assert [(one["id"], one["change"]) for one in done["charts"]] == [
        ("tops", "unchanged"),
        ("dresses", "unchanged"),
    ]


def test_the_api_takes_a_gzipped_export(shop):
    def post(data):
        return shop.merchant.send(
            "POST", "/v1/imports", {"product_file": {"data": base64.b64encode(data).decode()}}
        )

    zipped = gzip.compress(exports.SHOPIFY.encode())
    assert (post(zipped).json()["unmapped"], post(zipped[:-20]).status_code) == (5, 422)
    assert charts(shop)["cami"].startswith("described-")
    assert post(gzip.compress(bytes(11_000_000))).status_code == 413


def test_shopifys_orders_are_joined_by_sku_or_name_and_nothing_personal_is_sent(run, shop, monkeypatch):
    run("import", exports.SHOPIFY)
    sent, original = [], Client.send
    monkeypatch.setattr(Client, "send", lambda *call: sent.append(repr(call[1:])) or original(*call))
    done = run("feedback", exports.ORDERS, "--json").json
    assert "CHINO" in "".join(sent) and not any(word in "".join(sent).lower() for word in ("@", "her name"))
    assert (done["recorded"], done["unknown_products"], done["unknown_sizes"]) == (
        4,
        ["Gift Card"],
        ["Vest - Red / XXL"],
    )
    assert sold(shop, 1001) == [("chino", "30/32", None), ("vest", "M", None)]
    assert sold(shop, 1002) == [("vest", "L", "cancelled"), ("vest", "S", "returned")]
    assert len(shop.merchant("POST", "/v1/customers/export", HER)["lines"]) == 2


@pytest.mark.parametrize(
    "text",
    [
        "Order Number,Order Status,Email (Billing),SKU,Item Name,Product Variation,Quantity (- Refund)\n"
        "1,Completed,a@shop.example,V-S,Vest,,1\n,,,V,Vest,Monogram: A B | size: Medium,0\n"
        "2,Failed,,V-S,Vest,,1",
        "order_id,order_number,status,line_item_1,line_item_2\n"
        "77,1,completed,name:Vest|product_id:7|sku:V|meta:pa_size:small,name:Vest|_variation_id:8|quantity:0\n"
        "77,1,refunded,name:Vest - Medium|product_id:7,\n78,2,pending,name:Vest|sku:V-S,",
    ],
    ids=["a row for each line", "a column for each line"],
)
def test_woocommerces_orders_go_in_as_they_are(run, shop, text):
    run("import", exports.WOOCOMMERCE)
    run("feedback", text)
    assert (sold(shop, 1), lines(shop, 2)) == ([("7", "M", "returned"), ("7", "S", None)], [])


@pytest.mark.parametrize("turns", ["OWR", "WOR", "RWO", "ROW"])
def test_an_order_from_files_and_a_webhook_is_one_order_to_count_and_to_erase(run, shop, turns):
    run("import", exports.SHOPIFY)
    steps = {
        "O": lambda: run("feedback", "".join(exports.ORDERS.splitlines(keepends=True)[:2])),
        "R": lambda: run("feedback", exports.RETURNS),
        "W": lambda: webhook(shop, "orders/create", ordered()),
    }
    for turn in turns:
        steps[turn]()
    (line,) = lines(shop, ORDER)
    assert line["fate"]["reason"] == "too_small" and stored(shop).count("line#") == 1
    assert lines(shop, 1001) == shop.merchant("POST", "/v1/customers/export", HER)["lines"] == [line]
    webhook(shop, "customers/redact", {"customer": {"id": 3}, "orders_to_redact": [ORDER]})
    steps[turns[0]]()
    assert "line#" not in stored(shop)


@pytest.mark.parametrize("turns", ["OO", "OW", "WO"])
def test_an_order_counts_once_when_its_product_has_moved_to_another_chart(run, shop, turns):
    run("import", exports.SHOPIFY)
    steps = {
        "O": lambda: run("feedback", "".join(exports.ORDERS.splitlines(keepends=True)[:2])),
        "W": lambda: webhook(shop, "orders/create", ordered() | {"created_at": f"{exports.DAY}T13:15:00Z"}),
    }
    steps[turns[0]]()
    shop.merchant("PUT", "/v1/products/vest", {"garment": "jacket-a"})
    steps[turns[1]]()
    run("feedback", exports.RETURNS)
    (line,) = lines(shop, ORDER)
    assert (line["sale"]["garment"], line["fate"]["reason"]) == ("womens-tops", "too_small")


@pytest.mark.parametrize("erased", [1001, ORDER])
def test_an_erasure_reaches_an_orders_other_name_once_that_is_known(shop, erased):
    send(shop, event(order="#1001"), event(order=str(ORDER)))
    before = exported(shop)
    shop.merchant("DELETE", f"/v1/feedback/orders/{erased}")
    assert send(shop, event(order="#1001", order_id=str(ORDER)))["erased"] == 1
    shop.operator("POST", f"/v1/stores/{shop.name}/restore", {"items": before})
    assert "line#" not in stored(shop)


def test_a_lines_own_ids_outrank_its_properties_and_outlast_its_handle(run, shop):
    run("import", exports.SHOPIFY)
    shop.merchant("PUT", "/v1/products/vest", {"garment": "jacket-a", "runs": "small"})
    webhook(shop, "products/update", product())
    webhook(shop, "products/update", product("tank", updated_at=ago(4)))
    webhook(shop, "products/update", product())  # it comes late
    assert "vest" not in charts(shop) and shop.merchant("GET", "/v1/products/tank")["runs"] == "small"
    wrong = [{"name": "_easefit_product", "value": "chino"}]
    webhook(shop, "orders/create", ordered(sku=None, variant_title="Renamed", properties=wrong))
    assert sold(shop, ORDER) == [("tank", "M", None)] and charts(shop)["tank"] == "jacket-a"
    webhook(shop, "products/delete", {"id": 5})
    webhook(shop, "products/update", product("tank", product_type="Jeans", updated_at=ago(3)))
    assert "tank" not in charts(shop)


def test_a_product_with_no_chart_is_not_taken_for_another_of_its_title(run, shop):
    webhook(shop, "products/create", product(product_type="Jacket A"))
    other = ordered(product_id=6, variant_id=62, sku="", title="Vest")
    assert webhook(shop, "orders/create", other)["unknown_products"] == ["Vest / Red / M"]


def test_a_sku_that_all_sizes_shared_does_not_name_the_last_in_stock(run, shop):
    run("import", "Handle,Title,Type,Option1 Value,Variant SKU\nvest,Vest,Jacket A,S,V\n")
    run("feedback", "Name,Lineitem name,Lineitem sku\n#1,Vest - L,V\n")
    assert sold(shop, 1) == [("vest", "L", None)]


def test_a_webhook_follows_a_products_type_unless_its_chart_was_named(run, shop):
    run("import", exports.SHOPIFY)
    run("import", "product,chart\nbikini,womens-tops\n")
    for number, handle in enumerate(("vest", "bikini")):
        webhook(shop, "products/update", product(handle, id=number, product_type="Jacket B"))
    assert (charts(shop)["vest"], charts(shop)["bikini"]) == ("jacket-b", "womens-tops")


@pytest.mark.parametrize("order", [1001, ORDER])
def test_a_backtest_takes_the_exports_with_no_server(easefit, tmp_path, order):
    returns = exports.RETURNS.replace(",1001,", f",{order},")
    files = {"products": exports.SHOPIFY, "orders": exports.ORDERS, "returns": returns}
    files["orders"] += f"#1004,her@shop.example,paid,{ago(5)[:10]},Vest - Red / M,,fulfilled,,,\n"
    for name, text in (files | {"tops.csv": exports.TOPS}).items():
        (tmp_path / name).write_text(text)
    options = ("--default-chart", "tops.csv", "--from", ago(10)[:10], "--advice", tmp_path / "advice")
    assert easefit("backtest", *(tmp_path / name for name in files), *options).status == 0
    advice = json.loads((tmp_path / "advice").read_text())
    assert (advice["order"], advice["product"], advice["size"]) == ("#1004", "vest", "L")


def test_the_apps_configuration_has_each_topic_that_the_manual_lists():
    root = Path(__file__).parents[2]
    app = tomllib.loads((root / "infra/shopify/shopify.app.toml").read_text())
    topics = {
        topic
        for one in app["webhooks"]["subscriptions"]
        for topic in one.get("topics") or one["compliance_topics"]
    }
    rows = [
        row for row in (root / "docs/shopify-webhooks.md").read_text().splitlines() if row.startswith("| `")
    ]
    assert {topic for row in rows for topic in row.split("|")[1].split("`")[1::2]} <= topics and rows
