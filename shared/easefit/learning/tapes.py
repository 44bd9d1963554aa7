"""A taped shopper is advised by the scorer, and her place on an axis is only a smooth likeness of it.

On a fitted garment the two can be a third of a size apart. A correction is added to the scorer's advice, so
the model must measure from there, or it would take that gap for a chart that runs small.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from easefit.fit.axes import Axis
from easefit.fit.pattern import Pattern
from easefit.fit.placement import scorers_gap
from easefit.learning.lines import MEASURED
from easefit.learning.tally import Tally

_MOST_BODIES = 80  # they give the mean gap to 0.045 sizes


def as_scored(pattern: Pattern, axis: Axis, counted: Tally) -> NDArray[Any]:
    """The axis's rows, with taped shoppers moved by the mean gap."""
    rows, bodies = counted.rows[axis.name], np.ascontiguousarray(counted.bodies[:, :_MOST_BODIES])
    is_taped = rows["known"] == MEASURED
    if axis.name != "width" or pattern.kind != "clothes" or not is_taped.any() or not bodies.size:
        return rows
    rows = rows.copy()
    rows["position"] += is_taped * (1 - rows["reliance"]) * scorers_gap(pattern, axis, bodies)
    return rows
