import pytest

from tests.charts.reading import read, refusal, summary


@pytest.mark.parametrize(
    ("title", "heading"),
    [
        ("T-shirt homme - mesures prises à plat (cm)", "Tour de poitrine"),
        ("Medidas de la prenda (cm)", "Contorno de pecho (en plano)"),
        ("Herren T-Shirt flach gemessen (cm)", "Brustumfang"),
        ("Misure del capo steso (cm)", "Circonferenza torace"),
        ("Laid flat (cm)", "Chest circumference"),
    ],
)
@pytest.mark.parametrize("figures", ["51;54", "102;108"])
def test_the_figures_decide_a_flat_girth_whatever_its_name(title: str, heading: str, figures: str) -> None:
    assert summary(f"{title}\nSize;S;M\n{heading};{figures}") == "S, M; garment bust 102 108"


def test_a_flat_girth_with_no_unit_is_not_taken_for_inches() -> None:
    text = "Flach gemessen\nGröße;S;M\nBrustumfang;51;54\nLänge;70;72"
    assert summary(text) == "S, M; garment bust 102 108; garment length 70 72"


@pytest.mark.parametrize(
    "text",
    [
        "Fertigmaße (cm)\nGröße;S;M\nBrustumfang;51;54",
        "Men's body measurements (cm)\nSize;S;M\nChest;51;54",
        "Garment measurements (cm)\nSize;S;M\nChest;63;66",
        "Men's garment measurements (cm)\nSize;S;M\nChest;63;66\nWaist;60;63",
        "Garment measurements (cm)\nSize;S;M\nWaist;41;43\nHip;104;108",
        "Mesures à plat (cm)\nTaille;S;M\nTour de poitrine;72;76",
    ],
)
def test_a_girth_that_may_be_a_half_width_is_asked_about(text: str) -> None:
    assert refusal(text).code == "half_or_whole"


@pytest.mark.parametrize(("heading", "bust"), [("1/2 bust", "144 152"), ("bust all round", "72 76")])
def test_the_headings_that_a_refusal_suggests_settle_it(heading: str, bust: str) -> None:
    assert summary(f"Laid flat (cm)\nSize;S;M\n{heading};72;76") == f"S, M; garment bust {bust}"


def test_a_thigh_that_goes_round_no_adult_is_doubled_with_a_note() -> None:
    text = "Garment measurements (cm)\nSize,Waist,Thigh\n30,80,29\n32,85,30"
    assert summary(text) == "30, 32; garment waist 80 85; garment thigh 58 60"
    assert "doubled" in read(text).notes[0]


@pytest.mark.parametrize(("title", "size"), [("Kinder: ", "S"), ("", "2-3 Jahre"), ("", "98/104")])
def test_a_childs_girth_is_not_doubled(title: str, size: str) -> None:
    reading = read(f"{title}Fertigmaße (cm)\nGröße;Brustumfang\n{size};58")
    assert (reading.garment.garment, reading.notes) == ({"bust": [(58, 58)]}, [])


def test_a_tight_top_is_not_doubled_for_being_small():
    text = "Garment measurements (in)\nSize,Bust,Waist,Length\nXXS,22,20.5,24\nXS,24,22.5,24.5"
    assert refusal(text).code == "half_or_whole"


def test_a_lost_digit_is_reported_and_does_not_make_half_widths_of_the_rest():
    error = refusal("Garment (cm)\nSize,Chest,Length\nS,100,64\nM,104,66\nL,18,68")
    assert (error.code, error.row) == ("bad_grading", 5)
