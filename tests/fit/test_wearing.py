"""The size that a shopper would keep: the shipped default, her usual size, and a product's own fit."""

import random

import pytest
from msgspec.structs import replace

from easefit.body.answers import Body
from easefit.body.estimate import estimate
from easefit.errors import InputError
from easefit.fit.advice import advise
from easefit.fit.axes import axes_of
from easefit.fit.examples import EXAMPLES, example
from easefit.fit.garment import Clientele, Garment, Learned, ProductFit
from easefit.fit.pattern import make_pattern
from easefit.fit.ranking import Offer, rank
from easefit.fit.scorer import score
from easefit.fit.tuning import PastOrder, StoreGarment, Tuning, department
from easefit.fit.wearer import SHOPPERS_AGE
from tests.fit.garments import CHARTS, sample

BUSTS = [81 + 2.5 * at for at in range(6)] + [97.5 + 4 * at for at in range(8)]


def dresses(sizes, roomier=0, **fields):
    body = {
        point: [cm + more + roomier for cm in BUSTS]
        for point, more in (("bust", 0), ("waist", -19), ("hip", 8))
    }
    return Garment(sizes=sizes, body=body, sex="female", category="dress", **fields)


NUMBERS = dresses([str(2 * at) for at in range(len(BUSTS))])
NAMED = replace(NUMBERS, sizes=list("abcdefghijknop"))
OFF = Tuning(defaults=False)


def women(bmi=(19, 29), **fields):
    chance = random.Random(0)
    heights = [chance.uniform(152, 180) for _ in range(30)]
    return [
        Body(weight=chance.uniform(*bmi) * (cm / 100) ** 2, tape={"height": cm}, **fields) for cm in heights
    ]


def place(garment, body, **options):
    return advise(make_pattern(garment), body, **options).sizes[0].position


def test_us_numbers_lean_smaller_than_their_chart_and_say_so():
    moves = [place(NUMBERS, body) - place(NUMBERS, body, tuning=OFF) for body in women()]
    assert max(moves) <= 0 and -2 < sum(moves) / len(moves) < -0.5
    assumed = [advise(make_pattern(NUMBERS), women()[0], tuning=one).assumed for one in (Tuning(), OFF)]
    assert len(assumed[0]) == len(assumed[1]) + 1 and "label" in assumed[0][-1]


@pytest.mark.parametrize(
    ("garment", "bodies"),
    [
        (NAMED, women()),
        (replace(NUMBERS, usual_labels=False), women()),
        (NUMBERS, women(bmi=(35.5, 40))),
        (NUMBERS, women(age=18)),
        (NUMBERS, [Body(tape={"bust": cm, "waist": cm - 19, "hip": cm + 8}) for cm in BUSTS]),
    ],
    ids=["other labels", "turned off", "heavier than the data", "teenagers", "a tape"],
)
def test_the_default_stays_out_where_there_is_no_evidence_for_it(garment, bodies):
    assert [place(garment, body) for body in bodies] == [place(garment, body, tuning=OFF) for body in bodies]


def test_a_roomy_chart_is_not_shifted_twice():
    roomy = dresses(NUMBERS.sizes, roomier=3)
    moves = [place(roomy, body) - place(NUMBERS, body) for body in women()]
    assert -0.5 < sum(moves) / len(moves) <= 0


def test_the_advised_size_is_not_called_tight_because_of_the_default():
    for body in women():
        best = advise(make_pattern(NUMBERS), body).sizes[0]
        assert best.closes and "too tight" not in {point.label for point in best.points.values()}


@pytest.mark.parametrize("name", CHARTS)
def test_a_usual_size_that_the_chart_has_is_the_answer(name):
    pattern = make_pattern(sample(name))
    sizes = pattern.garment.sizes
    assert [advise(pattern, Body(usual_size=size.lower())).size for size in sizes] == sizes


@pytest.mark.parametrize(
    ("usual", "size"), [("UK 12", "8"), ("EU 38", "8"), ("FR 40", "8"), ("IT 40", "4"), ("M", "8")]
)
def test_another_regions_size_is_converted(usual, size):
    advice = advise(make_pattern(NUMBERS), Body(usual_size=usual))
    assert (advice.size, advice.reasons[0].code) == (size, "usual_size")


def test_a_usual_size_pulls_an_estimate_and_leaves_a_tape_alone():
    for body in women(bmi=(23, 27)):
        plain = place(NUMBERS, body)
        small, large = (place(NUMBERS, replace_usual(body, NUMBERS.sizes[plain + by])) for by in (-2, 2))
        assert small <= plain <= large and small < large
    assert place(NUMBERS, Body(tape={"bust": 91, "waist": 72, "hip": 99}, usual_size="16")) == 4


def replace_usual(body, usual):
    return Body(weight=body.weight, tape=body.tape, usual_size=usual)


def test_a_usual_size_that_says_nothing_is_refused_alone_and_noted_beside_a_body():
    with pytest.raises(InputError, match='as in "UK 12"') as refused:
        advise(make_pattern(NAMED), Body(usual_size="12"))
    assert refused.value.field == "usual_size"
    advice = advise(make_pattern(NAMED), replace_usual(women()[0], "12"))
    assert advice.size and [notice.code for notice in advice.notices] == ["usual_size_unused"]


def test_a_ranking_by_usual_size_leaves_out_what_it_cannot_size():
    ranking = rank([Offer("a", make_pattern(NUMBERS)), Offer("b", make_pattern(NAMED))], Body(usual_size="8"))
    assert [(one.product, one.size) for one in ranking.products] == [("a", "8")]
    assert ranking.notices[0].code == "too_little_known"


def test_the_usual_size_is_asked_for_when_no_tape_is_at_hand_and_then_not_again():
    tape, pattern = ["bust", "waist", "hip"], make_pattern(NUMBERS)
    assert advise(pattern, women()[0], skip=tape).next_question.field == "usual_size"
    asked = advise(pattern, replace_usual(women()[0], "8"), skip=tape).next_question
    assert asked is None or asked.field != "usual_size"


@pytest.mark.parametrize(
    ("runs", "size", "text"),
    [
        ("small", "L", "This runs small, so we suggest a size up."),
        ("large", "S", "This runs large, so we suggest a size down."),
        (-2, "XL", "This runs small, so we suggest two sizes up."),
    ],
)
@pytest.mark.parametrize("body", [Body(tape={"bust": 94, "waist": 78, "hip": 102}), Body(usual_size="M")])
def test_a_product_that_runs_off_moves_everyone_and_says_so(runs, size, text, body):
    tops = StoreGarment(sample("tops.csv"))
    assert advise(tops.pattern(), body).size == "M"
    advice = advise(tops.pattern(), body, tuning=tops.tuning("p", ProductFit(runs=runs)))
    assert advice.size == size and advice.reasons[0].text == text and text in advice.summary


def test_a_clientele_moves_estimates_and_never_a_tape():
    slim = StoreGarment(NAMED, Learned(clientele={"width": Clientele(offset=-4)}))
    assert all(place(NAMED, body, tuning=slim.tuning()) < place(NAMED, body) for body in women(bmi=(22, 27)))
    assert advise(slim.pattern(), women()[0], tuning=slim.tuning()).reasons[0].code == "similar_shoppers"
    for at, cm in enumerate(BUSTS):
        assert (
            place(NAMED, Body(tape={"bust": cm, "waist": cm - 19, "hip": cm + 8}), tuning=slim.tuning()) == at
        )


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_estimate_follows_a_calibrated_profile(name):
    pattern = make_pattern(example(name))
    learned, moves = Tuning(clientele={"width": Clientele()}), []
    for body in women(bmi=(19, 25)):
        scored = score(pattern.batch, estimate(body, "female", SHOPPERS_AGE).sample()).cost.argmin(axis=0)
        for tuning in (Tuning(), learned):
            moves.append(advise(pattern, body, tuning=tuning).sizes[0].position - scored.mean())
    assert abs(sum(moves) / len(moves)) < 0.15


def numbered(sizes, busts, **fields):
    body = {point: [cm + more for cm in busts] for point, more in (("bust", 0), ("waist", -19), ("hip", 8))}
    return Garment(sizes=list(map(str, sizes)), body=body, sex="female", category="dress", **fields)


UK = numbered(range(2, 20, 2), [73, 76, 78.5, 81, 86, 91, 96, 101, 108])
ROOMY = range(6, 20, 2), [88, 91, 94, 98, 102, 106, 110]


@pytest.mark.parametrize(
    "garment",
    [
        UK,
        numbered(range(12, 24, 2), [98, 102, 106, 111, 117, 123]),
        numbered(*ROOMY, aliases={str(n): [f"US {n - 4}"] for n in ROOMY[0]}),
        numbered(*ROOMY, aliases={str(n): [f"UK {n}"] for n in ROOMY[0]}),
        numbered(range(6), [81, 86, 91, 96, 101, 106]),
        numbered(range(3, 17, 2), [74, 77, 80, 83, 86, 89, 92]),
        sample("damen.csv"),
        sample("dresses-inches.csv"),
    ],
    ids=["UK from 2", "UK plus", "US aliases", "UK aliases", "0 to 5", "Japanese", "German", "letters"],
)
def test_the_default_leaves_alone_numbers_that_are_not_us_ones(garment):
    pattern = make_pattern(garment)
    assert all(advise(pattern, body) == advise(pattern, body, tuning=OFF) for body in women())


def test_the_allowance_for_a_bra_size_shows_in_assumed():
    body, pattern = women(bra=(75, 90))[0], make_pattern(NAMED)
    assert "bra size" in advise(pattern, body).assumed[-1]
    assert advise(pattern, body, tuning=OFF).assumed[:-1] == pattern.assumed


SHIRTS, TOPS = sample("shirts.html"), sample("tops.csv")
CHILDREN = Garment(sizes=["116", "128", "140"], sex="female", body={"bust": [60, 64, 70]})
BRAS = Garment(
    sizes=[f"{band}{cup}" for band in (32, 34, 36) for cup in "ABCD"],
    sex="female",
    body={
        "underbust": [(cm - 2.5, cm + 2.5) for cm in (70, 75, 80) for _ in range(4)],
        "bust": [(cm + 2.4 * cup, cm + 2.4 * cup + 2.4) for cm in (82, 87, 92) for cup in range(4)],
    },
)


@pytest.mark.parametrize(
    ("garment", "typed", "size"),
    [
        *((NUMBERS, typed, "8") for typed in ("us8", "Size 8", "UK size 12", "8P", "women's 8", "medium")),
        (NUMBERS, "W28", "6"),
        (NUMBERS, "28x32", "6"),
        (NUMBERS, "S/M", "6"),
        (NUMBERS, "2X", "20"),
        (TOPS, "1X", "L"),
        (sample("damen.csv"), "DE 38", "38"),
        (replace(UK, sizes=[f"UK {size}" for size in UK.sizes]), "12", "UK 12"),
        *((SHIRTS, typed, "M") for typed in ("EU 39", "15.5", "40R")),
        (SHIRTS, "men's L", "L"),
        *((BRAS, size, size) for size in BRAS.sizes),
    ],
)
def test_a_usual_size_is_read_as_people_type_it(garment, typed, size):
    assert advise(make_pattern(garment), Body(usual_size=typed)).size == size


@pytest.mark.parametrize(
    ("garment", "typed"),
    [
        *((NUMBERS, typed) for typed in ("32B", "28", "I'm not sure", "it's tight", "size")),
        *((sample("tee-flat.tsv"), typed) for typed in ("32", "EU 39", "34C")),
        (CHILDREN, "US 8"),
        (BRAS, "M"),
    ],
)
def test_a_usual_size_that_could_mean_something_else_is_refused(garment, typed):
    with pytest.raises(InputError) as refused:
        advise(make_pattern(garment), Body(usual_size=typed))
    assert refused.value.field == "usual_size"


def test_a_usual_size_past_the_end_of_the_chart_gets_no_size():
    advice = advise(make_pattern(numbered(range(0, 14, 2), BUSTS[:7])), Body(usual_size="US 16"))
    assert (advice.size, advice.reasons[0].problem) == (None, "too_small")


def test_a_usual_size_far_from_her_build_is_set_aside_with_a_notice():
    body = Body(weight=90, tape={"height": 165})
    advice = advise(make_pattern(NUMBERS), replace_usual(body, "0"))
    assert advice.size == advise(make_pattern(NUMBERS), body).size
    assert [notice.code for notice in advice.notices] == ["usual_size_unused"]


def test_with_no_body_nothing_is_said_of_how_a_size_sits():
    advice = advise(make_pattern(TOPS), Body(usual_size="m"), in_stock=["L"])
    assert advice.summary == (
        "We would suggest M, but it is out of stock. L is the next best. You usually wear M."
    )


@pytest.mark.parametrize("garment", [NUMBERS, BRAS, TOPS], ids=["numbers", "bras", "letters"])
def test_her_orders_never_take_away_the_size_that_her_tape_has(garment):
    pattern, chance = make_pattern(garment), random.Random(0)
    axis = axes_of(pattern)["width"]
    for _ in range(300):
        at = chance.randrange(len(garment.sizes))
        points = chance.sample(pattern.points, chance.randint(1, len(pattern.points)))
        body = Body(tape={point: pattern.models[point].high[at] - chance.uniform(0, 3) for point in points})
        position = axis.centre(at) + chance.uniform(-12, 12)
        history = [PastOrder(department(pattern, axis), position, 1, "M", "top", "kept")] * 6
        assert advise(pattern, body, tuning=Tuning(history=history)).size or not advise(pattern, body).size
