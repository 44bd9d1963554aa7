"""Charts for children, bras, shoes, tights and suits."""

import pytest

from tests.charts.reading import charts, read, summary

BRAS = "70A, 70B, 70C, 75A, 75B, 75C; body underbust 68-72 68-72 68-72 73-77 73-77 73-77; body bust "
BRAS += "82-84 84-86 86-88 87-89 89-91 91-93"
TIGHTS = "A, B, C; body height 149.9-167.6 149.9-177.8 162.6-177.8; body weight 45.4-59 45.4-72.6 59.4-72.6"

CASES = {
    "ages name the sizes": (
        "Age,Height (cm),Chest (cm)\n2-3 years,92-98,54\n3-4 years,98-104,56",
        "2-3 years, 3-4 years; body height 92-98 98-104; body bust 54 56; body age 2-3 3-4",
    ),
    "ages across": (
        "Age,6-9 months,9-12 months,18M-2Y\nHeight (cm),74,80,92\nWeight (kg),9,10,13",
        "6-9 months, 9-12 months, 18M-2Y; body height 74 80 92; body age 0.5-0.8 0.8-1 1.5-2; "
        "body weight 9 10 13",
    ),
    "a baby in pounds": (
        'Size\tHeight\tWeight\nNewborn\tup to 21"\tup to 8 lbs\n0-3M\t21-24"\t8-12 lbs',
        "Newborn, 0-3M; body height -53.3 53.3-61; body weight -3.6 3.6-5.4",
    ),
    "a baby's length is its height": (
        "Size,Weight (lb),Length (in)\n3M,8-12,21-24\n6M,12-16,24-27",
        "3M, 6M; body height 53.3-61 61-68.6; body weight 3.6-5.4 5.4-7.3",
    ),
    "a weight in two units": (
        "Size,Height (cm),Weight (lb),Weight (kg)\n3M,62,13,6\n6M,68,17.5,8",
        "3M, 6M; body height 62 68; body weight 6 8",
    ),
    "a weight whose unit the height shows": (
        "Size,Height,Weight\n2T,33-35,26-30\n3T,36-38,31-34",
        "2T, 3T; body height 83.8-88.9 91.4-96.5; body weight 11.8-13.6 14.1-15.4",
    ),
    "stones": (
        "Tights\nSize;Height;Weight\nS;5'0-5'4;7st 7lb - 9st 7lb\nM;5'4-5'8;9st 7lb - 11st",
        "S, M; body height 152.4-162.6 162.6-172.7; body weight 47.6-60.3 60.3-69.8",
    ),
    "jin": (
        "尺码,身高(cm),建议体重\nM,160-165,90-110斤\nL,165-170,110-125斤",
        "M, L; body height 160-165 165-170; body weight 45-55 55-62.5",
    ),
    "a child's tee laid flat": (
        "Kids' tee, garment measurements (cm)\nSize,Chest,Length\n4Y,32,42\n6Y,35,47",
        "4Y, 6Y; garment bust 64 70; garment length 42 47",
    ),
    "bands down": (
        "Band,Underbust,A,B,C\n70,68-72,82-84,84-86,86-88\n75,73-77,87-89,89-91,91-93",
        BRAS,
    ),
    "a gap in a grid": (
        "Band,Underbust,A,B,C\n70,68-72,82-84,84-86,86-88\n\n75,73-77,87-89,89-91,91-93",
        BRAS,
    ),
    "a unit before its measurement": (
        "UK,cm (foot length),Age\n9,16.5,3-4\n10,17,4-5",
        "9, 10; body foot 16.5 17; body age 3-4 4-5",
    ),
    "a table of bands and a table of cups": (
        "Band size,Underbust (cm)\n70,68-72\n75,73-77\n\nCup,B,C\nDifference,14-16,16-18",
        "70B, 70C, 75B, 75C; body underbust 68-72 68-72 73-77 73-77",
    ),
    "bands across": (
        "Size,70,75\nUnderbust (cm),68-72,73-77\nCup A,82-84,87-89\nCup B,84-86,89-91\nCup C,86-88,91-93",
        BRAS,
    ),
    "bands after cups that run backwards": (
        "C,B,A,Underbust (cm),Band\n86-88,84-86,82-84,68-72,70\n91-93,89-91,87-89,73-77,75",
        BRAS,
    ),
    "bands after cups": ("A,B,C,Underbust (cm)\n82-84,84-86,86-88,68-72\n87-89,89-91,91-93,73-77", BRAS),
    "cups that run backwards": (
        "Underbust (cm),C,B,A\n68-72,86-88,84-86,82-84\n73-77,91-93,89-91,87-89",
        BRAS,
    ),
    "no bands": (
        "Unterbrustumfang;Cup A;Cup B;Cup C\n68-72;82-84;84-86;86-88\n73-77;87-89;89-91;91-93",
        BRAS,
    ),
    "bras named in the cells": (
        "Underbust / bust (in),33,34,35\n27-28,32A,32B,32C\n29-30,,,34A\n",
        "32A, 32B, 32C, 34A; body underbust 68.6-71.1 68.6-71.1 68.6-71.1 73.7-76.2; "
        "body bust 83.8 86.4 88.9 88.9",
    ),
    "bands and cups in two columns": (
        "Band,Cup,Underbust,Bust\n70,A,68-72,82-84\n70,B,68-72,84-86",
        "70A, 70B; body underbust 68-72 68-72; body bust 82-84 84-86",
    ),
    "collars and sleeves in two columns": (
        "Body (in)\nNeck,Sleeve,Chest\n15,32/33,38\n15,34/35,38",
        "15 32/33, 15 34/35; body neck 38.1 38.1; body sleeve 81.3-83.8 86.4-88.9; body bust 96.5 96.5",
    ),
    "Japanese bras": (
        "サイズ,アンダーバスト(cm),トップバスト(cm)\nB70,68-73,82-84\nC70,68-73,84-86",
        "B70, C70; body underbust 68-73 68-73; body bust 82-84 84-86",
    ),
    "heights by weights": (
        "Height / weight (lbs),100-130,131-160\n4'11-5'3,A,B\n5'4-5'6,A,C\n5'7-5'10,B,C",
        TIGHTS,
    ),
    "weights by heights": (
        ",4'11-5'3,5'4-5'6,5'7-5'10\n100-130 lbs,A,A,B\n131-160 lbs,B,C,C",
        TIGHTS,
    ),
    "shoes with a bare unit": ("US,UK,EU,CM\n7,6,40,25\n8,7,41,26", "7, 8; body foot 25 26"),
    "shoes across": (
        "EU,38,39,40\nUK,5,6,7\nHeel to toe (mm),240,247,253",
        "38, 39, 40; body foot 24 24.7 25.3",
    ),
    "an insole, and a width that is no chest": (
        "Shoe size,Insole length (cm),Width (cm)\n38,24.5,8.6\n39,25.2,8.8",
        "38, 39; garment foot 24.5 25.2",
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_each_kind_of_chart_gives_its_figures(name):
    text, expected = CASES[name]
    assert summary(text) == expected


def test_an_age_is_also_a_name():
    garment = read("Size,Age,Height (cm)\n104,3-4,104\n110,4-5,110").garment
    assert garment.aliases == {"104": ["3-4Y"], "110": ["4-5Y"]}


def test_a_shoe_keeps_mens_and_womens_sizes_apart():
    garment = read("US Men,US Women,EU,Foot length (cm)\n7,8.5,40,25\n8,9.5,41,26").garment
    assert (garment.category, garment.aliases["7"]) == ("shoes", ["US 7", "US Women 8.5", "EU 40"])


def test_keys_to_a_drawing_are_not_cups():
    assert charts("Size,A,B,C\n36,48,66,20\n38,50,68,21") == []


def test_a_suits_trousers_are_a_chart_of_their_own():
    text = (
        "Suit: garment (in)\nSize,38R,40R\nChest,41,43\nJacket waist,38,40\nTrouser waist,32,34\nInseam,32,32"
    )
    jacket, trousers = (chart.garment for chart in charts(text))
    assert (jacket.category, trousers.category) == ("jacket", "trousers")
    assert summary(text) == "38R, 40R; garment bust 104.1 109.2; garment waist 96.5 101.6"
    assert summary(text, pick="2") == "38R, 40R; garment waist 81.3 86.4; garment inseam 81.3 81.3"


@pytest.mark.parametrize(
    ("text", "sizes", "category"),
    [
        ("Men's shoes\nUK,8,9,10\nUS,9,10,11\nEU,42,43,44", ["8", "9", "10"], "shoes"),
        ("US,UK,EU\n6,4,37\n6.5,4.5,37.5\n7,5,38\n7.5,5.5,38.5", ["6", "6.5", "7", "7.5"], "shoes"),
        ("Band,A,B,C\n32,32A,32B,32C\n34,-,34B,34C", ["32A", "32B", "32C", "34B", "34C"], "bra"),
        ("Bras\nUS,UK,EU\n32B,32B,70B\n34C,34C,75C", ["32B", "34C"], "bra"),
        ("US,EU\n4Y,104\n5Y,110\n6Y,116", ["4Y", "5Y", "6Y"], None),
    ],
)
def test_names_alone_make_a_chart_of_shoes_bras_or_childrens_clothes(text, sizes, category):
    garment = read(text).garment
    assert (garment.sizes, garment.category, garment.body) == (sizes, category, {})


def test_names_alone_make_no_chart_of_dresses():
    assert charts("Dresses\nUS,UK,EU\n4,8,36\n6,10,38\n8,12,40") == []


def test_a_shoe_with_no_foot_length_is_reported():
    reading = read("US,EU,Foot length (cm)\n6,37,\n7,38,23.8\n8,39,24.6")
    assert reading.garment.sizes == ["7", "8"]
    assert reading.notes == ["chart: size 6 has no figures, and was left out."]
