"""Where a chart does not say whether it measures the body or the garment, its figures often show it."""

import pytest

from tests.charts.reading import read, refusal


@pytest.mark.parametrize(
    ("text", "body", "garment"),
    [
        ("Size,Bust\nS,84-88\nM,89-93", ["bust"], []),
        ("Size,Bust,Waist,Hip\n8,84,66,92\n10,88,70,96", ["bust", "waist", "hip"], []),
        ("Size,Chest,Length,Sleeve\nS,88-94,68,60\nM,96-102,70,61", ["bust"], ["length", "sleeve"]),
        ("Size,Chest,Length,Sleeve\nS,96,68,20\nM,100,70,21", [], ["bust", "length", "sleeve"]),
        ("Size,Chest,Length\nS,116,68\nM,122,70", [], ["bust", "length"]),
        ("Size,Waist,Front rise\n30,78,26\n32,83,27", [], ["waist", "rise"]),
        ("Lay flat to dry, as it says on the garment label.\nSize,Bust\nS,84-88\nM,89-93", ["bust"], []),
    ],
)
def test_the_side_is_inferred_with_a_note(text, body, garment):
    reading = read(text, unit="cm")
    assert (list(reading.garment.body), list(reading.garment.garment)) == (body, garment)
    assert any("--kind overrides it" in note for note in reading.notes)


def test_the_option_outranks_the_inference():
    assert list(read("Size,Bust (cm)\nS,84-88\nM,89-93", kind="garment").garment.garment) == ["bust"]


@pytest.mark.parametrize(
    "text",
    [
        "Size,Bust,Waist,Length\nS,88,70,100\nM,92,74,101",
        "Size,Waist,Hip,Inseam\n28,72,94,78\n30,77,99,78",
        "Size,Bust,Waist,Length\nS,72-88,62-70,134\nM,76-92,66-74,136",
        "Size,Bust\nS,120-124\nM,125-129",
    ],
)
def test_what_could_be_either_is_asked(text):
    assert refusal(text, unit="cm").code == "kind_needed"


def test_a_chest_narrower_than_any_adult_is_a_garments_width_whatever_the_tips_say():
    reading = read("Check your measurements\nSize,Chest,Length\nS,19,27\nM,21,28")
    assert reading.garment.garment["bust"][0] == (96.52, 96.52)
    assert any("doubled" in note for note in reading.notes)


def test_a_bodys_ranges_that_are_said_to_be_the_garments_get_a_note():
    reading = read("Garment measurements (cm)\nSize,Bust\nS,84-88\nM,89-93")
    assert list(reading.garment.garment) == ["bust"]
    assert "look like a body's" in reading.notes[0]
