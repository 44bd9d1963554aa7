"""A garment as a shop describes it: its size chart, its style and its fit profile."""

from typing import TYPE_CHECKING, Annotated, Literal

import msgspec
from msgspec import Meta

from easefit.body.measurements import CHART_RANGES, POINTS, Sex

MAX_SIZES = 200  # waist × inseam grids reach about 150
MAX_BOUNDARIES = 7  # the paper uses 5

# A dimension is anything that a chart can give: a point, or the garment's own length.
if TYPE_CHECKING:  # a type checker cannot read the registry
    Point = str
    Dimension = str
else:
    Point = Literal[tuple(POINTS)]
    Dimension = Literal[tuple(CHART_RANGES)]
Category = Literal["top", "shirt", "jacket", "coat", "dress", "skirt", "trousers", "bra", "shoes", "tights"]
Cut = Literal["fitted", "regular", "relaxed", "oversized"]
AxisName = Literal["width", "length", "cup"]
Preference = Literal["snug", "regular", "relaxed"]
Tag = Literal[
    "a_line", "belted", "bootcut", "empire", "high_rise", "peplum", "skinny", "straight",
    "structured_shoulder", "tapered", "v_neck", "wide_leg", "wrap",
]  # fmt: skip

Label = Annotated[str, Meta(min_length=1, max_length=60)]
Length = Annotated[float, Meta(ge=0, le=400)]
Ease = Annotated[float, Meta(ge=-100, le=100)]
Weight = Annotated[float, Meta(ge=0, le=1000)]
type Span = tuple[Length | None, Length | None]  # low and high; null is an open end
# One for each size. msgspec 0.23 crashes on a bounded float in a union with a tuple, so the checks bound it.
Figures = Annotated[list[float | Span], Meta(max_length=MAX_SIZES)]


class Profile(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Each point's segment boundaries, and one weight for each segment.

    Stepped boundaries are eases, as in the paper. Continuous ones are distances from the ideal ease.
    """

    form: Literal["stepped", "continuous"]
    boundaries: dict[Point, Annotated[list[Ease], Meta(min_length=1, max_length=MAX_BOUNDARIES)]]
    weights: dict[Point, Annotated[list[Weight], Meta(max_length=MAX_BOUNDARIES + 1)]]


class Chart(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """What a size chart says, in cm, with girths all the way round. A weight is in kg, an age in years."""

    sizes: Annotated[list[Label], Meta(min_length=1, max_length=MAX_SIZES)]
    body: dict[Point, Figures] = {}  # the fit model, or the range of bodies that each size is for
    garment: dict[Dimension, Figures] = {}
    aliases: dict[Label, Annotated[list[Label], Meta(max_length=20)]] = {}  # "M": ["UK 12", "UK 14"]
    category: Category | None = None
    sex: Sex | None = None


class Garment(Chart, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A size chart and how to judge it. Whatever is left out comes from its category and cut."""

    name: Annotated[str, Meta(max_length=200)] = ""
    cut: Cut = "regular"
    tags: Annotated[list[Tag], Meta(max_length=13)] = []
    stretch: Annotated[float, Meta(ge=0, le=100, description="How far the fabric stretches, in %.")] = 0
    ideal_ease: dict[Point, Ease] = {}  # where given, the fit model is the garment less this
    profile: Profile | None = None
    temperature: Annotated[float, Meta(ge=0.001, le=10_000)] | None = None
    # How much larger (+) or smaller (−) it runs than its chart says, in cm.
    runs: dict[Point, Ease] = {}
    usual_labels: Annotated[bool, Meta(description="Allow for the labels that people of a build wear.")] = (
        True
    )


class ProductFit(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """How one product differs from its chart. A number for `runs` is in sizes."""

    cut: Cut | None = None
    stretch: Annotated[float, Meta(ge=0, le=100)] | None = None
    runs: Literal["small", "large"] | Annotated[float, Meta(ge=-3, le=3)] | None = None

    @property
    def fit(self) -> ProductFit | None:
        """These fields alone, or None where the product is as its chart says."""
        own = ProductFit(cut=self.cut, stretch=self.stretch, runs=self.runs)
        return None if own == ProductFit() else own

    @property
    def runs_by(self) -> float:
        return -1.0 if self.runs == "small" else 1.0 if self.runs == "large" else self.runs or 0.0


def span(figure: float | Span) -> Span:
    return figure if isinstance(figure, tuple) else (figure, figure)


def middles(figures: Figures) -> list[float]:
    """The middle of each range, or its one end if it is open."""
    ends = ([end for end in span(figure) if end is not None] for figure in figures)
    return [sum(each) / len(each) for each in ends if each]


class Clientele(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """How a store's shoppers wear a chart, against what is estimated of their bodies. Figures are in cm.

    The offset holds at the `middle` of each trait, and changes by its slope from there. `spread` multiplies
    the doubt in a size. `edges` says how much later than the chart's middle each size gives way to the next.
    """

    offset: float = 0
    slopes: dict[str, float] = {}
    middle: dict[str, float] = {}
    spread: float = 1
    spread_slope: float = 0
    edges: dict[str, float] = {}


class Learned(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What recalibration found. `runs`, `profile` and `temperature` take the place of the garment's own.

    `products` gives the cm by which each product runs larger, beyond the sizes that the shop had `stated`.
    """

    runs: dict[Point, Ease] | None = None
    profile: Profile | None = None
    temperature: float | None = None
    clientele: dict[AxisName, Clientele] | None = None
    products: dict[AxisName, dict[str, float]] | None = None
    stated: dict[str, float] | None = None


def with_learned(garment: Garment, learned: Learned | None) -> Garment:
    parts = {part: getattr(learned, part, None) for part in ("runs", "profile", "temperature")}
    return msgspec.structs.replace(
        garment, **{part: value for part, value in parts.items() if value is not None}
    )
