"""What AWS does at its limits, and moto does not."""

import time

import pytest

from easefit.api.routes import LAMBDA_PAYLOAD, Api, Call
from easefit.storage.table import CATALOG, Item
from infra.openapi import routes
from tests.aws import intercepting
from tests.production.journey import exported
from tests.service.feedback_shop import advised, event, lines, send, stored
from tests.shop import PARTICIPANT

STATE_BYTES = 256 * 1024


def two_at_a_time(call, proceed):
    """DynamoDB may stop a page anywhere, and may leave all but one of a batch unprocessed."""
    given = call.parameters
    if call.operation in ("Query", "ListObjectsV2"):
        given["Limit" if call.operation == "Query" else "MaxKeys"] = 2
    if "RequestItems" not in given:
        return proceed()
    ((table, asked),) = given["RequestItems"].items()
    if call.operation == "BatchGetItem":
        given["RequestItems"], rest = {table: asked | {"Keys": asked["Keys"][:2]}}, asked["Keys"][2:]
        return proceed() | {"UnprocessedKeys": {table: asked | {"Keys": rest}} if rest else {}}
    given["RequestItems"], rest = {table: asked[:2]}, asked[2:]
    return proceed() | {"UnprocessedItems": {table: rest} if rest else {}}


@pytest.fixture
def no_waiting(monkeypatch):
    monkeypatch.setattr(time, "sleep", lambda _: None)


def test_short_pages_and_partly_processed_batches_lose_nothing(shop, no_waiting):
    products = [{"id": f"{number:02}", "garment": "jacket-a"} for number in range(30)]
    body, token = advised(shop)
    with intercepting(two_at_a_time):
        shop.merchant("POST", "/v1/imports", {"products": products})
        assert shop.merchant("GET", "/v1/products?limit=30")["items"] == products
        asking = {"body": PARTICIPANT, "products": [product["id"] for product in products]}
        assert len(shop.shopper("POST", "/v1/rankings", asking)["products"]) == 30
        send(shop, *(event(line=str(number), token=token) for number in range(7)))
        assert len(lines(shop)) == len(shop.shopper("GET", f"/v1/bodies/{body}/export")["feedback"]) == 7
        shop.shopper("DELETE", f"/v1/bodies/{body}")
    assert "#body#" not in stored(shop) and lines(shop) == []


def test_a_batch_that_makes_no_headway_is_a_503_and_never_a_success(shop, no_waiting):
    def stuck(call, proceed):
        writing = call.operation == "BatchWriteItem"
        return {"UnprocessedItems": call.parameters["RequestItems"]} if writing else proceed()

    with intercepting(stuck):
        reply = shop.merchant.send("PUT", "/v1/products/tee", {"garment": "jacket-a"})
    assert (reply.status_code, reply.headers["retry-after"]) == (503, "1")


def test_an_export_goes_on_past_a_full_page(shop):
    large = [Item(f"{shop.name}#large", str(number), "x" * 300_000) for number in range(5)]
    CATALOG.put_many(large)
    try:
        assert sum(item["pk"] == large[0].pk for item in exported(shop)) == len(large)
    finally:
        CATALOG.delete_many(item[:2] for item in large)


def test_an_item_too_large_for_dynamodb_is_refused_as_such(shop):
    item = {"table": "catalog", "format": 1, "pk": f"{shop.name}#x", "sk": "x", "version": 1}
    reply = shop.operator.send(
        "POST", f"/v1/stores/{shop.name}/restore", {"items": [item | {"data": "é" * 210_000}]}
    )
    assert (reply.status_code, reply.json()["code"]) == (413, "too_large")


def test_every_route_refuses_a_body_past_its_limit_which_fits_lambdas_even_when_escaped(shop):
    for route in routes():
        assert 2 * route.limit + 100_000 < LAMBDA_PAYLOAD
        if "request" in route.parameters:
            method, path = route.key.split()
            key = {"key": shop.shopper.key} if route.access == "beacon" else {}
            reply = shop.merchant.send(method, path, data=b" " * (route.limit + 1), params=key)
            assert (reply.status_code, reply.json()["code"]) == (413, "too_large"), route.key


@pytest.mark.parametrize(("quotes", "status"), [(1_400_000, 200), (1_600_000, 413)])
def test_an_answer_that_lambda_would_drop_is_refused_with_a_reason(quotes, status):
    api = Api()

    @api.route("GET /large", "public")
    def large(call: Call) -> str:
        return '"' * quotes  # escaped once in the body, and again in Lambda's reply

    assert api({"routeKey": "GET /large", "requestContext": {}})["statusCode"] == status


def test_a_state_does_not_grow_with_the_feedback(journey):
    sizes = [len(str([one.event, one.reply])) for one in journey.invoked if "step" in one.event]
    assert sizes and max(sizes) < STATE_BYTES / 100
    assert {str(one.reply) for one in journey.invoked if one.event.get("step") == "fit"} == {"{}"}
