import base64
import gzip

import pytest

from easefit.service.catalogue import product_files, remapping
from tests.production.journey import encoded
from tests.service.feedback_shop import ago

HEADINGS = "Handle,Title,Vendor,Type,Option1 Name,Option1 Value,Variant SKU\n"
ROWS = [
    ("blazer", "Écru Blazer", "Jackets"),
    ("bikini", "Bikini", "Swimwear"),
    ("trunks", "Men's Trunks", "Swimwear"),
]
EXPORT = HEADINGS + "".join(f"{h},{title},Acme,{type},Size,M,SKU-{h}\n" for h, title, type in ROWS)
RULES = {"rules": [{"type": "Jackets", "garment": "jacket-a"}]}


@pytest.fixture
def shop(shop):
    shop.merchant("PUT", "/v1/rules", RULES)
    imported(shop)
    return shop


def imported(shop, **options):
    return shop.merchant("POST", "/v1/imports", {"product_file": {"data": encoded(EXPORT)}} | options)


def search(shop, **query):
    return shop.merchant("GET", "/v1/catalogue", params=query)


def found(shop, **query):
    return [row["id"] for row in search(shop, **query)["items"]]


def charts(shop):
    return {row["id"]: row["garment"] for row in search(shop, q="acme")["items"]}


def change(shop, *products, **request):
    return shop.merchant("POST", "/v1/catalogue/changes", {"products": products} | request)


def apply_rules(shop, rules):
    shop.merchant("PUT", "/v1/rules", rules)
    replies = [shop.merchant("POST", "/v1/rules/apply", {})]
    while replies[-1]["next"]:
        replies.append(shop.merchant("POST", "/v1/rules/apply", {"after": replies[-1]["next"]}))
    return sum(reply["changed"] for reply in replies)


def test_products_are_found_by_any_words_or_a_sku_and_counted_whole(shop):
    assert found(shop, q="BLAZ ecru") == found(shop, q=" sku-BLAZER") == ["blazer"]
    assert found(shop, q="mens swim") == ["trunks"] and found(shop, q="coat") == []
    assert found(shop, status="unmapped") == found(shop, group="of type swimwear") == ["bikini", "trunks"]
    assert found(shop, garment="jacket-a") == ["blazer", "jacket-a"]
    page = search(shop, q="acme", offset=1, limit=1, with_ids=True)
    assert (page["matched"], page["ids"], page["items"][0]["id"]) == (
        3,
        ["bikini", "blazer", "trunks"],
        "blazer",
    )
    assert page["totals"] == {"mapped": 3, "unmapped": 2, "removed": 0}
    assert page["garments"] == {"jacket-a": 2, "jacket-b": 1}
    assert [(one["count"], one["rule"]) for one in page["groups"]] == [(2, {"type": "Swimwear"})]


def test_a_bulk_change_keeps_what_it_leaves_out_creates_nothing_and_outlasts_an_import(shop):
    assert change(shop, "blazer", "bikini", "blazre", runs="small") == {
        "changed": 1,
        "missing": ["bikini", "blazre"],
    }
    assert change(shop, "blazer", "bikini", garment="jacket-b")["changed"] == 2
    imported(shop)
    assert charts(shop) == {"blazer": "jacket-b", "bikini": "jacket-b", "trunks": None}
    assert shop.recommend("bikini")["garment"] == "jacket-b" and found(shop, own_fit=True) == ["blazer"]
    change(shop, "blazer", runs=None)
    assert found(shop, own_fit=True) == [] and search(shop)["totals"]["unmapped"] == 1


def test_a_removed_product_stays_out_of_imports_and_comes_back_as_it_was(shop):
    change(shop, "blazer", stretch=20)
    before = search(shop)
    assert [change(shop, "blazer", "bikini", action="remove")["changed"] for _ in range(2)] == [2, 0]
    assert imported(shop)["removed"] == 2 and apply_rules(shop, RULES) == 0
    assert found(shop, status="removed") == ["bikini", "blazer"] and found(shop, q="acme") == ["trunks"]
    assert shop.shopper.send("GET", "/v1/guides/blazer").status_code == 404
    change(shop, "blazer", "bikini", action="restore")
    assert search(shop) == before


def test_a_product_whose_chart_was_deleted_meanwhile_comes_back_unmapped(shop):
    change(shop, "jacket-b", action="remove")
    shop.merchant("DELETE", "/v1/garments/jacket-b")
    change(shop, "jacket-b", action="restore")
    assert "jacket-b" in found(shop, status="unmapped")


def test_new_rules_reach_stored_products_but_not_those_set_by_hand(shop, monkeypatch):
    monkeypatch.setattr(remapping, "_AT_ONCE", 2)
    change(shop, "trunks", garment="jacket-a")
    assert apply_rules(shop, {"default": "jacket-b"}) == 2
    assert charts(shop) == {"blazer": "jacket-b", "bikini": "jacket-b", "trunks": "jacket-a"}
    assert search(shop, q="bikini")["items"][0]["title"] == "Bikini"
    line = {"kind": "order", "order": "1", "item": {"sku": "SKU-bikini"}}
    assert shop.merchant("POST", "/v1/feedback", {"events": [line]})["recorded"] == 1


def test_a_rule_that_is_taken_back_takes_its_chart_back_unless_that_would_lose_a_products_fit(shop):
    before = search(shop, q="bikini")["items"]
    apply_rules(shop, RULES | {"default": "jacket-b"})
    change(shop, "trunks", runs="small")
    apply_rules(shop, RULES)
    assert charts(shop) == {"blazer": "jacket-a", "bikini": None, "trunks": "jacket-b"}
    assert search(shop, q="bikini", group="of type Swimwear")["items"] == before

    change(shop, "blazer", "bikini", garment="jacket-b")
    assert change(shop, "blazer", "bikini", action="follow_rules") == {"changed": 2, "missing": []}
    assert charts(shop) == {"blazer": "jacket-a", "bikini": None, "trunks": "jacket-b"}


def test_a_large_export_is_checked_whole_and_imported_in_parts_with_one_receipt(shop, monkeypatch):
    monkeypatch.setattr(product_files, "_PART_WRITES", 10)
    rows = "".join(f"coat-{n},Coat {n},,Jackets,Size,M,\n" for n in range(7))

    def part(text, start):
        file = {
            "data": base64.b64encode(gzip.compress(text.encode())).decode(),
            "file": "all.csv",
            "start": start,
        }
        return shop.merchant.send("POST", "/v1/imports", {"product_file": file, "upload": "one"})

    assert part(f"{HEADINGS}{rows}/bad,Bad,,Jackets,Size,M,\n", 0).status_code == 422
    assert found(shop, q="coat") == [] and shop.merchant("GET", "/v1/uploads") == []
    replies = [part(HEADINGS + rows, start).json() for start in (0, 3, 3)]
    assert [(reply["next"], reply["total"]) for reply in replies] == [(3, 7), (6, 7), (6, 7)]
    assert not shop.merchant("GET", "/v1/uploads")[0]["complete"]
    assert part(HEADINGS + rows, 6).json()["next"] is None and len(found(shop, q="coat")) == 7
    (receipt,) = shop.merchant("GET", "/v1/uploads")
    assert (receipt["file"], receipt["complete"], receipt["counts"]["created"]) == ("all.csv", True, 7)


def test_a_file_of_orders_keeps_its_receipt(shop):
    data = encoded(f"order,product,size,date\n1,blazer,M,{ago(5)[:10]}\n2,gone,M,{ago(5)[:10]}\n")
    for left in (1, 1, 0):
        shop.merchant("POST", "/v1/feedback/imports", {"data": data, "upload": "two", "pieces_left": left})
        (receipt,) = shop.merchant("GET", "/v1/uploads")
        assert (receipt["complete"], receipt["counts"]["repeated"]) == (not left, 1 - left)
    assert (receipt["counts"]["recorded"], receipt["unknown_products"]) == (1, ["gone"])


def test_an_order_export_needs_no_column_that_names_the_customer(shop):
    headings = ["Name", "Email", "Billing Name", "Lineitem name", "Shipping Street", "Created at"]
    assert shop.merchant("POST", "/v1/feedback/columns", {"headings": headings}) == {
        "keep": [0, 1, 3, 5],
        "customer": [1],
        "order": 0,
    }
