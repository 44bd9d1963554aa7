"""Where a shopper stands on an axis before the store's orders have a say, and how sure that is."""

import math
from functools import lru_cache

import msgspec
import numpy as np

from easefit.body.answers import Body
from easefit.body.estimate import is_estimated_as_child, usable_photo
from easefit.body.measurements import POINTS, Floats, Sex
from easefit.body.surveys import HEIGHT, WEIGHT, sample
from easefit.fit.axes import Axis, axes_of, doubt, position
from easefit.fit.garment import AxisName
from easefit.fit.pattern import PREFERENCE_SHIFT, Pattern, make_pattern
from easefit.fit.scorer import score
from easefit.fit.size_labels import worn_label_position
from easefit.fit.stature import length_allowance, weight_allowance
from easefit.fit.wearer import SHOPPERS_AGE, Figures, Wearer

# The label that people of a build wear counts for this much against the chart, and for at most so many cm.
# It fades out over 5 points of BMI from the last figure. Men's labels are known up to a BMI of 35, but only
# 2% of the women that the default was fitted to were over 30.
_LABELS: dict[Sex, tuple[float, float, float]] = {"female": (0.8, 5.0, 30), "male": (1.0, 9.0, 35)}
_FADE_BMI = 5
_YOUNGEST = 20
# Those women's bra sizes put them this many cm above where their height and weight did, on average.
_BRA_FLATTERY = 0.9
_FEWEST_BODIES = 20  # they give the mean gap from the scorer to 0.09 sizes
_DOUBT_ELSEWHERE = 0.4  # how much of the other points' doubt counts once the leading ones are told
_ANYONES_LENGTH = 5.0  # cm; about the sd of adults' inseams
_WITH_PHOTO = 0.5  # how much of an estimate still rests on the surveys once there is a photo

# Standard deviations in cm at the bust, set so that stated probabilities hold on the rentals before 2017.
_DOUBT_COUNTS, _TASTE = 0.75, 0.8  # a shopper's own: the part of her estimate's doubt that shows, and taste
_ORDER_NOISE, _NOISE_A_STEP = 1.4, 0.4  # from one garment to the next; coarser sizes are cut more freely
# With these, a body in the middle of a size of 4 cm has it at about 75%, as the paper found of measured ones.
_TOLD_NOISE, _TOLD_NOISE_A_STEP = 1.0, 0.43
LOGISTIC = 1.7  # a logistic curve whose scale is sd / 1.7 is the normal's, to 0.01


class Placement(msgspec.Struct, frozen=True):
    position: float  # by the chart alone, with her fit preference
    doubt: float
    reliance: float  # how much of the position is estimated: 1 with no tape, and 0 with a full one
    default: float  # cm that the shipped default adds, at full reliance
    from_label: bool  # whether that comes from a label that people wear
    traits: dict[str, float]  # what else a store's clientele may differ by
    from_bra: bool = False  # whether the default allows for a bra size's flattery
    for_length: float = 0  # cm of the position that are for her height, and not her width
    is_sure: bool = False  # a size of this very chart fits her, or it is a bra's band, which the cup follows


def place(pattern: Pattern, axis: Axis, body: Body, figures: Figures) -> Placement:
    cm, told, found = figures.cm, figures.told, figures.estimate
    by_age = figures.stated and figures.stated.source == "age"
    at = position(axis, cm, told | {"height"} if by_age else told)
    is_decided = axis.leads <= told or (axis.larger_decides and any(g.name in told for g in axis.gauges))
    reliance = 0.0 if is_decided else (len(axis.leads - told) / len(axis.leads)) ** 2
    if pattern.kind == "children" and body.weight and axis.point == "height" and "weight" not in axis.steps:
        at += weight_allowance(axis, at, body.weight) * (told <= {"height", "weight"})  # a tape says more
    for_length = 0.0
    if "height" in told and not (figures.stated and figures.stated.name):
        # A body inside a size's own ranges gets that size, however tall she is.
        for_length = length_allowance(pattern, axis, at, cm[HEIGHT]) * (1 if pattern.is_guessed else reliance)
    shift = preference_shift(pattern, axis) + for_length
    if found is None:
        is_own = bool(figures.stated and figures.stated.source == "owns" and figures.stated.name)
        is_band = pattern.kind == "bra" and axis.name == "width"
        return Placement(at + shift, 0, 0, 0, False, {}, False, for_length, is_own or is_band)
    sd = doubt(axis, figures.covariance, told) * (_DOUBT_ELSEWHERE if is_decided else 1)
    if pattern.garment.profile and axis.name == "width":
        at += _profiles_gap(pattern, axis)
    if not reliance:
        return Placement(at + shift, sd, 0, 0, False, {}, False, for_length)
    if axis.name == "width":  # a size that fits her places her by the shop's own charts, as a tape would
        reliance *= 0 if body.worn else _WITH_PHOTO if body.photo and usable_photo(body) else 1
    age = SHOPPERS_AGE if body.age is None else body.age
    traits = {"height": cm[HEIGHT], "age": age, "bra": float(bool(body.bra))}
    by_label = by_bra = 0.0
    if reliance and (age >= _YOUNGEST or axis.name == "length") and pattern.kind == "clothes":
        by_label, by_bra = _default(pattern, axis, body, figures, at, age)
    return Placement(
        at + shift, sd, reliance, by_label + by_bra, by_label != 0, traits, by_bra != 0, for_length
    )


def _default(
    pattern: Pattern, axis: Axis, body: Body, figures: Figures, at: float, age: float
) -> tuple[float, float]:
    """The cm that the default adds for the label that people of her build wear, and for a bra size."""
    assert figures.estimate
    cm, women = figures.cm, figures.estimate.sexes.get("female", 0)
    sex: Sex = "female" if women > 0.5 else "male"
    label = worn_label_position(pattern, axis, sex, cm, age)
    has_bra = bool(body.bra and body.weight and axis.point == "bust")
    if (label is None and not has_bra) or is_estimated_as_child(body, False):
        return 0, 0
    # A measured girth says more than what others of her build wear.
    if any(gauge.name in figures.told for gauge in axis.gauges if gauge.name not in ("height", "weight")):
        return 0, 0
    (weight, most, fade_from), bmi = _LABELS[sex], cm[WEIGHT] / (cm[HEIGHT] / 100) ** 2
    fade = max(0.0, min(1.0, 1 - (bmi - fade_from) / _FADE_BMI)) if axis.name == "width" else 1
    by_label = 0.0
    if label is not None:
        label -= pattern.garment.runs.get(axis.point, 0)  # which counts for everyone, on top of the label
        sex_is_sure = min(1.0, abs(women - 0.5) / 0.4)
        by_label = sex_is_sure * max(-most, min(most, weight * (label - at)))
    return fade * by_label, -fade * _BRA_FLATTERY * has_bra


def scorers_gap(pattern: Pattern, axis: Axis, bodies: Floats) -> float:
    """How far above their smooth positions the scorer puts these bodies, on average: (measurements, bodies).

    It is 0 if too few lie within the chart to tell.
    """
    positions = np.array([position(axis, body) for body in bodies.T.tolist()]) + preference_shift(
        pattern, axis
    )
    best = score(pattern.batch, bodies).cost.argmin(axis=0)
    advised = axis.grades[axis.grade_of[best]]
    within = (axis.grades[0] <= positions) & (positions <= axis.grades[-1])  # past the ends, sizes run out
    return float((advised - positions)[within].mean()) if within.sum() >= _FEWEST_BODIES else 0.0


@lru_cache(maxsize=4096)
def _profiles_gap(pattern: Pattern, axis: Axis) -> float:
    """A calibrated profile has turns that the smooth position misses. No fit preference changes this."""
    if pattern.preference != "regular":
        pattern = make_pattern(pattern.garment)
        axis = axes_of(pattern)[axis.name]
    return scorers_gap(pattern, axis, sample(pattern.garment.sex or "female", 300))


def preference_shift(pattern: Pattern, axis: Axis) -> float:
    return PREFERENCE_SHIFT[pattern.preference] * POINTS[axis.point].grade


def typical_default(pattern: Pattern, name: AxisName) -> float:
    """The default for a shopper of ordinary build. It is what this chart's labels flatter by."""
    return _typical(pattern, name).default if pattern.kind == "clothes" else 0.0


def unknown_length(pattern: Pattern) -> Placement:
    """For a shopper who named a width and nothing else."""
    return msgspec.structs.replace(_typical(pattern, "length"), doubt=_ANYONES_LENGTH, reliance=1)


@lru_cache(maxsize=4096)
def _typical(pattern: Pattern, name: AxisName) -> Placement:
    sex: Sex = pattern.garment.sex or "female"
    weight, height = (62, 165) if sex == "female" else (82, 178)
    body = Body(sex=sex, weight=weight, tape={"height": height})
    return place(pattern, axes_of(pattern)[name], body, Wearer(body).figures(pattern))


def own_spread[FloatOrArray: (float, Floats)](axis: Axis, doubt: FloatOrArray) -> FloatOrArray:
    """The sd of the part of a shopper's size that her answers miss, and that is the same in every order."""
    spread: FloatOrArray = ((_DOUBT_COUNTS * doubt) ** 2 + (_TASTE * bust_scale(axis)) ** 2) ** 0.5
    return spread


def told_spread(axis: Axis, placed: Placement) -> float:
    """The sd of the size that is kept, about a position that she told."""
    noise = math.hypot(_TOLD_NOISE * bust_scale(axis), _TOLD_NOISE_A_STEP * axis.step)
    return noise / 2 if placed.is_sure else math.hypot(noise, _DOUBT_COUNTS * placed.doubt)


@lru_cache(maxsize=4096)
def order_spread(axis: Axis) -> float:
    """The sd of the part that changes from one garment to the next."""
    return math.hypot(_ORDER_NOISE * bust_scale(axis), _NOISE_A_STEP * axis.step)


@lru_cache(maxsize=4096)
def bust_scale(axis: Axis) -> float:
    """The size of a cm at the bust, at this axis's leading point."""
    return POINTS[axis.point].just / POINTS["bust"].just
