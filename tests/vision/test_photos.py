import numpy as np
import pytest
from PIL import Image, ImageEnhance, ImageFilter, ImageOps

from easefit.vision import photos
from easefit.vision.pose import SHOULDERS, find_pose
from easefit.vision.views import read_view
from tests.vision.sitter import encode, girths, outline, picture, refusal

FRONT, SIDE = picture("front.jpg"), picture("side.jpg")


def beside(left, right):
    pair = Image.new("RGB", (1000, 960))
    pair.paste(left.crop((110, 0, 610, 960)), (0, 0))
    pair.paste(right.crop((110, 0, 610, 960)), (500, 0))
    return pair


def behind_a_screen():
    photo = FRONT.copy()
    photo.paste((150, 110, 70), (150, 240, 570, 440))
    return photo


def cut_out():
    figure = FRONT.convert("RGBA")
    figure.putalpha(picture("front-mask.png"))
    return figure


@pytest.mark.parametrize(
    ("code", "photo"),
    [
        ("no_person", FRONT.crop((0, 0, 150, 960)).resize(FRONT.size)),
        ("no_person", Image.fromarray(np.random.default_rng(0).integers(0, 256, (400, 300, 3), np.uint8))),
        ("several_people", beside(FRONT, FRONT)),
        ("several_people", beside(SIDE, FRONT)),
        ("feet_cut_off", FRONT.crop((0, 0, 720, 720))),
        ("feet_cut_off", FRONT.crop((0, 0, 720, 840))),
        ("head_cut_off", FRONT.crop((0, 120, 720, 960))),
        ("head_cut_off", FRONT.crop((0, 190, 720, 960))),
        ("too_dark", ImageEnhance.Brightness(FRONT).enhance(0.1)),
        ("too_blurry", FRONT.filter(ImageFilter.GaussianBlur(11))),
        ("too_far", ImageOps.expand(FRONT.reduce(3), (240, 320), (210, 208, 202))),
        ("not_upright", FRONT.rotate(17, fillcolor="grey")),
        ("not_facing_camera", SIDE),
        ("body_hidden", picture("front-holding.jpg")),
        ("body_hidden", behind_a_screen()),
    ],
)
def test_a_photo_that_cannot_be_measured_is_refused_by_name(code, photo):
    assert refusal(photo) == code


def test_a_side_photo_needs_the_whole_head():
    assert refusal(SIDE.crop((0, 110, 720, 960)), "side") == "head_cut_off"


def test_a_slip_of_the_pose_model_is_no_refusal_if_the_mirror_image_passes(monkeypatch):
    marked = FRONT.copy()
    marked.paste("red", (0, 0, 20, 20))

    def with_shoulders_mixed_up(photo, square):
        pose = find_pose(photo, square)
        if photo.getpixel((0, 0)) == (255, 0, 0):
            pose.points[SHOULDERS, 0] = pose.points[SHOULDERS, 0].mean()
        return pose

    expected = read_view(encode(ImageOps.mirror(marked)), "front", silhouette=False)
    monkeypatch.setattr(photos, "find_pose", with_shoulders_mixed_up)
    assert read_view(encode(marked), "front", silhouette=False) == expected


def test_a_front_view_is_no_side_view():
    assert refusal(FRONT, "side") == "not_side_on"


@pytest.mark.parametrize(
    "photo",
    [
        ImageOps.mirror(FRONT),
        FRONT.reduce(2),
        FRONT.convert("L"),
        ImageOps.pad(FRONT, (1400, 960), color="grey", centering=(0.1, 0)),
        cut_out(),
    ],
    ids=["mirrored", "small", "grey", "off centre", "transparent ground"],
)
def test_two_photos_of_one_person_agree(photo):
    other = read_view(encode(photo), "front", silhouette=False)
    assert girths(other, weight=None) == pytest.approx(girths(outline("front.jpg"), weight=None), abs=3)


def test_the_pose_models_edge_lies_within_half_a_centimetre_of_the_true_one():
    found, true = (np.array(outline(name).edges)[[1, 5], 20:40] for name in ("front.jpg", "front-mask.png"))
    assert np.abs(found - true).mean() * 170 / 4000 < 0.5
