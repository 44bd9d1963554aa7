"""The registry of the body's measurements. Lengths are centimetres and weights kilograms.

The request's fields, the command's options, file columns, questions and a garment's points are all made from
REGISTRY. The words by which charts and return reasons name a measurement are in `languages/`.
"""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import NDArray

type Floats = NDArray[np.float64]
Sex = Literal["female", "male"]
Shape = Literal["hourglass", "pear", "inverted_triangle", "rectangle", "round"]
type Range = tuple[float, float]
Style = Literal["bodice", "womens_jacket", "jacket", "coat", "bottom", "any"]

SEXES: tuple[Sex, Sex] = ("female", "male")
# No adult's arm is this long, and few sleeves taken from the centre of the back are shorter.
LONGEST_ARM = 73.0
SHORTEST_ADULT, TALLEST_ADULT = 135, 215  # as far as size charts go


@dataclass(frozen=True, kw_only=True)
class ChartRanges:
    """The figures that a size chart can give. They catch a wrong unit or a lost digit."""

    body: Range  # from a small child to beyond the largest size sold
    garment: Range  # wider, because a garment may be a cap-sleeved crop top, a pair of shorts or a poncho
    adult: Range  # an unstated unit is inferred only if the other unit puts the figures outside this
    # A garment's smallest size is a half width under the first figure, and a whole girth from the second.
    half_or_whole: Range | None = None
    maybe_half_under: float = 0  # a garment's figure under this may be a half width though nothing says so


@dataclass(frozen=True, kw_only=True)
class FitPoint:
    """How a garment is judged at a measurement, where its own profile does not say."""

    kind: Literal["girth", "width", "length", "weight", "age"]
    just: float  # within this distance of the ideal ease is "just fit"
    too: float  # past this is "too tight" or "too loose"
    limit: float  # past this the size cannot be worn
    grade: float = 0  # how far the point moves when the bust moves 1 cm; a fit preference moves it likewise
    weights: tuple[float, ...]  # one for each segment between `boundaries`, tightest first
    chart: ChartRanges
    # The usual ease of a fitted, regular, relaxed and oversized cut.
    ease: dict[Style, tuple[float, float, float, float]] = field(default_factory=dict)
    stretches: bool = False  # a stretch fabric is cut with less ease here
    trunk: bool = False  # it goes round the trunk, so it grows from each size to the next
    upper_body: bool = False  # a chart that has it is not for trousers
    full_length: float = 0  # a garment shorter than this is short by design, and is not judged here
    # A garment that hangs from another girth may be cut as wide as it likes here. The usual body is then
    # slope × that girth + an offset, given as (slope, women's offset, men's offset) from the surveys.
    hangs_from: dict[str, tuple[float, float, float]] = field(default_factory=dict)
    place: str = ""  # as in "tight at the hips", if that differs from its name

    @property
    def boundaries(self) -> list[float]:
        return [-self.too, -self.just, 0, self.just, self.too]


@dataclass(frozen=True, kw_only=True)
class Measurement:
    # The body estimate regresses each measurement on those with an earlier step. See `training/body/fit.py`.
    step: int
    survey_columns: tuple[str, ...] = ()  # its other names in the surveys
    plausible: Range | None = None  # every adult is inside it; None if a shopper cannot give this measurement
    child: float | None = None  # the least that a newborn's can be, if that is not a third of an adult's
    typical: float | None = None  # an ordinary adult's; None if it is never the next question
    tape_sd: float = 1.5  # the error of a tape at home, by our own judgement
    owned_sd: float = 2.5  # how far people are from the size that they wear, likewise
    label: str = ""  # how a sentence names it, if that differs from its name
    columns: tuple[str, ...] = ()  # its other headings in a file of bodies
    help: str | None = None  # for its option
    point: FitPoint | None = None  # None if no chart gives it


# `just` and `too` are the paper's Table 1, about the middle of its "just fit". The weights are those of its
# two jackets (Tables 5 and 8), averaged and put in the order of its ordinal rule. Points that the paper lacks
# take their nearest relative's, scaled to their size. The limits are our own judgement.
_GIRTH_WEIGHTS = (3.2, 2.0, 0.6, 0.6, 1.0, 1.6)
_LIMB_GIRTH_WEIGHTS = (3.2, 2.0, 0.6, 0.4, 0.6, 1.0)
_LIMB_LENGTH_WEIGHTS = (1.5, 1.0, 0.4, 0.4, 0.8, 1.2)

# The order is that of the first axis of every array of bodies. `fit/usual_ease.py` gives the eases' sources.
REGISTRY: dict[str, Measurement] = {
    "height": Measurement(
        step=0, plausible=(100, 250), child=35, typical=168, tape_sd=1.0, owned_sd=6.0,
        point=FitPoint(
            kind="length", just=5, too=10, limit=30, weights=(1.0, 0.6, 0.2, 0.2, 0.9, 1.1), place="body",
            chart=ChartRanges(body=(80, 230), garment=(80, 230), adult=(SHORTEST_ADULT, TALLEST_ADULT)),
        ),
    ),
    "bust": Measurement(
        step=3, plausible=(60, 250), typical=98,
        point=FitPoint(
            kind="girth", just=2, too=6, limit=15, grade=1, weights=_GIRTH_WEIGHTS,
            chart=ChartRanges(
                body=(48, 230), garment=(48, 280), adult=(66, 185), half_or_whole=(68, 80),
                maybe_half_under=68,  # large T-shirts are as wide as the smallest knits are round
            ),
            ease={"bodice": (5, 8, 12, 18), "womens_jacket": (4.5, 6, 12, 18), "jacket": (8, 10, 14, 20),
                  "coat": (12, 14, 18, 24)},
            stretches=True, trunk=True, upper_body=True,
        ),
    ),
    "underbust": Measurement(
        step=11, plausible=(50, 230), typical=85,
        point=FitPoint(
            kind="girth", just=2, too=6, limit=15, weights=_GIRTH_WEIGHTS,
            chart=ChartRanges(body=(48, 200), garment=(48, 200), adult=(56, 150), half_or_whole=(52, 64)),
            ease={"any": (2, 3, 5, 8)}, trunk=True, upper_body=True,
        ),
    ),
    "waist": Measurement(
        step=10, plausible=(45, 250), typical=82, tape_sd=2.0,
        help="the natural waist, which is the narrowest",
        point=FitPoint(
            kind="girth", just=2, too=6, limit=20, grade=1, weights=(3.0, 1.3, 0.6, 0.6, 0.9, 1.4),
            chart=ChartRanges(body=(44, 230), garment=(40, 280), adult=(50, 175), half_or_whole=(52, 64)),
            ease={"bodice": (3, 6, 10, 15), "womens_jacket": (5, 13, 16, 20), "jacket": (6, 10, 14, 20),
                  "coat": (10, 14, 18, 24), "bottom": (2, 2, 2.5, 2.5)},
            stretches=True, trunk=True, hangs_from={"bust": (1, -17, -15)},
        ),
    ),
    "waist_navel": Measurement(step=1, plausible=(45, 250), tape_sd=2.0, label="waist at the navel"),
    "hip": Measurement(
        step=2, plausible=(60, 270), typical=101, columns=("hips",),
        point=FitPoint(
            kind="girth", just=2, too=6, limit=20, grade=1, weights=_GIRTH_WEIGHTS, place="hips",
            chart=ChartRanges(body=(48, 240), garment=(48, 300), adult=(70, 195), half_or_whole=(70, 82)),
            ease={"bodice": (5, 8, 12, 18), "womens_jacket": (5, 8, 12, 18), "jacket": (8, 10, 14, 20),
                  "coat": (12, 14, 18, 24), "bottom": (4, 5.5, 9, 15)},
            stretches=True, trunk=True, hangs_from={"bust": (1, 6, -2), "waist": (1, 24, 14)},
        ),
    ),
    "shoulder": Measurement(
        step=7, survey_columns=("biacromialbreadth", "BIACROMIAL_BRTH"),
        plausible=(25, 70), typical=42, owned_sd=3.0,
        columns=("shoulders", "shoulder width"), help="across the back, from seam to seam",
        point=FitPoint(
            kind="width", just=1, too=3, limit=9, grade=0.3, weights=(1.0, 0.7, 0.3, 0.3, 0.9, 1.5),
            chart=ChartRanges(body=(22, 75), garment=(18, 100), adult=(28, 72)),
            ease={"any": (0, 0, 3, 8)}, upper_body=True, place="shoulders",
        ),
    ),
    "neck": Measurement(
        step=4, plausible=(24, 75), typical=36, tape_sd=0.7, owned_sd=1.0,
        point=FitPoint(
            kind="girth", just=1, too=3, limit=8, grade=0.25, weights=(6.4, 4.0, 1.2, 1.2, 2.0, 3.2),
            chart=ChartRanges(body=(22, 70), garment=(22, 100), adult=(27, 62)),
            ease={"any": (1.5, 1.5, 2, 3)}, upper_body=True,
        ),
    ),
    "inseam": Measurement(  # from crotch to floor
        step=6, plausible=(45, 115), typical=81, owned_sd=2.0, columns=("inside leg",),
        point=FitPoint(
            kind="length", just=2, too=5, limit=12, weights=_LIMB_LENGTH_WEIGHTS, full_length=68, place="leg",
            chart=ChartRanges(body=(38, 115), garment=(2, 125), adult=(5, 105)),
        ),
    ),
    "thigh": Measurement(
        step=5, plausible=(33, 130), typical=60,
        point=FitPoint(
            kind="girth", just=1.5, too=4, limit=15, grade=0.6, weights=_LIMB_GIRTH_WEIGHTS,
            chart=ChartRanges(body=(28, 130), garment=(28, 150), adult=(38, 105), half_or_whole=(40, 48)),
            ease={"any": (2.5, 5, 9, 14)}, stretches=True, hangs_from={"waist": (1, -16, -25)},
        ),
    ),
    "upper_arm": Measurement(
        step=13, survey_columns=("upper_arm_girth",),  # NHANES; the soldiers' arms were measured flexed
        plausible=(17, 70), typical=32, tape_sd=1.0, owned_sd=2.0,
        columns=("bicep", "biceps"), help="round the relaxed arm, halfway from shoulder to elbow",
        point=FitPoint(
            kind="girth", just=1.5, too=4, limit=10, grade=0.35, weights=_LIMB_GIRTH_WEIGHTS,
            chart=ChartRanges(
                body=(12, 75), garment=(12, 100), adult=(20, 70), half_or_whole=(24, 33), maybe_half_under=28
            ),
            ease={"womens_jacket": (5, 7, 10, 15), "jacket": (7, 9, 12, 16), "coat": (9, 11, 14, 18),
                  "any": (3, 5, 8, 14)},
            stretches=True, upper_body=True, hangs_from={"bust": (0.3, 0, 0)},
        ),
    ),
    "sleeve": Measurement(  # from shoulder to wrist
        step=8, survey_columns=("sleeveoutseam", "SLEEVE-OUTSEAM_LNTH"), plausible=(39, 115), typical=57,
        point=FitPoint(
            kind="length", just=2, too=5, limit=12, weights=_LIMB_LENGTH_WEIGHTS, full_length=50,
            chart=ChartRanges(body=(38, 110), garment=(2, 120), adult=(5, 105)), upper_body=True,
        ),
    ),
    "sleeve_back": Measurement(  # from the centre of the back to the wrist, as on men's shirts
        step=9, survey_columns=("sleevelengthspinewrist", "SPINE_TO_WRIST_LNTH_(SL)"), label="sleeve"
    ),
    "waist_iliac": Measurement(step=12),  # at the hip bone's crest, as health surveys take it
    "foot": Measurement(
        step=14, survey_columns=("footlength", "FOOT_LNTH"), plausible=(17, 36), typical=25,
        tape_sd=0.25, owned_sd=0.4, columns=("foot length",), help="from heel to longest toe, standing",
        point=FitPoint(
            kind="length", just=0.45, too=0.9, limit=1.4, weights=(9.0, 6.0, 3.0, 2.0, 3.0, 4.5),
            chart=ChartRanges(body=(6, 38), garment=(6, 40), adult=(19, 36)),
            ease={"any": (0.7, 0.7, 0.7, 0.7)},
        ),
    ),
}  # fmt: skip

MEASUREMENTS = tuple(REGISTRY)
INDEX = {name: index for index, name in enumerate((*MEASUREMENTS, "weight", "age"))}
TAPE_SD = {name: entry.tape_sd for name, entry in REGISTRY.items()}
PLAUSIBLE = {name: entry.plausible for name, entry in REGISTRY.items() if entry.plausible}

# Advice lists the girths first, then the widths and the lengths, and the height last.
POINTS: dict[str, FitPoint] = {
    name: entry.point
    for kind in ("girth", "width", "length")
    for name, entry in REGISTRY.items()
    if entry.point and entry.point.kind == kind
}
POINTS["height"] = POINTS.pop("height")
# Charts of tights and of children's clothes also give the wearer's weight in kg, and age in years.
POINTS["weight"] = FitPoint(
    kind="weight", just=2, too=6, limit=20, grade=1, weights=_GIRTH_WEIGHTS, place="body",
    chart=ChartRanges(body=(0.4, 250), garment=(0.4, 250), adult=(30, 250)),
)  # fmt: skip
POINTS["age"] = FitPoint(
    kind="age", just=0.5, too=1.5, limit=3, weights=_LIMB_LENGTH_WEIGHTS,
    chart=ChartRanges(body=(0, 20), garment=(0, 20), adult=(0, 20)),
)  # fmt: skip

# A garment's own length is shown but not judged: the paper judges length through the fit model's height.
CHART_RANGES = {name: point.chart for name, point in POINTS.items()}
CHART_RANGES["length"] = ChartRanges(body=(10, 220), garment=(10, 220), adult=(25, 170))
# So are these measurements of trousers.
CHART_RANGES["rise"] = ChartRanges(body=(8, 60), garment=(8, 60), adult=(15, 50))
CHART_RANGES["outseam"] = ChartRanges(body=(15, 140), garment=(15, 140), adult=(22, 130))
CHART_RANGES["leg_opening"] = ChartRanges(body=(8, 140), garment=(8, 140), adult=(10, 100))


def label_of(name: str) -> str:
    """A measurement's name as it stands in a sentence."""
    return (name in REGISTRY and REGISTRY[name].label) or name.replace("_", " ")
