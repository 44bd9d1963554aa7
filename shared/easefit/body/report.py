"""A body estimate as a shopper reads it: each measurement with its uncertainty, and a shape."""

import math

import msgspec
import numpy as np

from easefit.body.answers import Body, has_evidence, is_child, require_adult, require_adult_figures
from easefit.body.conflicts import Notice, conflicts
from easefit.body.estimate import Estimate, estimate, usable_photo
from easefit.body.measurements import INDEX, MEASUREMENTS, TAPE_SD, Sex, Shape
from easefit.body.photo import Measured
from easefit.body.shapes import SHAPES, shape_of
from easefit.errors import InputError

_SHAPED_BY = ("bust", "waist", "hip")
ASK_FOR_TAPE = Notice(
    "beyond_surveys",
    "body",
    "The surveys hold few people of this build, so a tape would make this much surer.",
)


class ShapeReport(msgspec.Struct, frozen=True):
    label: Shape
    probabilities: dict[Shape, float]


class BodyReport(msgspec.Struct, frozen=True, kw_only=True):
    measurements: dict[str, Measured]
    shape: ShapeReport | None
    notices: list[Notice]


def describe(body: Body) -> BodyReport:
    if body.photo and not has_evidence(body):
        require_adult(body)
        return BodyReport(measurements={}, shape=_likeliest(body.photo.shape), notices=[])
    require_adult_figures(body)
    if is_child(body):
        message = (
            "age: a child is sized by height, weight or age, and there is no survey to estimate the rest"
        )
        raise InputError("child", message + (". Give an adult's age." if body.age is None else "."), "age")
    notices, found = conflicts(body), estimate(body)
    measurements = {}
    for at, name in enumerate(MEASUREMENTS):
        cm = float(found.median[at])
        sd = TAPE_SD[name] if name in body.tape else cm * math.sqrt(found.state.covariance[at, at])
        measurements[name] = Measured(round(cm, 2), round(sd, 2))
    if found.beyond_surveys and not body.tape.keys() >= set(_SHAPED_BY):
        notices.append(ASK_FOR_TAPE)
    return BodyReport(measurements=measurements, shape=_likeliest(_shape(body, found)), notices=notices)


def likely_shape(body: Body, likely_sex: Sex | None) -> dict[Shape, float]:
    """Each shape's probability, or nothing for a child."""
    sex = body.sex or likely_sex
    if sex and body.tape.keys() >= set(_SHAPED_BY):
        return {SHAPES[int(shape_of(sex, *(body.tape[name] for name in _SHAPED_BY)))]: 1.0}
    return {} if is_child(body) else _shape(body, estimate(body, likely_sex))


def _shape(body: Body, found: Estimate) -> dict[Shape, float]:
    is_current = body.photo and (usable_photo(body) or not body.photo.measurements)
    if body.photo and is_current and body.tape.keys().isdisjoint(_SHAPED_BY):
        return body.photo.shape
    girths = found.sample()[[INDEX[name] for name in _SHAPED_BY]]
    counts = np.zeros(len(SHAPES))
    for sex, probability in found.sexes.items():
        counts += probability * np.bincount(shape_of(sex, *girths), minlength=len(SHAPES))
    return dict(zip(SHAPES, (counts / counts.sum()).tolist(), strict=True))


def _likeliest(probabilities: dict[Shape, float]) -> ShapeReport:
    ranked = sorted(probabilities, key=lambda name: probabilities[name], reverse=True)
    return ShapeReport(ranked[0], {name: round(probabilities[name], 4) for name in ranked})
