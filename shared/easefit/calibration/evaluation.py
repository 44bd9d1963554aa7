"""The fit paper's evaluation (sections 4.3 and 5.3): Top-K, the heuristics, and subsets of the points."""

from collections.abc import Iterator
from itertools import combinations

import msgspec
import numpy as np

from easefit.body.measurements import INDEX, Floats
from easefit.calibration.heuristics import heuristics
from easefit.calibration.intervals import Interval, resampled
from easefit.calibration.spearman import correlations
from easefit.calibration.temperature import chances, temperature_of
from easefit.calibration.trials import Trials, choices
from easefit.errors import InputError
from easefit.fit.garment import Point
from easefit.fit.pattern import Flags, Indices, Pattern
from easefit.fit.scorer import score

_ALL_SUBSETS_UP_TO = 6  # points; beyond that, the pairs and each point dropped in turn
_BANDS = (0, 0.5, 0.6, 0.7, 0.8, 0.9)


class Subset(msgspec.Struct, frozen=True):
    points: list[Point]
    top_k: list[float]
    intervals: list[tuple[float, float]]


class Band(msgspec.Struct, frozen=True):
    """Wearers whose first size had about the same probability, and how often it was their choice."""

    wearers: int
    probability: float
    right: float


class Evaluation(msgspec.Struct, frozen=True, kw_only=True):
    """`top_k` is Top-1, 2 and 3 by method, and `lead` is OFS's Top-1 less each heuristic's.

    Intervals hold 95% and come from resampling participants. `tied` participants gave their highest rating
    to several sizes and preferred none, so any of those counts as right.
    """

    participants: int
    tied: int
    top_k: dict[str, list[float]]
    intervals: dict[str, list[tuple[float, float]]]
    lead: dict[str, Interval]
    ablation: list[Subset]
    spearman: Interval | None
    reliability: list[Band]


def evaluate(pattern: Pattern, trials: Trials) -> Evaluation:
    chosen = choices(trials, len(pattern.garment.sizes))
    if not (counted := chosen.any(axis=0)).any():
        raise InputError(
            "too_little", "satisfaction: no size has a rating or is marked as preferred.", "satisfaction"
        )
    chosen, bodies = chosen[:, counted], np.ascontiguousarray(trials.bodies[:, counted])
    cost = score(pattern.batch, bodies).cost
    methods = {"ofs": cost.argsort(axis=0, kind="stable")} | heuristics(pattern, bodies)
    hits = {name: _hits(ranked, chosen) for name, ranked in methods.items()}
    top_k = {name: resampled(hit) for name, hit in hits.items()}
    subsets = [(points, resampled(_hits(ranked, chosen))) for points, ranked in _subsets(pattern, bodies)]
    spearman = correlations(trials, trials.worn(trials.scored(pattern).ofs))
    spearman = spearman[~np.isnan(spearman)]
    return Evaluation(
        participants=int(counted.sum()),
        tied=int((chosen.sum(axis=0) > 1).sum()),
        top_k={name: _estimates(found) for name, found in top_k.items()},
        intervals={name: _ends(found) for name, found in top_k.items()},
        lead={name: resampled(hits["ofs"][:1] - hit[:1])[0] for name, hit in hits.items() if name != "ofs"},
        ablation=[Subset(points, _estimates(found), _ends(found)) for points, found in subsets],
        spearman=resampled(spearman[None])[0] if len(spearman) else None,
        reliability=_bands(chances(cost, temperature_of(pattern)).max(axis=0), hits["ofs"][0]),
    )


def _hits(ranked: Indices, chosen: Flags) -> Floats:
    """(3, participants)"""
    right = np.take_along_axis(chosen, ranked[:3], axis=0)
    return np.array([right[:k].any(axis=0) for k in (1, 2, 3)], float)


def _subsets(pattern: Pattern, bodies: Floats) -> Iterator[tuple[list[Point], Indices]]:
    """A point that is dropped is neither scored nor estimated, and cannot keep a size from closing."""
    count, whole = len(pattern.points), score(pattern.batch, bodies)
    tiebreak = -np.sum([model.cloth for model in pattern.models.values()], axis=0)[:, None] + 0 * whole.ofs
    lengths = range(count, 0, -1) if count <= _ALL_SUBSETS_UP_TO else (count, count - 1, 2)
    for places in (list(subset) for length in lengths for subset in combinations(range(count), length)):
        points = [pattern.points[at] for at in places]
        rows = [INDEX[pattern.models[point].measurement] for point in points]
        known = np.zeros_like(bodies)
        known[rows] = bodies[rows]
        ofs = whole.fit_score[:, places].sum(axis=1).round(9)
        yield points, np.lexsort((tiebreak, ofs, score(pattern.batch, known).strain), axis=0)


def _bands(probability: Floats, right: Floats) -> list[Band]:
    band = np.digitize(probability, _BANDS)
    return [
        Band(int(own.sum()), round(float(probability[own].mean()), 3), round(float(right[own].mean()), 3))
        for own in (band == at for at in np.unique(band))
    ]


def _estimates(found: list[Interval]) -> list[float]:
    return [one.estimate for one in found]


def _ends(found: list[Interval]) -> list[tuple[float, float]]:
    return [(one.low, one.high) for one in found]
