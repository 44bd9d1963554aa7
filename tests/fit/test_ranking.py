from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from easefit.body.answers import Body
from easefit.fit.advice import advise
from easefit.fit.examples import example
from easefit.fit.garment import Garment
from easefit.fit.pattern import make_pattern
from easefit.fit.ranking import Offer, rank
from tests.fit.garments import garments, sample, tapes
from tests.shop import PARTICIPANT

DRESS = Garment(
    sizes=["One"], sex="female", body={"bust": [(80, 110)], "waist": [(60, 110)], "hip": [(85, 120)]}
)


@given(
    st.lists(garments(), min_size=1, max_size=6),
    tapes,
    st.integers(1, 9),
    st.sampled_from([None, ["1", "2"]]),
)
def test_a_ranking_gives_each_product_what_a_recommendation_would(several, tape, known, stock):
    body = Body(tape=dict(list(tape.items())[:known]))
    offers = [
        Offer(str(at), make_pattern(garment), stock)
        for at, garment in enumerate([*several, example("jacket-b")])
    ]
    for product in rank(offers, body).products:
        advice = advise(offers[int(product.product)].pattern, body, stock)
        assert (product.size, product.outcome) == (advice.size, advice.outcome)


def test_the_best_fit_is_first_then_out_of_stock_then_what_does_not_fit():
    jacket = make_pattern(example("jacket-a"))
    offers = [
        Offer("huge", make_pattern(Garment(sizes=["One"], body={"bust": [140]}))),
        Offer("sold out", jacket, []),
        Offer("near", jacket, ["L"]),
        Offer("right", jacket),
    ]
    products = rank(offers, Body(tape=PARTICIPANT)).products
    assert [(p.product, p.size) for p in products] == [
        ("right", "M"),
        ("near", "L"),
        ("sold out", None),
        ("huge", None),
    ]
    assert products[0].reason.startswith("M fits at the bust, waist and shoulders")


def test_between_equal_fits_the_cut_that_suits_the_shape_comes_first_and_says_why():
    offers = [Offer(tag, make_pattern(replace(DRESS, tags=[tag]))) for tag in ("tapered", "a_line", "wrap")]
    pear = rank(offers, Body(tape={"bust": 86, "waist": 82, "hip": 102})).products
    hourglass = rank(offers, Body(tape={"bust": 98, "waist": 70, "hip": 100})).products
    assert (pear[0].product, hourglass[0].product) == ("a_line", "wrap")
    assert "A-line" in pear[0].reason and "pear" not in pear[0].reason
    assert [p.suits and (p.suits.tag, p.suits.shape) for p in pear] == [("a_line", "pear"), None, None]


def test_a_suiting_cut_does_not_outrank_a_better_fit():
    tight = replace(DRESS, tags=["a_line"], body=DRESS.body | {"hip": [(85, 98)]})
    offers = [Offer("styled", make_pattern(tight)), Offer("plain", make_pattern(DRESS))]
    assert rank(offers, Body(tape={"bust": 86, "waist": 82, "hip": 102})).products[0].product == "plain"


def test_the_next_question_is_one_that_the_chart_turns_on():
    body, tee, tops = (
        Body(sex="male", weight=80, tape={"height": 180}),
        sample("tee-flat.tsv"),
        sample("tops.csv"),
    )
    asked = advise(make_pattern(tee), body).next_question
    assert asked.field == "bust" and 0.01 < asked.gain < 0.5
    assert advise(make_pattern(tee), replace(body, tape=body.tape | {"bust": 100})).next_question is None
    assert advise(
        make_pattern(tops), Body(tape={"height": 165}), skip=["bust", "waist", "hip"]
    ).next_question.field in ("weight", "bra", "usual_size")
    woman = Body(weight=63, tape={"height": 165})
    assert advise(
        make_pattern(tops), woman, skip=["bust", "waist", "hip", "usual_size"]
    ).next_question.field in (
        "bra",
        "belly",
    )


def test_a_build_outside_the_surveys_is_advised_and_asked_for_a_tape():
    plus = Garment(sizes=["A", "B", "C"], sex="female", body={"bust": [(110, 125), (125, 140), (140, 160)]})
    advice = advise(make_pattern(plus), Body(weight=140, tape={"height": 165}))
    assert (advice.size, advice.next_question.field, advice.notices[0].code) == (
        "B",
        "bust",
        "beyond_surveys",
    )
