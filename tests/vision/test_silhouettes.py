import msgspec
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from easefit.vision.figures import find_figure
from easefit.vision.measure import measure
from easefit.vision.outline import UNIT, Outline
from easefit.vision.tracing import trace
from easefit.vision.views import read_view
from tests.vision.sitter import STATED, encode, girths, outline, picture, refusal

FRONT, SIDE = picture("front-mask.png"), picture("side-mask.png")


def painted(mask, *boxes, fill=255):
    mask = mask.copy()
    for box in boxes:
        ImageDraw.Draw(mask).rectangle(box, fill)
    return mask


def read(mask, view="front", format="PNG"):
    return read_view(encode(mask, format), view, silhouette=True)


def arms_pressed_in():
    """The trunk grows sideways until it meets the arms."""
    body = np.asarray(FRONT) > 127
    spanned = np.maximum.accumulate(body, 1) & np.maximum.accumulate(body[:, ::-1], 1)[:, ::-1]
    body[:600] = spanned[:600]
    return Image.fromarray(body)


def two():
    pair = Image.new("L", (1440, 960))
    pair.paste(FRONT, (0, 0))
    pair.paste(SIDE, (720, 0))
    return pair


def oval():
    mask = Image.new("L", FRONT.size)
    ImageDraw.Draw(mask).ellipse((250, 80, 470, 880), 255)
    return mask


@pytest.mark.parametrize(
    ("code", "view", "mask"),
    [
        ("no_person", "front", Image.new("L", FRONT.size)),
        ("no_person", "front", painted(Image.new("L", FRONT.size), (200, 100, 500, 900))),
        ("no_person", "side", painted(Image.new("L", FRONT.size), (300, 100, 420, 900))),
        ("no_person", "side", oval()),
        ("no_person", "front", Image.fromarray(np.random.default_rng(0).random((960, 720)) < 0.5)),
        ("not_a_silhouette", "front", picture("front.jpg")),
        ("not_a_silhouette", "front", ImageOps.invert(FRONT)),
        ("several_people", "front", two()),
        ("feet_cut_off", "front", FRONT.crop((0, 0, 720, 740))),
        ("feet_cut_off", "side", SIDE.crop((0, 0, 720, 740))),
        ("head_cut_off", "front", FRONT.crop((0, 140, 720, 960))),
        ("head_cut_off", "side", SIDE.crop((0, 140, 720, 960))),
        ("body_cut_off", "front", FRONT.crop((300, 0, 720, 960))),
        ("too_far", "front", ImageOps.expand(FRONT.reduce(6), 300)),
        ("not_upright", "front", ImageOps.flip(FRONT)),
        ("not_upright", "side", ImageOps.flip(SIDE)),
        ("not_upright", "front", FRONT.transpose(Image.Transpose.ROTATE_90)),
        ("not_upright", "front", FRONT.rotate(15)),
        ("not_facing_camera", "front", SIDE),
        ("not_side_on", "side", FRONT),
        ("arms_raised", "front", painted(FRONT, (5, 220, 715, 260))),
    ],
)
def test_a_silhouette_that_cannot_be_measured_is_refused_by_name(code, view, mask):
    assert refusal(mask, view, silhouette=True) == code


@pytest.mark.parametrize(
    "mask",
    [
        FRONT.crop(FRONT.getbbox()),
        ImageOps.expand(FRONT, (400, 100, 30, 0)),
        FRONT.reduce(2),
        FRONT.resize((2160, 2880)),
        ImageOps.mirror(FRONT),
        painted(FRONT, (20, 20, 26, 26), (560, 860, 660, 900)),
        painted(FRONT, (335, 380, 343, 388), fill=0),
        Image.merge("LA", (Image.new("L", FRONT.size, 255), FRONT)),
    ],
    ids=["tight", "padded", "small", "large", "mirrored", "speck and shoe", "pinhole", "transparent"],
)
def test_framing_and_litter_do_not_change_the_measurements(mask):
    assert girths(read(mask)) == pytest.approx(girths(outline("front-mask.png")), abs=1)


def test_arms_that_hide_the_trunk_widen_the_error_and_are_named():
    hidden, seen = (measure(front, None, **STATED) for front in (read(arms_pressed_in()), read(FRONT)))
    assert hidden.measurements["waist"].sd > seen.measurements["waist"].sd
    assert "arms" in hidden.hidden_by and not seen.hidden_by


def test_a_side_view_may_face_either_way():
    assert (
        np.abs(np.subtract(read(ImageOps.mirror(SIDE), "side").edges, outline("side-mask.png").edges)).max()
        <= 1
    )


def test_the_nearer_foot_may_leave_a_side_view():
    front, cut = outline("front-mask.png"), read(SIDE.crop((0, 0, 720, SIDE.getbbox()[3] - 20)), "side")
    assert girths(front, cut) == pytest.approx(girths(front, outline("side-mask.png")), abs=1.5)


def test_an_edge_is_placed_to_a_fraction_of_a_pixel():
    for extra in np.linspace(0, 1, 6):
        column = np.zeros((220, 60), np.uint8)
        column[10:210, 10:40], column[10:210, 40] = 255, round(255 * extra)
        back, front, _ = np.array(trace(column, "side", from_photo=False).edges)[:, 30]
        assert (front - back) / UNIT * 200 == pytest.approx(30 + extra, abs=0.15)


def test_a_figure_split_by_a_belt_stays_whole():
    split = np.asarray(painted(SIDE, (0, 430, 720, 436), fill=0))
    figure, box = find_figure(split, "side")
    assert (figure >= split).all()
    assert (box.left, box.top, box.right, box.bottom) == SIDE.getbbox()


def test_an_outline_is_a_few_kilobytes_of_json():
    for name in ("front.jpg", "side.jpg"):
        stored = msgspec.json.encode(outline(name))
        assert len(stored) < 4000
        assert msgspec.json.decode(stored, type=Outline) == outline(name)


def test_an_outline_keeps_no_profile_of_the_face():
    _, top, _, bottom = SIDE.getbbox()
    head = (0, 0, 720, top + round(0.15 * (bottom - top)))
    other = SIDE.copy()
    other.paste(ImageOps.mirror(SIDE.crop(head)), head)
    assert trace(np.asarray(other), "side", from_photo=False) == trace(
        np.asarray(SIDE), "side", from_photo=False
    )
