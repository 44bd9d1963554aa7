"""Files that hold several charts, and charts that are not tables."""

import json

import pytest

from easefit.cli.main import main
from tests.charts.reading import charts, read, refusal, summary


def table(*rows):
    return "<table>" + "".join("<tr><td>" + row.replace(",", "<td>") for row in rows) + "</table>"


TOPS = table("Size,Chest", "S,88-94", "M,96-102")
TOPS_IN = table("Size,Chest", "S,34.5-37", "M,38-40")
JEANS = table("Size,Waist", "S,72-78", "M,80-86")
JEANS_IN = table("Size,Waist", "S,28.5-30.5", "M,31.5-34")
PAGE = f"<h2>Men</h2><h3>Tops</h3>{TOPS}<h3>Jeans</h3>{JEANS}<h2>Women</h2><h3>Tops</h3>{TOPS}"
FLAT = "S, M; garment bust 96 100; garment length 62 64"


def test_each_chart_has_its_title_sex_and_category():
    assert [(chart.title, chart.garment.sex, chart.garment.category) for chart in charts(PAGE)] == [
        ("Men / Tops", "male", "top"),
        ("Men / Jeans", "male", "trousers"),
        ("Women / Tops", "female", "top"),
    ]


@pytest.mark.parametrize("options", [{"pick": "2"}, {"pick": "jeans"}, {"category": "trousers"}])
def test_a_chart_is_picked_by_number_title_or_category(options):
    assert summary(PAGE, **options) == "S, M; body waist 72-78 80-86"


@pytest.mark.parametrize("options", [{}, {"pick": "tops"}, {"pick": "4"}])
def test_an_unclear_pick_lists_the_charts(options):
    error = refusal(PAGE, **options)
    assert error.code == "several_charts"
    assert "3: Women / Tops" in error.message


def test_letters_and_numbers_for_the_same_bodies_are_two_charts():
    assert len(charts(TOPS + table("Size,Chest", "36,88-92", "38,93-97"))) == 2


def test_a_chart_in_another_unit_is_the_same_chart_wherever_it_stands():
    page = f"<h3>Tops</h3>{TOPS_IN}<h3>Jeans</h3>{JEANS_IN}<h3>Tops</h3>{TOPS}<h3>Jeans</h3>{JEANS}"
    assert [chart.title for chart in charts(page)] == ["Tops", "Jeans"]


def test_a_tab_is_named_by_its_panel_and_not_by_the_buttons():
    page = "<button>Men</button><button>Women</button>"
    page += f'<div id="tab-men">{TOPS}</div><div id="women">{TOPS}</div>'
    assert [chart.garment.sex for chart in charts(page)] == ["male", "female"]


def test_one_bad_chart_does_not_hide_the_others():
    first, second = charts(f"<h3>Tops</h3>{TOPS.replace('88-94', '8B')}<h3>Jeans</h3>{JEANS}")
    assert (first.fault.code, second.garment.sizes) == ("bad_figure", ["S", "M"])


def test_a_table_of_conversions_gives_aliases_unless_it_is_for_shoes():
    shoes = "<h3>Shoes</h3>" + table("Size,UK,US", "S,4,6", "M,5,7")
    assert charts(TOPS + table("Size,UK,US", "S,8,4", "M,10,6"))[0].garment.aliases["M"] == ["UK 10", "US 6"]
    assert charts(TOPS + shoes)[0].garment.aliases == {}


def test_the_command_prints_one_chart_on_each_line(tmp_path, capsys):
    (page := tmp_path / "guide.html").write_text(PAGE)
    assert main(["chart", "show", str(page), "--all", "--json"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert [json.loads(line)["title"] for line in lines] == ["Men / Tops", "Men / Jeans", "Women / Tops"]
    assert summary(lines[1]) == "S, M; body waist 72-78 80-86"


def cells(tag, *rows):
    return "".join(
        f"<div>{''.join(f'<{tag}>{cell}</{tag}>' for cell in row.split(','))}</div>" for row in rows
    )


def measured(label, small, medium):
    return {"type_label": label, "values": [{"size": "S", "value": small}, {"size": "M", "value": medium}]}


PRINTFUL = {"type": "product_measure", "unit": "cm", "measurements": [measured("Width", "48", "50")]}
PRINTFUL["measurements"].append(measured("Length", "62", "64"))
WRITTEN = {
    "a line for each size": "S: width 48cm, length 62cm\nM: width 50cm, length 64cm",
    "a line for each measurement": "Laid flat\nChest (cm): S-48, M-50\nLength (cm): S-62, M-64",
    "a list for each size": "<p>Size S</p><ul><li>Width: 48 cm<li>Length: 62 cm</ul>"
    "<p>Size M</p><ul><li>Width: 50 cm<li>Length: 64 cm</ul>",
    "a cell on each line": "Size\nWidth (cm)\nLength (cm)\nS\n48\n62\nM\n50\n64",
    "columns of divs": cells("p", "Size,S,M", "Width (cm),48,50", "Length (cm),62,64"),
    "rows of spans": cells("span", "Size,Width (cm),Length (cm)", "S,48,62", "M,50,64"),
    "lines in a paragraph": "<p>Size | Width (cm) | Length (cm)<br>S | 48 | 62<br>M | 50 | 64</p>",
    "a hidden cell for each inch": table("cm,S,M", "Width,48,18.9,50,19.7", "Length,62,24.4,64,25.2"),
    "letters in brackets": "cm,S,M\nA (Half chest),48,50\nB (Length),62,64",
    "letters before headings": "in cm\n              S    M\nA Half chest  48   50\nB Length      62   64",
    "Printful": json.dumps({"result": {"size_tables": [PRINTFUL]}}),
    "Japanese": "サイズ,身幅(cm),着丈(cm)\nＳ,４８,62\nＭ,５０,64",
    "Chinese": "尺码,胸围cm,衣长cm\nS,96,62\nM,100,64",
    "Portuguese": "Medidas da peça (cm)\nTamanho;Largura;Comprimento\nS;48;62\nM;50;64",
    "Dutch": "Maat;Halve borstomvang (cm);Ruglengte (cm)\nS;48;62\nM;50;64",
}


@pytest.mark.parametrize("name", WRITTEN)
def test_a_chart_reads_the_same_however_it_is_written(name):
    assert summary(WRITTEN[name]) == FLAT


def test_one_size_is_read_from_a_description_but_the_model_is_not():
    assert summary("<p>Wool vest, size L. Measured flat:<br>Chest: 52 cm<br>Length: 60 cm") == (
        "L; garment bust 104; garment length 60"
    )
    assert charts("<p>Our model wears size S<br>Bust: 82 cm<br>Waist: 61 cm") == []
    assert charts("<p>Height: 176 cm<br>Bust: 82 cm<br>Waist: 61 cm") == []


def test_a_size_with_no_letter_is_not_lost():
    assert summary("Size,UK,Body bust (cm)\n-,6,80\nS,8,84") == "6, 8; body bust 80 84"


def test_a_footnote_gives_no_aliases():
    assert read("Body (cm)\nSize S M\nBust 84 88\nFigures are rounded.").garment.aliases == {}


def test_a_girth_round_the_shoulders_is_not_their_width():
    reading = read("Garment (cm)\nSize,Bust,Shoulders\nS,84,80\nM,88,84")
    assert list(reading.garment.garment) == ["bust"]
    assert "Shoulders" in reading.notes[0]


@pytest.mark.parametrize(
    ("text", "where"),
    [
        ("Garment (cm)\nSize,Chest\nS,96\nM,100\nTolerance,1\nL,104", "row 5"),
        ("Garment (cm)\nPOM,Tol,S,M\nChest,1,96,100", "column 2"),
        (TOPS + "<h3>Caps</h3>" + table("Size,Head", "S,54", "M,57"), "table 2"),
    ],
)
def test_figures_are_never_dropped_in_silence(text, where):
    assert any(where in note and "left out" in note for note in read(text).notes)


def test_what_is_said_under_one_heading_does_not_reach_the_next():
    page = f"<h2>Tops</h2><p>Garment measurements.</p>{TOPS}<h2>Jeans</h2>{JEANS}"
    assert [list(chart.garment.body) for chart in charts(page)] == [[], ["waist"]]


def test_charts_with_other_titles_stay_apart_though_their_figures_agree():
    assert len(charts(f"<h3>Alma</h3>{TOPS}<h3>Bo</h3>{TOPS_IN}")) == 2


def test_a_mistyped_figure_is_reported_instead_of_the_unit():
    error = refusal("Size,Body chest\nXS,88\nS,92\nM,960\nL,100\nXL,104")
    assert (error.code, error.row) == ("bad_grading", 4)


def test_a_figure_with_no_heading_spoils_only_its_own_table():
    first, second = charts(table("Size,Body chest", "S,88,5", "M,92") + f"<h3>Jeans</h3>{JEANS}")
    assert (first.fault.code, second.garment.sizes) == ("no_heading", ["S", "M"])
