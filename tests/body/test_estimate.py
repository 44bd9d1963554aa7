import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import astuple, replace

from easefit.body import surveys
from easefit.body.answers import Answers, Body, understand
from easefit.body.conflicts import conflicts
from easefit.body.estimate import estimate
from easefit.body.measurements import INDEX
from easefit.body.photo import Measured, PhotoReading
from easefit.body.report import describe, likely_shape, name_shape
from easefit.body.shapes import SHAPES, shape_of
from easefit.errors import InputError

WOMAN = {"sex": "female", "height": 165, "weight": 62, "age": 30}
GIRTHS = ("bust", "waist", "hip")
READING = PhotoReading(
    sex="female", height=165, weight=62, shape={"pear": 0.8, "rectangle": 0.2},
    measurements={"bust": Measured(88, 2), "hip": Measured(103, 1.5)}, correlation=[[1, 0.2], [0.2, 1]],
)  # fmt: skip


def report(**answers):
    return describe(understand(Answers(**answers)))


def measured(name, **answers):
    return report(**answers).measurements[name]


@given(
    st.sampled_from(["female", "male", None]),
    st.integers(135, 215),
    st.integers(14, 90),
    st.integers(18, 100),
)
def test_any_adult_gets_an_estimate_that_grows_with_weight(sex, height, bmi, age):
    light, heavy = (
        report(sex=sex, height=height, weight=min(400, kg), age=age)
        for kg in np.multiply([1, 1.1], bmi * height**2 / 1e4)
    )
    for name in ("bust", "waist", "hip"):
        assert 45 < light.measurements[name].cm <= heavy.measurements[name].cm < 300
    assert sum(light.shape.probabilities.values()) == pytest.approx(1, abs=1e-3)


def test_the_three_waists_are_kept_apart():
    natural, navel, crest = (measured(name, **WOMAN).cm for name in ("waist", "waist_navel", "waist_iliac"))
    assert natural + 5 < navel < crest < navel + 3


def test_the_shoulder_is_a_tailors_as_in_the_fit_paper():
    assert measured("shoulder", sex="female", height=162.9, bust=85.2, waist=70.7).cm == pytest.approx(
        39.5, abs=1
    )


def test_what_was_measured_is_kept_and_narrows_the_rest():
    assert measured("waist", **WOMAN, waist=80).cm == 80
    assert measured("waist_navel", **WOMAN, waist=73).sd < 0.9 * measured("waist_navel", **WOMAN).sd


@pytest.mark.parametrize(
    ("question", "less", "more", "name"),
    [
        ("belly", "flat", "round", "waist"),
        ("hip_shape", "narrow", "wide", "hip"),
        ("bra", "34A", "34DD", "bust"),
        ("age", 20, 70, "waist"),
    ],
)
def test_each_answer_moves_what_it_speaks_of(question, less, more, name):
    low, high = (measured(name, **WOMAN | {question: answer}) for answer in (less, more))
    assert low.cm + 3 < high.cm


def test_sex_and_weight_can_be_left_out_at_the_cost_of_doubt():
    sds = [
        measured("hip", **{k: v for k, v in WOMAN.items() if k not in out}).sd
        for out in ((), ("sex",), ("weight",))
    ]
    assert sds[0] < sds[1] < sds[2]
    assert measured("neck", height=190, weight=90).cm == pytest.approx(
        measured("neck", sex="male", height=190, weight=90).cm, abs=0.1
    )


def test_outside_the_surveys_the_bust_is_more_doubtful_and_a_tape_is_asked_for():
    usual, large = report(**WOMAN), report(**WOMAN | {"weight": 150})
    spreads = [one.measurements["bust"].sd / one.measurements["bust"].cm for one in (usual, large)]
    assert spreads[1] > 1.4 * spreads[0]
    assert ([n.code for n in usual.notices], [n.code for n in large.notices]) == ([], ["beyond_surveys"])
    assert report(sex="female", height=160, weight=190, bust=165, waist=160, hip=185).shape


@pytest.mark.parametrize("child", [{"age": 12, "height": 150, "weight": 40}, {"height": 120, "weight": 25}])
def test_no_estimate_is_made_for_a_child(child):
    with pytest.raises(InputError, match="child"):
        report(**child)


@pytest.mark.parametrize(
    "odd", [{"waist": 115}, {"bra": "44F (UK)"}, {"inseam": 100}, {"weight": 130, "bust": 86, "hip": 92}]
)
def test_contradictory_answers_are_pointed_out(odd):
    assert "contradiction" in [notice.code for notice in report(**WOMAN | odd).notices]


def test_a_girth_that_can_only_be_inches_is_refused():
    with pytest.raises(InputError, match='"48in"'):
        report(sex="male", height=180, weight=125, bust=130, waist=48)


@pytest.mark.parametrize("sex", ["female", "male"])
def test_ordinary_bodies_are_seldom_called_contradictory(sex):
    names = ("height", "bust", "waist", "hip", "shoulder")
    people = surveys.sample(sex, 1000)[[INDEX[name] for name in names]].T
    assert sum(bool(conflicts(Body(sex=sex, tape=dict(zip(names, row, strict=True))))) for row in people) < 10


def test_a_photos_reading_is_taken_once_and_a_tape_outranks_it():
    seen = describe(Body(sex="female", weight=62, tape={"height": 165}, photo=READING))
    assert {name: seen.measurements[name] for name in READING.measurements} == READING.measurements
    taped = describe(Body(sex="female", weight=62, tape={"height": 165, "bust": 101}, photo=READING))
    assert (taped.measurements["bust"].cm, taped.notices[0].field) == (101, "bust")


def reading_of(body, surer):
    """What photos would say if they agreed with the body's estimate, and were so many times as sure."""
    at, state = [INDEX[name] for name in GIRTHS], estimate(body).state
    cm, covariance = np.exp(state.mean[at]), state.covariance[np.ix_(at, at)]
    sd = np.sqrt(np.diag(covariance))
    measurements = dict(zip(GIRTHS, map(Measured, cm, cm * sd / surer, strict=True), strict=True))
    return replace(READING, measurements=measurements, correlation=(covariance / np.outer(sd, sd)).tolist())


@given(st.integers(18, 85), st.sampled_from([None, "flat", "round"]), st.floats(0.5, 1))
def test_a_photo_that_shows_nothing_changes_nothing(age, belly, surer):
    told = Body(sex="female", weight=62, tape={"height": 165})
    plain = replace(told, age=age, belly=belly)
    seen = describe(replace(plain, photo=reading_of(told, surer)))
    assert seen.photos.narrowed == {}
    for name, expected in describe(plain).measurements.items():
        assert astuple(seen.measurements[name]) == pytest.approx(astuple(expected), abs=0.03)


@pytest.mark.parametrize("corrected", [{"sex": "male"}, {"weight": 64}, {"tape": {"height": 166}}])
def test_an_answer_that_is_corrected_after_the_photos_counts(corrected):
    told = Body(sex="female", weight=62, tape={"height": 165})
    plain = replace(told, **corrected)
    seen = describe(replace(plain, photo=reading_of(told, 1)))
    for name, expected in describe(plain).measurements.items():
        assert astuple(seen.measurements[name]) == pytest.approx(astuple(expected), abs=0.03)


@pytest.mark.parametrize(("weight", "doubted"), [(55, []), (72, []), (137, ["weight"])])
def test_a_weight_that_is_given_after_the_photos_is_checked_against_them(weight, doubted):
    told = Body(sex="female", weight=62, tape={"height": 165})
    unweighed = replace(reading_of(told, 1), weight=None)
    assert [notice.field for notice in conflicts(replace(told, weight=weight, photo=unweighed))] == doubted


def test_a_photo_counts_for_less_than_a_silhouette_with_the_same_reading():
    told = Body(sex="female", weight=62, tape={"height": 165})
    readings = READING, replace(READING, from_photo=True), None
    silhouette, photo, neither = (describe(replace(told, photo=r)).measurements["hip"].sd for r in readings)
    assert silhouette < photo < neither


def test_age_counts_for_less_as_the_photos_show_more():
    told = Body(sex="female", weight=62, tape={"height": 165})
    gaps = [
        np.diff([describe(replace(told, age=age, photo=photo)).measurements["waist"].cm for age in (22, 70)])
        for photo in (reading_of(told, surer) for surer in (1, 1.3, 2, 10))
    ]
    assert gaps[0] > gaps[1] > gaps[2] > 1 > gaps[3] > 0


@pytest.mark.parametrize("garments_sex", ["female", "male"])
def test_cuts_are_matched_to_the_shape_that_her_photos_gave(garments_sex):
    body = Body(weight=62, tape={"height": 165}, photo=replace(READING, sex=None))
    assert likely_shape(body, garments_sex) == describe(body).shape


def test_the_photos_and_the_other_answers_name_the_shape_together():
    girths = {"bust": Measured(86, 2), "waist": Measured(78, 2), "hip": Measured(99, 2)}
    photo = replace(READING, measurements=girths, correlation=np.eye(3).tolist(), shape={"round": 1})
    flat, rounded = (
        describe(Body(sex="female", weight=62, tape={"height": 165}, belly=belly, photo=photo)).shape
        for belly in ("flat", "round")
    )
    assert rounded.label == "pear" and rounded.probabilities["pear"] > flat.probabilities["pear"]


@pytest.mark.parametrize(
    ("probabilities", "label", "also"),
    [
        ({"hourglass": 0.9, "pear": 0.1}, "hourglass", None),
        ({"hourglass": 0.55, "rectangle": 0.45}, "hourglass", "rectangle"),
        ({"hourglass": 0.5, "pear": 0.35, "rectangle": 0.15}, "pear", "hourglass"),
        ({"rectangle": 0.6, "hourglass": 0.25, "pear": 0.15}, "rectangle", None),
    ],
)
def test_a_rare_shape_is_named_when_it_comes_close_and_a_likely_second_is_named_too(
    probabilities, label, also
):
    named = name_shape(probabilities)
    assert (named.label, named.also) == (label, also)


@pytest.mark.parametrize(("height", "weight"), [(175, 62), (165, 72)])
def test_a_reading_is_dropped_when_its_height_or_weight_is_changed(height, weight):
    seen, plain = (
        describe(Body(sex="female", weight=weight, tape={"height": height}, photo=p)) for p in (READING, None)
    )
    assert (seen.measurements, seen.shape) == (plain.measurements, plain.shape)
    assert seen.notices[0].code == "photos_unused"


@pytest.mark.parametrize(
    ("sex", "girths", "shape"),
    [
        ("female", (96, 70, 98), "hourglass"),
        ("female", (86, 78, 99), "pear"),
        ("female", (104, 85, 92), "inverted_triangle"),
        ("female", (92, 78, 96), "rectangle"),
        ("female", (104, 110, 106), "round"),
        ("male", (106, 84, 98), "inverted_triangle"),
        ("male", (100, 90, 99), "rectangle"),
        ("male", (108, 112, 106), "round"),
        ("male", (92, 86, 100), "pear"),
    ],
)
def test_one_rule_names_the_shape(sex, girths, shape):
    assert SHAPES[shape_of(sex, *girths)] == shape
    assert report(sex=sex, **dict(zip(("bust", "waist", "hip"), girths, strict=True))).shape.label == shape


def test_a_bare_french_bra_size_is_pointed_out_and_a_wrong_one_is_blamed():
    assert "FR" in report(**WOMAN, bra="90B").notices[0].message
    assert report(**WOMAN, bra="75B").notices == report(**WOMAN | {"weight": 85}, bra="90B").notices == []
    assert report(**WOMAN, bra="US 44D").notices[0].field == "bra"
