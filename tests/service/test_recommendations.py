import json

import pytest

from easefit.fit.examples import example
from easefit.service import ttl_cache
from tests.shop import ORIGIN, PARTICIPANT, Caller, as_json

PATH = "/v1/recommendations"


def test_participant_one_gets_m_then_l_then_s(shop):
    answer = shop.recommend()
    assert [size["size"] for size in answer["sizes"][:3]] == ["M", "L", "S"]
    assert (answer["outcome"], answer["size"], answer["garment"], answer["version"]) == (
        "fits",
        "M",
        "jacket-a",
        1,
    )


def test_a_warm_request_with_its_own_measurements_reads_nothing(shop, aws_calls):
    ranking = {"products": ["jacket-a", "jacket-b"], "body": {"height": 165, "weight": 60}}
    shop.shopper("POST", "/v1/rankings", ranking)
    assert aws_calls
    aws_calls.clear()
    shop.recommend()
    shop.shopper("POST", "/v1/rankings", ranking)
    assert [call.parameters["Item"]["pk"]["S"] for call in aws_calls] == [f"{shop.name}#batches"]


def test_a_changed_garment_and_a_remapped_product_take_effect_within_half_a_minute(shop, later):
    assert [shop.recommend(name)["version"] for name in ("jacket-a", "jacket-b")] == [1, 1]
    shop.merchant(
        "PUT", "/v1/garments/jacket-a", as_json(example("jacket-a")) | {"runs": {"bust": -4, "waist": -4}}
    )
    shop.merchant("PUT", "/v1/products/jacket-b", {"garment": "jacket-a"})
    later(30.1)
    assert ttl_cache.SECONDS <= 30
    assert [(a["version"], a["size"]) for a in map(shop.recommend, ("jacket-a", "jacket-b"))] == [
        (2, "L")
    ] * 2


def test_a_new_product_works_at_once_though_it_was_asked_for_before(shop):
    assert shop.shopper.send("POST", PATH, {"product": "new", "body": PARTICIPANT}).status_code == 404
    shop.merchant("PUT", "/v1/products/new", {"garment": "jacket-a"})
    assert shop.recommend("new")["size"] == "M"


def test_a_new_key_works_at_once_and_the_old_one_stops_within_half_a_minute(shop, later):
    shop.recommend()
    keys = shop.operator("POST", f"/v1/stores/{shop.name}/keys", {"kinds": ["publishable"]})
    later(30.1)
    assert shop.shopper.send("GET", "/v1/guides/jacket-a").status_code == 401
    keys = shop.operator("POST", f"/v1/stores/{shop.name}/keys", {"kinds": ["publishable"]})
    assert Caller(shop.url, keys["publishable_key"])("GET", "/v1/guides/jacket-a")["photos"] is True
    assert keys["secret_key"] is None and shop.merchant("GET", "/v1/store")["id"] == shop.name


def test_a_grace_period_keeps_an_old_key_that_long(shop, later):
    shop.operator("POST", f"/v1/stores/{shop.name}/keys", {"kinds": ["secret"], "grace_minutes": 5})
    later(290)
    assert shop.merchant.send("GET", "/v1/store").status_code == 200
    later(11)
    assert shop.merchant.send("GET", "/v1/store").status_code == 401


def test_a_store_cannot_be_created_over_another(shop):
    assert shop.operator.send("POST", "/v1/stores", {"id": shop.name}).status_code == 409
    assert shop.recommend()["size"] == "M"


def test_a_browser_on_the_stores_origin_may_call(shop):
    asking = {"origin": ORIGIN, "access-control-request-method": "POST"}
    preflight = shop.operator.send("OPTIONS", PATH, headers=asking)
    assert "authorization" in preflight.headers["access-control-allow-headers"]
    response = shop.shopper.send(
        "POST", PATH, {"product": "jacket-a", "body": PARTICIPANT}, {"origin": ORIGIN}
    )
    assert (response.status_code, response.headers["access-control-allow-origin"]) == (200, "*")


def test_settings_that_are_not_sent_stay_and_origins_are_tidied(shop):
    shop.settle(photos=False)
    settings = shop.settle(origins=["HTTPS://Shop.Example:443/"])["settings"]
    assert (settings["photos"], settings["origins"]) == (False, [ORIGIN])
    assert (
        shop.merchant.send("PATCH", "/v1/store/settings", {"origins": ["shop.example"]}).json()["field"]
        == "origins"
    )


@pytest.mark.parametrize(
    ("text", "status", "field"),
    [
        ('{"product": "jacket-a", "body": {"bust": NaN}}', 400, "body.bust"),
        ('{"product": "jacket-a", "body": {"bust": -Infinity}}', 400, "body.bust"),
        ('{"product": "jacket-a", "body": {"bust": 1e999}}', 422, "body.bust"),
        ('{"product": "jacket-a", "body": {"bust": "NaN"}}', 422, "body.bust"),
        ('{"product": "jacket-a", "body": {"waist": -70}}', 422, "body.waist"),
        ('{"product": "jacket-a", "body": {"bust": 34}}', 422, "body.bust"),
        ('{"product": "jacket-a", "body": {"bust": true}}', 422, "body.bust"),
        ('{"product": "jacket-a", "body": {"bsut": 84}}', 422, "body.bsut"),
        ('{"product": "jacket-a", "body": {}}', 422, "body"),
        ('{"product": "jacket-a", "body": {"height": 66}}', 422, "body.height"),
        ('{"product": "jacket-a"}', 422, "body"),
        ('{"product": "jacket-a", "body_id": "body_0"}', 404, "body_id"),
        ('{"product": "jacket-a", "body": {"bust": 84}, "fit": "baggy"}', 422, "fit"),
        ('{"product": "nope", "body": {"bust": 84}}', 404, "product"),
        ('{"body": {"bust": 84}}', 422, "product"),
        (
            '{"product": "jacket-a", "body": {"owns": [{"product": "jacket-b", "size": "XS"}]}}',
            422,
            "body.owns[0].size",
        ),
        ('{"product": "jacket-a", ', 400, None),
        ('{"product": "\\ud800"}', 400, None),
        ("", 400, None),
        ("[" * 50_000, 422, None),
        (json.dumps({"product": "x" * 200_000}), 413, None),
    ],
    ids=range(21),
)
def test_bad_input_gets_a_problem_that_names_the_field(shop, text, status, field):
    response = shop.shopper.send("POST", PATH, data=text)
    problem = response.json()
    assert (response.status_code, problem["status"], problem.get("field")) == (status, status, field), problem
    assert response.headers["content-type"] == "application/problem+json"


def test_a_ranking_names_a_product_with_no_chart_or_leaves_it_out(shop):
    request = {"products": ["jacket-b", "nope", {"id": "jacket-a", "in_stock": ["L"]}], "body": PARTICIPANT}
    assert shop.shopper.send("POST", "/v1/rankings", request).json()["field"] == "products[1]"
    ranking = shop.shopper("POST", "/v1/rankings", request | {"skip_unknown": True})
    assert [(p["product"], p["size"]) for p in ranking["products"]] == [("jacket-b", "M"), ("jacket-a", "L")]
    assert ranking["unknown"] == ["nope"]
    assert (
        shop.shopper.send("POST", "/v1/rankings", request | {"products": ["a"] * 101}).json()["field"]
        == "products"
    )


def test_an_owned_size_of_one_product_advises_on_another(shop):
    sizes = [
        shop.recommend("jacket-b", body={"owns": [{"product": "jacket-a", "size": own}]})["size"]
        for own in ("x-small", "XXL")
    ]
    assert sizes == ["S", "2XL"]


def test_the_holdout_is_a_steady_share_that_gets_a_token_and_no_size(shop, forget_caches):
    shop.settle(holdout=0.3)
    forget_caches()
    answers = [shop.recommend(shopper=str(number % 100)) for number in range(120)]
    held = [answer for answer in answers[:100] if answer["outcome"] == "holdout"]
    assert 10 <= len(held) <= 50 and answers[100:] == answers[:20]
    assert all(answer["token"] and answer["size"] is None and not answer["sizes"] for answer in held)
