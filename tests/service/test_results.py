import time
from datetime import UTC, date, datetime, timedelta

import numpy as np
import pytest

from easefit.learning import holdout
from easefit.service.results import usage
from easefit.storage import DAY, counts
from easefit.storage.clients import Unavailable
from easefit.storage.table import CATALOG
from tests.aws import intercepting
from tests.service.feedback_shop import ago, event, items_of, recalibrate, send
from tests.shop import ORIGIN, PARTICIPANT


def results(shop, **query):
    usage.USAGE.flush()
    return shop.merchant("GET", "/v1/results", params=query)


def figures(counted):
    return {name: count for name, count in counted.items() if count}


def view(shop, product="jacket-a"):
    shop.shopper("POST", f"/v1/guides/{product}", {"view": True})


def visit(shop, key=None, origin=ORIGIN, **facts):
    path = f"/v1/visits?key={key or shop.shopper.key}"
    return shop.operator.send("POST", path, {"product": "jacket-a"} | facts, {"origin": origin}).status_code


def writes(calls):
    return [call.parameters["Item"] for call in calls if call.operation == "PutItem"]


def test_a_page_counts_its_view_its_opening_its_answer_and_its_choice(shop):
    assert not any(shop.merchant("GET", "/v1/progress").values())
    view(shop), view(shop, "jacket-b")
    shop.shopper("POST", "/v1/guides/jacket-a", {})
    assert visit(shop, opened=True) == visit(shop, chosen=True) == 204
    assert shop.recommend(body={"height": 170})["outcome"] == "need_more"
    shop.recommend(), shop.recommend(repeat=True)
    found, today = results(shop), str(datetime.now(UTC).date())
    assert figures(found["totals"]) == {"views": 2, "opens": 1, "answers": 1, "chosen": 1}
    assert len(found["days"]) == 90 and found["days"][-1] == found["totals"] | {"day": today}
    assert figures(results(shop, product="jacket-b")["totals"]) == {"views": 1}
    assert shop.merchant("GET", "/v1/progress") == {
        "first_viewed": today,
        "first_advised": today,
        "first_order": None,
        "has_orders": False,
    }


def test_a_visit_needs_the_publishable_key_an_allowed_page_and_a_real_product(shop):
    assert visit(shop, "nonsense", opened=True) == visit(shop, shop.merchant.key, opened=True) == 401
    assert visit(shop, origin="https://other.example", opened=True) == 403
    assert visit(shop, product="made-up", opened=True) == 404
    assert not figures(results(shop)["totals"])


def test_missed_demand_says_which_way_and_which_size(shop):
    shop.recommend(body=PARTICIPANT | {"bust": 135, "waist": 120})
    shop.recommend(in_stock=[]), shop.recommend(in_stock=["L"])
    assert figures(results(shop)["totals"]) == {
        "answers": 3, "no_size": 1, "need_larger": 1, "no_stock": 1, "sold_out": {"M": 2},
    }  # fmt: skip


def test_a_busy_function_writes_once_in_30_seconds_to_keys_of_their_own_and_loses_nothing(
    shop, aws_calls, later
):
    for _ in range(60):
        view(shop)
    assert len(writes(aws_calls)) == 20
    later(31)
    view(shop)
    assert len({item["sk"]["S"] for item in writes(aws_calls)}) == len(writes(aws_calls)) == 21
    assert shop.merchant("GET", "/v1/results")["totals"]["views"] == 61


def test_counts_hold_nothing_of_the_shopper(shop, aws_calls):
    shop.settle(holdout=0.5)
    aws_calls.clear()
    shop.recommend(shopper="her-own-id", body=PARTICIPANT | {"bust": 84.4173})
    (written,) = writes(aws_calls)
    assert "asked" in str(written) and "her-own-id" not in str(written) and "84.4" not in str(written)


def test_a_write_that_fails_costs_neither_the_answer_nor_the_count(shop):
    def refuse(call, proceed):
        if call.operation == "PutItem":
            raise Unavailable
        return proceed()

    with intercepting(refuse):
        assert shop.recommend()["size"] == "M"
    assert results(shop)["totals"]["answers"] == 1


def test_a_deleted_store_gets_no_late_counts(shop):
    for _ in range(22):
        view(shop)
    shop.operator("DELETE", f"/v1/stores/{shop.name}")
    usage.USAGE.flush()
    assert items_of(shop, CATALOG) == []


def test_days_that_are_over_are_added_up_once_and_outlive_their_batches(shop, later):
    first = counts.day_of(time.time())
    for times in (3, 2):
        for _ in range(times):
            view(shop)
        later(DAY + 3600)
    before = results(shop)
    assert usage.has_days_to_add_up(shop.name)
    for _ in range(2):
        usage.add_up_days(shop.name)
    assert not usage.has_days_to_add_up(shop.name) and results(shop) == before
    CATALOG.delete_many(item.key for item in items_of(shop, CATALOG) if item.pk.endswith("#batches"))
    assert results(shop) == before and before["totals"]["views"] == 5
    assert results(shop, start=first, end=first, product="jacket-a")["totals"]["views"] == 3


def test_a_day_of_many_products_is_stored_in_parts_and_shrinks_again(shop):
    day, rows = ago(3)[:10], {f"{n:0150}": {"orders": 1} for n in range(4000)}
    counts.put_days(shop.name, "orders", [(day, rows)])
    ((_, held),) = counts.day_totals(shop.name, "orders")
    assert held.parts > 1 and shop.merchant("GET", "/v1/results/products")["matched"] == 4000
    counts.put_days(shop.name, "orders", [(day, {"one": {"orders": 1}})], {day: held})
    assert shop.merchant("GET", "/v1/results/products")["matched"] == 1


def test_orders_count_on_their_own_day_and_rates_wait_for_the_return_window(shop):
    send(
        shop,
        event(order="kept", advised="M"),
        event("return", "small", advised="M", reason="too_small"),
        event("return", "colour", advised="M", reason="other"),
        event(order="against", advised="L", product="jacket-b"),
        event(order="alone"),
        event("cancel", "cancelled"),
        event("try_on", "fitting"),
        event("return", "recent", advised="M", reason="too_large", date=ago(2)),
    )
    assert results(shop)["orders_as_of"] is None and shop.merchant("GET", "/v1/progress")["has_orders"]
    recalibrate(shop)
    found = results(shop)
    assert figures(found["totals"]) == {
        "orders": 6, "advised_orders": 5, "followed": 4, "size_returns": 2, "settled": 5,
        "settled_size_returns": 1, "followed_settled": 3, "followed_kept": 1, "followed_size_returns": 1,
    }  # fmt: skip
    assert {day["day"]: day["orders"] for day in found["days"] if day["orders"]} == {
        ago(60)[:10]: 5,
        ago(2)[:10]: 1,
    }
    table = shop.merchant("GET", "/v1/results/products?sort=orders")
    assert [(row["product"], row["orders"]) for row in table["items"]] == [("jacket-a", 5), ("jacket-b", 1)]
    assert shop.merchant("GET", "/v1/results/products?q=JACKET+B")["matched"] == 1

    shop.merchant("DELETE", "/v1/feedback/orders/recent")
    garment = shop.merchant("GET", "/v1/garments/jacket-b")["garment"]
    shop.merchant("PUT", "/v1/garments/jacket-b?forget=learned", garment)
    garment = shop.merchant("GET", "/v1/garments/jacket-a")["garment"]
    renamed = ["Medium" if size == "M" else size for size in garment["sizes"]]
    shop.merchant("PUT", "/v1/garments/jacket-a", garment | {"sizes": renamed, "aliases": {}})
    for _ in range(2):  # by the second, the retired chart has no news
        recalibrate(shop)
        assert results(shop)["totals"]["orders"] == 5


def test_the_holdout_compares_orders_with_askings_and_is_too_early_at_first(shop, forget_caches):
    shop.settle(holdout=0.5)
    forget_caches()
    answers = [shop.recommend(shopper=str(n)) for n in range(12)]
    send(shop, *(event(order=str(n), token=one["token"], date=ago(0)) for n, one in enumerate(answers[:6])))
    saved = shop.shopper("POST", "/v1/bodies", {"body": PARTICIPANT})["id"]
    send(shop, event(order="glanced", token=shop.recommend(body_id=saved, repeat=True)["token"], date=ago(0)))
    recalibrate(shop)
    found, held = results(shop), [one["outcome"] == "holdout" for one in answers]
    conversion = found["holdout"]["conversion"]
    assert (conversion["held_out"]["total"], conversion["held_out"]["count"]) == (sum(held), sum(held[:6]))
    assert conversion["advised"]["total"] == found["totals"]["answers"] == 12 - sum(held)
    assert conversion["advised"]["count"] == 6 - sum(held[:6]) and found["totals"]["orders"] == 7
    shop.recommend(body_id=saved)
    assert results(shop)["holdout"] == found["holdout"]
    assert conversion["verdict"] == found["holdout"]["size_returns"]["verdict"] == "too_early"


@pytest.mark.parametrize(("lift", "wrong"), [(1, {"higher", "lower"}), (1.25, {"lower", "same"})])
def test_a_daily_look_seldom_brings_a_false_verdict(lift, wrong):
    random, seen = np.random.default_rng(0), []
    for _ in range(60):
        asked = random.poisson(np.array([[3], [0.75]]), (120, 2, holdout.GROUPS))
        ordered = random.binomial(asked, np.array([[0.2 * lift], [0.2]]))
        seen.append([holdout.compare(day).verdict for day in np.stack([asked, ordered], 2).cumsum(0)[::2]])
    assert np.mean([bool(wrong & set(verdicts)) for verdicts in seen]) <= 0.05
    assert lift == 1 or np.mean([verdicts[-1] == "higher" for verdicts in seen]) > 0.9


@pytest.mark.parametrize("start", [date(2020, 1, 1), date(1, 1, 1), date.today() + timedelta(5), "soon"])
def test_a_period_that_cannot_be_is_refused_by_name(shop, start):
    refused = shop.merchant.send("GET", "/v1/results", params={"start": str(start)})
    assert (refused.status_code, refused.json()["field"]) == (422, "start")
