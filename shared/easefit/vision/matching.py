"""Whether a front and a side view show one person in one outfit."""

import numpy as np

from easefit.body.measurements import Floats
from easefit.vision.network import Prediction
from easefit.vision.outline import Outline

SURELY_TWO = 0.97  # the network's probability, from the outlines alone
OTHER_CLOTHES = 0.75  # a distance that 1 in 500 simulated people exceed, and 5 in 6 pairs of strangers


def are_different_people(front: Outline, side: Outline, prediction: Prediction) -> bool:
    return prediction.flags["different_people"] > SURELY_TWO or colour_distance(front, side) > OTHER_CLOTHES


def colour_distance(front: Outline, side: Outline) -> float:
    """The sum, over the chest and the thighs, of how far the nearest two shades are apart. 0 if unknown."""
    if not (front.colours and side.colours):
        return 0
    apart = _coordinates(front)[:, :, None] - _coordinates(side)[:, None]  # (bands, shades, shades, 3)
    return float(np.linalg.norm(apart, axis=3).min(axis=(1, 2)).sum())


def _coordinates(outline: Outline) -> Floats:
    """Lightness, which changes as one turns from the lamp, counts for less than hue: (bands, shades, 3)."""
    red, green, blue = np.log(np.reshape(outline.colours, (2, 3, 3)) + 25).transpose(2, 0, 1)
    return np.dstack([(red + green + blue) / 3, 3 * (red - green), 2 * ((red + green) / 2 - blue)])
