"""Try-ons as arrays: who wore which size, and what they made of it."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from easefit.body.measurements import Floats
from easefit.fit.garment import Point
from easefit.fit.pattern import Flags, Indices, Pattern
from easefit.fit.scorer import Scores, score


@dataclass(frozen=True)
class Trials:
    """Each array but `bodies` is (trials,). A rating that was not given is NaN."""

    bodies: Floats  # (measurements, participants)
    participant: Indices
    size: Indices
    satisfaction: Floats
    preferred: Flags
    sections: dict[Point, Floats] = field(default_factory=dict)  # 1 too tight … 5 too loose

    @property
    def participants(self) -> int:
        return int(self.bodies.shape[1])

    def scored(self, pattern: Pattern) -> Scores:
        """Every size on every participant."""
        return score(pattern.batch, self.bodies)

    def worn(self, figures: NDArray[np.generic]) -> Floats:
        """From (sizes, ..., participants) to (trials, ...)."""
        return figures[self.size, ..., self.participant].astype(float)


def choices(trials: Trials, sizes: int) -> Flags:
    """(sizes, participants): each wearer's preferred size, or else those that they rated highest."""
    rated = np.nan_to_num(trials.satisfaction, nan=-np.inf)
    best = np.full(trials.participants, -np.inf)
    np.maximum.at(best, trials.participant, rated)
    said = np.bincount(trials.participant, trials.preferred, trials.participants) > 0
    highest = (rated == best[trials.participant]) & np.isfinite(rated)
    picked = np.where(said[trials.participant], trials.preferred, highest)
    chosen = np.zeros((sizes, trials.participants), bool)
    chosen[trials.size[picked], trials.participant[picked]] = True
    return chosen
