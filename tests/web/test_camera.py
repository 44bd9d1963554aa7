"""The guided capture, with Chromium's fake camera showing the tests' simulated person."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.scanning import PICTURES, photos_of
from tests.web.conftest import CHROMIUM
from tests.web.shopping import Gate, based_on, consent, dialog, press, title

# Seconds pass in a tenth of the time, and the page notes its tones and its cameras.
WATCH = """
const [wait, open, play] = [setTimeout, MediaDevices.prototype.getUserMedia, OscillatorNode.prototype.start];
Object.assign(window, { tones: [], tracks: [] });
window.setTimeout = (act, ms) => wait(act, ms === 1000 ? 100 : ms);
OscillatorNode.prototype.start = function () { tones.push(this.frequency.value); play.call(this); };
MediaDevices.prototype.getUserMedia = async function (wanted) {
  const stream = await open.call(this, wanted);
  tracks.push(...stream.getTracks());
  return stream;
};
"""
CAMERA_IS_OFF = "() => tracks.length > 0 && tracks.every((track) => track.readyState === 'ended')"


@pytest.fixture(scope="module")
def scene(tmp_path_factory):
    """Chromium reads this file again for each frame, so the picture can be changed while the camera is on."""
    file = tmp_path_factory.mktemp("camera") / "scene.y4m"
    file.touch()

    def show(name):
        planes = Image.open(PICTURES / name).resize((900, 1200)).convert("YCbCr").split()
        frame = io.BytesIO()
        frame.write(b"YUV4MPEG2 W900 H1200 F5:1 Ip A1:1 C420jpeg\nFRAME\n")
        for plane, scale in zip(planes, (1, 2, 2), strict=True):
            frame.write(plane.reduce(scale).tobytes())
        with file.open("r+b") as video:
            video.write(frame.getvalue())

    show.file = file
    return show


@pytest.fixture(scope="module")
def executable():
    """The headless shell cannot be given leave to use a camera."""
    return CHROMIUM


@pytest.fixture(scope="module")
def browser_arguments(scene):
    return ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={scene.file}"]


@pytest.fixture
def page(page):
    page.add_init_script(WATCH)
    return page


def open_camera(page):
    page.context.grant_permissions(["camera"])
    consent(page)
    press(page, "Use the camera and timer")
    expect(page.locator("video")).to_have_js_property("paused", False)


def lean(page, beta):
    page.evaluate(
        "(beta) => dispatchEvent(new DeviceOrientationEvent('deviceorientation', {beta, gamma: 0}))", beta
    )


@pytest.mark.usefixtures("asked_for_photos")
def test_someone_alone_takes_both_views_with_one_tap(page, scene, shop, accessible):
    scene("side.jpg")
    open_camera(page)
    lean(page, 50)
    expect(dialog(page)).to_contain_text("The phone leans 40°. Stand it more upright")
    lean(page, 88)
    expect(dialog(page)).to_contain_text("The phone leans 2°, which is fine.")
    accessible()
    press(page, "Start the 10-second timer")
    expect(page.get_by_role("alert")).to_have_text("Face the camera squarely.")
    page.wait_for_function("() => tones.length === 12")
    assert page.evaluate("tones") == [660] * 7 + [880] * 3 + [1320, 220]

    scene("front.jpg")
    gate = Gate(page, "**/v1/scans/*/uploads", "POST")
    press(page, "Start the 10-second timer")
    front = gate.next()
    assert front.request.post_data_json["tilt"] == 2
    scene("side.jpg")
    front.continue_()
    gate.open()
    expect(dialog(page)).to_contain_text("Both photos were measured, and then deleted. We are now surer of")
    expect(based_on(page)).to_contain_text("Your photos")
    page.wait_for_function(CAMERA_IS_OFF)
    assert photos_of(shop) == []


@pytest.mark.usefixtures("asked_for_photos")
def test_closing_the_dialog_stops_the_timer_and_the_camera(page, scene):
    scene("front.jpg")
    open_camera(page)
    sent = []
    page.on("request", lambda request: sent.append(request.url))
    press(page, "Start the 10-second timer")
    page.keyboard.press("Escape")
    page.wait_for_function(CAMERA_IS_OFF)
    page.wait_for_timeout(1200)
    page.locator("easefit-size .open").click()
    expect(page.get_by_role("button", name="Use the camera and timer")).to_be_visible()
    assert [url for url in sent if "/v1/" in url] == [] and page.evaluate(CAMERA_IS_OFF)


@pytest.mark.usefixtures("asked_for_photos")
def test_with_no_leave_to_use_the_camera_she_can_still_send_a_file(page):
    consent(page)
    press(page, "Use the camera and timer")
    expect(page.get_by_role("alert")).to_contain_text("The camera could not be opened here.")
    page.get_by_label("Take a photo").set_input_files(PICTURES / "front.jpg")
    expect(title(page)).to_have_text("From the side")
