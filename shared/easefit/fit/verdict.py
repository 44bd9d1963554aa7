"""From scores to a choice: each size's probability, their order, and whether any will do."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from easefit.body.measurements import Floats
from easefit.fit.pattern import Flags, Indices, SizeBatch
from easefit.fit.scorer import CLOSES_UNDER, Scores, can_wear, score

Outcome = Literal["fits", "between_sizes", "nothing_fits", "need_more"]

# The second size is a real rival when it is this likely, relative to the first: 40 against 60.
_RIVAL = 2 / 3
# A drawn body that no size closes on would buy none, so it has almost no vote.
_UNSERVED_VOTE = 1e-3
_PRECISION = np.finfo(float).eps  # probabilities that agree to this count as equal


@dataclass(frozen=True, slots=True)
class Verdict:
    scores: Scores
    chances: Floats  # (sizes, draws): each size's probability for each drawn body, times that body's vote
    probability: Floats  # (sizes,)
    order: Indices  # (sizes,): each garment's sizes, best first
    wearable: Flags  # (sizes,)
    top: Indices  # (garments, 3): the Top-3, with the last repeated if there are fewer sizes
    outcome: list[Outcome]  # for each garment


def judge(batch: SizeBatch, bodies: Floats, adjust: Callable[[Floats], Floats] | None = None) -> Verdict:
    """`bodies` is one measured body, or an estimate's median followed by its sample.

    A size's probability is the mean over the sample of softmax(−cost / temperature) among the garment's
    sizes, which `adjust` may change. Sizes are ordered by it, and then by their cost for the median body.
    """
    scores = score(batch, bodies)
    sampled, starts = bodies.shape[1] > 1, batch.starts
    garment = np.arange(len(starts)).repeat(batch.counts)  # (sizes,)

    cost = scores.cost[:, 1:] if sampled else scores.cost  # (sizes, draws)
    least = np.minimum.reduceat(cost, starts)  # (garments, draws)
    exponent = (least[garment] - cost) / batch.temperature[:, None]
    odds = np.exp(np.maximum(exponent, -60))  # exp is slow where it underflows
    chances = odds / np.add.reduceat(odds, starts)[garment]
    if sampled:
        votes = np.where(least < CLOSES_UNDER, 1.0, _UNSERVED_VOTE)
        chances *= (votes * (votes.shape[1] / votes.sum(axis=1, keepdims=True)))[garment]
    probability = chances.sum(axis=1) / chances.shape[1]
    if adjust:
        probability = adjust(probability)

    order = np.lexsort((scores.cost[:, 0], -np.rint(probability / _PRECISION), garment))
    top = order[starts[:, None] + np.minimum(np.arange(3), batch.counts[:, None] - 1)]
    first, second = top[:, 0], top[:, 1]

    wearable = can_wear(batch, scores.slack[..., 0], scores.strain[:, 0])
    if sampled:
        # If the median body can wear some size but not the second, the likeliest size counts as wearable.
        wearable[first] |= np.logical_or.reduceat(wearable, starts) & ~wearable[second]
    # A body inside only the first size's ranges has that size, however near the edge it is.
    inside = scores.ofs.max(axis=1) == 0
    close = (first != second) & (probability[second] >= _RIVAL * probability[first])
    rival = close & (inside[second] | ~inside[first])
    outcome = list(map(_outcome, wearable[first].tolist(), wearable[second].tolist(), rival.tolist()))
    return Verdict(scores, chances, probability, order, wearable, top, outcome)


def _outcome(first_wearable: bool, second_wearable: bool, rival: bool) -> Outcome:
    if second_wearable and (rival or not first_wearable):
        return "between_sizes"
    return "fits" if first_wearable else "nothing_fits"
