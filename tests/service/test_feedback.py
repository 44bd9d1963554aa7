import base64
from concurrent.futures import ThreadPoolExecutor
from itertools import count, permutations

import pytest

from easefit.service.feedback import events as feedback_events
from easefit.service.feedback import imports as feedback_imports
from easefit.storage import DAY, erasure
from easefit.storage.bodies import reference
from tests.aws import intercepting
from tests.service.feedback_shop import advised, ago, crashing, event, lines, send, stored
from tests.shop import PARTICIPANT

ORDER = event(line="1")
RETURN = {"kind": "return", "order": "1001", "line": "1", "reason": "too_small"}
BUST = '"bust":84.4'


def test_sending_anything_twice_counts_once(shop):
    assert send(shop, ORDER, ORDER, RETURN) == {
        "recorded": 2,
        "repeated": 1,
        "skipped": 0,
        "erased": 0,
        "too_old": 0,
        "no_size": 0,
        "unknown_products": [],
        "unknown_sizes": [],
    }
    before = stored(shop).splitlines()
    assert send(shop, RETURN, ORDER)["repeated"] == 2
    assert [line for line in before if "#order#" in line and line not in stored(shop)] == []


def test_a_return_may_arrive_before_its_order(shop):
    for news in (ORDER, RETURN, RETURN | {"order": "1002"}, ORDER | {"order": "1002"}):
        send(shop, news)
    assert lines(shop, "1002") == lines(shop) and lines(shop)[0]["fate"]["reason"] == "too_small"


def test_news_of_one_line_from_many_senders_at_once_is_all_kept(shop):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda news: send(shop, news), [ORDER, RETURN] * 2))
    (line,) = lines(shop)
    assert (line["sale"]["size"], line["fate"]["kind"]) == ("M", "returned")


def test_a_batch_with_faults_is_refused_whole_and_names_each(shop):
    events = [
        ORDER,
        event(size="Huge"),
        event(token="forged"),
        event(date="soon"),
        event("keep", reason="other"),
    ]
    problem = shop.merchant.send("POST", "/v1/feedback", {"events": events}).json()
    fields = ["events[1].size", "events[2].token", "events[3].date", "events[4].reason"]
    assert [fault["field"] for fault in problem["errors"]] == fields and lines(shop) == []


def test_products_with_no_chart_and_very_old_orders_are_skipped(shop):
    receipt = send(shop, event(product="socks"), event(date=ago(800)))
    assert (receipt["skipped"], receipt["unknown_products"], lines(shop)) == (2, ["socks"], [])
    assert (receipt["too_old"], receipt["erased"]) == (1, 0)


def test_erasing_an_order_says_how_many_lines_went_however_its_number_is_written(shop):
    send(shop, event(order="#4001", line="1"), event(order="4001", line="2"))
    erase = [shop.merchant("DELETE", f"/v1/feedback/orders/{order}") for order in ("4010", "4001", "%234001")]
    assert [answer["lines"] for answer in erase] == [0, 2, 0]
    for dry_run in (True, False):
        late = shop.merchant("POST", "/v1/feedback", {"events": [event(order="#4001")], "dry_run": dry_run})
        assert (late["skipped"], late["erased"]) == (1, 1)


def test_a_body_that_has_expired_still_exports_its_order_lines(shop, later):
    body, token = advised(shop)
    send(shop, event(token=token))
    later(181 * DAY)
    assert shop.shopper.send("GET", f"/v1/bodies/{body}").status_code == 404
    export = shop.shopper("GET", f"/v1/bodies/{body}/export")
    assert (export["revisions"], export["feedback"][0]["sale"]["body"]["bust"]) == ([], 84.4)


def test_no_revision_outlives_a_body_whose_life_was_shortened(shop, later, forget_caches):
    body, _ = advised(shop)
    shop.shopper("PATCH", f"/v1/bodies/{body}", {"body": {"age": 30}})
    shop.settle(body_days=1)
    forget_caches()
    shop.shopper("PATCH", f"/v1/bodies/{body}", {"body": {"age": 31}})
    assert BUST in stored(shop)
    later(DAY + 60)
    assert BUST not in stored(shop)


def test_a_publishable_key_cannot_send_feedback(shop):
    assert shop.shopper.send("POST", "/v1/feedback", {"events": [ORDER]}).status_code == 403


def test_a_shops_own_ids_are_never_stored(shop):
    send(shop, event(order="order-77", line="line-77", customer="someone@shop.example"))
    assert lines(shop, "order-77") and not any(
        name in stored(shop) for name in ("order-77", "line-77", "someone")
    )


def test_feedback_keeps_the_body_as_it_was_when_the_advice_was_given(shop):
    body, token = advised(shop)
    for order, bust in (("1", 100), ("2", 104)):
        shop.shopper("PATCH", f"/v1/bodies/{body}", {"body": {"bust": bust, "waist": 90}})
        send(shop, event(order=order, token=token))
    assert lines(shop, "1")[0]["sale"]["body"] == lines(shop, "2")[0]["sale"]["body"] == PARTICIPANT


def test_a_token_with_no_body_still_says_how_far_the_size_was_from_the_advice(shop):
    send(shop, {"kind": "order", "order": "1001", "size": "XL", "token": shop.recommend()["token"]})
    sale = lines(shop)[0]["sale"]
    assert (sale["garment"], sale["room"]["width"], "body" in sale) == ("jacket-a", 2, False)


def test_a_token_for_another_garment_is_passed_over(shop):
    send(shop, event(product="jacket-b", token=advised(shop)[1]))
    sale = lines(shop)[0]["sale"]
    assert (sale["garment"], "body" in sale) == ("jacket-b", False)


@pytest.mark.parametrize("days", [0, 200], ids=["live", "expired"])
def test_erasing_a_body_erases_its_feedback(shop, later, days):
    body, token = advised(shop)
    send(shop, event(token=token))
    assert len(shop.shopper("GET", f"/v1/bodies/{body}/export")["feedback"]) == 1
    later(days * DAY)
    shop.shopper("DELETE", f"/v1/bodies/{body}")
    assert lines(shop) == [] and reference(body) not in stored(shop)


def test_feedback_that_meets_an_erasure_at_any_call_keeps_no_body(shop):
    for number in count(1):
        (body, token), calls = advised(shop), []

        def erase_first(call, proceed, body=body, calls=calls, number=number):
            calls.append(call)
            if len(calls) == number:
                erasure.erase_body(shop.name, reference(body))
            return proceed()

        with intercepting(erase_first):
            send(shop, event(order=str(number), token=token))
        if len(calls) < number:
            break
        held = stored(shop)
        assert BUST not in held and reference(body) not in held
    assert number > 6


def test_feedback_that_is_sent_again_after_a_crash_at_any_call_is_whole_and_can_be_erased(shop):
    body, token = advised(shop)
    for number in count(1):
        events = [event(order=str(number), line="1", token=token), RETURN | {"order": str(number)}]
        with crashing(number) as calls:
            status = shop.merchant.send("POST", "/v1/feedback", {"events": events}).status_code
        if len(calls) < number:
            break
        assert status == 503
        send(shop, *events)
        (line,) = lines(shop, number)
        assert (line["sale"]["body"], line["fate"]["reason"]) == (PARTICIPANT, "too_small")
    shop.shopper("DELETE", f"/v1/bodies/{body}")
    assert number > 6 and BUST not in stored(shop)


def test_erasing_an_order_erases_its_body_despite_a_crash_at_any_call(shop):
    for number in count(1):
        body, token = advised(shop)
        send(shop, event(order=f"#{number}", token=token))
        with crashing(number) as calls:
            shop.merchant.send("DELETE", f"/v1/feedback/orders/%23{number}")
        shop.merchant("DELETE", f"/v1/feedback/orders/%23{number}")
        assert reference(body) not in stored(shop)
        if len(calls) < number:
            break
    assert number > 6 and send(shop, event(order="#1"))["skipped"] == 1


def upload(shop, text, **options):
    return shop.merchant.send(
        "POST", "/v1/feedback/imports", {"data": base64.b64encode(text.encode()).decode()} | options
    )


def test_a_file_is_taken_in_a_part_at_a_time_once_all_of_it_is_sound(shop, monkeypatch):
    monkeypatch.setattr(feedback_imports, "MAX_EVENTS", 2)
    text = "order,product,size\n1,jacket-a,M\n2,jacket-a,M\n3,jacket-a,"
    (fault,) = upload(shop, text + "Huge").json()["errors"]
    assert (fault["row"], fault["column"], lines(shop, "1")) == (4, 3, [])
    first = upload(shop, text + "L").json()
    last = upload(shop, text + "L", start=first["next"]).json()
    assert (first["recorded"], last["recorded"], last["next"], last["events"]) == (2, 1, None, 3)


def test_a_token_does_not_lend_its_chart_to_a_product_that_has_none(shop):
    receipt = send(shop, event(product="socks", token=shop.recommend()["token"]))
    assert (receipt["recorded"], receipt["unknown_products"]) == (0, ["socks"])


def test_identical_batches_at_once_are_recorded_once_between_them(shop):
    events = [event(order=str(number)) for number in range(30)]
    with ThreadPoolExecutor(4) as pool:
        receipts = list(pool.map(lambda _: send(shop, *events), range(4)))
    assert [sum(receipt[count] for receipt in receipts) for count in ("recorded", "repeated")] == [30, 90]


def test_a_line_keeps_its_body_when_news_comes_after_the_body_has_expired(shop, later):
    shop.settle(body_days=14)
    body, token = advised(shop)
    send(shop, event(line="1", token=token))
    later(20 * DAY)
    send(shop, RETURN)
    send(shop, event("return", line="1", token=token, reason="too_small"))
    assert lines(shop)[0]["sale"]["body"] == PARTICIPANT
    shop.shopper("DELETE", f"/v1/bodies/{body}")
    assert BUST not in stored(shop)


def test_a_cancelled_return_leaves_the_rest_of_the_news_in_whichever_order_it_comes(shop):
    news = [
        ORDER | {"kind": "keep"},
        RETURN | {"return_id": "first", "reason": "too_large"},
        RETURN | {"return_id": "second"},
        {"kind": "cancel_return", "return_id": "second"},
    ]
    for number, events in enumerate(permutations(news)):
        for one in events:
            send(shop, one | {"order": str(number)})
        assert lines(shop, number)[0]["fate"]["reason"] == "too_large"
    send(shop, {"kind": "cancel_return", "order": "0", "return_id": "first"})
    assert lines(shop, 0)[0]["fate"] == {"kind": "kept"}


@pytest.mark.parametrize("order", ["/1001", "10\n01", "..", "a/./b"])
def test_an_order_id_that_no_url_could_reach_is_refused(shop, order):
    (fault,) = shop.merchant.send("POST", "/v1/feedback", {"events": [event(order=order)]}).json()["errors"]
    assert fault["field"] == "events[0].order"


def test_such_an_order_from_an_earlier_release_is_reached_through_the_query(shop, monkeypatch):
    monkeypatch.setattr(feedback_events, "require_reachable", lambda *_: None)
    send(shop, event(order="/10\n01"))
    path, query = "/v1/feedback/orders/-", {"id": "/10\n01"}
    assert len(shop.merchant("GET", path, params=query)["lines"]) == 1
    assert shop.merchant("DELETE", path, params=query) == {"lines": 1}
