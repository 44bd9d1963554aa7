from easefit.service.advice.tokens import verify
from easefit.storage import DAY
from easefit.storage.bodies import partition, reference
from easefit.storage.stores import get_store
from easefit.storage.table import SHOPPERS
from tests.scanning import scan_request
from tests.service.feedback_shop import recalibrate
from tests.shop import PARTICIPANT

QUIZ = {"sex": "female", "height": "5'5\"", "weight": "135lb"}


def save(shop, body=QUIZ):
    saved = shop.shopper("POST", "/v1/bodies", {"body": body})
    return saved, f"/v1/bodies/{saved['id']}"


def stored(shop, body_id):
    return list(SHOPPERS.query(partition(shop.name, reference(body_id)), expired=True))


def test_a_saved_body_gives_the_same_advice_on_any_product(shop):
    saved, _ = save(shop)
    for product in ("jacket-a", "jacket-b"):
        assert (
            shop.recommend(product, body_id=saved["id"])["sizes"]
            == shop.recommend(product, body=QUIZ)["sizes"]
        )


def test_a_refinement_counts_at_once_and_can_be_taken_back(shop):
    saved, path = save(shop)
    shop.recommend(body_id=saved["id"])
    refined = shop.shopper("PATCH", path, {"body": {"chest": 97}})
    assert (refined["revision"], refined["answers"]) == (2, QUIZ | {"bust": 97})
    assert "bust" not in shop.recommend(body_id=saved["id"])["estimated"]
    assert shop.shopper("PATCH", path, {"body": {"bust": 97}})["revision"] == 2
    assert shop.shopper("PATCH", path, {"forget": ["bust"]})["measurements"] == saved["measurements"]


def test_a_bad_refinement_changes_nothing(shop):
    saved, path = save(shop)
    assert shop.shopper.send("PATCH", path, {"body": {"age": 130}}).json()["field"] == "body.age"
    assert shop.shopper("GET", path) == saved


def test_an_export_holds_every_revision(shop):
    _, path = save(shop)
    shop.shopper("PATCH", path, {"body": {"owns": [{"product": "jacket-a", "size": "L"}]}})
    revisions = shop.shopper("GET", f"{path}/export")["revisions"]
    assert [revision["answers"].keys() - QUIZ.keys() for revision in revisions] == [{"owns"}, set()]


def test_erasing_leaves_nothing_and_can_be_repeated(shop):
    saved, path = save(shop)
    shop.shopper("PATCH", path, {"body": PARTICIPANT})
    assert len(stored(shop, saved["id"])) == 2
    assert [shop.shopper.send("DELETE", path).status_code for _ in range(2)] == [204, 204]
    assert stored(shop, saved["id"]) == []
    assert (
        shop.shopper.send(
            "POST", "/v1/recommendations", {"product": "jacket-a", "body_id": saved["id"]}
        ).status_code
        == 404
    )


def test_an_expired_body_is_gone_though_its_item_is_still_there(shop, later):
    saved, path = save(shop)
    later(179 * DAY)
    assert shop.shopper("GET", path) == saved
    later(DAY + 1)
    assert [shop.shopper.send(method, path, {}).status_code for method in ("GET", "PATCH")] == [404, 404]
    assert len(stored(shop, saved["id"])) == 1


def test_the_id_is_stored_nowhere_and_is_not_in_the_token(shop):
    saved, _ = save(shop)
    secret = saved["id"].removeprefix("body_")
    assert len(secret) == 40 and secret not in repr(stored(shop, saved["id"]))
    token = verify(get_store(shop.name), shop.recommend(body_id=saved["id"])["token"])
    assert (token.body.hex(), token.revision, token.advised) == (reference(saved["id"]), 1, 3)


def test_a_store_saves_only_so_many_a_day(shop, new_shop, later):
    shop.settle(bodies_per_day=2)
    later(31)
    _, path = save(shop)
    shop.shopper("PATCH", path, {"body": {"age": 30}})
    refused = shop.shopper.send("POST", "/v1/bodies", {"body": QUIZ})
    assert refused.status_code == 429 and 0 < int(refused.headers["retry-after"]) <= DAY
    assert save(new_shop())[0]["id"]
    later(DAY)
    assert save(shop)[0]["id"]


def test_a_lower_body_days_applies_at_once_and_the_next_run_rewrites_the_stored_bodies(shop, later):
    old, old_path = save(shop)
    later(20 * DAY)
    recent, path = save(shop)
    shop.shopper("PATCH", path, {"body": {"age": 30}})
    later(5 * DAY)
    shop.settle(body_days=14)
    for method, tail in (("GET", ""), ("PATCH", ""), ("GET", "/export")):
        assert shop.shopper.send(method, old_path + tail, {}).status_code == 404
    expires = shop.shopper("GET", path)["expires"]
    assert abs(expires - (recent["expires"] - 166 * DAY)) < 60
    recalibrate(shop)
    assert [item.expires for item in stored(shop, old["id"])] == [old["expires"] - 166 * DAY]
    assert max(item.expires for item in stored(shop, recent["id"])) == expires
    shop.settle(body_days=180)
    assert shop.shopper("GET", path)["expires"] == expires


def test_a_late_repeat_of_a_scans_request_does_not_bring_an_erased_body_back(shop):
    request = scan_request()
    body = shop.shopper("POST", "/v1/scans", request)["body_id"]
    shop.shopper("DELETE", f"/v1/bodies/{body}")
    assert shop.shopper.send("POST", "/v1/scans", request).status_code == 404 and stored(shop, body) == []
