"""A body estimate as a shopper reads it: each measurement with its uncertainty, and a shape."""

import math

import msgspec
import numpy as np
from msgspec.structs import replace

from easefit.body.answers import Body, has_evidence, is_child, require_adult, require_adult_figures
from easefit.body.conflicts import Notice, conflicts
from easefit.body.estimate import Estimate, estimate, usable_photo
from easefit.body.measurements import INDEX, MEASUREMENTS, TAPE_SD, Sex, Shape
from easefit.body.photo import Measured, Obstacle
from easefit.body.shapes import SHAPES, shape_of
from easefit.errors import InputError

_SHAPED_BY = ("bust", "waist", "hip")
_GAIN_SHOWN_FOR = (*_SHAPED_BY, "inseam")
_NOTICEABLY_SURER = 0.9  # of the standard deviation without photos
# A rare shape is seldom the likeliest, so its probability counts for more. See benchmarks/photos/shapes.py.
_COMMON, _RARE_WEIGHT = ("hourglass", "rectangle"), 3.0
_SECOND_SHAPE = 0.3  # the probability from which a second shape is named too
ASK_FOR_TAPE = Notice(
    "beyond_surveys",
    "body",
    "The surveys hold few people of this build, so a tape would make this much surer.",
)


class ShapeReport(msgspec.Struct, frozen=True):
    """`also` is the second shape of a body that is between two, and is otherwise null.

    `label` is the likeliest shape, or a rare one that comes close to it.
    """

    label: Shape
    probabilities: dict[Shape, float]
    also: Shape | None


class Narrowed(msgspec.Struct, frozen=True):
    """A measurement's standard deviation in cm, without the photos and with them."""

    sd_without: float
    sd_with: float


class PhotoGain(msgspec.Struct, frozen=True):
    """Which of bust, waist, hip and inseam the photos made surer, and what kept them from showing more."""

    narrowed: dict[str, Narrowed]
    hidden_by: list[Obstacle]


class BodyReport(msgspec.Struct, frozen=True, kw_only=True):
    measurements: dict[str, Measured]
    shape: ShapeReport | None
    notices: list[Notice]
    photos: PhotoGain | None


def describe(body: Body) -> BodyReport:
    if body.photo and not has_evidence(body):
        require_adult(body)
        photos = PhotoGain({}, body.photo.hidden_by)
        return BodyReport(measurements={}, shape=name_shape(body.photo.shape), notices=[], photos=photos)
    require_adult_figures(body)
    if is_child(body):
        message = (
            "age: a child is sized by height, weight or age, and there is no survey to estimate the rest"
        )
        raise InputError("child", message + (". Give an adult's age." if body.age is None else "."), "age")
    notices, found = conflicts(body), estimate(body)
    measurements = _measurements(body, found)
    if found.beyond_surveys and not body.tape.keys() >= set(_SHAPED_BY):
        notices.append(ASK_FOR_TAPE)
    shape, gain = name_shape(_shape(body, found)), _photo_gain(body, measurements)
    return BodyReport(measurements=measurements, shape=shape, notices=notices, photos=gain)


def likely_shape(body: Body, likely_sex: Sex | None) -> ShapeReport | None:
    """None for a child. With photos the garment's sex is ignored, so that `describe` names the same shape."""
    likely_sex = None if usable_photo(body) else likely_sex
    sex = body.sex or likely_sex
    if sex and body.tape.keys() >= set(_SHAPED_BY):
        return name_shape({SHAPES[int(shape_of(sex, *(body.tape[name] for name in _SHAPED_BY)))]: 1.0})
    return None if is_child(body) else name_shape(_shape(body, estimate(body, likely_sex)))


def _measurements(body: Body, found: Estimate) -> dict[str, Measured]:
    measurements = {}
    for at, name in enumerate(MEASUREMENTS):
        cm = float(found.median[at])
        sd = TAPE_SD[name] if name in body.tape else cm * math.sqrt(found.state.covariance[at, at])
        measurements[name] = Measured(round(cm, 2), round(sd, 2))
    return measurements


def _photo_gain(body: Body, measurements: dict[str, Measured]) -> PhotoGain | None:
    if not body.photo or (body.photo.measurements and not usable_photo(body)):
        return None
    without = _measurements(body, estimate(replace(body, photo=None)))
    narrowed = {
        name: Narrowed(without[name].sd, measurements[name].sd)
        for name in _GAIN_SHOWN_FOR
        if measurements[name].sd < _NOTICEABLY_SURER * without[name].sd
    }
    return PhotoGain(narrowed, body.photo.hidden_by)


def _shape(body: Body, found: Estimate) -> dict[Shape, float]:
    # The surveys' estimate knows the other answers too, but a photo tells the sexes apart far better.
    if (photo := body.photo) and body.tape.keys().isdisjoint(_SHAPED_BY):
        knows_more = not photo.measurements or (usable_photo(body) and len(found.sexes) > 1)
        if knows_more:
            return photo.shape
    girths = found.sample()[[INDEX[name] for name in _SHAPED_BY]]
    counts = np.zeros(len(SHAPES))
    for sex, probability in found.sexes.items():
        counts += probability * np.bincount(shape_of(sex, *girths), minlength=len(SHAPES))
    return dict(zip(SHAPES, (counts / counts.sum()).tolist(), strict=True))


def name_shape(probabilities: dict[Shape, float]) -> ShapeReport:
    ranked = sorted(probabilities, key=lambda name: probabilities[name], reverse=True)
    label = max(ranked, key=lambda name: probabilities[name] * (1 if name in _COMMON else _RARE_WEIGHT))
    also = next((name for name in ranked if name != label and probabilities[name] >= _SECOND_SHAPE), None)
    return ShapeReport(label, {name: round(probabilities[name], 4) for name in ranked}, also)
