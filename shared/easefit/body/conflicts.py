"""Answers that do not go together."""

import math
import re
from functools import lru_cache

import msgspec
import numpy as np

from easefit.body import surveys
from easefit.body.answers import Body, is_child
from easefit.body.estimate import estimate, innovation, usable_photo
from easefit.body.evidence import AXIS, WEIGHT_SD, Observation, stated
from easefit.body.measurements import REGISTRY, SEXES, TAPE_SD, Floats, Sex, label_of
from easefit.body.units import INCH
from easefit.errors import invalid_field

# In standard deviations from what the other answers predict. Under 1% of surveyed people exceed the first.
_UNUSUAL = 4.0
_IMPOSSIBLE = 9.0
_NAMES = {"bra": "bra size", "owns": "size that you own"}


class Notice(msgspec.Struct, frozen=True):
    """Something that the shopper should know or check."""

    code: str
    field: str
    message: str


def conflicts(body: Body, likely_sex: Sex | None = None) -> list[Notice]:
    """Point out the answer that agrees least with the rest. A girth that can only be inches is refused."""
    found = _against_photo(body) if body.photo else []
    seen = [observation for observation in stated(body) if observation.source != "age"]
    if len(seen) < 2 or is_child(body):
        return found
    known = body.sex or likely_sex
    z_score, source = _largest_z(known or "female", seen)
    if z_score > _UNUSUAL and not body.sex:
        z_score, source = min(_largest_z(sex, seen) for sex in SEXES)
    if body.bra and z_score > _UNUSUAL / 2 and _looks_french(body, z_score):
        message = "The bra size was read as European. If it is French or Spanish, put FR before it."
        return [*found, Notice("contradiction", "bra", message)]
    if z_score <= _UNUSUAL:
        return found
    if z_score > _IMPOSSIBLE and source in body.tape:
        converted = [
            msgspec.structs.replace(o, value=o.value + math.log(INCH)) if o.source == source else o
            for o in seen
        ]
        if min(_largest_z(sex, converted) for sex in SEXES)[0] <= _UNUSUAL:
            cm = body.tape[source]
            problem = f'{cm:g} cm cannot go with the other answers. If it is inches, write "{cm:g}in".'
            raise invalid_field(source, problem)
    others = ", ".join(dict.fromkeys(_say(o.source) for o in seen if o.source != source)) or "others"
    message = f"The {_say(source)} is very unusual beside the {others}. Please check them."
    message = re.sub(r"\bbust\b", "chest", message) if known == "male" else message
    return [*found, Notice("contradiction", source, message)]


def _looks_french(body: Body, z_score: float) -> bool:
    """French bands are numbered 15 above European ones, which are the underbust in whole fives."""
    if not body.bra or body.bra[0] % 5:
        return False
    french = msgspec.structs.replace(body, age=None, bra=(body.bra[0] - 15, body.bra[1] - 15))
    return _largest_z("female", stated(french))[0] < z_score - _UNUSUAL / 4


def _say(source: str) -> str:
    return label_of(source) if source in REGISTRY else _NAMES.get(source, source)


def _largest_z(sex: Sex, seen: list[Observation]) -> tuple[float, str]:
    """The largest z-score of any answer given the others, and the answer to blame if that is unusual."""
    means, standardise = _leave_one_out(sex, tuple((o.source, o.name) for o in seen))
    z_scores = np.abs(standardise @ ([o.value for o in seen] - means))
    if (largest := float(z_scores.max())) <= _UNUSUAL:
        return largest, ""
    # Any wrong girth makes the weight look unusual too, and people know their weight better.
    blame = z_scores * [0.6 if o.source in ("height", "weight") else 1 for o in seen]
    return largest, seen[blame.argmax()].source


@lru_cache(maxsize=256)
def _leave_one_out(sex: Sex, asked: tuple[tuple[str, str], ...]) -> tuple[Floats, Floats]:
    """The answers' means, and the matrix that turns residuals r into z-scores: zᵢ = (S⁻¹ r)ᵢ / √(S⁻¹)ᵢᵢ."""
    population = surveys.population(sex)
    state, _ = surveys.prior(population, population.build_mean.tolist())
    # An answer's relative error varies little from body to body, so one figure serves and can be cached.
    seen = [
        Observation(source, name, AXIS[name], 0, (0.04 if source in _NAMES else 0.02) ** 2)
        for source, name in asked
    ]
    _, covariance, residual = innovation(state, seen)
    precision = np.linalg.inv(covariance)
    return -residual, precision / np.sqrt(precision.diagonal())[:, None]


def _against_photo(body: Body) -> list[Notice]:
    photo = usable_photo(body)
    if photo is None:
        stale = Notice(
            "photos_unused", "height", "The photos were for another height or weight. Please retake them."
        )
        return [stale] if body.photo and body.photo.measurements else []
    differing = [
        name
        for name, seen in photo.measurements.items()
        if name in body.tape
        and abs(body.tape[name] - seen.cm) > _UNUSUAL * math.hypot(seen.sd, TAPE_SD[name])
    ]
    # A weight that was known before the photos was checked when they were measured.
    if body.weight and not photo.weight and _weight_z(body, body.weight) > _UNUSUAL:
        differing.append("weight")
    return [
        Notice("contradiction", name, f"The {_say(name)} differs a lot from the photos. Please check it.")
        for name in differing
    ]


def _weight_z(body: Body, weight: float) -> float:
    """How many standard deviations the weight is from what the photos and the other answers suggest."""
    mean, covariance = estimate(msgspec.structs.replace(body, weight=None)).state
    sd = math.sqrt(covariance[surveys.WEIGHT, surveys.WEIGHT] + WEIGHT_SD**2)
    return float(abs(math.log(weight) - mean[surveys.WEIGHT]) / sd)
