import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from easefit.body.answers import Answers, Body, understand
from easefit.body.measurements import MEASUREMENTS
from easefit.errors import InputError
from easefit.fit.advice import advise
from easefit.fit.bulk import rank_bodies
from easefit.fit.examples import EXAMPLES, example
from easefit.fit.garment import Garment, Profile
from easefit.fit.pattern import make_pattern
from easefit.fit.scorer import score
from easefit.fit.wearer import worn_ranges
from tests.fit.garments import CHARTS, SMALLEST, garments, sample, tapes
from tests.shop import PARTICIPANT

A = example("jacket-a")
EVERY = {name: example(name) for name in EXAMPLES} | {name: sample(name) for name in CHARTS}


def advice(garment, fit="regular", stock=None, **tape):
    return advise(make_pattern(garment, fit), Body(tape=tape), stock)


@given(garments(), tapes, st.sampled_from(list(SMALLEST)), st.sampled_from(["snug", "regular", "relaxed"]))
def test_a_larger_body_never_gets_a_smaller_size(garment, tape, point, fit):
    bodies = {name: np.full(200, cm) for name, cm in tape.items()}
    bodies[point] = np.linspace(0.8, 2, 200) * SMALLEST[point]
    first = rank_bodies(make_pattern(garment, fit), bodies).top[:, 0].astype(int)
    assert (np.diff(first) >= 0).all()


@given(garments(kinds=("both", "garment")))
def test_a_fit_model_gets_its_own_size(garment):
    pattern = make_pattern(garment)
    for at, size in enumerate(garment.sizes):
        got = advise(pattern, Body(tape={m.measurement: m.high[at] for m in pattern.models.values()}))
        assert (got.size, got.sizes[0].ofs, got.outcome) == (size, 0, "fits")


@given(garments(kinds=("ranges",)), st.lists(st.floats(0.01, 0.99), min_size=5, max_size=5))
def test_a_body_inside_one_sizes_ranges_gets_that_size(garment, shares):
    for at, size in enumerate(garment.sizes):
        ranges = zip(garment.body.items(), shares, strict=False)
        got = advice(garment, **{p: np.interp(share, (0, 1), spans[at]) for (p, spans), share in ranges})
        assert (got.size, got.outcome) == (size, "fits")


@given(garments(), tapes)
def test_inches_and_centimetres_agree(garment, tape):
    inches = {name: round(cm / 2.54 * 4) / 4 for name, cm in tape.items() if name != "sleeve" or cm < 72}
    in_inches = Answers(**{name: f"{value}in" for name, value in inches.items()})
    in_cm = Answers(**{name: round(value * 2.54, 4) for name, value in inches.items()})
    pattern = make_pattern(garment)
    assert advise(pattern, understand(in_inches)) == advise(pattern, understand(in_cm))


@given(garments(), tapes)
def test_the_continuous_score_is_each_weight_times_the_error_inside_its_segment(garment, tape):
    pattern = make_pattern(garment)
    scores = score(
        pattern.batch, np.array([[tape.get(name, tape["sleeve"])] for name in MEASUREMENTS], float)
    )
    for at, point in enumerate(pattern.points):
        for slack, got in zip(scores.slack[:, at, 0], scores.fit_score[:, at, 0], strict=True):
            steps = (np.arange(2000) + 0.5) / 2000 * slack
            weights = np.take(
                pattern.profile.weights[point], np.searchsorted(pattern.profile.boundaries[point], steps)
            )
            assert got == pytest.approx(weights.mean() * abs(slack), rel=0.003, abs=1e-6)


@given(garments(), tapes)
def test_sizes_that_cannot_close_come_last_and_probabilities_fall(garment, tape):
    sizes = advice(garment, **tape).sizes
    for column in ([size.wearable for size in sizes], [size.probability for size in sizes]):
        assert column == sorted(column, reverse=True)
    assert not any(size.wearable or size.probability for size in sizes if not size.closes)
    assert sum(size.probability for size in sizes) <= 1.001


@given(garments(), tapes)
def test_the_order_of_a_charts_sizes_does_not_matter(garment, tape):
    parts = {
        part: {p: row[::-1] for p, row in getattr(garment, part).items()} for part in ("body", "garment")
    }
    assert (
        advice(replace(garment, sizes=garment.sizes[::-1], **parts), **tape).size
        == advice(garment, **tape).size
    )


@pytest.mark.parametrize("name", ["jacket-a", "jacket-b", "tops.csv", "damen.csv", "shirts.html", "jeans.md"])
def test_a_size_that_fits_is_advised_again(name):
    pattern = make_pattern(EVERY[name])
    advised = [
        advise(pattern, Body(worn=(worn_ranges(pattern, size, ""),))).size for size in pattern.garment.sizes
    ]
    assert advised == pattern.garment.sizes


@pytest.mark.parametrize(
    ("chart", "tape", "size"),
    [
        ("open-ended.csv", {"bust": 150, "waist": 140}, "X-Large"),
        ("open-ended.csv", {"bust": 78, "waist": 62}, "Small"),
        ("dresses-inches.csv", {"bust": 96.5, "waist": 78.5, "hip": 104.5}, "L"),
        ("jeans.md", {"waist": 82, "hip": 98, "inseam": 85}, "32/34"),
        ("jeans.md", {"waist": 77, "hip": 94, "inseam": 77}, "30/30"),
        ("tee-flat.tsv", {"bust": 103}, "L"),
    ],
)
def test_open_ends_gaps_and_two_axes(chart, tape, size):
    assert advice(EVERY[chart], **tape).size == size


def test_petite_and_tall_go_by_height():
    heights = {"Petite": (150, 161), "Regular": (161, 174), "Tall": (174, 186)}
    busts = {"S": (82, 90), "M": (90, 98)}
    garment = Garment(
        sizes=[f"{size} {length}" for length in heights for size in busts],
        body={"bust": [*busts.values()] * 3, "height": [span for span in heights.values() for _ in busts]},
    )
    assert [advice(garment, bust=92, height=cm).size for cm in (155, 168, 180)] == [
        "M Petite",
        "M Regular",
        "M Tall",
    ]
    assert advice(garment, stock=["petite medium"], bust=92, height=155).size == "M Petite"


@pytest.mark.parametrize("tape", [{"bust": 130, "waist": 115}, {"bust": 66, "waist": 52}])
def test_nothing_fits_is_not_hidden_behind_the_least_bad_size(tape):
    got = advice(A, **PARTICIPANT | tape)
    assert (got.outcome, got.size) == ("nothing_fits", None)
    assert got.summary.startswith("No size")


def test_the_outcome_does_not_depend_on_the_weights_scale():
    tiny = replace(
        A.profile, weights={point: [w / 100 for w in row] for point, row in A.profile.weights.items()}
    )
    assert advice(replace(A, profile=tiny), **PARTICIPANT | {"bust": 130}).outcome == "nothing_fits"


def test_a_body_halfway_is_between_sizes():
    got = advice(EVERY["tops.csv"], bust=90, waist=74, hip=98)
    assert (got.outcome, got.size) == ("between_sizes", "M")
    assert got.summary.startswith("You are between S and M.")


def test_stretch_lets_a_size_close():
    tape = PARTICIPANT | {"bust": 119, "waist": 99, "shoulder": 46, "height": 178}
    assert "would not close at the bust" in advice(A, **tape).summary
    assert advice(replace(A, stretch=10), **tape).size == "5XL"


def test_a_preference_moves_the_ideal_ease_and_so_the_size():
    got = [
        advice(replace(A, profile=None), fit, **PARTICIPANT | {"bust": 85.5, "shoulder": 39, "height": 163})
        for fit in ("snug", "regular", "relaxed")
    ]
    assert [one.sizes[0].points["bust"].ideal_ease for one in got] == [3.5, 6, 8.5]
    assert [one.size for one in got] == ["S", "M", "L"]


def test_stock_changes_the_size_to_buy_and_not_the_ranking():
    got = advice(A, stock=["Large", "XXXL", "9XL"], **PARTICIPANT)
    assert (got.size, got.sizes[0].size) == ("L", "M")
    assert [size.size for size in got.sizes if size.in_stock] == ["L", "3XL"]
    assert got.summary == "M fits best but is out of stock; L would be loose at the bust."
    assert [notice.code for notice in got.notices] == []
    assert advice(A, stock=["5XL"], **PARTICIPANT).size is None


@pytest.mark.parametrize(
    ("chart", "name", "size"),
    [
        ("dresses-inches.csv", "uk12", "M"),
        ("jeans.md", "W32 L34", "32/34"),
        ("jeans.md", "32x30", "32/30"),
        ("open-ended.csv", "XL", "X-Large"),
    ],
)
def test_a_size_is_known_by_its_aliases(chart, name, size):
    assert make_pattern(EVERY[chart]).places([name]) == {EVERY[chart].sizes.index(size)}


def test_an_answer_says_what_was_assumed():
    assert advice(A, **PARTICIPANT).assumed == []
    got = advice(EVERY["tee-flat.tsv"], height=180)
    assert got.estimated == ["bust"]
    assert "bust 8 cm" in got.assumed[0] and "Length is not judged" in got.assumed[1]


def test_sleeves_are_judged_as_the_chart_took_them_and_short_ones_not_at_all():
    def judged(sleeves):
        return make_pattern(
            Garment(sizes=["S", "M"], garment={"bust": [98, 106], "sleeve": sleeves})
        ).measurements

    assert [judged(cm) - {"bust"} for cm in ([20, 21], [60, 62], [84, 86])] == [
        set(),
        {"sleeve"},
        {"sleeve_back"},
    ]


@pytest.mark.parametrize(
    ("profile", "field"),
    [
        (Profile("continuous", {"bust": [-2, 0, 2]}, {"bust": [1, 2, 1, 2]}), "profile.weights.bust"),
        (Profile("continuous", {"bust": [2, 0]}, {"bust": [1, 1, 1]}), "profile.boundaries.bust"),
        (Profile("continuous", {}, {"bust": [1, 1]}), "profile.weights.bust"),
        (Profile("stepped", {"bust": [0]}, {"bust": [1, 1]}), "profile.boundaries.waist"),
    ],
)
def test_a_profile_that_cannot_be_right_is_refused(profile, field):
    with pytest.raises(InputError) as refused:
        make_pattern(replace(A, profile=profile))
    assert refused.value.field == field


@pytest.mark.parametrize("column", [[np.nan, 80], [80, -1], [80]])
def test_the_library_names_a_column_that_is_at_fault(column):
    with pytest.raises(InputError, match=r"^bust"):
        rank_bodies(make_pattern(A), {name: [cm, cm] for name, cm in PARTICIPANT.items()} | {"bust": column})


@pytest.mark.parametrize("name", EXAMPLES)
@pytest.mark.parametrize("height", [152, 160, 169, 176])
def test_height_alone_gets_a_question_and_no_size(name, height):
    got = advice(EVERY[name], height=height)
    assert (got.outcome, got.size, got.next_question.field) == ("need_more", None, "weight")


def test_bodies_beyond_the_chart_do_not_vote_for_its_largest_size():
    got = advise(make_pattern(EVERY["jeans.md"]), Body(weight=72.5, tape={"height": 180}))
    assert got.sizes[0].size.startswith("32/")


def test_a_roomy_garment_with_no_fit_model_is_still_advised():
    hoodie = Garment(sizes=["S", "M", "L"], garment={"bust": [108, 118, 128]})
    assert advice(hoodie, bust=84).size == "S"


def test_leggings_are_cut_well_under_the_body():
    cloth = {"waist": [54, 58, 62, 68, 74], "hip": [72, 76, 80, 86, 92]}
    leggings = Garment(sizes=["XS", "S", "M", "L", "XL"], garment=cloth, cut="fitted", stretch=50)
    assert advice(leggings, waist=75, hip=98).size == "M"


@pytest.mark.parametrize(
    ("sex", "sizes", "heights"),
    [
        ("female", ["SP", "S", "S Tall"], (155, 168, 180)),
        ("female", ["Petite 8", "8", "8T"], (155, 168, 180)),
        ("male", ["40S", "40R", "40L"], (166, 178, 192)),
    ],
)
def test_lengths_with_no_heights_take_the_usual_ones(sex, sizes, heights):
    garment = Garment(sizes=sizes, sex=sex, body={"bust": [(86, 102)] * 3})
    assert [advice(garment, bust=90, height=cm).size for cm in heights] == sizes
    assert "usual ones" in " ".join(advice(garment, bust=90).assumed)


@pytest.mark.parametrize(
    ("sizes", "name", "places"),
    [
        (["Small (S)", "Medium (M)"], "M", {1}),
        (["S (UK 8)", "M (UK 12)"], "uk12", {1}),
        (["S / 36", "M / 38"], "Medium", {1}),
        (["S-36", "M-38"], "36", {0}),
        (["XS/S", "M/L"], "M", set()),
        (["M (Petite)", "M (Tall)"], "M", set()),
    ],
)
def test_a_label_that_holds_two_names_is_known_by_either(sizes, name, places):
    assert make_pattern(Garment(sizes=sizes, body={"bust": [86, 92]})).places([name]) == places


@pytest.mark.parametrize("value", [np.nan, np.inf])
@pytest.mark.parametrize("part", ["stretch", "temperature", "runs", "ideal_ease"])
def test_a_garment_with_a_figure_that_is_not_finite_is_refused(part, value):
    with pytest.raises(InputError, match=part):
        make_pattern(replace(A, **{part: {"bust": value} if part in ("runs", "ideal_ease") else value}))
