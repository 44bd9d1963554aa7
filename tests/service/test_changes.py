from tests.service.feedback_shop import history, recalibrate, send
from tests.shop import PARTICIPANT


def states(shop):
    return [change["state"] for change in shop.merchant("GET", "/v1/changes")]


def act(shop, result, action, body=None):
    return shop.merchant.send("POST", f"/v1/recalibrations/{result['run']}/garments/jacket-a/{action}", body)


def live(shop):
    return shop.merchant("GET", "/v1/garments/jacket-a")


def test_a_change_can_be_rejected_reopened_approved_and_undone(shop):
    shop.settle(approve_changes=True)
    send(shop, *history())
    result = recalibrate(shop)["jacket-a"]
    assert states(shop) == ["waiting"]
    for action, body, state in [
        ("decision", {"approve": False}, "rejected"),
        ("undo", None, "waiting"),
        ("decision", {"approve": True}, "live"),
        ("undo", None, "undone"),
        ("undo", None, "undone"),
    ]:
        assert act(shop, result, action, body).ok and states(shop) == [state]
    assert (live(shop)["learned"], live(shop)["pinned"], live(shop)["version"]) == (None, True, 3)
    recalibrate(shop), recalibrate(shop)
    assert states(shop) == ["paused", "undone"]


def test_undoing_keeps_the_merchants_edits_since(shop):
    send(shop, *history())
    result = recalibrate(shop)["jacket-a"]
    shop.merchant("PUT", "/v1/garments/jacket-a", live(shop)["garment"] | {"name": "Renamed", "stretch": 5})
    assert states(shop) == ["live"] and act(shop, result, "undo").ok
    assert (live(shop)["learned"], live(shop)["garment"]["name"]) == (None, "Renamed")


def test_a_change_that_a_restore_took_back_reads_as_undone(shop):
    send(shop, *history())
    recalibrate(shop)
    shop.merchant("POST", "/v1/garments/jacket-a/restore", {"version": 1})
    assert states(shop) == ["undone"]


def test_a_preview_of_a_live_garment_gives_what_shoppers_get(shop, forget_caches):
    send(shop, *history())
    recalibrate(shop)
    shop.merchant("PUT", "/v1/products/roomy", {"garment": "jacket-a", "runs": 2, "cut": "relaxed"})
    forget_caches()
    request = {"garment": live(shop)["garment"], "body": PARTICIPANT}
    plain = shop.merchant("POST", "/v1/previews", request)["advice"]
    for product in ("jacket-a", "roomy"):
        tried = shop.merchant("POST", "/v1/previews", request | {"replaces": "jacket-a", "product": product})
        assert tried["advice"]["sizes"] == shop.recommend(product)["sizes"] != plain["sizes"]
