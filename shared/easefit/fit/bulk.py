"""Many measured bodies against one garment."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from easefit.body.measurements import INDEX, Floats
from easefit.errors import invalid_field
from easefit.fit.pattern import Pattern
from easefit.fit.scorer import score

# The scorer's arrays stay in the processor's second cache at this many cells a pass.
_CELLS_AT_ONCE = 16_000


class Ranked(NamedTuple):
    ofs: Floats  # (bodies, sizes), in the chart's order
    top: NDArray[np.uint8]  # (bodies, k): the best sizes' places in the chart, best first


def rank_bodies(pattern: Pattern, bodies: Mapping[str, ArrayLike], top: int = 3) -> Ranked:
    """The paper's OFS and Top-K. `bodies` has a column of cm for each of the pattern's measurements."""
    columns = {name: _column(bodies, name) for name in sorted(pattern.measurements)}
    count, (sizes, points) = max(map(len, columns.values())), pattern.batch.low.shape
    if short := [name for name, column in columns.items() if len(column) < count]:
        raise invalid_field(short[0], f"give one figure for each of {count} bodies.")
    ranked = Ranked(np.empty((count, sizes)), np.empty((count, min(top, sizes)), np.uint8))
    step = max(256, _CELLS_AT_ONCE // (sizes * points))
    block = np.zeros((len(INDEX), step))
    for start in range(0, count, step):
        part, used = slice(start, start + step), block[:, : min(step, count - start)]
        for name, column in columns.items():
            used[INDEX[name]] = column[part]
        scores = score(pattern.batch, used)
        ranked.ofs[part] = scores.ofs.T
        ranked.top[part] = scores.cost.T.argsort(axis=1, kind="stable")[:, :top]
    return ranked


def _column(bodies: Mapping[str, ArrayLike], name: str) -> Floats:
    column = np.asarray(bodies.get(name, np.nan), dtype=float).reshape(-1)
    if not (np.isfinite(column) & (column > 0)).all():
        raise invalid_field(name, "every body needs a length in cm.")
    return column
