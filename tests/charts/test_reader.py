"""Charts as shops write them, each with the figures that it must give."""

import pytest

from easefit.charts.reader import read_chart
from tests.charts.reading import read, refusal, summary

BODY = "S, M; body bust 84-88 89-93; body waist 66-70 71-75"
FLAT = "S, M; garment bust 96 100; garment length 62 64"

SAME_BODY = {
    "spanish": "Medidas del cuerpo (cm)\nTalla;Contorno de pecho;Contorno de cintura\nS;84 a 88;66 a 70\n"
    "M;89 a 93;71 a 75",
    "italian across": "Misure del corpo in cm\nTaglia;S;M\nCirconferenza seno;84/88;89/93\n"
    "Girovita;66/70;71/75",
    "german taille": "Körpermaße in cm\nGröße;Brust;Taille\nS;84 bis 88;66 bis 70\nM;89 bis 93;71 bis 75",
    "german taille across": "Koerpermasse (cm)\nGroesse;S;M\nOberweite;84-88;89-93\nTaille;66-70;71-75",
    "french taille twice": "Mensurations en cm\nTaille;Poitrine;Taille\nS;84-88;66-70\nM;89-93;71-75",
    "french twice across": "Mesures du corps (cm)\nTaille;S;M\nPoitrine;84-88;89-93\nTaille;66-70;71-75",
    "empty corner": "Body measurements, cm\n,S,M\nBust,84-88,89-93\nWaist,66-70,71-75",
    "empty corner down": "Body measurements (cm)\n,Bust,Waist\nS,84-88,66-70\nM,89-93,71-75",
    "corner says it all": "Body (cm),S,M\nBust,84-88,89-93\nWaist,66-70,71-75",
    "corner says it down": "To fit (cm),Bust,Waist\nS,84-88,66-70\nM,89-93,71-75",
    "footnote": "Size,Bust,Waist\nS,84-88,66-70\nM,89-93,71-75\n\n"
    '"These are body measurements, not garment measurements. All in centimetres."\nModel is 175 cm tall.',
    "units in cells": "To fit\nSize,Bust,Waist\nS,84-88 cm,66cm - 70cm\nM,89-93 cm,71cm - 75cm",
    "two units in a cell": 'Body measurements\nSize\tBust\tWaist\nS\t33-34½" / 84-88 cm\t66-70 (26-27.5)\n'
    "M\t35-36½in (89-93cm)\t71-75 / 28-29.5",
    "twin columns": "Body measurements\nSize,Bust (in),Bust (cm),Waist (in),Waist (cm)\n"
    "S,33-35,84-88,26-28,66-70\nM,35-37,89-93,28-30,71-75",
    "merged headings as text": "Body measurements\nSize,Bust,,Waist,\n,in,cm,in,cm\n"
    "S,33-35,84-88,26-28,66-70\nM,35-37,89-93,28-30,71-75",
    "units over headings": "Body measurements\n,Inches,,Centimetres,\nSize,Bust,Waist,Bust,Waist\n"
    "S,33-35,26-28,84-88,66-70\nM,35-37,28-30,89-93,71-75",
    "unit row": "Size,To fit bust,To fit waist\n,cm,cm\nS,84-88,66-70\nM,89-93,71-75",
    "twin tables": "Body measurements\nInches\nSize,Bust,Waist\nS,33-35,26-28\nM,35-37,28-30\n\n"
    "Centimetres\nSize,Bust,Waist\nS,84-88,66-70\nM,89-93,71-75",
    "twin tables across": "Body measurements (in)\nSize,S,M\nBust,33-35,35-37\nWaist,26-28,28-30\n\n"
    "Body measurements (cm)\nSize,S,M\nBust,84-88,89-93\nWaist,66-70,71-75",
    "twin tables side by side": "Body (cm),,,,Body (in),,\nSize,Bust,Waist,,Size,Bust,Waist\n"
    "S,84-88,66-70,,S,33-35,26-28\nM,89-93,71-75,,M,35-37,28-30",
    "unit column": "Body measurements\nSize,Unit,Bust,Waist\nS,in,33-35,26-28\n,cm,84-88,66-70\n"
    "M,in,35-37,28-30\n,cm,89-93,71-75",
    "unit in the stub": "Body measurements\nSize,,S,M\nBust,in,33-35,35-37\n,cm,84-88,89-93\n"
    "Waist,in,26-28,28-30\n,cm,66-70,71-75",
    "units under sizes": "Body measurements\nSize,S,,M,\n,cm,in,cm,in\nBust,84-88,33-35,89-93,35-37\n"
    "Waist,66-70,26-28,71-75,28-30",
    "min and max": "size,body_bust_min_cm,body_bust_max_cm,body_waist_min_cm,body_waist_max_cm\n"
    "S,84,88,66,70\nM,89,93,71,75",
    "min and max across": "Body (cm),S,,M,\n,min,max,min,max\nBust,84,88,89,93\nWaist,66,70,71,75",
    "a gap among the sizes": "Body (cm)\nSize,S,M\n\nUK,8,10\n\nBust,84-88,89-93\nWaist,66-70,71-75",
    "a title with commas": "Bust, waist: body measurements (cm)\nSize,Bust,Waist\n"
    "S,84-88,66-70\nM,89-93,71-75",
    "from and to": "Körpermaße in cm\nGröße;Brustumfang;;Taillenumfang;\n;von;bis;von;bis\n"
    "S;84;88;66;70\nM;89;93;71;75",
    "keys to a drawing": "Your measurements in cm\nSize,A. Bust,Waist (B)\nS,84-88,66-70\nM,89-93,71-75",
    "millimetres": "Body measurements (mm)\nSize,Bust,Waist\nS,840-880,660-700\nM,890-930,710-750",
    "aligned with spaces": "Body measurements, in cm\nSize   Bust      Waist\nS      84 - 88   66 - 70\n"
    "M      89 - 93   71 - 75",
    "single spaces": "Body measurements in cm\nSize Bust Waist\nS 84-88 66-70\nM 89-93 71-75",
    "indented by empty cells": ",,,\n,Body measurements (cm),,\n,,,\n,Size,Bust,Waist\n,S,84-88,66-70\n"
    ",,,\n,M,89-93,71-75",
    "german abbreviations": "Körpermaße (cm)\nGr.;Brustumf.;Taillenumf.\nS;84-88;66-70\nM;89-93;71-75",
    "ranges that stop short": "Body (cm)\nSize,Bust,Waist\nS,84–<88,66–<70\nM,89–<93,71–<75",
    "one table for each point": "Body measurements (cm)\nSize,Bust\nS,84-88\nM,89-93\n\n"
    "Size,Waist\nS,66-70\nM,71-75",
    "conversions after it": "Body measurements (cm)\nSize,Bust,Waist\nS,84-88,66-70\nM,89-93,71-75\n\n"
    "Size,UK,US\nS,8,4\nM,10,6",
    "how to measure": "Body measurements (cm)\nSize,Bust,Waist\nS,84-88,66-70\nM,89-93,71-75\n\n"
    "How to measure\nBust,Measure round the fullest part\nWaist,Measure round the narrowest part",
    "key and value": "Type,Body measurements\nUnit,cm\nSize,Bust,Waist\nS,84-88,66-70\nM,89-93,71-75",
    "only one unit is possible": "Size,Body bust,Body waist\nS,84-88,66-70\nM,89-93,71-75",
    "markdown": "# Guide\n\n**Body measurements** in cm\n| | **S** | **M** |\n|:--|:-:|:-:|\n"
    "| Bust | 84–88 | 89–93 |\n| Waist | 66–70 | 71–75 |\n*Between sizes? Go up.*",
    "unclosed html": "<table><caption>Body measurements (cm)</caption><tr><th>Size<th>Bust<th>Waist"
    "<tr><td>S<td>84-88<td>66-70<tr><td>M<td>89-93<td>71-75</table>",
    "html in a layout table": "<table><tr><td><h2>Body measurements</h2><table><tr><td>Size</td>"
    "<td>Bust<br>(cm)</td><td>Waist<br>(cm)</td></tr><tr><td>S</td><td><span>84</span>-<span>88</span></td>"
    "<td>66-70</td></tr><tr><td>M</td><td>89-93</td><td>71-75</td></tr></table></td></tr></table>",
    "html tabs": "<h2>Body measurements</h2><button>CM</button><button>Inches</button><table><tr><th>Size"
    "<th>Bust<th>Waist<tr><td>S<td>84-88<td>66-70<tr><td>M<td>89-93<td>71-75</table><table><tr><th>Size"
    "<th>Bust<th>Waist<tr><td>S<td>33-35<td>26-28<tr><td>M<td>35-37<td>28-30</table>",
}

SAME_GARMENT = {
    "half": "Size,½ Chest (cm),Body length (cm)\nS,48,62\nM,50,64",
    "half in brackets": "Size,Chest (1/2),Length\nS,48,62\nM,50,64\nAll measurements in cm",
    "pit to pit": "Size,Pit to pit (cm),Length (cm)\nS,48,62\nM,50,64",
    "body width": "cm,S,M\nBody Width,48,50\nBody Length,62,64",
    "laid flat": "Measured flat (cm)\nSize,Chest,Length\nS,48,62\nM,50,64",
    "flat but doubled": "Garment laid flat (cm)\nSize,Chest,Length\nS,96,62\nM,100,64",
    "a width that goes round": "Garment measurements (cm)\nSize,Chest width,Length\nS,96,62\nM,100,64",
    "german": "Fertigmaße in cm\nGröße;S;M\n1/2 Brustweite;48;50\nRückenlänge;62;64",
    "french": "Dimensions du vêtement à plat (cm)\nTaille;Largeur poitrine;Longueur dos\nS;48;62\nM;50;64",
    "french half": "Taille;Demi-tour de poitrine (cm);Longueur (cm)\nS;48;62\nM;50;64",
    "spanish": "Medidas de la prenda en cm\nTalla;Ancho de pecho;Largo total\nS;48;62\nM;50;64",
    "italian": "Misure del capo (cm)\nTaglia;Torace;Lunghezza\nS;96;62\nM;100;64",
    "tech pack": "Style,TS-104,Season,SS27,,,\nBase size,M,,,,,\nFinished measurements in cm\n"
    "Code,Point of measure,Tol (+),Tol (-),Grade,S,M\n"
    "101,Chest width 2.5 cm below armhole,1,1,2,48,50\n102,Across chest,0.5,0.5,1,34,35\n"
    "103,Body length from HPS,1,1,2,62,64\n104,Neck width,0.5,0.5,0.5,17,17.5\n"
    "105,Sleeve opening,1,1,1,16,17",
    "facts over the sizes": "Spec sheet\nStyle:,Tee,Unit:,cm\nPOM,Tol,S,M\n"
    "Chest (1/2),±1/2,48,50\nLength,n/a,62,64",
    "italian abbreviations": "Capo (cm)\nTaglia;Largh. torace;Lungh. totale\nS;48;62\nM;50;64",
    "german single width": "Fertigmaße (cm)\nGröße;Brustweite (einfach);Länge\nS;48;62\nM;50;64",
    "width and height": "Camiseta (cm)\nTalla;Ancho;Altura\nS;48;62\nM;50;64",
    "times two": "Garment measurements (cm)\nSize,Chest,Length\nS,48*2,62\nM,50 x 2,64",
    "across the garment": "Size,Chest,Length\nS,48,62\nM,50,64\nIn cm and measured across the garment.",
    "underarms": "Size,Underarm to underarm (cm),Length (cm)\nS,48,62\nM,50,64",
    "tolerance last": "Garment measurements (cm)\nPOM,How to measure,S,M,+/-\n"
    "Half chest,Straight across from seam to seam,48,50,1\nCB length,From neck seam to hem,62,64,1",
    "tolerance row": "Garment measurements (cm)\nSize,Chest,Length\nS,96 ±1,62\nM,100 ±1,64\nTolerance,1,1",
}

OTHERS = {
    "dual sizes": (
        'Size,XS - S,M - L\nTo fit bust (in),32 - 34¾,35 - 373/4\nTo fit hip (in),35-1/2,"38 1/2"""',
        "XS - S, M - L; body bust 81.3-88.3 88.9-95.9; body hip 90.2 97.8",
    ),
    "heights in feet": (
        "Body measurements (cm)\nSize\tChest\tHeight\nS\t88\t5'4\"-5'7\"\nM\t96\t5 ft 8 in - 6′",
        "S, M; body bust 88 96; body height 162.6-170.2 172.7-182.9",
    ),
    "heights in metres": (
        "Vos mesures\nTaille;Tour de poitrine (cm);Stature\nS;88;1,60 - 1,68\nM;96;1m70",
        "S, M; body bust 88 96; body height 160-168 170",
    ),
    "open ends": (
        "Körpermaße (cm)\nGröße;Brust;Hüfte\nS;bis 88;< 94\nM;89-96;95-100\nL;ab 97;101 and over",
        "S, M, L; body bust -88 89-96 97-; body hip -94 95-100 101-",
    ),
    "an outside leg before the inside one": (
        "Garment (cm)\nSize,Waist,Leg length,Inside leg\n30,80,104,80\n32,85,105,81",
        "30, 32; garment waist 80 85; garment inseam 80 81",
    ),
    "a skirt has no chest": (
        "Skirt: garment (cm)\nSize,Waist,Width\nS,70,52\nM,74,54",
        "S, M; garment waist 70 74",
    ),
    "descending": ("Size,Body chest (cm)\nL,104\nM,96\nS,88", "L, M, S; body bust 104 96 88"),
    "one size": (
        "Garment (cm),One size\nBust,110\nLength,70",
        "One size; garment bust 110; garment length 70",
    ),
    "body and garment in groups": (
        ",Body (cm),,Garment (cm),\nSize,Bust,Waist,Bust,Length\nS,84,66,92,60\nM,88,70,96,61",
        "S, M; body bust 84 88; body waist 66 70; garment bust 92 96; garment length 60 61",
    ),
    "body and garment in the stub": (
        "cm,,S,M\nBody,Bust,84,88\n,Waist,66,70\nGarment,Bust,92,96",
        "S, M; body bust 84 88; body waist 66 70; garment bust 92 96",
    ),
    "ticks across": (
        "Body measurements, cm\nSize,30,32\nWaist,76,81\nL30,x,\nL32,x,x",
        "30/30, 30/32, 32/32; body waist 76 76 81; body inseam 76.2 81.3 81.3",
    ),
    "body and garment in sections": (
        "Size (cm),S,M\nBody measurements,,\nBust,84,88\nFinished garment measurements,,\nBust,92,96",
        "S, M; body bust 84 88; garment bust 92 96",
    ),
    "body and garment in tables": (
        "Body measurements (cm)\nSize,Bust\nS,84\nM,88\nGarment measurements (cm)\nSize,Bust\nS,92\nM,96",
        "S, M; body bust 84 88; garment bust 92 96",
    ),
    "to fit beside a half chest": (
        "Size,To fit chest (in),1/2 chest (cm),Length (cm)\nS,34/36,48,70\nM,38/40,53,72",
        "S, M; body bust 86.4-91.4 96.5-101.6; garment bust 96 106; garment length 70 72",
    ),
    "flat trousers": (
        "Trousers, measured flat in cm\nSize;Waist;Hip;Thigh;Inseam;Front rise\n30;39;50;29;81;25\n"
        "32;41,5;52,5;30;81;26",
        "30, 32; garment waist 78 83; garment hip 100 105; garment thigh 58 60; garment inseam 81 81; "
        "garment rise 25 26",
    ),
    "shirts by collar": (
        "To fit, in inches\nCollar\tChest\tSleeve\n15\t38\t33\n15½\t40\t34",
        "15, 15½; body neck 38.1 39.4; body bust 96.5 101.6; body sleeve 83.8 86.4",
    ),
    "sizes by region only": (
        "Body measurements (cm)\nUK,8,10\nEU,36,38\nBust,82,87",
        "8, 10; body bust 82 87",
    ),
    "sizes that name their region": (
        "Body measurements (cm)\n,UK 8,UK 10\nBust,82,87\nWaist,64,69",
        "UK 8, UK 10; body bust 82 87; body waist 64 69",
    ),
    "sizes that say size": (
        "Body measurements (cm)\n,Bust,Waist\nSize 8,82,64\nSize 10,87,69",
        "Size 8, Size 10; body bust 82 87; body waist 64 69",
    ),
    "waist and length columns": (
        "Body measurements (cm)\nW,L,Waist,Inseam\n30,30,76,76\n30,32,76,81\n32,32,81,81",
        "30/30, 30/32, 32/32; body waist 76 76 81; body inseam 76 81 81",
    ),
    "jeans by their figures": (
        "Body measurements (inches)\nWaist,Inseam,Hip\n30,30,37\n30,32,37\n32,32,39",
        "30/30, 30/32, 32/32; body waist 76.2 76.2 81.3; body inseam 76.2 81.3 81.3; body hip 94 94 99.1",
    ),
    "a table of lengths": (
        "Body measurements (cm)\nSize,Waist\nW30,76\nW32,81\n\nLength,Inside leg\nL30,76\nL32,81",
        "W30/L30, W30/L32, W32/L30, W32/L32; body waist 76 76 81 81; body inseam 76 81 76 81",
    ),
    "a table of lengths across": (
        "Body measurements (cm)\nSize,30,32\nWaist,76,81\n\nLength,30,32\nInseam,76,81",
        "30/30, 30/32, 32/30, 32/32; body waist 76 76 81 81; body inseam 76 81 76 81",
    ),
    "a table of named lengths": (
        "Body measurements (cm)\nSize,Waist\n8,66\n10,71\n\nFit,Inside leg\nShort,74\nLong,84",
        "8 Short, 8 Long, 10 Short, 10 Long; body waist 66 66 71 71; body inseam 74 84 74 84",
    ),
    "a table of named lengths across": (
        "Body measurements (cm)\nSize,8,10\nWaist,66,71\n\nLength,Short,Long\nInside leg,74,84",
        "8 Short, 8 Long, 10 Short, 10 Long; body waist 66 66 71 71; body inseam 74 84 74 84",
    ),
    "lengths in rows headed by units": (
        "Body measurements (cm)\nSize,Waist\n8,66\n10,71\n\nInside leg,Short,Long\nInches,29,33\ncm,74,84",
        "8 Short, 8 Long, 10 Short, 10 Long; body waist 66 66 71 71; body inseam 74 84 74 84",
    ),
    "lengths in such rows under a title": (
        "# Body measurements (cm)\n|Size|Waist|\n|-|-|\n|8|66|\n|10|71|\n\n"
        "## Leg length\n| |Short|Long|\n|-|-|-|\n|Inches|29|33|\n|cm|74|84|",
        "8 Short, 8 Long, 10 Short, 10 Long; body waist 66 66 71 71; body inseam 74 84 74 84",
    ),
    "a subtitle for each measurement, over its units": (
        "Body measurements\nSize,S,M\nBust,,\ncm,86,90\ninch,34,35.5\nWaist,,\ncm,66,70\ninch,26,27.5",
        "S, M; body bust 86 90; body waist 66 70",
    ),
    "a column for each length": (
        "Body measurements (cm)\nSize,Waist,Inseam (short),Inseam (long)\nS,70,74,84\nM,76,75,-",
        "S Short, S Long, M Short; body waist 70 70 76; body inseam 74 84 75",
    ),
    "a grid of ticks": (
        "Body measurements (cm)\nSize,Waist,L30,L32\n30,76,x,x\n32,81,,x",
        "30/30, 30/32, 32/32; body waist 76 76 81; body inseam 76.2 81.3 81.3",
    ),
    "a grid under a merged heading": (
        "Body measurements (cm)\nSize,Waist,Inseam,\n,,30,32\n30,76,76,81\n32,81,76,81",
        "30/30, 30/32, 32/30, 32/32; body waist 76 76 81 81; body inseam 76 81 76 81",
    ),
    "a bare grid": (
        "Body measurements in inches\nWaist \\ Inseam,30,32\n30,✓,✓\n32,,✓",
        "30/30, 30/32, 32/32; body waist 76.2 76.2 81.3; body inseam 76.2 81.3 81.3",
    ),
    "a list of lengths": (
        "Body measurements (in)\nSize;Waist;Inseam\n30;30;30, 32\n32;32;30/32/34",
        "30/30, 30/32, 32/30, 32/32, 32/34; body waist 76.2 76.2 81.3 81.3 81.3; "
        "body inseam 76.2 81.3 76.2 81.3 86.4",
    ),
    "petite in a column": (
        "Body measurements (cm)\nFit,Size,Bust,Height\nPetite,S,84,155\n,M,88,155\nTall,S,85,178\n,M,89,178",
        "S Petite, M Petite, S Tall, M Tall; body bust 84 88 85 89; body height 155 155 178 178",
    ),
    "petite in sections": (
        "Body measurements (cm)\nSize,Bust\nRegular,\nS,86\nM,90\nPetite,\nS,84\nM,88",
        "S Regular, M Regular, S Petite, M Petite; body bust 86 90 84 88",
    ),
    "petite in a second table": (
        "Body measurements (cm)\nSize,S,M\nBust,86,90\n\nPetite\nSize,S,M\nBust,84,88",
        "S, M, S Petite, M Petite; body bust 86 90 84 88",
    ),
    "petite over the sizes": (
        "Body measurements (cm)\n,Petite,,Tall,\nSize,S,M,S,M\nBust,84,88,86,90",
        "S Petite, M Petite, S Tall, M Tall; body bust 84 88 86 90",
    ),
    "petite in the names": (
        "Petite and regular: body measurements (cm)\nSize,Bust,Inseam\nPS,84,71\nPM,88,71\nS,86,79\nM,90,79",
        "PS, PM, S, M; body bust 84 88 86 90; body inseam 71 71 79 79",
    ),
    "plus sizes in a second table": (
        "Body measurements (cm)\nSize,L,XL\nBust,100,108\n\nPlus\nSize,1X,2X\nBust,112,122",
        "L, XL, 1X, 2X; body bust 100 108 112 122",
    ),
}


@pytest.mark.parametrize("name", SAME_BODY)
def test_a_body_chart_reads_the_same_in_any_layout(name: str) -> None:
    assert summary(SAME_BODY[name]) == BODY


@pytest.mark.parametrize("name", SAME_GARMENT)
def test_a_garment_goes_all_the_way_round_in_any_layout(name: str) -> None:
    assert summary(SAME_GARMENT[name]) == FLAT


@pytest.mark.parametrize("name", OTHERS)
def test_a_chart_gives_its_sizes_and_figures(name: str) -> None:
    text, expected = OTHERS[name]
    assert summary(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Size,Waist (cm)\nS,60-90\nM,64-94",
        "Size chart\nSize,Bust (cm),Body length (cm)\nS,96,60\nM,100,62\nOur model wears size S",
        "Body and garment measurements\nSize,Bust (cm)\nS,84\nM,88",
        "Size,Bust (cm)\nS,84\nM,88\nDesigned to fit true to size. It hugs your body.",
        "Product: Linen shirt\nSize,Bust (cm)\nS,84\nM,88",
    ],
)
def test_body_or_garment_is_never_guessed(text: str) -> None:
    error = refusal(text)
    assert (error.code, error.field) == ("kind_needed", "kind")
    assert "--kind" in error.message


def test_an_unclear_unit_is_asked_for() -> None:
    text = "Size,Garment chest\nS,40\nM,42\nModel is 175 cm"
    error = refusal(text)
    assert (error.code, error.field) == ("unit_needed", "unit")
    assert summary(text, unit="in") == "S, M; garment bust 101.6 106.7"


def test_the_file_outranks_an_option_and_says_so() -> None:
    reading = read("Size,Body bust (cm)\nS,84\nM,88", kind="garment", unit="in")
    assert reading.garment.body == {"bust": [(84, 84), (88, 88)]}
    assert len(reading.notes) == 2


@pytest.mark.parametrize(
    "name",
    [
        "Waist to hem", "High hip", "Bust point", "Sleeve opening", "Knee", "Neck drop", "Neck width",
        "Shoulder length", "Waist (stretched)", "Hip from waist", "Weight (g)", "Cup size", "Armhole",
        "Back waist length", "Hem width", "Collar height", "Waistband height", "Back rise", "Sleeve width",
    ],
)  # fmt: skip
def test_a_heading_that_is_not_understood_is_reported(name: str) -> None:
    reading = read(f"Garment measurements (cm)\nSize,Chest,{name}\nS,96,60\nM,100,62")
    assert list(reading.garment.garment) == ["bust"]
    assert not reading.garment.body
    assert any(name in note for note in reading.notes)


@pytest.mark.parametrize(
    ("rows", "code", "row", "column"),
    [
        ("S,84,66\nM,8B,70", "bad_figure", 4, 2),
        ("S,84,66\nM,88,", "missing_figure", 4, 3),
        ("S,84,66\nM,88,5,70", "no_heading", 4, 4),
        ("S,84,66\nS,88,70", "bad_grading", 4, 1),
        ("S,88-84,66\nM,89-93,70", "bad_grading", 3, 2),
        ("S,34,26\nM,36,28", "bad_grading", 3, 2),
        ("S,84,66\nM,88,70\nL,29,74", "bad_grading", 5, 2),
        ("S,84,66\n,88,70", "no_sizes", 4, 1),
        ("4. Jun,84,66\n8-10,88,70", "date_in_chart", 3, 1),
        ("2-4,84,66\n06/08/2027,88,70", "date_in_chart", 4, 1),
        ("2-4,84,66\n46181,88,70", "date_in_chart", 4, 1),
    ],
)
def test_a_bad_cell_is_refused_with_its_row_and_column(rows: str, code: str, row: int, column: int) -> None:
    error = refusal(f"Body measurements (cm)\nSize,Bust,Waist\n{rows}")
    assert (error.code, error.row, error.column) == (code, row, column)


def test_a_cell_is_located_when_sizes_run_across() -> None:
    error = refusal("Body (cm),S,M,L,XL\nUK,04-Jun,8,10,12\nBust,84,88,92,96")
    assert (error.code, error.row, error.column) == ("date_in_chart", 2, 2)
    error = refusal("Body (cm),S,M,L,XL\nBust,84,88,88,96")
    assert (error.code, error.row, error.column) == ("bad_grading", 2, 4)


def test_a_size_is_never_dropped_in_silence() -> None:
    assert refusal("Body (cm),S,M,L\nBust,84,8B,92").column == 3
    assert read("Body (cm),S,M,L\nBust,84,88,\nWaist,66,70,").notes == [
        "chart: size L has no figures, and was left out."
    ]
    assert read("Size,Body bust (cm)\nS,84\nM,88\nXL,").notes == [
        "chart: size XL has no figures, and was left out."
    ]


def test_a_garment_too_narrow_for_anyone_is_not_taken_as_a_whole_girth() -> None:
    assert refusal("Garment measurements (cm)\nSize,Chest\nS,50\nM,53").code == "half_or_whole"


def test_twin_units_must_agree() -> None:
    assert refusal("Size,Body bust (cm),Body bust (in)\nS,84,33\nM,88,45").code == "units_disagree"


def test_a_file_of_several_garments_needs_to_be_told_which() -> None:
    text = "Tops: body (cm)\nSize,Bust\nS,84\nM,88\n\nSkirts: body (cm)\nSize,Waist\nS,66\nM,70"
    assert "--category" in refusal(text).message
    assert summary(text, category="skirt") == "S, M; body waist 66 70"


def test_women_and_men_are_not_merged() -> None:
    text = "Women: body (cm)\nSize,Bust\n8,84\n10,88\n\nMen: body (cm)\nSize,Chest\nS,94\nM,100"
    assert refusal(text).code == "several_charts"


def test_regional_columns_become_aliases() -> None:
    garment = read("Size,UK size,US/CA,Taille FR,Body bust (cm)\nS,8/10,4,36-40,84\nM,12,8,42,92").garment
    assert garment.aliases["S"] == ["UK 8", "UK 10", "US 4", "CA 4", "FR 36", "FR 38", "FR 40"]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "no_chart"),
        ("name,price\nshirt,20", "no_chart"),
        ('{"sizes": ["S"], "colour": "red"}', "bad_garment"),
        ('{"sizes": ["S"', "unreadable"),
        ('{"sizes": ["S", "M"], "body": {"bust": [84]}}', "bad_grading"),
    ],
)
def test_what_is_no_chart_is_refused(text: str, code: str) -> None:
    assert refusal(text).code == code


def test_a_row_of_letters_over_the_numbered_sizes_gives_aliases():
    garment = read("Body measurements (cm)\n,XS,XS,S\nUS,0,2,4\nBust,81,84,86").garment
    assert garment.aliases == {"0": ["US 0", "XS"], "2": ["US 2", "XS"], "4": ["US 4", "S"]}


@pytest.mark.parametrize(
    ("text", "sizes"),
    [
        ("Tour de taille;66-70;70-74;74-78\nTour de bassin;92-96;96-100;100-104\nEU;36;38;40", "36 38 40"),
        (",Bust size (in),32,34,36\nA,Body bust (in),32,34,36\nB,Body waist (in),26,28,30", "32 34 36"),
        ("Body (in),2-3Y,3-4Y,4-5Y\nNape to toe,25,25,27\nChest,21,22,23\nWaist,20,21,22", "2-3Y 3-4Y 4-5Y"),
    ],
)  # fmt: skip
def test_sizes_across_are_found_under_their_figures_or_over_rows_that_are_not_known(text, sizes):
    assert read_chart(text.encode(), "chart.csv").garment.sizes == sizes.split()
