import pytest
from hypothesis import given
from hypothesis import strategies as st

from easefit.body.answers import Answers, understand
from easefit.body.bra import read_bra
from easefit.body.report import describe
from easefit.body.units import centimetres, kilograms
from easefit.errors import InputError


@pytest.mark.parametrize(
    ("text", "cm"),
    [
        ("86", 86), (" 86,5 CM ", 86.5), ("33.5in", 85.09), ('33 1/2"', 85.09), ("33½ inches", 85.09),
        ("5'6\"", 167.64), ("5’ 6”", 167.64), ("5ft 6in", 167.64), ("5'6", 167.64), ("6'", 182.88),
        ("5'6''", 167.64), ("1.68m", 168), ("1,68 m", 168), ("1m68", 168), ("860mm", 86), ("8.75E+01", 87.5),
    ],
)  # fmt: skip
def test_lengths_are_read_as_people_type_them(text, cm):
    assert centimetres(text, "x") == pytest.approx(cm)


@pytest.mark.parametrize(
    ("text", "kg"), [("59", 59), ("59,5kg", 59.5), ("130 lbs", 58.967), ("9st 4lb", 58.967)]
)
def test_weights_are_read_as_people_type_them(text, kg):
    assert kilograms(text, "x") == pytest.approx(kg, abs=0.001)


@given(st.text("0123456789 .,/'\"-½inftcmkglbsUEKDFG٣²\n", max_size=12))
def test_any_text_is_read_or_refused_by_name(text):
    for field in ("height", "weight", "bra"):
        try:
            body = understand(Answers(**{field: text}))
        except InputError as error:
            assert error.field == field
        else:
            assert body.bra or body.weight or body.tape


@pytest.mark.parametrize("value", [float("nan"), float("inf"), -84, 0, "nan", "-84", "", "84kg", "1e2"])
@pytest.mark.parametrize("field", ["bust", "chest", "height", "shoulder"])
def test_an_impossible_length_is_refused_by_name(field, value):
    with pytest.raises(InputError) as refused:
        understand(Answers(**{field: value}))
    assert refused.value.field == field


@pytest.mark.parametrize(
    ("field", "inches"),
    [("bust", 34), ("waist", 34), ("hip", 44), ("height", 66), ("neck", 15), ("inseam", 34), ("sleeve", 34)],
)
def test_inches_sent_as_centimetres_get_a_hint(field, inches):
    with pytest.raises(InputError, match=f'"{inches}in"'):
        describe(understand(Answers(**{field: inches})))


def test_one_bra_size_is_one_body_in_every_region():
    for text in ("34B", "UK 34B", "eu 75b", "75 B", "FR 90B", "34B (US)", "C75", "７５Ｂ", "AU 12B"):
        assert read_bra(text) == pytest.approx((75, 90.7), abs=0.8)
    assert read_bra("UK 32F") == read_bra("US 32G")


def test_a_cup_that_differs_by_region_is_taken_to_lie_between():
    assert read_bra("US 34G")[1] < read_bra("34G")[1] < read_bra("UK 34G")[1]


@pytest.mark.parametrize("value", [float("nan"), float("inf"), "nan", "n/a", ""])
@pytest.mark.parametrize("field", Answers.__struct_fields__)
def test_no_answer_can_be_a_blank(field, value):
    with pytest.raises(InputError) as refused:
        understand(Answers(**{field: value}))
    assert refused.value.field == field
