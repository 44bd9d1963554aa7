import contextlib
import json
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from unittest.mock import patch

import pytest
from msgspec.structs import replace

from easefit.fit.examples import example
from easefit.service.catalogue import garments
from easefit.service.feedback.order_names import order_pseudonym
from easefit.service.learning import batch, recalibration
from easefit.service.telemetry import Busy
from easefit.storage import DAY, counts, runs
from easefit.storage.catalog import get_garment
from easefit.storage.clients import client
from easefit.storage.feedback import order_partition
from easefit.storage.files import BATCHES
from easefit.storage.stores import all_stores, get_store
from easefit.storage.table import FEEDBACK
from tests.calibration.wearers import as_rows, trials_of
from tests.service.feedback_shop import (
    advised,
    ago,
    crashing,
    event,
    finished,
    history,
    kept_smaller,
    recalibrate,
    send,
    stored_result,
)
from tests.shop import PARTICIPANT, as_json

PATH = "/v1/garments/jacket-a"
JACKET = example("jacket-a")


@pytest.fixture
def small(shop):
    """A store whose first jacket runs small."""
    send(shop, *history())
    return shop


def decide(shop, result, approve):
    path = f"/v1/recalibrations/{result['run']}/garments/{result['garment']}/decision"
    return shop.merchant.send("POST", path, {"approve": approve})


def execution(stack, shop, run):
    name = stack.template.value_of("RecalibrationMachine.Arn").replace("stateMachine", "execution")
    for _ in range(200):
        found = client("stepfunctions").describe_execution(executionArn=f"{name}:{shop.name}-{run}")
        if found["status"] != "RUNNING":
            return found
        time.sleep(0.02)
    raise TimeoutError


def step(stack, name, **event):
    """One step, as the state machine would call it."""
    event |= {"step": name, "input": {}, "started": ago(0)}
    return stack.functions.invoke("RecalibrateFunction", event)


def scheduled_jobs(stack, shop):
    """The other tests' stores are left out."""
    with patch.object(
        batch, "all_stores", lambda: (store for store in all_stores() if store.id == shop.name)
    ):
        return json.loads(BATCHES.read(step(stack, "list")["key"]))


def scheduled_results(stack, shop):
    """The garments that get one."""
    jobs = scheduled_jobs(stack, shop)
    for job in jobs:
        step(stack, "fit", job=job)
    return [result.garment for result in runs.list_results(shop.name, jobs[0]["run"])]


def corrupt(shop, order):
    (item,) = FEEDBACK.query(order_partition(shop.name, order_pseudonym(get_store(shop.name), order)))
    FEEDBACK.put(item._replace(data='{"at": "bust 84.4"}'))


def test_a_garment_that_runs_small_is_corrected_once_and_can_be_restored(small, stack, forget_caches):
    result = recalibrate(small)["jacket-a"]
    assert (result["status"], result["new_version"], result["before"]) == ("published", 2, None)
    assert (
        result["changes_size"]["share"] > 0.5
        and execution(stack, small, result["run"])["status"] == "SUCCEEDED"
    )
    forget_caches()
    assert small.recommend()["size"] == "L"
    assert recalibrate(small)["jacket-a"]["status"] == "unchanged"

    small.merchant("POST", f"{PATH}/restore", {"version": 1})
    assert recalibrate(small)["jacket-a"]["status"] == "pinned"
    forget_caches()
    assert small.recommend()["size"] == "M"
    first = small.merchant("GET", "/v1/recalibrations", params={"limit": 2})
    rest = small.merchant("GET", "/v1/recalibrations", params={"after": first["next"]})
    assert [run["results"] for run in first["items"] + rest["items"]] == [
        {"pinned": 1},
        {"unchanged": 1},
        {"published": 1},
    ]


def test_a_store_with_no_feedback_has_a_run_with_nothing_in_it(shop, new_shop):
    run = finished(shop, shop.merchant("POST", "/v1/recalibrations")["id"])
    assert (run["status"], run["garments"]) == ("finished", 0)
    assert new_shop().merchant.send("GET", f"/v1/recalibrations/{run['id']}/garments").status_code == 404


def test_a_change_waits_for_approval_and_is_asked_about_once(small):
    small.settle(approve_changes=True)
    result = recalibrate(small)["jacket-a"]
    assert result["status"] == "waiting" and small.merchant("GET", PATH)["version"] == 1
    assert "still waits" in recalibrate(small)["jacket-a"]["summary"]
    assert small.merchant("GET", "/v1/reports")["waiting"] == [result]

    assert [decide(small, result, True).json()["new_version"] for _ in range(2)] == [2, 2]
    assert small.merchant("GET", PATH)["learned"] == result["after"]
    assert decide(small, result, False).status_code == 409
    assert small.merchant("GET", "/v1/reports")["waiting"] == []
    assert small.merchant("GET", f"/v1/recalibrations/{result['run']}")["results"] == {"published": 1}


def test_a_rejected_change_is_neither_published_nor_proposed_again(small):
    small.settle(approve_changes=True)
    result = recalibrate(small)["jacket-a"]
    assert decide(small, result, False).json()["status"] == "rejected"
    assert decide(small, result, True).status_code == 409
    assert (
        recalibrate(small)["jacket-a"]["status"] == "unchanged"
        and small.merchant("GET", PATH)["version"] == 1
    )


def test_approval_never_overwrites_a_later_edit(small):
    small.settle(approve_changes=True)
    result = recalibrate(small)["jacket-a"]
    small.put("jacket-a", replace(JACKET, stretch=5))
    assert decide(small, result, True).status_code == 409 and small.merchant("GET", PATH)["learned"] is None


def test_an_edit_during_a_run_is_never_overwritten(small, monkeypatch):
    def study_then_edit(*arguments, study=recalibration.study):
        found = study(*arguments)
        garments.put(small.name, "jacket-a", replace(JACKET, stretch=5))
        return found

    monkeypatch.setattr(recalibration, "study", study_then_edit)
    assert recalibrate(small)["jacket-a"]["status"] == "superseded"
    live = small.merchant("GET", PATH)
    assert (live["version"], live["garment"]["stretch"], live["learned"]) == (2, 5, None)


def test_overlapping_runs_make_one_version(small, stack):
    (job,) = scheduled_jobs(stack, small)
    with ThreadPoolExecutor(3) as pool:
        list(
            pool.map(lambda run: step(stack, "fit", job=job | {"run": f"20260101T00000000{run}Z"}), range(3))
        )
    assert small.merchant("GET", PATH)["version"] == 2


def test_a_crash_at_any_call_of_a_fit_leaves_one_whole_version_after_the_retry(small, stack):
    (job,) = scheduled_jobs(stack, small)
    for number in count(1):
        before = garments.restore(small.name, "jacket-a", 1, False, None).version
        own = job | {"run": f"20260101T000000{number:03}Z"}
        with crashing(number) as calls, contextlib.suppress(Busy):
            step(stack, "fit", job=own)
        step(stack, "fit", job=own)
        result, live = (
            stored_result(small, own["run"], "jacket-a"),
            get_garment(small.name, "jacket-a"),
        )
        assert (result.status, result.new_version, result.after) == ("published", before + 1, live.learned)
        assert live.version == before + 1
        if len(calls) < number:
            break
    assert number > 8


def test_the_state_machine_tries_a_busy_step_again(small):
    with crashing(12, ["RecalibrateFunction"]) as calls:
        assert recalibrate(small)["jacket-a"]["status"] == "published"
    assert len(calls) > 12


def test_starting_a_run_again_after_a_crash_starts_the_same_one(shop):
    with crashing(3, ["FeedbackFunction"]) as calls:
        shop.merchant.send("POST", "/v1/recalibrations")
    assert calls[-1].operation in ("PutItem", "StartExecution")
    finished(shop, shop.merchant("POST", "/v1/recalibrations")["id"])
    assert len(shop.merchant("GET", "/v1/recalibrations")["items"]) == 1


def test_corrupt_feedback_fails_its_own_garment_alone_and_so_many_raise_the_alarm(small, stack, capfd):
    send(small, event(product="jacket-b"))
    corrupt(small, "1001")
    results = recalibrate(small)
    assert {name: one["status"] for name, one in results.items()} == {
        "jacket-a": "published",
        "jacket-b": "failed",
    }
    assert execution(stack, small, results["jacket-b"]["run"])["status"] == "FAILED"
    assert "84.4" not in "".join(capfd.readouterr())


def test_a_run_that_cannot_list_its_garments_is_closed_as_failed(shop, stack, monkeypatch):
    monkeypatch.setattr(BATCHES, "write", None)
    run = finished(shop, shop.merchant("POST", "/v1/recalibrations")["id"])
    assert (run["status"], execution(stack, shop, run["id"])["status"]) == ("failed", "FAILED")


def test_the_schedule_takes_up_news_and_open_orders_and_names_no_shopper(shop, stack, later):
    send(shop, event(token=advised(shop)[1]), event(product="jacket-b", date=ago(1)))
    later(120)
    jobs = scheduled_jobs(stack, shop)
    assert [set(job) for job in jobs] == [{"store", "run"}]
    assert scheduled_results(stack, shop) == ["jacket-a", "jacket-b"]
    later(DAY)
    assert scheduled_results(stack, shop) == ["jacket-b"]
    assert shop.merchant("GET", "/v1/recalibrations")["items"][0]["trigger"] == "schedule"
    later(3600)
    scheduled_results(stack, shop)
    assert [totals.counts for _, totals in counts.day_totals(shop.name, "widget")] == [{"answers": 1}]


def test_a_new_chart_starts_its_evidence_afresh(small, later):
    token = small.recommend()["token"]
    later(10 * DAY)
    small.put("jacket-a", replace(JACKET, runs={"bust": 3}))
    send(small, event(order="old advice", token=token, date=ago(0)), event(order="old order", date=ago(5)))
    send(small, event(order="new", date=ago(0)))
    result = recalibrate(small)["jacket-a"]
    assert (result["status"], result["counts"]["orders"]) == ("unchanged", 1)


def test_rated_try_ons_give_new_weights_once(shop):
    weights = {point: [5.0 if point == "height" else 0.05] * 6 for point in JACKET.profile.weights}
    shop.put("jacket-a", replace(JACKET, profile=replace(JACKET.profile, weights=weights)))
    rows = [row for row in as_rows(trials_of(20)) if row["size"] in ("XS", "M", "XL")]
    events = [
        {"kind": "try_on", "order": row["participant"], "product": "jacket-a"}
        | {name: row[name] for name in ("size", "satisfaction")}
        | {"body": {point: row[point] for point in PARTICIPANT}}
        for row in rows
    ]
    send(shop, *events)
    result = recalibrate(shop)["jacket-a"]
    assert (result["status"], list(result["after"])) == ("published", ["profile", "temperature"])
    assert result["weights"]["held_out"] > result["weights"]["live"]
    assert recalibrate(shop)["jacket-a"]["status"] == "unchanged"


@pytest.mark.parametrize("change", [{"stretch": 5}, {"cut": "relaxed"}, {"name": "Blazer"}])
def test_a_change_of_style_keeps_the_correction_and_its_evidence(small, change):
    learned = recalibrate(small)["jacket-a"]["after"]
    assert small.put("jacket-a", replace(JACKET, **change))["learned"] == learned
    assert small.merchant("GET", "/v1/reports")["garments"][0]["counts"]["too_small"] == 24
    send(small, event(order="later"))
    result = recalibrate(small)["jacket-a"]
    assert (result["status"], result["counts"]["orders"]) == ("unchanged", 37)


def test_removing_a_size_keeps_the_evidence_of_the_others(small):
    send(small, event("exchange", "swapped", size=JACKET.sizes[0], new_size="M"))
    body, made = ({point: row[1:] for point, row in part.items()} for part in (JACKET.body, JACKET.garment))
    small.put("jacket-a", replace(JACKET, sizes=JACKET.sizes[1:], body=body, garment=made))
    result = recalibrate(small)["jacket-a"]
    assert (result["status"], result["counts"]["orders"]) == ("published", 36)


def test_what_was_learned_goes_when_it_is_asked_for_by_name_and_a_restore_brings_it_back(small):
    learned = recalibrate(small)["jacket-a"]["after"]
    assert small.merchant("PUT", f"{PATH}?forget=learned", as_json(JACKET))["learned"] is None
    assert "jacket-a" not in recalibrate(small)
    assert small.merchant("POST", f"{PATH}/restore", {"version": 2})["learned"] == learned
    assert recalibrate(small)["jacket-a"]["counts"]["orders"] == 36


def test_corrupt_feedback_on_a_chart_that_is_no_longer_live_spares_the_rest(small):
    send(small, event(product="jacket-b"))
    corrupt(small, "1001")
    small.put("jacket-b", replace(example("jacket-b"), runs={"bust": 3}))
    assert {name: one["status"] for name, one in recalibrate(small).items()} == {"jacket-a": "published"}


def test_a_store_with_no_news_gets_no_job(shop, stack, later):
    send(shop, event())
    later(120)
    assert scheduled_results(stack, shop) == ["jacket-a"]
    assert scheduled_jobs(stack, shop) == []


@pytest.fixture(params=["clientele", "products"])
def layer(request, shop):
    """The part of `learned` that the store's feedback calls for, and a request whose answer it changes."""
    if request.param == "clientele":
        send(shop, *kept_smaller())
        return "clientele", {"body": kept_smaller()[0]["body"]}
    for name in ("red", "blue"):
        shop.merchant("PUT", f"/v1/products/{name}", {"garment": "jacket-a"})
    send(shop, *history("red", small=50, kept=20), *history("blue", 2, 2, 50), *history("jacket-a", 2, 2, 50))
    return "products", {"product": "red"}


def test_versions_a_restore_and_a_pin_cover_each_layer(shop, layer, forget_caches):
    def size():
        forget_caches()
        return shop.recommend(**layer[1])["size"]

    before, result = size(), recalibrate(shop)["jacket-a"]
    assert (result["status"], result["new_version"], list(result["after"])) == ("published", 2, [layer[0]])
    assert size() != before and result["changes_size"]["share"] > 0.1
    assert recalibrate(shop)["jacket-a"]["status"] == "unchanged"
    shop.merchant("POST", f"{PATH}/restore", {"version": 1})
    assert recalibrate(shop)["jacket-a"]["status"] == "pinned" and size() == before


@pytest.mark.parametrize("approve", [True, False])
def test_a_decision_covers_each_layer_and_is_asked_for_once(shop, layer, approve):
    shop.settle(approve_changes=True)
    result = recalibrate(shop)["jacket-a"]
    assert result["status"] == "waiting" and shop.merchant("GET", PATH)["learned"] is None
    decide(shop, result, approve)
    assert recalibrate(shop)["jacket-a"]["status"] == "unchanged"
    assert shop.merchant("GET", PATH)["learned"] == (result["after"] if approve else None)


def test_a_different_change_takes_the_place_of_the_one_that_waits_even_on_a_second_try(small, stack):
    small.settle(approve_changes=True)
    first = recalibrate(small)["jacket-a"]
    send(small, *kept_smaller())
    (job,) = scheduled_jobs(stack, small)
    for _ in range(2):
        step(stack, "fit", job=job)
    waiting = {one["garment"]: one["run"] for one in small.merchant("GET", "/v1/reports")["waiting"]}
    assert waiting["jacket-a"] == job["run"]
    assert small.merchant("GET", f"/v1/recalibrations/{first['run']}")["results"] == {"superseded": 1}


def test_the_schedule_gives_a_new_garment_the_stores_clientele(shop, stack, later):
    send(shop, *kept_smaller())
    later(120)
    offset = recalibrate(shop)["jacket-a"]["after"]["clientele"]["width"]["offset"]
    recalibrate(shop)
    shop.put("new", JACKET)
    assert scheduled_results(stack, shop) == ["new"]
    assert 0.5 < get_garment(shop.name, "new").learned.clientele["width"].offset / offset <= 1
