"""What share of adults a garment serves, and where it fails the rest."""

from collections import Counter
from typing import Literal

import msgspec
import numpy as np

from easefit.body import surveys
from easefit.body.measurements import SEXES, Floats
from easefit.fit.garment import Point
from easefit.fit.limits import Limits, room
from easefit.fit.pattern import Flags, Indices, Pattern
from easefit.fit.scorer import score

_PEOPLE = 4000
_AT_ONCE = 250


class Gap(msgspec.Struct, frozen=True):
    """People whose nearest size fails in the same way."""

    size: str
    point: Point
    problem: Literal["tight", "loose"]
    share: float


class Coverage(msgspec.Struct, frozen=True):
    """Shares of US adults, simulated from the body estimate's surveys."""

    served: float
    sizes: dict[str, float]
    gaps: list[Gap]


def coverage(pattern: Pattern) -> Coverage:
    sexes = (pattern.garment.sex,) if pattern.garment.sex else SEXES
    people = np.hstack([surveys.sample(sex, _PEOPLE // len(sexes)) for sex in sexes])
    served: Counter[int] = Counter()
    failed: Counter[tuple[int, int, bool]] = Counter()
    for start in range(0, people.shape[1], _AT_ONCE):
        size, wears, point, tight = _best_sizes(pattern, people[:, start : start + _AT_ONCE])
        served.update(size[wears].tolist())
        failed.update(zip(size[~wears].tolist(), point[~wears].tolist(), tight[~wears].tolist(), strict=True))
    sizes = pattern.garment.sizes
    gaps = [
        Gap(sizes[size], pattern.points[point], "tight" if tight else "loose", round(count / _PEOPLE, 3))
        for (size, point, tight), count in failed.most_common(8)
        if count >= _PEOPLE / 200
    ]
    shares = {size: round(served[at] / _PEOPLE, 3) for at, size in enumerate(sizes)}
    return Coverage(round(served.total() / _PEOPLE, 3), shares, gaps)


def _best_sizes(pattern: Pattern, people: Floats) -> tuple[Indices, Flags, Indices, Flags]:
    """Each person's best size, whether it can be worn, its worst point, and whether it is tight there."""
    best, bodies = score(pattern.batch, people).cost.argmin(axis=0), people[pattern.rows]
    left = room(Limits(*(each[:, best] for each in pattern.limits)), bodies, bodies, np.zeros(1))
    tight = left.above_all < left.below_all
    worst = np.where(tight, left.above.argmin(axis=0), left.below.argmin(axis=0))
    return best, np.minimum(left.above_all, left.below_all) >= 0, worst, tight
