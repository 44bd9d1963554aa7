"""Each answer as a noisy, linear observation of the state."""

import math

import msgspec
import numpy as np

from easefit.body.answers import Body
from easefit.body.measurements import REGISTRY, TAPE_SD, Floats
from easefit.body.photo import PhotoReading
from easefit.body.surveys import BUILD, STATE, Gaussian

AXIS = dict(zip(STATE, np.eye(len(STATE)), strict=True))

# Stated weights are within about 2 kg of the scale's in ANSUR II; a log sd of 0.02 is a little under that.
WEIGHT_SD = 0.02
_OWNED_KG_SD = 4.0  # about the weight that a size of tights is for, by our own judgement
AGE_SD = 0.03  # decades
# Our own judgement, in cm: many people wear a size or so away from the tape's.
BRA_SD = {"underbust": 4.5, "bust": 3.5}

# A pictured shape says which third of people of the same build one is in. If that is judged with an error
# of 0.7 sd, it is worth an observation of this value and variance, in those sds.
_THIRDS = {
    "flat": (-1.86, 1.08), "narrow": (-1.86, 1.08), "average": (0.0, 0.59),
    "round": (1.86, 1.08), "wide": (1.86, 1.08),
}  # fmt: skip
_PHOTO_VARIANCES = (1e-4, 0.999)  # of those without photos: a photo never adds doubt
# The network is too sure of photos. This factor makes 90% intervals hold in benchmarks/photos/simulated.py.
_PHOTO_NOISE = 1.6
PICTURED = {"belly": (AXIS["waist"] + AXIS["waist_navel"]) / 2, "hip_shape": AXIS["hip"]}


class Observation(msgspec.Struct, frozen=True, gc=False):
    source: str  # the answer's field
    name: str  # what it tells of
    direction: Floats  # (state,)
    value: float
    variance: float


def _length(source: str, name: str, cm: float, sd: float) -> Observation:
    return Observation(source, name, AXIS[name], math.log(cm), (sd / cm) ** 2)


def stated(body: Body) -> list[Observation]:
    """The answers that mean the same whatever the build."""
    seen = [_length(name, name, cm, TAPE_SD[name]) for name, cm in body.tape.items()]
    if body.weight is not None:
        seen.append(Observation("weight", "weight", AXIS["weight"], math.log(body.weight), WEIGHT_SD**2))
    if body.age is not None:
        seen.append(Observation("age", "age", AXIS["age"], body.age / 10, AGE_SD**2))
    if body.bra:
        seen += [
            _length("bra", name, cm, sd) for (name, sd), cm in zip(BRA_SD.items(), body.bra, strict=True)
        ]
    for ranges in body.worn:
        for name, (low, high) in ranges.items():
            sd = _OWNED_KG_SD if name == "weight" else REGISTRY[name].owned_sd
            # An open range is taken as three sds wide.
            low = high - 3 * sd if math.isinf(low) else low
            high = low + 3 * sd if math.isinf(high) else high
            seen.append(_length("owns", name, (low + high) / 2, math.hypot(sd, (high - low) / math.sqrt(12))))
    return seen


def pictured(body: Body, mean: Floats, covariance: Floats, within: Floats) -> list[Observation]:
    """Belly and hip shape, which compare a body with others of its build."""
    seen = []
    for source, direction in PICTURED.items():
        if answer := getattr(body, source):
            value, variance = _THIRDS[answer]
            scale = float(direction @ within @ direction)
            apart = direction.copy()
            apart[BUILD] -= np.linalg.solve(covariance[np.ix_(BUILD, BUILD)], covariance[BUILD] @ direction)
            observed = float(apart @ mean) + value * math.sqrt(scale)
            seen.append(Observation(source, source, apart, observed, variance * scale))
    return seen


def photographed(photo: PhotoReading, without: Gaussian) -> list[Observation]:
    """The observations that turn the estimate `without` the photos into their reading.

    Along some axes both Gaussians are uncorrelated, and `without` is standard. A reading of mean m and
    variance v there is an observation m / (1 − v) of variance v / (1 − v), which fades as v nears 1.
    """
    at = [STATE.index(name) for name in photo.measurements]
    cm, sd = np.array([(m.cm, m.sd) for m in photo.measurements.values()]).T
    covariance = np.outer(sd / cm, sd / cm) * np.array(photo.correlation)
    whiten = np.linalg.inv(np.linalg.cholesky(without.covariance[np.ix_(at, at)]))
    variances, axes = np.linalg.eigh(whiten @ covariance @ whiten.T)
    directions = axes.T @ whiten @ np.eye(len(STATE))[at]  # (axes, state)
    means = axes.T @ whiten @ (np.log(cm) - without.mean[at])
    variances = variances.clip(*_PHOTO_VARIANCES)
    values = directions @ without.mean + means / (1 - variances)
    noises = variances / (1 - variances) * (_PHOTO_NOISE if photo.from_photo else 1)
    return [
        Observation("photos", "photos", direction, value, noise)
        for direction, value, noise in zip(directions, values.tolist(), noises.tolist(), strict=True)
    ]


def known_build(body: Body, guess: list[float]) -> list[float]:
    """The build as stated, with a guess for whatever was not."""
    height = body.tape.get("height")
    return [
        math.log(height) if height else guess[0],
        math.log(body.weight) if body.weight else guess[1],
        body.age / 10 if body.age is not None else guess[2],
    ]
