"""Section ratings, from too tight to too loose, held against a profile's segment boundaries."""

from itertools import combinations, pairwise

import msgspec
import numpy as np
from msgspec.structs import replace

from easefit.body.measurements import Floats
from easefit.calibration.trials import Trials
from easefit.fit.garment import Garment, Point
from easefit.fit.pattern import HAIR, Flags, Pattern

_FEWEST_A_SIDE = 5
_STANDARD_ERRORS = 2.0  # by which a new boundary must beat the old one


class BoundaryCheck(msgspec.Struct, frozen=True, kw_only=True):
    """`agreement` is the share of ratings that lie on the right side of every boundary between two labels."""

    ratings: int
    current: list[float]
    proposed: list[float]
    agreement: float
    proposed_agreement: float


def check_boundaries(pattern: Pattern, trials: Trials) -> dict[Point, BoundaryCheck]:
    scores, stepped = trials.scored(pattern), pattern.profile.form == "stepped"
    positions = trials.worn(scores.slack + scores.ideal_ease * stepped) + HAIR
    checks = {}
    for at, point in enumerate(pattern.points):
        if point in trials.sections and (given := ~np.isnan(trials.sections[point])).any():
            current = pattern.profile.boundaries[point]
            checks[point] = _check(positions[given, at], trials.sections[point][given], current, stepped)
    return checks


def with_proposed(pattern: Pattern, checks: dict[Point, BoundaryCheck]) -> Garment:
    moved = pattern.profile.boundaries | {point: check.proposed for point, check in checks.items()}
    return replace(pattern.garment, profile=replace(pattern.profile, boundaries=moved))


def _check(position: Floats, rating: Floats, current: list[float], stepped: bool) -> BoundaryCheck:
    cuts = {level: cut for level in range(1, 5) if (cut := _best_cut(position, rating > level)) is not None}
    # A continuous profile's 0 marks the ideal, and lies between no two labels.
    movable = [at for at, boundary in enumerate(current) if stepped or boundary]
    count = min(len(cuts), len(movable))
    matches = (
        dict(zip(levels, places, strict=True))
        for levels in combinations(cuts, count)
        for places in combinations(movable, count)
    )
    match = min(matches, key=lambda one: sum(abs(cuts[level] - current[at]) for level, at in one.items()))
    proposed = [float(boundary) for boundary in current]
    for level, at in match.items():
        old, new = ((position >= cut) == (rating > level) for cut in (current[at], cuts[level]))
        wins = new.sum() - old.sum() > _STANDARD_ERRORS * np.sqrt((new != old).sum())  # McNemar's test
        if wins and (stepped or cuts[level] * current[at] > 0):
            proposed[at] = cuts[level]
    while clashes := [at for at, (a, b) in enumerate(pairwise(proposed)) if a >= b]:
        proposed[clashes[0] : clashes[0] + 2] = current[clashes[0] : clashes[0] + 2]

    def agreement(boundaries: list[float]) -> float:
        sides = [(position >= boundaries[at]) == (rating > level) for level, at in match.items()]
        return round(float(np.all(sides, axis=0).mean()), 3)

    return BoundaryCheck(
        ratings=len(rating),
        current=current,
        proposed=proposed,
        agreement=agreement(current),
        proposed_agreement=agreement(proposed),
    )


def _best_cut(position: Floats, looser: Flags) -> float | None:
    """Where the fewest ratings fall on the wrong side."""
    if min(looser.sum(), (~looser).sum()) < _FEWEST_A_SIDE:
        return None
    cuts = np.unique(position.round(1).clip(-100, 100))
    wrong = np.sort(position[looser]).searchsorted(cuts) - np.sort(position[~looser]).searchsorted(cuts)
    best = cuts[wrong == wrong.min()]
    return float(best[len(best) // 2]) + 0.0
