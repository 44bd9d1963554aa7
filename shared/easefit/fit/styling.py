"""Which cuts leave room where each shape has it. A convention of the trade, not a measured result."""

import msgspec

from easefit.body.measurements import Shape
from easefit.body.report import ShapeReport
from easefit.fit.garment import Tag

SUITS: dict[Tag, tuple[tuple[Shape, ...], str]] = {
    "a_line": (("pear", "round", "inverted_triangle"), "its A-line cut leaves room below the waist"),
    "belted": (("hourglass", "rectangle"), "its belt adjusts at the waist"),
    "bootcut": (("pear", "hourglass"), "its bootcut leg balances the hip"),
    "empire": (("round", "pear"), "it falls freely from under the bust"),
    "high_rise": (("hourglass", "pear"), "its high rise sits at the natural waist"),
    "peplum": (("rectangle", "inverted_triangle"), "its peplum adds fullness at the hip"),
    "skinny": (("rectangle", "hourglass"), "its close cut follows the leg"),
    "straight": (("rectangle", "round"), "its straight cut keeps an even ease"),
    "structured_shoulder": (("pear", "rectangle"), "its structured shoulder adds width above"),
    "tapered": (("inverted_triangle",), "it tapers from the chest to the waist"),
    "v_neck": (("inverted_triangle", "round", "hourglass"), "its V-neck opens the top"),
    "wide_leg": (("pear", "inverted_triangle"), "its wide leg leaves room at the thigh"),
    "wrap": (("hourglass", "round"), "its wrap adjusts at bust and waist"),
}


class Suits(msgspec.Struct, frozen=True, gc=False):
    """One of the product's tags, and the shopper's shape that such a cut suits."""

    tag: Tag
    shape: Shape

    @property
    def reason(self) -> str:
        return SUITS[self.tag][1]


def style_matches(shape: ShapeReport) -> dict[Tag, tuple[float, Suits | None]]:
    """The chance that each tag suits the shopper, and which of her named shapes it suits, if either."""
    matches = {}
    for tag, (shapes, _) in SUITS.items():
        chance = sum(shape.probabilities.get(name, 0.0) for name in shapes)
        named = next((name for name in (shape.label, shape.also) if name in shapes), None)
        matches[tag] = chance, Suits(tag, named) if named else None
    return matches
