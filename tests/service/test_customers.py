"""A known customer is sized from her own orders, which nobody else can read."""

import base64

import pytest

from easefit.fit.garment import Garment
from tests.fit.garments import sample
from tests.production.journey import SHOPIFY_SECRET, exported, unindex_customers, webhook
from tests.service.feedback_shop import ago, event, recalibrate, send, stored
from tests.shop import PARTICIPANT

HER = "her@shop.example"
PATH = "/v1/recommendations"


def kept(*sizes, product="jacket-a", **fields):
    return [
        event(order=f"{product}-{at}-{size}", product=product, size=size, customer=HER, **fields)
        for at, size in enumerate(sizes)
    ]


def ask(shop, product="jacket-a", customer=HER, **request):
    return shop.shopper.send("POST", PATH, {"product": product, "customer": shop.signed(customer)} | request)


def test_she_gets_her_size_with_no_body_and_is_told_why(shop):
    send(shop, *kept("L", "L", "L"))
    advice = ask(shop, customer="Her@Shop.example").json()
    assert (advice["size"], advice["summary"]) == ("L", "We suggest L. You kept L in three similar jackets.")
    assert advice["reasons"][0].items() >= {"code": "kept_before", "size": "L", "count": 3}.items()
    ranking = shop.shopper("POST", "/v1/rankings", {"products": ["jacket-a"], "customer": shop.signed(HER)})
    assert ranking["products"][0]["size"] == "L"
    assert HER not in stored(shop)


def test_a_customer_with_no_orders_is_asked_for_her_body(shop):
    refused = ask(shop)
    assert refused.status_code == 422
    assert ask(shop, body=PARTICIPANT).json()["sizes"] == shop.recommend()["sizes"]


def test_a_guessed_id_reveals_nothing(shop, new_shop, forget_caches):
    send(shop, *kept("L"))
    mine, other = shop.signed("me@shop.example"), new_shop()
    old = shop.signed(HER)
    shop.merchant("POST", "/v1/store/customer-secret")
    forget_caches()
    for customer in (
        mine | {"id": HER},
        other.signed(HER),
        old,
        {"id": HER, "signature": ""},
        {"id": HER, "signature": "é"},
    ):
        refused = shop.shopper.send("POST", PATH, {"product": "jacket-a", "customer": customer})
        assert (refused.status_code, refused.json()["code"]) == (403, "bad_signature")
    assert ask(shop).json()["size"] == "L"


def test_a_return_points_to_the_next_size(shop):
    send(shop, event("return", size="M", reason="too_small", customer=HER))
    advice = ask(shop).json()
    assert (advice["size"], advice["reasons"][0]["text"]) == ("L", "You returned M as too small.")


def test_a_gift_another_department_and_long_ago_count_for_little(shop):
    shop.put("his", Garment(sizes=["S", "M", "L"], sex="male", body={"bust": [94, 102, 110]}))
    shop.put("child", Garment(sizes=["4", "6", "8"], body={"bust": [56, 60, 66]}))
    send(shop, *kept("S", "S", "S", "2XL"), *kept("L", "L", product="his"), *kept("4", "4", product="child"))
    assert [ask(shop, product).json()["size"] for product in ("jacket-a", "his", "child")] == ["S", "L", "4"]
    for size, days in (("M", 700), ("L", 40)):
        send(shop, event(order=size, size=size, customer="other", date=ago(days)))
    assert ask(shop, customer="other").json()["size"] == "L"


def test_a_bra_says_nothing_of_her_size_in_a_jacket(shop):
    shop.put(
        "bra", Garment(sizes=["32B", "34B"], sex="female", body={"bust": [86, 91], "underbust": [71, 76]})
    )
    send(shop, *kept("34B", product="bra"))
    assert (ask(shop, "bra").json()["size"], ask(shop).status_code) == ("34B", 422)


def reads(aws_calls):
    """Without the write of the usage counts."""
    return [call for call in aws_calls if call.operation != "PutItem"]


def test_how_each_product_runs_is_allowed_for(shop):
    shop.merchant("PUT", "/v1/products/small", {"garment": "jacket-a", "runs": "small"})
    send(shop, *kept("L", "L", product="small"))
    assert [ask(shop, product).json()["size"] for product in ("small", "jacket-a")] == ["L", "M"]


def test_a_warm_request_reads_once_for_a_known_customer(shop, aws_calls):
    shop.merchant("PUT", "/v1/products/earlier", {"garment": "jacket-b"})
    send(shop, *kept(*"M" * 40, product="earlier"))
    request = {"product": "jacket-a", "customer": shop.signed(HER)}
    shop.shopper("POST", PATH, request)
    aws_calls.clear()
    shop.shopper("POST", PATH, request)
    assert [call.parameters["IndexName"] for call in reads(aws_calls)] == ["by_customer"]


def test_the_holdout_withholds_her_reasons_too(shop, forget_caches):
    shop.settle(holdout=0.5)
    send(shop, *kept("L"))
    forget_caches()
    answers = (ask(shop, shopper=str(number)).json() for number in range(40))
    withheld = next(answer for answer in answers if answer["outcome"] == "holdout")
    assert (withheld["size"], withheld["reasons"]) == (None, [])


def test_erasing_her_erases_her_size_and_nobody_elses(shop):
    orders = kept("L", "L")
    send(shop, *orders, event(customer="other"))
    assert len(shop.merchant("POST", "/v1/customers/export", {"customer": HER})["lines"]) == 2
    assert shop.merchant("POST", "/v1/customers/erase", {"customer": HER.upper()}) == {"lines": 2}
    assert send(shop, *orders)["erased"] == 2
    assert (ask(shop).status_code, ask(shop, customer="other").status_code) == (422, 200)


def test_shopifys_export_webhook_and_redaction_share_one_key(shop):
    shop.merchant("PUT", "/v1/store/shopify", {"secret": SHOPIFY_SECRET})
    file = f"Order,Email,Product,Size,Date\n#1,HER@shop.example,jacket-a,L,{ago(90)[:10]}\n"
    shop.merchant("POST", "/v1/feedback/imports", {"data": base64.b64encode(file.encode()).decode()})
    line, customer = {"id": 1, "variant_title": "L", "product_id": "jacket-a"}, {"id": 5, "email": HER}
    webhook(
        shop, "orders/create", {"id": 2, "created_at": ago(60), "customer": customer, "line_items": [line]}
    )
    assert ask(shop).json()["reasons"][0]["count"] == 2
    webhook(shop, "customers/redact", {"customer": customer, "orders_to_redact": [2]})
    assert ask(shop).status_code == 422


@pytest.mark.parametrize("way", ["a run", "a restore"])
def test_lines_with_no_place_in_the_index_gain_one(shop, way):
    send(shop, *kept("L"))
    unindex_customers(shop)
    assert ask(shop).status_code == 422
    if way == "a run":
        recalibrate(shop)
    else:
        items = exported(shop)
        shop.operator("DELETE", f"/v1/stores/{shop.name}")
        shop.operator("POST", f"/v1/stores/{shop.name}/restore", {"items": items})
    assert ask(shop).json()["size"] == "L"


@pytest.mark.parametrize(("bust", "orders"), [(82, "XL"), (120, "XS")])
def test_orders_far_from_her_tape_are_taken_to_be_someone_elses(shop, bust, orders):
    shop.put("top", sample("tops.csv"))
    send(shop, *kept(*[orders] * 3, product="top"))
    body = {"bust": bust, "waist": bust - 16, "hip": bust + 8}
    advice = ask(shop, "top", body=body).json()
    assert (advice["size"], advice["reasons"]) == (shop.recommend("top", body=body)["size"], [])
    assert advice["size"]


def test_of_two_orders_that_are_far_apart_the_later_one_counts(shop):
    shop.put("top", sample("tops.csv"))
    send(shop, *kept("XS", product="top", date=ago(200)), *kept("XL", product="top"))
    assert ask(shop, "top").json()["summary"] == "We suggest XL. You kept XL in a similar top."


@pytest.mark.parametrize(("size", "reason"), [("5XL", "too_small"), ("XS", "too_large")])
def test_a_size_at_the_end_of_the_chart_that_she_returned_is_not_advised_again(shop, size, reason):
    send(shop, event("return", size=size, reason=reason, customer=HER))
    assert ask(shop).json()["outcome"] == "nothing_fits"


@pytest.mark.parametrize(
    ("size", "reason", "advised"), [("30/30", "too_short", "30/32"), ("30/30", "too_small", "32/30")]
)
def test_a_return_keeps_the_other_part_of_a_two_part_size(shop, size, reason, advised):
    shop.put("jeans", sample("jeans.md"))
    send(shop, event("return", product="jeans", size=size, reason=reason, customer=HER))
    assert ask(shop, "jeans").json()["size"] == advised


def test_she_is_not_moved_up_from_what_she_kept_when_that_product_is_later_said_to_run_small(
    shop, forget_caches
):
    send(shop, *kept("L", "L"))
    shop.merchant("PUT", "/v1/products/jacket-a", {"garment": "jacket-a", "runs": "small"})
    forget_caches()
    assert ask(shop).json()["size"] == "L"


def test_a_deleted_garment_in_her_history_counts_for_nothing_and_costs_no_read(shop, aws_calls):
    send(shop, *kept("L"), *kept("S", "S", product="jacket-b"))
    shop.merchant("DELETE", "/v1/products/jacket-b")
    shop.merchant("DELETE", "/v1/garments/jacket-b")
    request = {"product": "jacket-a", "customer": shop.signed(HER)}
    assert shop.shopper("POST", PATH, request)["size"] == "L"
    aws_calls.clear()
    shop.shopper("POST", PATH, request)
    assert len(reads(aws_calls)) == 1
