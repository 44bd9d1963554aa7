import json

import pytest

from easefit.fit.examples import example
from easefit.service.catalogue import garments
from easefit.service.feedback.order_names import order_pseudonym
from easefit.storage import catalog, runs
from easefit.storage.bodies import partition, reference
from easefit.storage.feedback import order_partition
from easefit.storage.files import BATCHES
from easefit.storage.stores import get_store
from easefit.storage.table import CATALOG, FEEDBACK, SHOPPERS
from tests.aws import intercepting
from tests.production.faults import FAULTS, Retrying, at_each_call
from tests.production.journey import SHOPPER, chart, failure_of, uploaded
from tests.scanning import photos_of, scan_request
from tests.service.feedback_shop import ago, event, history, items_of, send, stored_result

pytestmark = pytest.mark.parametrize("fault", FAULTS, ids=lambda fault: fault.__name__)


@pytest.fixture
def steady(stack):
    return Retrying(stack)


def kept_of(shop, body):
    return [item.sk for item in SHOPPERS.query(partition(shop.name, reference(body)), expired=True)]


def lines_of(shop, order):
    return list(
        FEEDBACK.query(order_partition(shop.name, order_pseudonym(get_store(shop.name), order)), "line#")
    )


def advised_on_a_scan(steady, shop):
    """A body with a picture in flight, and a token of advice on it."""
    scan = steady.request(shop.shopper, "POST", "/v1/scans", scan_request(body=SHOPPER))
    uploaded(scan, "front", "front-mask.png")
    asking = {"product": "jacket-a", "body_id": scan["body_id"]}
    return scan["body_id"], steady.request(shop.shopper, "POST", "/v1/recommendations", asking)["token"]


def test_an_import_makes_each_version_once(shop, stack, fault):
    shop.merchant("POST", "/v1/imports", {"charts": [{"id": "changed", "text": chart(0)}]})
    for faulty in at_each_call(stack, fault, least=8):
        number, new = faulty.number, f"new-{faulty.number}"
        charts = [{"id": name, "text": chart(number)} for name in ("changed", new)]
        request = {"charts": charts, "products": [{"id": "tee", "garment": new}]}
        faulty.request(shop.merchant, "POST", "/v1/imports", request)
        assert catalog.get_garment(shop.name, new).version == 1
        assert catalog.get_garment(shop.name, "changed").version == number + 1
        assert catalog.get_garment(shop.name, "changed", number).version == number
        assert catalog.get_products(shop.name, ["tee"])["tee"].garment == new


def test_a_scan_is_measured_once_and_leaves_no_photo(shop, stack, steady, fault):
    def scanned(caller):
        scan = caller.request(shop.shopper, "POST", "/v1/scans", scan_request(silhouettes=True, side=False))
        caller.event("PhotoFunction", uploaded(scan, "front", "front-mask.png"))
        return caller.request(shop.shopper, "GET", f"/v1/scans/{scan['id']}")

    unharmed = scanned(steady)["result"]
    for faulty in at_each_call(stack, fault, least=20):
        scan = scanned(faulty)
        assert (scan["status"], scan["result"]["revision"]) == ("done", unharmed["revision"])
        assert scan["result"]["measurements"] == unharmed["measurements"]
        assert len(kept_of(shop, scan["body_id"])) == 3 and photos_of(shop) == []


def test_a_picture_that_is_given_up_on_is_deleted_and_fails_its_scan(shop, stack, steady, fault):
    for faulty in at_each_call(stack, fault, least=3):
        scan = steady.request(shop.shopper, "POST", "/v1/scans", scan_request())
        faulty.event("PhotoFailureFunction", failure_of(uploaded(scan, "front", "front-mask.png")))
        assert steady.request(shop.shopper, "GET", f"/v1/scans/{scan['id']}")["status"] == "failed"
        assert photos_of(shop) == []


def test_feedback_is_kept_once_and_stays_linked_to_its_body(shop, stack, steady, fault):
    body, token = advised_on_a_scan(steady, shop)
    for faulty in at_each_call(stack, fault, least=7):
        order = str(faulty.number)
        events = [event(order=order, token=token), event("return", order, reason="too_small")]
        faulty.request(shop.merchant, "POST", "/v1/feedback", {"events": events})
        (line,) = lines_of(shop, order)
        assert line.version == 1 and "too_small" in line.data and reference(body) in line.data
        assert sum(key.startswith("feedback#") for key in kept_of(shop, body)) == faulty.number


@pytest.mark.parametrize("path", ["/v1/bodies/{body}", "/v1/feedback/orders/{order}"], ids=["body", "order"])
def test_an_erasure_leaves_no_item_and_no_photo(shop, stack, steady, fault, path):
    for faulty in at_each_call(stack, fault, least=6):
        (body, token), order = advised_on_a_scan(steady, shop), str(faulty.number)
        steady.request(shop.merchant, "POST", "/v1/feedback", {"events": [event(order=order, token=token)]})
        faulty.request(shop.merchant, "DELETE", path.format(body=body, order=order))
        assert (kept_of(shop, body), lines_of(shop, order), photos_of(shop)) == ([], [], [])


def test_a_recalibration_publishes_one_whole_version_in_one_run(shop, stack, fault):
    """The steps are called in the machine's order, as its own waits between tries would take minutes."""
    send(shop, *history())
    learned = []
    for faulty in at_each_call(stack, fault, least=25):
        before = garments.restore(shop.name, "jacket-a", 1, False, None).version
        with intercepting(lambda call, proceed: {} if call.operation == "StartExecution" else proceed()):
            run = faulty.request(shop.merchant, "POST", "/v1/recalibrations")["id"]
        step = {"input": {"store": shop.name, "run": run}, "started": ago(0), "broken": False}
        for job in json.loads(
            BATCHES.read(faulty.event("RecalibrateFunction", step | {"step": "list"})["key"])
        ):
            faulty.event("RecalibrateFunction", {"step": "fit", "job": job})
        assert not faulty.event("RecalibrateFunction", step | {"step": "report"})["alarming"]
        live, result = catalog.get_garment(shop.name, "jacket-a"), stored_result(shop, run, "jacket-a")
        assert (live.version, result.new_version, result.after) == (before + 1, before + 1, live.learned)
        assert runs.get_run(shop.name, run).results == {"published": 1}
        learned.append(live.learned)
    assert learned == [learned[-1]] * len(list(runs.list_runs(shop.name)))


def test_a_deletion_leaves_nothing_of_the_store(new_shop, stack, steady, fault):
    for faulty in at_each_call(stack, fault, least=10):
        shop = new_shop()
        shop.put("jacket-a", example("jacket-a"))
        send(shop, event(token=advised_on_a_scan(steady, shop)[1]))
        assert faulty.request(shop.operator, "DELETE", f"/v1/stores/{shop.name}")["next"] is None
        left = [items_of(shop, table, expired=True) for table in (CATALOG, SHOPPERS, FEEDBACK)]
        assert (left, photos_of(shop), get_store(shop.name, closed=True)) == ([[], [], []], [], None)
