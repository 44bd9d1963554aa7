import base64
import json
import re

import pytest

from infra.openapi import routes
from tests.production.journey import exported
from tests.shop import ORIGIN, Caller, Shop

ROUTES = routes()
KEYED = [route for route in ROUTES if route.access in ("publishable", "secret")]
SHOPPERS = ("/v1/recommendations", "/v1/rankings", "/v1/guides", "/v1/bodies", "/v1/scans")


@pytest.fixture(scope="module")
def replay(journey):
    """Sends the journey's last request on a route again, with another key or origin."""
    events = {one.name: one.event for one in journey.invoked}

    def send(route, key, origin=None):
        event, (method, path) = events[route.key], route.key.split()
        return Caller(journey.shop.url, key).send(
            method,
            re.sub(r"\{(\w+)\+?\}", lambda name: event["pathParameters"][name[1]], path),
            headers={"origin": origin} if origin else {},
            params=event["queryStringParameters"],
            data=base64.b64decode(event["body"]),
        )

    return send


def answered(replay, which, status, *credentials):
    """The routes that gave any other status."""
    assert which
    statuses = {route.key: replay(route, *credentials).status_code for route in which}
    return {key: found for key, found in statuses.items() if found != status}


def test_only_shoppers_routes_take_the_publishable_key_and_only_files_take_none():
    for route in ROUTES:
        path = route.key.split()[1]
        assert (route.access == "publishable") == path.startswith(SHOPPERS), route.key
        assert (route.access == "public") == path.startswith("/web/"), route.key


@pytest.mark.parametrize("key", [None, "nonsense", f"sk_journey_{'0' * 48}", f"pk_nobody_{'0' * 32}"])
def test_no_route_opens_without_a_key(replay, key):
    guarded = KEYED + [route for route in ROUTES if route.access == "signature"]
    assert answered(replay, guarded, 401, key) == {}


def test_the_publishable_key_opens_no_merchants_route(replay, journey):
    secret = [route for route in KEYED if route.access == "secret"]
    assert answered(replay, secret, 403, journey.shop.shopper.key, ORIGIN) == {}


def test_no_key_opens_an_operators_route(replay, journey):
    """Here a request with an origin stands for one that IAM has not passed."""
    operators = [route for route in ROUTES if route.access == "operator"]
    assert answered(replay, operators, 403, journey.shop.merchant.key, ORIGIN) == {}


def test_a_revoked_key_opens_nothing_once_warm_functions_have_let_go_of_it(replay, shop, later):
    shop.recommend()
    shop.operator("POST", f"/v1/stores/{shop.name}/keys", {"kinds": ["publishable", "secret"]})
    later(31)
    for caller in (shop.shopper, shop.merchant):
        assert answered(replay, KEYED, 401, caller.key) == {}


@pytest.mark.parametrize("origin", ["https://other.example", f"{ORIGIN}.other.example", "null"])
def test_no_route_answers_a_foreign_origin(replay, journey, origin):
    assert answered(replay, KEYED, 403, journey.shop.merchant.key, origin) == {}


def test_another_stores_key_reads_and_changes_nothing_of_this_one(replay, journey, stack):
    before, other = exported(journey.shop), Shop(stack.url, "neighbour")
    reading = [route for route in KEYED if route.key.startswith("GET")]
    for route in reading:
        reply = replay(route, other.merchant.key)
        assert reply.status_code == 404 or route.key == "GET /v1/store" or not _content(reply.json())
    for route in KEYED:
        reply = replay(route, other.merchant.key)
        assert reply.status_code < 500 and "journey" not in reply.text, route.key
    body = f"/v1/bodies/{journey.held['body']}"
    other.shopper("DELETE", body)
    assert other.shopper.send("PATCH", body, {}).status_code == 404
    events = [{"kind": "order", "order": "1", "size": "M", "token": journey.held["token"]}]
    assert other.merchant.send("POST", "/v1/feedback", {"events": events}).status_code == 422
    assert exported(journey.shop) == before


def test_a_wrong_key_costs_one_read_and_the_right_one_still_none(shop, aws_calls):
    shop.recommend()
    aws_calls.clear()
    for number in range(5):
        Caller(shop.url, f"pk_{shop.name}_{number:032}").send("GET", "/v1/guides/jacket-a")
        shop.recommend()
    assert [call.operation for call in aws_calls].count("GetItem") == 5


@pytest.mark.parametrize("route", ["POST /v1/bodies", "PATCH /v1/bodies/{body}", "POST /v1/scans"])
def test_a_refusal_for_rate_is_a_429_that_says_when_to_return(journey, shop, forget_caches, route):
    shop.settle(bodies_per_day=1, scans_per_day=1)
    forget_caches()
    first = {one.name: json.loads(base64.b64decode(one.event["body"]) or "0") for one in _requests(journey)}
    body = shop.shopper("POST", "/v1/bodies", first["POST /v1/bodies"])["id"]
    scan = shop.shopper("POST", "/v1/scans", first["POST /v1/scans"] | {"request_id": "a" * 22})["id"]
    for refused in (
        shop.shopper.send(*route.format(body=body).split(), first[route]),
        shop.shopper.send("POST", f"/v1/scans/{scan}/uploads", {"view": "front"}),
    ):
        assert refused.status_code == 429 and 0 < int(refused.headers["retry-after"]) <= 86_400
    assert shop.recommend()["size"] == "M"


def _requests(journey):
    return (one for one in journey.invoked if "routeKey" in one.event)


def _content(answer):
    """Whether it holds anything but empty lists, zeros and the days that were asked about."""
    if isinstance(answer, dict):
        return any(_content(value) for name, value in answer.items() if name not in ("start", "end", "day"))
    return any(map(_content, answer)) if isinstance(answer, list) else answer
