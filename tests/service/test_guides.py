import pytest

from easefit.fit.garment import Garment
from easefit.fit.pattern import make_pattern
from easefit.service.advice.pickers import PageOption, read_picker

LETTERS = ["XS", "S", "M", "L"]
JEANS = [f"{waist}/{length}" for waist in (30, 32, 34) for length in (30, 32, 34)]
SKIRT = {str(34 + step): [f"UK {6 + step}", f"US {2 + step}"] for step in range(0, 10, 2)}


def read(sizes, options, region=None):
    aliases = sizes if isinstance(sizes, dict) else {}
    waists = [70.0 + at for at, _ in enumerate(sizes)]
    pattern = make_pattern(Garment(sizes=list(sizes), aliases=aliases, body={"waist": waists}))
    return read_picker(
        pattern, [PageOption(values.split(","), name) for name, values in options.items()], region
    )


@pytest.mark.parametrize(
    ("sizes", "options", "size", "places", "values"),
    [
        (LETTERS, {"Kleur": "Rood,Blauw", "Maat": "S,M,L"}, "M", [1], ["M"]),
        (LETTERS, {"Length": "Midi,Maxi", "Grösse": "Small,Medium"}, "M", [1], ["Medium"]),
        (LETTERS, {"Size": "S,M", "Sleeve length": "Regular,Long"}, "M", [0], ["M"]),
        (LETTERS, {"Size": "S (UK 8),M (UK 10)"}, "M", [0], ["M (UK 10)"]),
        (["S", "M", "S Petite", "M Petite"], {"Fit": "Regular,Petite", "x": "S,M"}, "M Petite", None, None),
        (JEANS, {"Length": "30,32,34", "Waist": "30,32,34"}, "30/34", [1, 0], ["30", "34"]),
        (JEANS, {"Länge": "30,32,34", "Bundweite": "30,32,34"}, "30/34", [1, 0], ["30", "34"]),
        (JEANS, {"a": "L30,L34", "b": "W30,W32"}, "30/34", [1, 0], ["W30", "L34"]),
        (JEANS, {"Size": "W30 L34,W32 L34"}, "30/34", [0], ["W30 L34"]),
        (["34B", "34C", "36B"], {"Cup": "B,C", "Band": "34,36"}, "34C", [1, 0], ["34", "C"]),
        (SKIRT, {"Size": "10,12,14"}, "38", [0], ["10"]),
        (SKIRT, {"US size": "6,8,10"}, "38", [0], ["6"]),
        (["8", "10"], {"Size": "UK 8,UK 10"}, "10", [0], ["UK 10"]),
    ],
)
def test_the_size_is_found_by_its_values(sizes, options, size, places, values):
    picker = read(sizes, options)
    if places:
        assert (picker.options, picker.sizes[size]) == (places, [values])
    else:
        assert sorted(picker.sizes[size][0]) == sorted(size.split())


def test_bare_numbers_that_fit_two_regions_are_the_shops_own_or_are_not_guessed():
    assert read(SKIRT, {"Size": "6,8,10"}, "UK").sizes["38"] == [["10"]]
    assert read(SKIRT, {"Size": "6,8,10"}) is None


def test_colours_are_not_sizes():
    assert read(["8", "10", "12"], {"Size": "Red,Blue,10"}) is None


def test_a_value_that_is_not_understood_may_be_any_size():
    assert read(LETTERS, {"Size": "XXS,S,M"}).complete
    assert not read(LETTERS, {"Size": "S,M,Roomy"}).complete


def test_a_guide_names_the_other_products_of_the_same_sort(shop):
    top = {"sizes": ["M"], "body": {"bust": [90]}, "category": "top", "sex": "male"}
    others = {"shirt": {"category": "shirt"}, "unisex": {"sex": None}, "hers": {"sex": "female"}}
    for name, changes in (others | {"tee": {}, "dress": {"category": "dress"}}).items():
        shop.put(name, top | changes)
    guide = shop.shopper("POST", "/v1/guides/tee", {"others": [*others, "tee", "dress", "mug"]})
    assert sorted(guide["alike"]) == ["shirt", "unisex"]
