"""From outlines to measurements with error bars, and a shape."""

from functools import cache

import numpy as np

from easefit.body.answers import Answers, understand
from easefit.body.measurements import Floats, Sex, Shape
from easefit.body.photo import Measured, Obstacle, PhotoReading
from easefit.body.shapes import SHAPES, shape_of
from easefit.vision.gate import arms_hide_waist
from easefit.vision.matching import are_different_people
from easefit.vision.network import MEASURED, OUTPUTS, Prediction, run
from easefit.vision.outline import Outline
from easefit.vision.refusals import PhotoRefused

GIRTHS = [OUTPUTS.index(name) for name in ("bust", "waist", "hip")]
WEIGHT = OUTPUTS.index("weight")
# A stated weight is refused if it is this many standard deviations, and this factor, from the predicted one.
DEVIATIONS, FACTOR = 4.0, 1.3
LIKELY = 0.7


def measure(
    front: Outline, side: Outline | None, *, sex: Sex | None, height: float | None, weight: float | None
) -> PhotoReading:
    """Without a height nothing gives the scale, so the reading has a shape only, and weight goes unused."""
    if front.view != "front" or (side and side.view != "side"):
        raise ValueError("measure takes a front outline, then a side outline")
    understand(Answers(height=height, weight=weight))  # refuses a figure that no adult has, such as NaN
    if height is None:
        weight = None
    unweighed = run(front, side, sex, height, None)
    if side and are_different_people(front, side, unweighed):
        raise PhotoRefused("different_people", "side")
    if weight and _contradicts(unweighed, weight):
        front_agrees = side and not _contradicts(run(front, None, sex, height, None), weight)
        raise PhotoRefused("contradicts_height_and_weight", "side" if front_agrees else "front")
    shares: dict[Sex, float] = {sex: 1.0} if sex else {}
    if not sex:
        female = run(front, side, None, height, weight).flags["female"]
        shares = {"female": female, "male": 1 - female}
    predictions = {
        each: unweighed if sex and not weight else run(front, side, each, height, weight) for each in shares
    }
    shape = np.sum([share * _shapes(each, predictions[each]) for each, share in shares.items()], axis=0)
    mean, covariance = _mix([(share, predictions[each]) for each, share in shares.items()])
    cm, spread = np.exp(mean), np.sqrt(np.diag(covariance))
    measurements = {
        name: Measured(round(float(cm[i]), 1), round(float(cm[i] * spread[i]), 2))
        for i, name in enumerate(MEASURED)
    }
    probabilities: dict[Shape, float] = dict(zip(SHAPES, shape.round(4).tolist(), strict=True))
    return PhotoReading(
        sex=sex,
        height=height,
        weight=weight,
        measurements=measurements if height else {},
        correlation=(covariance / np.outer(spread, spread)).round(4).tolist() if height else [],
        shape=probabilities,
        hidden_by=_obstacles(front, unweighed),
        from_photo=front.from_photo,
    )


def _obstacles(front: Outline, predicted: Prediction) -> list[Obstacle]:
    found: dict[Obstacle, bool] = {
        "arms": arms_hide_waist(front),
        "clothes": predicted.flags["loose_clothes"] > LIKELY,
        "camera": predicted.flags["steep_camera"] > LIKELY,
    }
    return [obstacle for obstacle, is_there in found.items() if is_there]


def _contradicts(predicted: Prediction, weight: float) -> bool:
    """`predicted` comes from the outlines without the stated weight."""
    allowed = max(DEVIATIONS * np.sqrt(predicted.covariance[WEIGHT, WEIGHT]), np.log(FACTOR))
    return bool(abs(np.log(weight) - predicted.mean[WEIGHT]) > allowed)


def _mix(parts: list[tuple[float, Prediction]]) -> tuple[Floats, Floats]:
    """The mean and covariance of a mixture, over MEASURED."""
    mean = np.sum([share * prediction.mean for share, prediction in parts], axis=0)
    covariance = np.sum(
        [s * (b.covariance + np.outer(b.mean - mean, b.mean - mean)) for s, b in parts], axis=0
    )
    return mean[:WEIGHT], covariance[:WEIGHT, :WEIGHT]


def _shapes(sex: Sex, prediction: Prediction) -> Floats:
    factor = np.linalg.cholesky(prediction.covariance[np.ix_(GIRTHS, GIRTHS)])
    girths = np.exp(prediction.mean[GIRTHS, None] + factor @ _normal_samples())
    shares: Floats = np.bincount(shape_of(sex, *girths), minlength=len(SHAPES)) / girths.shape[1]
    return shares


@cache
def _normal_samples() -> Floats:
    """Seeded, so that the same outlines always give the same answer: (girths, draws)."""
    half = np.random.default_rng(0).standard_normal((len(GIRTHS), 1000))
    return np.concatenate([half, -half], axis=1)
