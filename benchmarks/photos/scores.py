"""How estimates and named shapes are scored, for real and simulated people alike."""

import numpy as np
from numpy.typing import NDArray

from easefit.body.answers import Body
from easefit.body.measurements import Floats
from easefit.body.report import describe
from easefit.body.shapes import SHAPES

GIRTHS = ("bust", "waist", "hip")
Z90 = 1.645


def reported(body: Body) -> Floats:
    """What the shopper is told: (cm and sd, GIRTHS)."""
    measurements = describe(body).measurements
    return np.array([(measurements[name].cm, measurements[name].sd) for name in GIRTHS]).T


def shape_scores(labels: NDArray[np.int64], named: NDArray[np.int64]) -> str:
    """Balanced accuracy is the mean, over the shapes that occur, of how often each is named."""
    counts = np.bincount(labels, minlength=len(SHAPES))
    found = np.bincount(labels[named == labels], minlength=len(SHAPES))
    each = ", ".join(f"{shape} {found[i]}/{counts[i]}" for i, shape in enumerate(SHAPES) if counts[i])
    balanced = np.mean(found[counts > 0] / counts[counts > 0])
    return f"{found.sum() / counts.sum():.1%} right, {balanced:.1%} balanced ({each})"
