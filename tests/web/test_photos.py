import json

from playwright.sync_api import expect

from easefit.home import HOME
from easefit.vision.refusals import ADVICE
from tests.scanning import PICTURES, photos_of
from tests.web.shopping import (
    Gate,
    based_on,
    button,
    consent,
    dialog,
    fill,
    kept,
    press,
    set_attribute,
    title,
)


def send(page, view, name):
    expect(title(page)).to_have_text(f"From the {view}")
    page.get_by_label("Choose a photo").set_input_files(PICTURES / name)


def test_each_view_is_judged_at_once_and_the_result_says_that_photos_were_used(
    page, asked_for_photos, shop, accessible
):
    consent(page)
    accessible()
    assert kept(shop) == []
    send(page, "front", "side.jpg")
    expect(page.get_by_role("alert")).to_have_text("Face the camera squarely.")
    send(page, "front", "front.jpg")
    send(page, "side", "side.jpg")
    expect(dialog(page)).to_contain_text("Both photos were measured")
    expect(based_on(page)).to_contain_text("Your photos")
    assert photos_of(shop) == []


def test_she_is_told_when_the_script_or_a_photo_fails_and_that_none_was_used(page, asked_for_photos, shop):
    page.route("**/web/photos.js*", lambda route: route.abort(), times=1)
    press(page, "Use photos")
    expect(page.get_by_role("alert")).to_contain_text("That didn’t work.")
    press(page, "Back")
    consent(page)
    send(page, "front", "front.heic")
    expect(page.get_by_role("alert")).to_contain_text("Choose a JPEG")
    assert kept(shop) == []
    page.route("**/v1/scans", lambda route: route.abort())
    send(page, "front", "front.jpg")
    expect(page.get_by_role("alert")).to_contain_text("That didn’t work.")
    press(page, "Skip")
    expect(dialog(page)).to_contain_text("No new photo was used.")
    expect(based_on(page)).not_to_contain_text("photos")


def test_a_heic_that_the_browser_can_open_is_sent_as_a_jpeg_and_the_side_can_be_skipped(
    page, asked_for_photos
):
    """Chromium has no HEIC decoder, so a stand-in gives the same picture, as Safari's decoder would."""
    consent(page)
    expect(page.get_by_label("Choose a photo")).to_have_attribute("accept", "image/jpeg,image/png,image/webp")
    page.evaluate(
        """async (jpeg) => {
          const decoded = await createImageBitmap(new Blob([new Uint8Array(jpeg)]));
          window.createImageBitmap = async () => decoded;
        }""",
        list((PICTURES / "front.jpg").read_bytes()),
    )
    gate = Gate(page, "**/v1/scans/*")
    send(page, "front", "front.heic")
    expect(title(page)).to_have_text("Measuring…")
    press(page, "Close")
    press(page, "Find my size")  # the size from before the photo is not shown meanwhile
    gate.open()
    expect(title(page)).to_have_text("From the side")
    expect(button(page)).to_contain_text("Your size")
    press(page, "Skip")
    expect(dialog(page)).to_contain_text("Only the photo from the front was used.")
    expect(based_on(page)).to_contain_text("Your photos")


def test_each_refusal_says_in_her_language_what_to_do(page, asked_for_photos):
    expected = {
        "retake_file": "not_an_image heic_not_supported damaged_image image_too_large image_too_small",
        "retake_light": "too_dark too_blurry",
        "retake_frame": "no_person several_people too_far",
        "retake_room": "head_cut_off feet_cut_off body_cut_off",
        "retake_pose": "not_upright",
        "retake_facing": "not_facing_camera",
        "side_how": "not_side_on",
        "retake_arms": "arms_touching_body arms_raised",
        "retake_hidden": "body_hidden",
        "retake_same": "different_people",
        "retake_answers": "contradicts_height_and_weight",
    }
    keys = {code: key for key, codes in expected.items() for code in codes.split()}
    assert ADVICE.keys() - keys.keys() == {"not_a_silhouette"}
    german = json.loads((HOME / "web/public/languages/de.json").read_bytes())["photos"]
    set_attribute(page, "lang", "de")
    page.get_by_role("button", name="Ihre Größe").click()
    press(page, "Fotos verwenden")
    expect(page.get_by_role("checkbox")).to_have_count(2)
    for box in page.get_by_role("checkbox").all():
        box.check()
    press(page, "Weiter")
    gate = Gate(page, "**/v1/scans/*", "GET")
    for code in keys:
        page.get_by_label(german["library"]).set_input_files(PICTURES / "side.jpg")
        poll = gate.next()
        refused = {"status": "needs_retake", "views": {}, "refusals": [{"code": code, "view": "front"}]}
        poll.fulfill(response=poll.fetch(), json=refused)
        expect(page.get_by_role("alert")).to_have_text(german[keys[code]])


def test_when_the_views_do_not_match_she_can_take_the_front_again(page, asked_for_photos):
    consent(page)
    send(page, "front", "front-at-home.jpg")
    send(page, "side", "side.jpg")
    press(page, "Take both photos again")
    send(page, "front", "front.jpg")
    send(page, "side", "side.jpg")
    expect(dialog(page)).to_contain_text("Both photos were measured")


def test_a_weight_that_the_photo_contradicts_can_be_corrected_from_there(page, asked_for_photos):
    press(page, "Change my answers")
    fill(page, {"Weight kg": "140"})
    consent(page)
    send(page, "front", "front.jpg")
    expect(page.get_by_role("alert")).to_contain_text("Check the height and weight")
    press(page, "Change my answers")
    fill(page, {"Weight kg": "64"})
    consent(page)
    send(page, "front", "front.jpg")
    expect(title(page)).to_have_text("From the side")
