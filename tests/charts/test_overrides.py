"""The merchant can say what any row or column is."""

import json

import pytest

from easefit.charts.options import Line
from easefit.cli.main import main
from tests.charts.reading import charts, read, refusal, summary
from tests.charts.test_reader import SAME_BODY

FLAT = "S, M; garment bust 96 100; garment length 62 64"
BUST = {"role": "measurement", "measurement": "bust", "half": True, "unit": "cm"}
LENGTH = {"role": "measurement", "measurement": "length", "unit": "cm"}


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("Koko,Leveys,Pituus\nS,48,62\nM,50,64", [{"heading": "leveys"}, {"heading": "Pituus"}]),
        ("T-paita\nKoko,A,B\nS,48,62\nM,50,64", [{"column": 2}, {"column": 3}]),
        (",S,M\nA,48,50\nB,62,64", [{"row": 2}, {"table": 1, "row": 3}]),
        ("S,48,62\nM,50,64", [{"column": 2}, {"column": 3}]),
    ],
)
def test_a_refused_chart_is_read_once_its_lines_are_named(text, places):
    assert refusal(text).code == "no_chart"
    assert summary(text, lines=[Line(**places[0], **BUST), Line(**places[1], **LENGTH)]) == FLAT


def test_a_line_overrules_the_file():
    line = Line(heading="Chest", role="measurement", measurement="waist", kind="body", unit="in")
    assert summary("Garment (cm)\nSize,Chest\nS,30\nM,32", lines=[line]) == "S, M; body waist 76.2 81.3"


def test_a_whole_girth_is_not_doubled_once_that_is_said():
    line = Line(column=2, role="measurement", measurement="bust", half=False)
    assert summary("Laid flat (cm)\nSize,Chest\nS,60\nM,64", lines=[line]) == "S, M; garment bust 60 64"


@pytest.mark.parametrize("place", [{"heading": "Waist"}, {"column": 3}])
def test_a_bad_column_can_be_ignored(place):
    text = "Body (cm)\nSize,Bust,Waist\nS,84,66\nM,88,7O"
    assert summary(text, lines=[Line(**place, role="ignore")]) == "S, M; body bust 84 88"


def test_a_size_can_be_ignored():
    text = "Body (cm)\nSize,Bust\nS,84\nM,88\nL,?"
    assert summary(text, lines=[Line(row=5, role="ignore")]) == "S, M; body bust 84 88"


def test_the_sizes_and_their_aliases_can_be_chosen():
    lines = [Line(column=1, role="alias", region="UK"), Line(heading="Ours", role="sizes")]
    garment = read("Size,Ours,Body bust (cm)\n8,One,84\n10,Two,88", lines=lines).garment
    assert garment.aliases == {"One": ["UK 8"], "Two": ["UK 10"]}


@pytest.mark.parametrize("name", ["spanish", "italian across", "twin columns", "markdown", "millimetres"])
def test_the_readers_own_lines_change_nothing_when_sent_back(name):
    (chart,) = charts(SAME_BODY[name])
    assert {line.measurement for line in chart.lines} == {None, "bust", "waist"}
    assert summary(SAME_BODY[name], lines=chart.lines) == summary(SAME_BODY[name])


@pytest.mark.parametrize(
    "line",
    [
        Line(heading="Hem", role="ignore"),
        Line(column=9, role="ignore"),
        Line(table=2, row=1, role="ignore"),
        Line(role="ignore"),
        Line(column=2, role="measurement"),
        Line(column=2, role="measurement", measurement="bust", unit="kg"),
    ],
)
def test_a_line_that_cannot_apply_is_refused(line):
    assert refusal("Size,Body bust (cm)\nS,84\nM,88", lines=[line]).field == "lines"


def test_the_command_takes_and_shows_lines(tmp_path, capsys):
    (chart := tmp_path / "chart.csv").write_text("Koko,A,B\nS,48,62\nM,50,64")
    command = ["chart", "show", str(chart), "--read", "A=garment chest half cm", "--read", "column 3=length"]
    assert main([*command, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["garment"]["bust"] == [[96, 96], [100, 100]]
    assert main([*command, "--lines"]) == 0
    assert "garment bust half cm" in capsys.readouterr().out
    assert main([*command, "--read", "A=girth"]) == 2
