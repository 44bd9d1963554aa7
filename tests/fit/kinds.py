"""A made-up chart of each kind that a clothes shop sells."""

from itertools import product

from easefit.body.answers import Answers, understand
from easefit.body.units import INCH, POUND
from easefit.fit.advice import advise
from easefit.fit.garment import Garment
from easefit.fit.pattern import make_pattern


def chart(rows, side="body", **facts):
    """`rows` gives each size's figure at each point."""
    points = next(iter(rows.values()))
    return Garment(
        sizes=list(rows), **{side: {p: [row[p] for row in rows.values()] for p in points}}, **facts
    )


def inches(low, high=None):
    return low * INCH if high is None else (low * INCH, high * INCH)


def ask(garment, stock=None, fit="regular", skip=(), **answers):
    return advise(make_pattern(garment, fit), understand(Answers(**answers)), stock, skip)


LETTERS = ("XS", "S", "M", "L", "XL", "XXL")
WAISTS = (29, 30, 31, 32, 33, 34, 36, 38, 40, 42)
EU_CUPS = dict(zip("ABCDEF", range(12, 24, 2), strict=True))

JEANS = chart(
    {
        f"W{w} L{leg}": {"waist": inches(w, w + 0.5), "hip": inches(w + 6.5, w + 7), "inseam": inches(leg)}
        for w, leg in product(WAISTS, (30, 32, 34, 36))
    },
    sex="male",
)
SHIRT = chart(
    {
        f"{half / 2:g} x {arm}-{arm + 1}": {
            "neck": inches(half / 2),
            "bust": inches(2 * half - 23, 2 * half - 21),
        }
        for half, arm in product(range(29, 38), (32, 34, 36))
    },
    sex="male",
    category="shirt",
)
SUIT = chart(
    {
        f"{chest}{length}": {"bust": inches(chest + 3.5), "shoulder": inches(chest / 4 + 8.5)}
        for chest, length in product(range(36, 50, 2), "SRL")
    },
    "garment",
    sex="male",
    category="jacket",
)
BRA = chart(
    {
        f"{band}{cup}": {"underbust": (band - 2, band + 2), "bust": (band + cm, band + cm + 2)}
        for band, (cup, cm) in product(range(65, 95, 5), EU_CUPS.items())
    }
)
KIDS = chart(
    {
        f"{age}-{age + 1}Y": {"height": (80 + 6 * age, 86 + 6 * age), "bust": 49.0 + 2.3 * age}
        for age in range(2, 13)
    }
)
BABY = chart(
    {
        f"{3 * at}-{3 * at + 3}M": {"height": heights, "weight": weights}
        for at, (heights, weights) in enumerate(
            [((52, 61), (3.5, 5.7)), ((61, 67), (5.7, 7.5)), ((67, 72), (7.5, 9.3)), ((72, 78), (9.3, 11))]
        )
    }
)
SHOES = chart(
    {f"{half / 2:g}": {"foot": round((half / 2 + 21) * INCH / 3, 1)} for half in range(10, 23)},
    sex="female",
    aliases={f"{half / 2:g}": [f"US {half / 2:g}", f"UK {half / 2 - 2:g}"] for half in range(10, 23)},
)
TIGHTS = chart(
    {
        name: {
            "height": (147 + 6 * at, 163 + 6 * at),
            "weight": ((90 + 30 * at) * POUND, (130 + 30 * at) * POUND),
        }
        for at, name in enumerate("ABCD")
    },
    sex="female",
)
TOP = chart(
    {
        name: {"bust": bust, "waist": (bust[0] - 17, bust[1] - 17), "hip": (bust[0] + 7, bust[1] + 7)}
        for name, bust in zip(
            LETTERS, [(79, 83), (83, 90), (90, 97), (97, 106), (106, 118), (118, 132)], strict=True
        )
    },
    sex="female",
)
DRESS = chart(
    {
        str(number): {"bust": 81.5 + 1.6 * number, "waist": 63.5 + 1.6 * number, "hip": 89 + 1.6 * number}
        for number in range(0, 22, 2)
    },
    sex="female",
    category="dress",
)
TEE = chart(
    {
        name: {"bust": 106.0 + 7 * at, "shoulder": 50.0 + 2 * at, "length": 66.0 + 2.5 * at}
        for at, name in enumerate(LETTERS)
    },
    "garment",
    cut="oversized",
)
LEGGINGS = chart(
    {name: {"waist": 54.0 + 5 * at, "hip": 71.0 + 5 * at} for at, name in enumerate(LETTERS[:5])},
    "garment",
    sex="female",
    cut="fitted",
    stretch=50,
)
WHOLE_SHOES = chart({str(eu): {"foot": round(1.2 * eu - 21, 1)} for eu in range(36, 43)})
KINDS = {
    "whole shoes": WHOLE_SHOES,
    "jeans": JEANS, "shirt": SHIRT, "suit": SUIT, "bra": BRA, "kids": KIDS, "baby": BABY, "shoes": SHOES,
    "tights": TIGHTS, "top": TOP, "dress": DRESS, "tee": TEE, "leggings": LEGGINGS,
}  # fmt: skip
