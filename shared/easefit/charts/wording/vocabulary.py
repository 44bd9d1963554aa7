"""Patterns for the words of size charts, made from the language files. They match what `fold` returns."""

import re
import unicodedata
from functools import lru_cache
from typing import get_args

from easefit.body.measurements import CHART_RANGES, Sex
from easefit.fit.garment import Category
from easefit.words import table

_SHORT = {"umf": "umfang ", "lungh": "lunghezza ", "largh": "larghezza ", "larg": "largeur "}
# Japanese and Chinese put no space before a unit or a number.
_SCRIPT_CHANGE = re.compile(r"(?<=[\u3040-\u9fff])(?=[a-z\d])|(?<=[a-z\d])(?=[\u3040-\u9fff])")


def unaccented(text: str) -> str:
    if text.isascii():
        return text
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Lower case, no accents, and compounds taken apart: Hüftumfang is "huft umfang"."""
    text = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", text).replace("½", " 1/2 ")
    text = re.sub("[″”“]|''", '"', text).replace("’", "'").replace("_", " ").replace("@", " at ").casefold()
    text = _SCRIPT_CHANGE.sub(" ", unaccented(text))
    text = re.sub(r"(?<=gr)oe(?=ss)|(?<=k)oe(?=rper)", "o", text).replace("hueft", "huft")
    text = text.replace("laenge", "lange").replace("aermel", "armel")
    text = re.sub(r"(umf|\blungh|\blargh|\blarg)(?:\.|(?<=[fh])\b)", lambda short: _SHORT[short[1]], text)
    text = re.sub(r"\b(giro|semi)(?=[a-z]{4})", r"\1 ", text)
    text = re.sub(r"(?<=[a-z]{3})(umfang|weite|breite|lange|grossen?|masse?)\b", r" \1", text)
    text = re.sub(r"(?<=[a-z]{3})(omvang|omtrek|wijdte|breedte|lengte)\b", r" \1", text)
    return " ".join(text.split())


def words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z\d])(?:{unaccented(pattern)})(?![a-z\d])")


HEADINGS, PROSE = table("headings"), table("prose")

POINTS = {name: words(table("measurements")[name]) for name in CHART_RANGES}
ANY_POINT = words("|".join([*table("measurements").values(), HEADINGS["width"]]))
SEXES: dict[Sex, re.Pattern[str]] = {sex: words(table("sexes")[sex]) for sex in get_args(Sex)}
CATEGORIES: dict[Category, re.Pattern[str]] = {
    name: words(table("categories")[name]) for name in get_args(Category)
}
CATEGORIES["top"] = words(f"{table('categories')['top']}|{PROSE['sweatshirt']}")
CATEGORIES["jacket"] = words(f"{table('categories')['jacket']}|{PROSE['suit']}")
ANY_CATEGORY = words("|".join(table("categories").values()) + f"|{PROSE['suit']}|{PROSE['sweatshirt']}")
REGIONS = {
    word: "" if region == "international" else region
    for region, spellings in table("regions").items()
    for word in spellings.split("|")
}

LENGTH_WORDS = words(HEADINGS["length"])
HALF, WIDTH, FLAT = words(HEADINGS["half"]), words(HEADINGS["width"]), words(HEADINGS["flat"])
ROUND, WHOLE = words(HEADINGS["round"]), words(HEADINGS["whole"])
RELAXED, STRETCHED = words(HEADINGS["relaxed"]), words(HEADINGS["stretched"])
ELSEWHERE, FILLER = words(HEADINGS["elsewhere"]), words(HEADINGS["filler"])
SIZE, NOT_OUR_SIZE = words(HEADINGS["size"]), words(HEADINGS["other_size"])
MARGINS, BOOKKEEPING = words(HEADINGS["margin"]), words(f"{HEADINGS['margin']}|{HEADINGS['bookkeeping']}")
LOW, HIGH = words(HEADINGS["low"]), words(HEADINGS["high"])
BODY, GARMENT = words(HEADINGS["body"]), words(HEADINGS["garment"])
LENGTH_VARIANT = words(rf"(x-? ?|extra )?({HEADINGS['variant']})(?![ -](sleeve|fit|cut|size chart))")

_MEASUREMENTS_OF = rf"({PROSE['measurements_of']})( [a-z']+){{0,4}}? (l')?"
BODY_PROSE = words(f"{PROSE['body']}|{_MEASUREMENTS_OF}({PROSE['the_body']})")
GARMENT_PROSE = words(f"{PROSE['garment']}|{_MEASUREMENTS_OF}({PROSE['the_garment']})")
DENIAL = re.compile(rf"\b(({PROSE['denial']})\b|{PROSE['comparison']})[^.;:()]*|{PROSE['beside_the_point']}")

CM = re.compile(r"(?<![a-z\d])(?<!\d )(cms?|[cz]entimet[a-z]+)(?![a-z])")
MM = re.compile(r"(?<![a-z\d])(?<!\d )(mm|millimet[a-z]+)(?![a-z])")
# "in" is also a preposition, so it counts only where no word follows it.
INCH = re.compile(
    rf"(?<![a-z\d])(?<!\d )({HEADINGS['inch']}|in(?=\.? ?($|[)\]/|,]|or\b|and\b|&)))(?![a-z])"
    r'|\("\)|(?<=[a-z]) ?"$'
)
FEET = words(r"ft|feet")

CHILDREN = words(PROSE["children"])
SUIT, GENERIC, MODEL = words(PROSE["suit"]), words(PROSE["generic"]), words(PROSE["model"])
CUP = words(HEADINGS["cup"])
