"""Run the measuring network, which training/photo makes."""

from dataclasses import dataclass

import numpy as np

from easefit.body.measurements import Floats, Sex
from easefit.vision.outline import EDGES, HEAD_LEVELS, JOINTS, LEVELS, Outline
from easefit.vision.sessions import session

MEASURED = (
    "bust",
    "underbust",
    "waist",
    "waist_navel",
    "hip",
    "shoulder",
    "neck",
    "inseam",
    "thigh",
    "sleeve",
    "sleeve_back",
)
OUTPUTS = (*MEASURED, "weight")
# What the network gives the odds of.
FLAGS = ("female", "different_people", "loose_clothes", "steep_camera")
SEX_CODE: dict[Sex | None, int] = {"female": 1, "male": -1, None: 0}


@dataclass(frozen=True)
class Prediction:
    """A Gaussian over the logarithms of OUTPUTS."""

    mean: Floats
    covariance: Floats
    flags: dict[str, float]  # the probability of each of FLAGS; "female" only if the sex was not given


def run(
    front: Outline, side: Outline | None, sex: Sex | None, height: float | None, weight: float | None
) -> Prediction:
    """Unknown inputs are passed as 0."""
    inputs = {
        "front": front.edges,
        "side": side.edges if side else np.zeros((EDGES["side"], LEVELS - HEAD_LEVELS)),
        "front_cues": cues(front),
        "side_cues": cues(side or front),
        "facts": (SEX_CODE[sex], height or 0, weight or 0, side is not None),
    }
    outputs = session("measure").run(None, {name: np.array([x], np.float32) for name, x in inputs.items()})
    mean, covariance, flags = (output[0].astype(float) for output in outputs)
    return Prediction(mean, covariance, dict(zip(FLAGS, flags.tolist(), strict=True)))


def cues(outline: Outline) -> tuple[float, ...]:
    """What the network is told of a view besides its edges."""
    known = (outline.from_photo, bool(outline.joints), outline.tilt is not None)
    return (*known, outline.tilt or 0, outline.doubt, *outline.head, *(outline.joints or 2 * JOINTS * (0,)))
