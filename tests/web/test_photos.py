from playwright.sync_api import expect

from tests.scanning import PICTURES, photos_of
from tests.web.shopping import Gate, based_on, button, consent, dialog, kept, press, title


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
