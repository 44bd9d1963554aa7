"""What a good shop assistant would say, for each kind of garment."""

import numpy as np
import pytest
from msgspec.structs import replace

from easefit.body.answers import Answers, Body, understand
from easefit.charts.reader import read_chart
from easefit.errors import InputError
from easefit.fit.advice import advise
from easefit.fit.garment import Garment
from easefit.fit.kinds import kind_of
from easefit.fit.pattern import make_pattern
from easefit.fit.ranking import Offer, rank
from easefit.fit.wearer import worn_ranges
from tests.fit.kinds import (
    BABY,
    BRA,
    DRESS,
    JEANS,
    KIDS,
    KINDS,
    LEGGINGS,
    LETTERS,
    SHIRT,
    SHOES,
    SUIT,
    TEE,
    TIGHTS,
    TOP,
    ask,
    chart,
    inches,
)  # fmt: skip

UK_BRA = chart(
    {
        f"{band}{cup}": {
            "underbust": inches(band - 1, band + 1),
            "bust": inches(band + at + 0.5, band + at + 1.5),
        }
        for band in range(30, 40, 2)
        for at, cup in enumerate(("A", "B", "C", "D", "DD", "E", "F", "FF", "G"))
    }
)
FRENCH_BRA = replace(BRA, sizes=[f"{int(size[:2]) + 15}{size[2]}" for size in BRA.sizes])
JAPANESE_BRA = Garment(sizes=[f"{cup}{band}" for band in (65, 70, 75) for cup in "BCDE"], category="bra")
COLLARS_IN_CM = chart(
    {f"{cm}/{cm + 1}": {"neck": (cm, cm + 1), "bust": (4 * cm - 60, 4 * cm - 53)} for cm in (39, 41, 43)},
    sex="male",
)
EITHER_SEX = chart(
    {str(us): {"foot": 18.5 + 0.85 * us} for us in range(7, 11)},
    aliases={str(us): [f"US {us}", f"US - Women's {us + 1.5}"] for us in range(7, 11)},
)
WOMENS_JEANS = chart(
    {
        f"{number} {length}": {"waist": inches(25 + number / 2), "inseam": inches(leg)}
        for number in range(2, 12, 2)
        for length, leg in (("Short", 28), ("Regular", 30), ("Long", 32))
    },
    sex="female",
)
PLUS = chart(
    {f"{x}X": {"bust": (97 + 10 * x, 107 + 10 * x)} for x in (1, 2, 3)},
    sex="female",
    aliases={f"{x}X": [f"US {10 + 4 * x}", f"US {12 + 4 * x}"] for x in (1, 2, 3)},
)
BRALETTE = chart(
    {
        name: {"underbust": inches(27 + 2 * at, 29 + 2 * at), "bust": inches(32 + 3 * at, 35 + 3 * at)}
        for at, name in enumerate("SML")
    }
)
US_KIDS = chart(
    {"S (6-7)": {"height": (114, 132)}, "M (8)": {"height": (132, 137)}, "L (10)": {"height": (137, 145)}}
)
MENS_TOP = chart({name: {"bust": (80 + 8 * at, 88 + 8 * at)} for at, name in enumerate(LETTERS)}, sex="male")


def test_each_kind_is_known_by_its_figures_or_its_names():
    kinds = {name: kind_of(garment) for name, garment in KINDS.items() if kind_of(garment) != "clothes"}
    assert kinds == {
        "bra": "bra",
        "kids": "children",
        "baby": "children",
        "shoes": "shoes",
        "whole shoes": "shoes",
        "tights": "tights",
    }
    assert kind_of(Garment(sizes=["2T", "3T"], garment={"bust": [56, 60]})) == "children"
    assert kind_of(Garment(sizes=["6T", "8T", "10T"], garment={"bust": [92, 96, 100]})) == "clothes"


@pytest.mark.parametrize(
    ("garment", "answers", "size"),
    [
        (JEANS, {"waist": "33in", "inseam": "34in", "height": 170, "weight": 105}, "W33 L34"),
        (JEANS, {"usual_size": "32x32", "height": 178, "weight": 84}, "W32 L32"),
        (SHIRT, {"neck": "15.5in", "sleeve": "36.5in", "height": 175, "weight": 105}, "15.5 x 36-37"),
        (SHIRT, {"usual_size": "16½ 34/35"}, "16.5 x 34-35"),
        (SUIT, {"chest": "42in", "height": 167}, "42S"),
        (SUIT, {"chest": "41in", "height": 190}, "42L"),
        (BRA, {"bra": "80E", "height": 165, "weight": 52}, "80E"),
        (BRA, {"bra": "36DD"}, "80E"),
        (BRA, {"bra": "UK 32E"}, "70F"),
        (BRA, {"bra": "FR 90B"}, "75B"),
        (BRA, {"bra": "Ｃ７０"}, "70B"),
        (BRA, {"usual_size": "75 d"}, "75D"),
        (BRA, {"underbust": 77, "bust": 93.9}, "75D"),
        (UK_BRA, {"bra": "34F"}, "34F"),
        (UK_BRA, {"bra": "US 34G"}, "34F"),
        (UK_BRA, {"bra": "70E"}, "32DD"),
        (FRENCH_BRA, {"bra": "90C"}, "90C"),
        (FRENCH_BRA, {"bra": "EU 75C"}, "90C"),
        (FRENCH_BRA, {"bra": "34C"}, "90C"),
        (replace(FRENCH_BRA, body={"bust": BRA.body["bust"]}), {"underbust": 75, "bust": 92}, "90C"),
        (JAPANESE_BRA, {"bra": "D70"}, "D70"),
        (JAPANESE_BRA, {"bra": "34B"}, "C75"),
        (KIDS, {"height": 140}, "9-10Y"),
        (KIDS, {"height": 141}, "10-11Y"),
        (KIDS, {"age": 5}, "5-6Y"),
        (KIDS, {"age": 10, "height": 126}, "7-8Y"),
        (KIDS, {"height": 119, "chest": 67}, "8-9Y"),
        (Garment(sizes=["2T", "3T", "4T"], garment={"bust": [58, 61, 64]}), {"age": 3}, "3T"),
        (Garment(sizes=["110", "120", "130"], garment={"bust": [68, 72, 76]}), {"height": 114}, "120"),
        (KIDS, {"height": 120, "weight": 24}, "6-7Y"),
        (KIDS, {"height": 120, "weight": 36}, "7-8Y"),
        (BABY, {"usual_size": "6 to 9 months"}, "6-9M"),
        (SHIRT, {"neck": "16in", "height": 180}, "16 x 34-35"),
        (UK_BRA, {"bra": "34H"}, None),
        (Garment(sizes=["YS", "YM", "YL"], garment={"bust": [86, 91, 97]}), {"age": 9.5}, "YM"),
        (COLLARS_IN_CM, {"usual_size": "16.5"}, "41/42"),
        (EITHER_SEX, {"usual_size": "US 9.5", "sex": "female"}, "8"),
        (EITHER_SEX, {"usual_size": "US 9", "sex": "male"}, "9"),
        (SUIT, {"usual_size": "42 Long"}, "42L"),
        (SHIRT, {"usual_size": "16.5 37"}, "16.5 x 36-37"),
        (JEANS, {"usual_size": "36"}, "W36 L32"),
        (JEANS, {"usual_size": "24x30"}, None),
        (WOMENS_JEANS, {"usual_size": "8L"}, "8 Long"),
        (WOMENS_JEANS, {"usual_size": "4P"}, "4 Short"),
        (WOMENS_JEANS, {"waist": 71, "height": "１６５"}, "6 Regular"),
        (PLUS, {"usual_size": "18W"}, "2X"),
        (BRALETTE, {"bra": "32DD"}, "M"),
        (FRENCH_BRA, {"bra": "75B"}, "90B"),
        (SHOES, {"usual_size": "US 8 M"}, "8"),
        (SHOES, {"usual_size": "8.5 wide"}, "8.5"),
        (replace(SHOES, aliases={"7": ["EU 37"], "8": ["EU 38"]}), {"usual_size": "38"}, "8"),
        (US_KIDS, {"age": 8}, "M (8)"),
        (chart({str(cm): {"height": cm} for cm in (146, 152, 158, 164)}), {"height": 155}, "158"),
        (KIDS, {"usual_size": "8Y"}, "7-8Y"),
        (BABY, {"height": 58, "weight": "18lb 4oz"}, "6-9M"),
        (BABY, {"age": 2}, None),
        (DRESS, {"age": 6}, None),
        (JEANS, {"age": 9, "height": 135}, None),
        (BABY, {"age": 0.4}, "3-6M"),
        (BABY, {"weight": 8}, "6-9M"),
        (BABY, {"height": 63, "weight": 8}, "6-9M"),
        (BABY, {"height": 70, "weight": 6}, "6-9M"),
        (TOP, {"age": 14, "height": 160, "weight": 48}, "XS"),
        (SHOES, {"foot": "10in"}, "9"),
        (SHOES, {"usual_size": "UK 5.5", "height": 185, "weight": 80}, "7.5"),
        (SHOES, {"usual_size": "EU 39"}, "8"),
        (SHOES, {"usual_size": "24.5 cm"}, "8"),
        (SHOES, {"usual_size": "US 7", "sex": "male"}, "8"),
        (Garment(sizes=["38", "39", "40", "41"], category="shoes"), {"usual_size": "UK 7"}, "40"),
        (TIGHTS, {"height": 160, "weight": "140lb"}, "B"),
        (TIGHTS, {"height": 178, "weight": "185lb"}, "D"),
        (LEGGINGS, {"height": 165, "weight": 58}, "S"),
        (TOP, {"bust": 108, "waist": 70, "hip": 95}, "XL"),
        (TOP, {"bust": 88, "waist": 72, "hip": 112}, "L"),
        (TOP, {"usual_size": "M", "height": 165, "weight": 54}, "M"),
    ],
)
def test_the_size_is_the_one_that_an_assistant_would_name(garment, answers, size):
    assert ask(garment, **answers).size == size


@pytest.mark.parametrize("name", KINDS)
def test_a_size_of_this_very_chart_that_fits_is_the_answer_whatever_else_she_says(name):
    pattern = make_pattern(KINDS[name])
    build = {"height": 120} if pattern.for_children else {"height": 175, "weight": 90, "waist": 95}
    for size in pattern.garment.sizes:
        body = replace(understand(Answers(**build)), worn=(worn_ranges(pattern, size, ""),))
        advice = advise(pattern, body)
        assert (advice.size, advice.reasons[0].code) == (size, "owned_size")


def test_jeans_of_another_brand_that_fit_outrank_the_estimate():
    other = make_pattern(chart({"32/30": {"waist": inches(32), "inseam": inches(30)}}))
    body = Body(weight=92, tape={"height": 186}, worn=(worn_ranges(other, "32/30", ""),))
    assert advise(make_pattern(JEANS), body).size == "W32 L30"


def test_a_bra_of_another_brand_that_fits_gives_her_band_and_cup():
    body = Body(worn=(worn_ranges(make_pattern(BRA), "80D", ""),))
    assert advise(make_pattern(FRENCH_BRA), body).size == "95D"
    assert (
        advise(make_pattern(JAPANESE_BRA), Body(worn=(worn_ranges(make_pattern(BRA), "70C", ""),))).size
        == "D70"
    )


def test_each_part_has_its_own_probability_and_reason():
    waist, length = (advice := ask(JEANS, waist="36.2in", height=184)).parts
    assert (waist.name, waist.value, waist.basis) == ("waist", "36", "measured")
    assert (length.name, length.basis, {length.value, length.alternative}) == (
        "length",
        "estimated",
        {"32", "34"},
    )
    assert waist.probability > length.probability > advice.sizes[0].probability
    assert "Length 32 or 34 (estimated)." in advice.summary
    names = [
        [part.name for part in ask(one, usual_size=one.sizes[4]).parts] for one in (SHIRT, SUIT, BRA, TOP)
    ]
    assert names == [["collar", "sleeve"], ["chest", "length"], ["band", "cup"], []]


def test_neighbours_are_one_step_along_one_part():
    assert ask(JEANS, usual_size="34x34").neighbours == ["W33 L34", "W34 L32", "W34 L36", "W36 L34"]


def test_mens_trouser_labels_are_those_that_men_report():
    """The CAESAR survey's means. The chart has every inch, so the expected label can be compared."""
    sizes = [f"{waist}x{leg}" for waist in range(27, 42) for leg in range(26, 39)]
    pattern = make_pattern(Garment(sizes=sizes, sex="male", category="trousers"))

    def expected(part, height, weight):
        advice = advise(pattern, Body(weight=weight, tape={"height": height}))
        return sum(size.probability * int(size.size.split("x")[part]) for size in advice.sizes)

    waists = [expected(0, 179, kg) - label for kg, label in {60: 31, 70: 32.5, 80: 34.1, 90: 35.8}.items()]
    legs = [expected(1, cm, 75) - label for cm, label in {165: 29.5, 175: 31, 185: 33.2, 195: 35.5}.items()]
    assert np.abs([*waists, *legs]).max() < 0.5


@pytest.mark.parametrize(
    ("garment", "answers", "stock", "size", "code"),
    [
        (BRA, {"bra": "75C"}, ["70D", "75D", "80A", "80B"], "80B", "sister_size"),
        (BRA, {"bra": "75C"}, ["32D", "75F"], "70D", "sister_size"),
        (BRA, {"bra": "75C"}, ["75F", "85C"], None, "bra_size"),
        (JEANS, {"usual_size": "33x32"}, ["42x30", "34/34"], "W34 L34", "usual_size"),
        (JEANS, {"usual_size": "33x32"}, ["33"], "W33 L32", "usual_size"),
        (SHOES, {"usual_size": "8"}, ["6", "11"], None, "usual_size"),
    ],
)
def test_the_best_wearable_size_in_stock_is_offered(garment, answers, stock, size, code):
    advice = ask(garment, stock, **answers)
    assert (advice.size, advice.reasons[-1].code) == (size, code)
    assert advice.best_size == ask(garment, **answers).size
    offers = [Offer("one", make_pattern(garment), stock)]
    assert rank(offers, understand(Answers(**answers))).products[0].size == size


def test_a_stock_name_that_is_not_understood_is_never_sold_out():
    advice = ask(TOP, ["Mittel", "XL"], bust=94)
    assert (advice.size, advice.notices[0].code) == ("M", "unknown_size")
    assert ask(TOP, ["XXL", "5XL"], bust=94).size is None
    assert ask(KIDS, ["7-8", "10Y"], height=125).size == "7-8Y"
    assert ask(BABY, ["6M", "Baby 2"], age=0.6).size == "6-9M"
    two = replace(DRESS, aliases={size: [f"UK {int(size) + 4}"] for size in DRESS.sizes})
    assert [size.size for size in ask(two, ["0", "2", "24"], bust=85).sizes if size.in_stock] == ["2", "0"]
    british = replace(TOP, aliases={size: [f"UK {6 + 2 * at}"] for at, size in enumerate(TOP.sizes)})
    assert [size.size for size in ask(british, ["10", "12"], bust=94).sizes if size.in_stock] == ["M", "L"]


@pytest.mark.parametrize(
    ("garment", "answers", "question"),
    [
        (DRESS, {"height": 168}, "weight"),
        (TOP, {"foot": 24}, "weight"),
        (TIGHTS, {"height": 168}, "weight"),
        (BRA, {"height": 168, "weight": 60}, "bra"),
        (BRA, {"bust": 92}, "bra"),
        (SHOES, {"height": 168, "weight": 60}, "foot"),
    ],
)
def test_too_little_to_go_on_gets_a_question_and_no_size(garment, answers, question):
    advice = ask(garment, **answers)
    assert (advice.outcome, advice.size, advice.best_size, advice.parts) == ("need_more", None, None, [])
    assert advice.next_question.field == question
    assert ask(garment, skip=[question], **answers).next_question.field != question


def test_a_sleeve_from_the_centre_of_the_back_can_be_skipped():
    answers = {"neck": 40, "chest": 104, "height": 180, "weight": 80, "age": 30}
    assert ask(SHIRT, **answers).next_question.field == "sleeve"
    question = ask(SHIRT, skip=["sleeve"], **answers).next_question
    assert not question or question.field != "sleeve"


@pytest.mark.parametrize(
    ("garment", "answers", "point", "problem"),
    [
        (DRESS, {"bust": 90, "waist": 100, "hip": 98}, "waist", "too_small"),
        (DRESS, {"bust": 62, "waist": 50, "hip": 72}, "bust", "too_large"),
        (LEGGINGS, {"height": 165, "weight": 105}, "hip", "too_small"),
        (TIGHTS, {"height": 165, "weight": "260lb"}, "weight", "too_small"),
        (KIDS, {"height": 175}, "height", "too_short"),
        (KIDS, {"age": 0.5}, "height", "too_long"),
        (SHOES, {"foot": 29}, "foot", "too_short"),
        (BRA, {"bra": "75J"}, "bust", "too_small"),
    ],
)
def test_nothing_fits_names_the_real_reason(garment, answers, point, problem):
    advice = ask(garment, **answers)
    assert (advice.outcome, advice.reasons[0].point, advice.reasons[0].problem) == (
        "nothing_fits",
        point,
        problem,
    )
    assert sum(size.probability for size in advice.sizes) < 0.2


@pytest.mark.parametrize(
    ("garment", "answers", "said"),
    [
        (TOP, {"height": 66}, '"66in"'),
        (SHOES, {"foot": 9.5}, '"9.5in"'),
        (BRA, {"bra": "34F"}, "US 34F or UK 34F"),
        (Garment(sizes=["38", "39"], category="shoes"), {"usual_size": "8"}, "whose shoe size"),
    ],
)
def test_an_answer_that_could_mean_two_things_is_refused(garment, answers, said):
    with pytest.raises(InputError, match=said):
        ask(garment, **answers)


def test_what_is_loose_or_tight_by_design_is_not_called_too_much_so():
    for garment, weights in ((TEE, range(48, 100, 4)), (LEGGINGS, range(48, 76, 3))):
        for weight in weights:
            advice = ask(garment, sex="female", height=168, weight=weight)
            labels = [point.label for point in advice.sizes[0].points.values()]
            assert advice.size and "too " not in advice.summary + " ".join(labels), weight


def test_length_counts_for_the_tall_and_the_short():
    assert [ask(TEE, chest=101, height=cm).size for cm in (175, 200)] == ["M", "L"]
    assert [ask(TEE, chest=99.5, height=cm).size for cm in (150, 175)] == ["S", "M"]
    assert ask(TEE, chest=100, height=200).reasons[0].code == "tall"
    assert [ask(MENS_TOP, height=cm, weight=kg).size for cm, kg in ((178, 66), (200, 76))] == ["S", "M"]
    assert ask(MENS_TOP, chest=95, height=200).size == "S"  # a body inside a size's range gets that size


def test_a_tall_size_is_for_tall_men_where_the_chart_names_no_sex():
    garment = Garment(sizes=["M", "L", "MT", "LT"], body={"bust": [(96, 104), (104, 112)] * 2})
    assert [ask(garment, chest=108, height=cm).size for cm in (175, 192)] == ["L", "LT"]


def test_a_jacket_is_not_judged_by_its_trousers():
    with_trousers = replace(SUIT, garment=SUIT.garment | {"inseam": [94.0] * len(SUIT.sizes)})
    answers = {"chest": "40in", "height": 178, "inseam": 75}
    assert ask(with_trousers, **answers).sizes == ask(SUIT, **answers).sizes


def test_a_ranking_sizes_each_kind_from_what_suits_it():
    offers = [Offer(name, make_pattern(KINDS[name])) for name in ("top", "bra", "shoes", "tights", "baby")]
    ranked = rank(offers, understand(Answers(height=165, weight=62, bra="75B"))).products
    assert {one.product: one.size or one.outcome for one in ranked} == {
        "top": "S", "bra": "75B", "tights": "B", "shoes": "need_more", "baby": "nothing_fits",
    }  # fmt: skip


@pytest.mark.parametrize("heading", ["Foot length (mm)", "Heel-toe (mm)"])
def test_a_shoe_chart_of_two_columns_is_not_taken_for_a_list(heading):
    text = f"Shoe size,{heading}\n36,225-231\n37,232-238\n38,239-245\n39,246-251\n40,252-258\n"
    assert ask(read_chart(text.encode(), "shoes.csv").garment, foot=24.2).size == "38"


def test_a_stretchy_size_that_is_too_tight_everywhere_is_not_advised():
    assert ask(replace(TEE, cut="regular", stretch=15), sex="male", height=180, weight=200).size is None


def test_a_waist_alone_is_asked_for_a_height():
    assert ask(JEANS, usual_size="32").next_question.field == "height"
