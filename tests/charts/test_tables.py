import datetime
import io
import subprocess
import sys
import zipfile
from typing import Any

import openpyxl
import pytest

from easefit.charts.reader import read_chart
from easefit.charts.tables.extract import read_file
from easefit.files.errors import FileError

CHART = [["Size", "Body bust (cm)"], ["S", 84], ["M", 88.5]]


def workbook(**sheets: list[list[Any]]) -> openpyxl.Workbook:
    book = openpyxl.Workbook()
    book.remove(book.worksheets[0])
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def saved(book: openpyxl.Workbook) -> bytes:
    book.save(file := io.BytesIO())
    return file.getvalue()


def refusal(data: bytes) -> FileError:
    with pytest.raises(FileError) as caught:
        read_chart(data, "chart")
    return caught.value


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("text", ["Größe;Hüfte", "é;à", "S;34½ – 35¾", "Talla;Niño", "Size;5’4”"])
def test_a_short_file_decodes_right(text: str, encoding: str) -> None:
    assert read_file(text.encode(encoding), "chart")[0].rows == [text.split(";")]


@pytest.mark.parametrize("separator", [";", "\t", "|"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_decimal_commas_are_not_taken_for_separators(separator: str, newline: str) -> None:
    text = "Maße, in cm\nGröße;Brust;Taille\nS;84,5;66,5\nM;88,5;70,5\nZu eng, zu weit?"
    (table,) = read_file(text.replace(";", separator).replace("\n", newline).encode(), "chart")
    assert table.rows[2] == ["S", "84,5", "66,5"]


def test_a_merged_cell_covers_its_range() -> None:
    book = workbook(Body=[["Size", "Bust", None], [None, "in", "cm"], ["S", 33, 84], ["M", 34.5, 88]])
    book["Body"].merge_cells("A1:A2")
    book["Body"].merge_cells("B1:C1")
    assert read_chart(saved(book), "chart").garment.body == {"bust": [(84, 84), (88, 88)]}


def test_sheets_are_joined_and_hidden_ones_left_alone() -> None:
    book = workbook(
        Cover=[["Women's jacket"]],
        Body=[["Size", "Bust (cm)"], [36, 84], [38, 88]],
        Garment=[["cm", 36, 38], ["Bust", 92, 96]],
        Old=[["Size", "Body bust (cm)"], [36, 80], [38, 82]],
    )
    book["Old"].sheet_state = "hidden"
    garment = read_chart(saved(book), "chart").garment
    assert (garment.sizes, garment.category) == (["36", "38"], "jacket")
    assert (garment.body, garment.garment) == ({"bust": [(84, 84), (88, 88)]}, {"bust": [(92, 92), (96, 96)]})


def test_a_real_date_is_refused_where_the_sheet_shows_it() -> None:
    rows = [[], [None, "Size", "Body bust (cm)"], [None, datetime.date(2027, 6, 4), 84], [None, "16-18", 99]]
    error = refusal(saved(workbook(Sheet=rows)))
    assert (error.code, error.row, error.column) == ("date_in_chart", 3, 2)


def test_one_far_off_cell_is_refused_before_memory_is_taken() -> None:
    book = workbook(Sheet=CHART)
    book["Sheet"]["XFD1048576"] = 1
    assert refusal(saved(book)).code == "too_large"


def test_a_zip_bomb_is_refused() -> None:
    file = io.BytesIO(saved(workbook(Sheet=CHART)))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", bytes(21_000_000))
    assert refusal(file.getvalue()).code == "too_large"


OVERSIZED = {
    "bytes": "x" * 2_000_001,
    "columns": "a," * 600 + "a",
    "cells": "a,b\n" * 30_000,
    "sizes": "Size,Body bust (cm)\n" + "".join(f"N{n},{80 + n / 10}\n" for n in range(201)),
    "colspan": '<table><tr><td colspan="99999999">a<td>b</table>',
    "html depth": "<div>" * 5000 + "<table><tr><td>a</table>",
    "json depth": "[" * 100_000,
}


@pytest.mark.parametrize("name", OVERSIZED)
def test_a_file_past_a_limit_is_refused(name: str) -> None:
    assert refusal(OVERSIZED[name].encode()).code == "too_large"


@pytest.mark.parametrize("data", [b"PK\x03\x04 broken", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x81\x8d\xd8\xd8\xdc"])
def test_a_file_of_another_kind_is_refused(data: bytes) -> None:
    assert refusal(data).code == "unreadable"


def test_a_csv_loads_no_library_for_other_containers() -> None:
    script = (
        "import sys; from easefit.charts.reader import read_chart;"
        "read_chart(b'Size,Body bust (cm)\\nS,84', 'chart');"
        "print(*{'bs4', 'markdown_it', 'python_calamine'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""
