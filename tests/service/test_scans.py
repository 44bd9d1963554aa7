import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from easefit.service.shoppers import photos
from easefit.service.shoppers.uploads import keys_in
from easefit.storage.files import PHOTOS
from easefit.storage.scans import SCAN_TIMEOUT, SIDE_TIMEOUT, UPLOAD_SECONDS
from tests.scanning import STATED, photos_of, picture, s3_event, scan_request, settled, upload
from tests.service.test_bodies import stored


def start(shop, **changes):
    return shop.shopper("POST", "/v1/scans", scan_request(**changes))


def send(shop, scan, view, name=None):
    assert upload(scan["uploads"][view], picture(name or f"{view}-mask.png")).status_code == 204
    return settled(shop, scan)


def renew(shop, scan, view, **options):
    return shop.shopper("POST", f"/v1/scans/{scan['id']}/uploads", {"view": view} | options)


@pytest.fixture
def scan(shop):
    return start(shop, silhouettes=True)


@pytest.fixture(scope="module")
def both_views():
    from easefit.vision.measure import measure
    from easefit.vision.views import read_view

    outlines = [read_view(picture(f"{view}-mask.png"), view, silhouette=True) for view in ("front", "side")]
    return pytest.approx(measure(*outlines, **STATED).measurements["hip"].cm, abs=0.011)


def hip(record):
    return record["result"]["measurements"]["hip"]["cm"]


def test_two_jpegs_become_a_body_and_a_size(shop):
    scan = start(shop)
    assert (scan["status"], scan["poll_after"]) == ("pending", 1)
    assert send(shop, scan, "side", "side.jpg")["status"] == "pending"
    done = send(shop, scan, "front", "front.jpg")
    assert (done["status"], done["poll_after"], done["result"]["from_photos"]) == ("done", None, True)
    advice = shop.recommend(body_id=done["body_id"])
    assert advice["size"] and advice["sizes"] != shop.recommend(body=STATED)["sizes"]
    export = shop.shopper("GET", f"/v1/bodies/{done['body_id']}/export")
    assert export["revisions"][0]["photo_source"]["consent_version"] == "2027-01"
    assert export["scans"][0]["consented"] == pytest.approx(time.time(), abs=120)


def test_a_strangers_side_view_is_refused_and_the_front_view_says_what_it_added(shop):
    scan = start(shop, tilt=18)
    send(shop, scan, "front", "front-at-home.jpg")
    (refusal,) = send(shop, scan, "side", "side-of-another.jpg")["refusals"]
    assert (refusal["view"], refusal["code"]) == ("side", "different_people")
    assert "clothes" in shop.shopper("GET", f"/v1/bodies/{scan['body_id']}")["photos"]["hidden_by"]
    export = shop.shopper("GET", f"/v1/bodies/{scan['body_id']}/export")
    assert export["scans"][0]["views"]["front"]["outline"]["tilt"] == 18


def test_a_front_view_alone_gives_a_shape(shop):
    done = send(shop, start(shop, body={}, side=False, silhouettes=True), "front")
    assert done["result"]["shape"]["label"] and done["result"]["measurements"] == {}


def test_a_scan_refines_a_saved_body(shop, both_views):
    saved = shop.shopper("POST", "/v1/bodies", {"body": STATED})
    scan = start(shop, body=None, body_id=saved["id"], silhouettes=True)
    send(shop, scan, "front")
    assert (hip(send(shop, scan, "side")), scan["body_id"]) == (both_views, saved["id"])


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"adult": False}, "adult"),
        ({"consent": None}, "consent"),
        ({"request_id": "1"}, "request_id"),
        ({"body": {"age": 16}}, "body.age"),
    ],
)
def test_a_scan_needs_consent_and_an_adult(shop, change, field):
    assert shop.shopper.send("POST", "/v1/scans", scan_request(**change)).json()["field"] == field


def test_a_store_can_turn_photos_off(shop, later):
    shop.settle(photos=False)
    later(31)
    assert shop.shopper.send("POST", "/v1/scans", scan_request()).json()["code"] == "photos_off"


def test_creating_twice_gives_one_scan_and_counts_once(shop, later):
    shop.settle(scans_per_day=1)
    later(31)
    request = scan_request()
    assert len({shop.shopper("POST", "/v1/scans", request)["id"] for _ in range(3)}) == 1
    assert shop.shopper.send("POST", "/v1/scans", scan_request()).status_code == 429


def test_a_url_is_limited_in_size_and_to_its_key(shop, scan):
    post = scan["uploads"]["front"]
    assert post["expires_in"] == UPLOAD_SECONDS
    assert upload(post, bytes(post["max_bytes"] + 1)).status_code == 400
    assert upload(post | {"fields": post["fields"] | {"key": "uploads/other"}}, b"x").status_code == 403
    assert photos_of(shop) == []


def test_a_renewed_url_leaves_an_accepted_view_alone(shop, scan, both_views):
    send(shop, scan, "front")
    assert renew(shop, scan, "front")["uploads"] == {}
    assert hip(send(shop, renew(shop, scan, "side"), "side")) == both_views


def test_a_refused_view_is_named_and_can_be_retaken(shop, scan, both_views):
    send(shop, scan, "side")
    refused = send(shop, scan, "front", "person.json")
    assert (refused["status"], refused["views"]) == ("needs_retake", {"front": "refused", "side": "accepted"})
    assert refused["refusals"] == [
        {"code": "not_an_image", "view": "front", "advice": "Send a JPEG, PNG or WebP picture."}
    ]
    assert hip(send(shop, renew(shop, scan, "front"), "front")) == both_views


def test_a_heic_upload_is_refused_by_name(shop, scan):
    (refusal,) = send(shop, scan, "front", "front.heic")["refusals"]
    assert refusal["code"] == "heic_not_supported" and "JPEG" in refusal["advice"]


def test_one_view_of_a_finished_scan_can_be_retaken(shop, scan, both_views):
    send(shop, scan, "front")
    send(shop, scan, "side")
    again = renew(shop, scan, "side", retake=True)
    assert again["status"] == "pending"
    assert send(shop, scan, "side")["status"] == "pending"  # the first attempt's URL no longer counts
    assert hip(send(shop, again, "side")) == both_views


def test_a_result_that_contradicts_the_stated_weight_is_not_given(shop):
    refused = send(shop, start(shop, body=STATED | {"weight": 170}, silhouettes=True, side=False), "front")
    assert (refused["refusals"][0]["code"], refused["result"]) == ("contradicts_height_and_weight", None)
    assert shop.shopper("GET", f"/v1/bodies/{refused['body_id']}")["from_photos"] is False


def test_a_side_that_never_comes_ends_in_a_front_only_result_that_a_late_one_leaves_alone(shop, scan, later):
    assert send(shop, scan, "front")["status"] == "pending"
    later(SIDE_TIMEOUT + 1)
    done = settled(shop, scan)
    assert (done["status"], done["views"]["side"], done["result"]["from_photos"]) == ("done", "waiting", True)
    assert send(shop, scan, "side") == done


def test_a_scan_with_no_upload_fails_in_time(shop, scan, later):
    later(SCAN_TIMEOUT + 1)
    failed = settled(shop, scan)
    assert (failed["status"], failed["refusals"][0]["code"]) == ("failed", "no_upload")


def test_duplicate_and_simultaneous_events_give_one_right_result(shop, stack, both_views):
    for _ in range(3):
        scan = start(shop, silhouettes=True)
        for view, post in scan["uploads"].items():
            PHOTOS.write(post["fields"]["key"], picture(f"{view}-mask.png"))
        events = [s3_event(post) for post in scan["uploads"].values()] * 3
        with ThreadPoolExecutor(6) as pool:
            list(pool.map(lambda event: stack.functions.invoke("PhotoFunction", event), events))
        done = settled(shop, scan)
        assert (done["status"], hip(done)) == ("done", both_views)
        stack.functions.invoke("PhotoFunction", events[0])
        assert settled(shop, scan) == done


def test_a_crash_on_every_try_fails_the_scan_and_deletes_the_photo(shop, scan, monkeypatch, capfd):
    def crash(*_args, **_options):
        raise MemoryError("bust 91.25")

    with monkeypatch.context() as patch:
        patch.setattr(photos, "read_view", crash)
        send(shop, scan, "front")
        for _ in range(200):  # the picture goes first, then the scan
            if (failed := settled(shop, scan))["status"] != "pending":
                break
            time.sleep(0.02)
    assert (failed["status"], failed["refusals"][0]["code"]) == ("failed", "processing_failed")
    assert "91.25" not in "".join(capfd.readouterr())
    assert send(shop, renew(shop, scan, "front"), "front")["views"]["front"] == "accepted"


def test_erasing_reaches_a_scan_in_flight(shop, scan):
    send(shop, scan, "front")
    PHOTOS.write(scan["uploads"]["side"]["fields"]["key"], picture("side-mask.png"))
    shop.shopper("DELETE", f"/v1/bodies/{scan['body_id']}")
    assert photos_of(shop) == []
    assert send(shop, scan, "side")["code"] == "unknown_scan"
    assert stored(shop, scan["body_id"]) == []


def test_keys_arrive_url_encoded():
    assert keys_in({"Records": [{"s3": {"object": {"key": "uploads/a+b%2Bc%C3%A9"}}}]}) == ["uploads/a b+cé"]
    assert keys_in({"Event": "s3:TestEvent"}) == []
