"""The fit paper's method: ease, ideal ease, fit error, segment, fit score and overall fit score."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray

from easefit.body.measurements import Floats
from easefit.fit.pattern import HAIR, Edges, SizeBatch

FitLabel = Literal["too tight", "tight", "just fit", "loose", "too loose"]
LABELS: tuple[FitLabel, ...] = get_args(FitLabel)
JUST_FIT = 2

# The cost of each cm by which a size fails to close. A hundredth of a millimetre outweighs any OFS.
_STRAIN_PENALTY = 1e10
# The reward for each cm of cloth. It only breaks a tie, toward the larger size, which can be taken in.
_TIE_BREAK = 1e-8


@dataclass(frozen=True, slots=True)
class Scores:
    """The first four are (sizes, points, bodies), and the rest (sizes, bodies)."""

    slack: Floats  # ease − ideal ease; below 0 is tighter than the ideal
    ideal_ease: Floats
    segment: NDArray[np.uint8]
    fit_score: Floats
    ofs: Floats
    strain: Floats  # the cm by which the worst girth fails to close
    cost: Floats  # what sizes are ranked by: the OFS, with those that cannot close after all that can


def score(batch: SizeBatch, bodies: Floats) -> Scores:
    """Scores every size on every body. `bodies` is (measurements, bodies), by the rows in INDEX.

    At each point, with the paper's equation numbers:

        ease       = garment − body                                    (2)
        ideal ease = garment − fit model                               (3)
        fit error  = |ease − ideal ease| = |fit model − body|          (4)
        fit score  = weight of the ease's segment × fit error          (5, 6)
        OFS        = the sum of the points' fit scores                 (7)

    A continuous profile measures its segments from the ideal ease, and adds an offset that joins them up.
    """
    body = bodies[batch.rows]  # (points, bodies)
    slack, ideal_ease = _ease(batch, body)
    segment = _segment(batch, slack, ideal_ease)
    fit_score = _fit_score(batch, segment, fit_error=np.abs(slack))
    ofs = fit_score.sum(axis=1)
    strain = (body - batch.closes_at[..., None]).max(axis=1, initial=0.0)
    cost = _STRAIN_PENALTY * strain + ofs - _TIE_BREAK * batch.total_cloth[:, None]
    return Scores(slack, ideal_ease, segment, fit_score, ofs, strain, cost)


def _ease(batch: SizeBatch, body: Floats) -> tuple[Floats, Floats]:
    """The slack and the ideal ease, against the part of the fit model's interval nearest the body."""
    raised = np.maximum(body, batch.low[..., None])
    fit_model = np.minimum(raised, batch.high[..., None])
    return fit_model - body, np.maximum(batch.cloth[..., None] - fit_model, batch.top_ease[..., None])


def _segment(batch: SizeBatch, slack: Floats, ideal_ease: Floats) -> NDArray[np.uint8]:
    """How many boundaries each ease has reached."""
    position = np.where(batch.stepped[:, None, None], slack + ideal_ease, slack)
    reached = position[:, :, None] >= batch.boundaries[..., None]  # (sizes, points, boundaries, bodies)
    segment: NDArray[np.uint8] = reached.sum(axis=2, dtype=np.uint8)
    return segment


def _fit_score(batch: SizeBatch, segment: NDArray[np.uint8], fit_error: Floats) -> Floats:
    # A flat index does what np.take_along_axis would, in a fraction of the time.
    sizes, points, segments = batch.weights.shape
    index = np.arange(0, batch.weights.size, segments).reshape(sizes, points, 1) + segment
    fit_score: Floats = batch.weights.take(index) * fit_error
    fit_score += batch.offsets.take(index)
    return fit_score


def labels(edges: Edges, slack: Sequence[float]) -> tuple[int, ...]:
    """Table 1's label for one size's slack at each point, as an index into LABELS."""
    return tuple(map(bisect, edges, slack, strict=True))


@lru_cache(maxsize=256)
def label_edges(tolerances: Edges, doubt: tuple[float, ...]) -> Edges:
    """For each point, the slacks at which the label changes. `tolerances` are a pattern's.

    An estimate gets the benefit of its `doubt`: half of it for tight or loose, and all for too much so.
    """
    return tuple(
        tuple(edge - HAIR for edge in (-too_tight - sd, -tight - sd / 2, loose + sd / 2, too_loose + sd))
        for (tight, too_tight, loose, too_loose), sd in zip(tolerances, doubt, strict=True)
    )
