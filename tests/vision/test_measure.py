import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image, ImageFilter

from easefit.body.measurements import MEASUREMENTS
from easefit.body.shapes import SHAPES
from easefit.errors import InputError
from easefit.vision.measure import measure
from easefit.vision.network import OUTPUTS, run
from easefit.vision.outline import HEAD_LEVELS, LEVELS
from easefit.vision.refusals import PhotoRefused
from easefit.vision.views import read_view
from tests.vision.sitter import PERSON, STATED, encode, girths, outline, picture

TRUTH = PERSON["measurements"]
AT_HOME = ("front-at-home.jpg", "side-at-home.jpg")


def reading(front="front-mask.png", side="side-mask.png", **stated):
    return measure(outline(front), side and outline(side), **(STATED | stated))


def spread(reading):
    return sum(reading.measurements[name].sd for name in ("bust", "waist", "hip"))


def edited(view, edit):
    return read_view(encode(edit(picture(f"{view}-mask.png"))), view, silhouette=True)


def stouter(share):
    return [
        edited(view, lambda m: m.resize((round(m.width * share), m.height))) for view in ("front", "side")
    ]


def in_loose_clothes(mask):
    """Cloth stands 2 cm off the body, from the shoulders to the ankles, and hangs from what juts out."""
    loose, bare = np.array(mask.filter(ImageFilter.MaxFilter(17))), np.array(mask)
    middle = slice(270, 440)
    loose[330:470, middle] = np.maximum.accumulate(loose[330:470, middle])
    loose[640:790] = np.maximum.accumulate(loose[640:790])
    bare[215:790] = loose[215:790]
    return Image.fromarray(bare)


@pytest.mark.parametrize(
    "views", [("front.jpg", "side.jpg"), ("front-mask.png", "side-mask.png"), ("front.jpg", None), AT_HOME]
)
def test_the_truth_lies_within_the_error_bars(views):
    measurements = reading(*views).measurements
    assert {"bust", "waist", "waist_navel", "hip"} <= set(measurements) <= set(MEASUREMENTS)
    for name, measured in measurements.items():
        assert abs(measured.cm - TRUTH[name]) < 2.5 * measured.sd < 0.15 * measured.cm, name


def test_a_front_photo_alone_gives_a_shape_and_no_lengths():
    alone = reading("front.jpg", None, sex=None, height=None, weight=None)
    assert (alone.measurements, alone.correlation) == ({}, [])
    assert set(alone.shape) == set(SHAPES)
    assert sum(alone.shape.values()) == pytest.approx(1, abs=1e-3)


@pytest.mark.parametrize(("share", "shape"), [(0.88, "hourglass"), (1.12, "rectangle")])
def test_the_waist_decides_between_hourglass_and_rectangle(share, shape):
    front = outline("front-mask.png")
    edges = np.array(front.edges, float)
    edges[[1, 5]] *= 1 + (share - 1) * np.exp(-(((np.arange(HEAD_LEVELS, LEVELS) - 38) / 6) ** 2))
    front = replace(front, edges=tuple(map(tuple, edges.round().astype(int).tolist())))
    assert measure(front, None, sex="female", height=None, weight=None).shape[shape] > 0.7


def test_a_weight_without_a_height_is_not_used():
    assert reading(height=None) == reading(height=None, weight=None)


def test_a_side_view_and_a_weight_each_narrow_the_error_bars():
    assert spread(reading()) < spread(reading(weight=None)) < spread(reading(side=None, weight=None))


def test_loose_clothing_widens_the_error_bars():
    loose = [edited(view, in_loose_clothes) for view in ("front", "side")]
    assert spread(measure(*loose, **STATED)) > 1.1 * spread(reading())


def test_a_loose_top_with_arms_down_before_a_phone_on_the_floor_is_measured_less_surely():
    at_home, as_asked = reading(*AT_HOME), reading("front.jpg", "side.jpg")
    assert spread(at_home) > 1.1 * spread(as_asked)
    assert (at_home.hidden_by, as_asked.hidden_by) == (["arms", "clothes", "camera"], [])


def test_the_phones_tilt_tells_where_the_camera_stood():
    views = [outline(name) for name in AT_HOME]
    up, down = (measure(*(replace(view, tilt=tilt) for view in views), **STATED) for tilt in (18, -18))
    assert up.measurements["inseam"].cm < down.measurements["inseam"].cm


@pytest.mark.parametrize("side", ["side-of-another.jpg", "side-at-home.jpg"], ids=["build", "clothes"])
def test_views_of_plainly_different_people_are_refused(side):
    with pytest.raises(PhotoRefused) as caught:
        reading("front.jpg", side)
    assert (caught.value.code, caught.value.view) == ("different_people", "side")


def test_the_sex_may_be_left_out():
    views = outline("front-mask.png"), outline("side-mask.png")
    assert girths(*views, sex=None) == pytest.approx(girths(*views), abs=1)


def test_a_taller_person_with_the_same_outline_is_larger():
    sizes = [girths(outline("front-mask.png"), height=height, weight=None) for height in range(145, 200, 6)]
    assert (np.diff(sizes, axis=0) > 0).all()


def test_a_broader_outline_is_larger():
    sizes = [girths(*stouter(share), weight=None) for share in (0.94, 1, 1.1, 1.2)]
    assert (np.diff(sizes, axis=0) > 2).all()


@pytest.mark.parametrize("stated", [{"weight": 140}, {"weight": 35}, {"height": 125}])
def test_a_height_and_weight_that_the_outline_contradicts_are_refused(stated):
    with pytest.raises(PhotoRefused) as caught:
        reading(**stated)
    assert (caught.value.code, caught.value.view) == ("contradicts_height_and_weight", "front")


def test_the_side_view_is_blamed_for_a_contradiction_that_the_front_view_alone_does_not_give(monkeypatch):
    def heavier_from_the_side(front, side, *stated):
        prediction = run(front, side, *stated)
        prediction.mean[OUTPUTS.index("weight")] += 1 if side else 0
        return prediction

    monkeypatch.setattr("easefit.vision.measure.run", heavier_from_the_side)
    with pytest.raises(PhotoRefused) as caught:
        reading()
    assert (caught.value.code, caught.value.view) == ("contradicts_height_and_weight", "side")


def test_the_errors_correlations_are_a_correlation_matrix():
    correlation = np.array(reading(sex=None).correlation)
    assert correlation == pytest.approx(correlation.T)
    assert np.diag(correlation) == pytest.approx(1)
    assert np.linalg.eigvalsh(correlation).min() > 0


def test_the_views_cannot_be_swapped():
    with pytest.raises(ValueError, match="front outline"):
        reading("side-mask.png", "front-mask.png")


@pytest.mark.parametrize("value", [float("nan"), float("inf"), 0, -1])
@pytest.mark.parametrize("name", ["height", "weight"])
def test_a_stated_figure_that_is_no_figure_is_refused(name, value):
    with pytest.raises(InputError, match=name):
        reading(**{name: value})
