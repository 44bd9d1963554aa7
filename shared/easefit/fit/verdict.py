"""From a fitting to a choice: each size's probability, their order, and whether any will do."""

import math
from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import compress
from typing import Literal, NamedTuple

import numpy as np

from easefit.body.measurements import POINTS, Floats
from easefit.fit.chances import size_chances
from easefit.fit.fitting import Fitting
from easefit.fit.limits import Room, joined, room
from easefit.fit.pattern import HAIR, Flags, Indices, Pattern, stack
from easefit.fit.scorer import Scores, score
from easefit.fit.usual_bra import bras_of

Outcome = Literal["fits", "between_sizes", "nothing_fits", "need_more"]

# The second size is a real rival when it is this likely, relative to the first: 40 against 60.
_RIVAL = 2 / 3
_IF_ESTIMATED = 0.03  # the most for a size that an estimated body cannot wear, since she may be unlike it
_ESTIMATES_FADE = 1.2  # cm more; an estimate may move three times as far as the tape that it rests on
# A size that is too tight at a girth that she told is at most this likely, even if there is no larger one.
_IF_TOO_TIGHT, _SURER_A_CM = 0.5, 0.25
_WORTH_NAMING = 0.15  # if no size is this likely to be wearable, nothing fits
_SHOES_ROOM = 0.3  # cm inside its limit; a shoe that is any shorter is no stand-in for her own
_PRECISION = 1e-12  # probabilities that agree to this count as equal


class Verdicts(NamedTuple):
    """The sizes of several garments with the same points, end to end."""

    starts: list[int]  # (garments,)
    slack: Floats  # (points, sizes): ease − ideal ease, for the measured or the median body
    misfit: Floats  # (sizes,): the mean fit error, where 1 is the edge of "just fit"
    room: Room
    probability: Floats  # (sizes,)
    wearable: Flags
    wearable_counts: list[int]  # (garments,)
    order: list[int]  # each garment's sizes, best first, counted from the start of them all
    outcomes: list[Outcome]
    scores: Scores | None  # if the scorer decided


def judge(fittings: Sequence[Fitting]) -> Verdicts:
    """The fittings must have one layout, and all or none of them be `by_scorer`."""
    pattern, limits = fittings[0].pattern, joined([fitting.pattern.limits for fitting in fittings])
    counts = np.array([len(fitting.pattern.garment.sizes) for fitting in fittings])
    starts, garment = counts.cumsum() - counts, np.arange(len(fittings)).repeat(counts)
    flat: list[float] = []
    for one in fittings:
        flat += (*one.worn, *one.looser, *one.figures.doubt, *one.figures.has_say, *_too_tight(one))
    by_garment = np.array(flat).reshape(len(fittings), 5, -1).transpose(1, 2, 0)  # (lists, points, garments)
    figure, looser, doubt, has_say, too_tight = by_garment.repeat(counts, axis=2)
    body = figure + looser
    slack = np.minimum(np.maximum(body, limits.low), limits.high) - body
    error = np.abs(slack) / pattern.batch.just[:, None]
    left = room(limits, figure, body, np.where(has_say, doubt, np.inf))
    margin = np.minimum(left.above_all, left.below_all) + HAIR

    scores = None
    if fittings[0].by_scorer:
        chances, scores = _scored(fittings, starts, garment)
        cost = scores.cost[:, 0]
    else:
        cost = (error * (1 + (slack < 0))).sum(axis=0)  # tight costs double
        chances = size_chances(fittings, cost)
    before, past = np.array([_fade(one) for one in fittings]).T.repeat(counts, axis=1)
    has_doubt = (doubt * has_say).any(axis=0)
    wearability = ((margin + past) / (before + past + _ESTIMATES_FADE * has_doubt)).clip(0, 1)
    probability = _if_wearable(chances, wearability, counts)
    wearable = (margin >= 0) & (np.maximum.reduceat(wearability, starts) >= _WORTH_NAMING)[garment]
    if has_doubt.any():
        floor = np.minimum(chances, _IF_ESTIMATED * has_doubt)
        probability = np.maximum(probability, floor)
        probability /= np.maximum(np.add.reduceat(probability, starts), 1)[garment]
    to_spare = (slack + too_tight).min(axis=0)
    probability = np.minimum(probability, _IF_TOO_TIGHT + np.maximum(to_spare, 0) * _SURER_A_CM)

    order = np.lexsort((cost, -np.rint(probability / _PRECISION), ~wearable, garment))
    first, second = order[starts], order[starts + (counts > 1)]
    # A body inside only the first size's ranges has that size, however near the edge it is.
    outside = (error * has_say).any(axis=0)
    is_settled = ~(outside[first] | has_doubt[first]) & outside[second]
    is_close = (first != second) & wearable[second] & (probability[second] >= _RIVAL * probability[first])
    is_between = is_close & ~is_settled
    outcomes = list(map(_outcome, fittings, wearable[first].tolist(), is_between.tolist(), strict=True))
    misfit, worn = error.sum(axis=0) / len(error), np.add.reduceat(wearable, starts).tolist()
    return Verdicts(
        starts.tolist(), slack, misfit, left, probability, wearable, worn, order.tolist(), outcomes, scores
    )


def sizes_to_offer(
    fitting: Fitting, verdicts: Verdicts, at: int, stocked: Collection[int]
) -> tuple[int | None, int | None]:
    """The places in the chart of the best size, and of the best that is in stock. `at` says which garment."""
    if verdicts.outcomes[at] == "need_more":
        return None, None
    start, count = verdicts.starts[at], verdicts.wearable_counts[at]
    if not count:
        return None, None
    best = verdicts.order[start] - start
    if best in stocked:
        return best, best
    least = _SHOES_ROOM if fitting.pattern.kind == "shoes" else -1
    others = [
        size - start
        for size in verdicts.order[start : start + count]
        if verdicts.room.above_all[size] > least
    ]
    return best, next(
        iter(_sisters(fitting, best, stocked) or [size for size in others if size in stocked]), None
    )


def _sisters(fitting: Fitting, size: int, stocked: Collection[int]) -> list[int]:
    """The wider band comes first: it can be fastened tighter, and a narrow one cannot be let out."""
    bras = bras_of(fitting.pattern)
    sisters = [at for at, bra in enumerate(bras) if at in stocked and bra.is_sister_of(bras[size])]
    return sorted(sisters, key=bras.__getitem__, reverse=True)


def _scored(fittings: Sequence[Fitting], starts: Indices, garment: Indices) -> tuple[Floats, Scores]:
    """The paper's method for one measured body: softmax(−OFS / temperature) among each garment's sizes."""
    batch = stack([fitting.batch() for fitting in fittings])
    scores = score(batch, np.array(fittings[0].figures.cm)[:, None])
    # On the paper's stepped profile a size that does not close is out, and elsewhere it fades out.
    cost = np.where(batch.stepped, scores.cost[:, 0], scores.ofs[:, 0])
    exponent = (np.minimum.reduceat(cost, starts)[garment] - cost) / batch.temperature
    odds = np.exp(np.maximum(exponent, -60))  # exp is slow where it underflows
    return odds / np.add.reduceat(odds, starts)[garment], scores


def _too_tight(fitting: Fitting) -> tuple[float, ...]:
    """At each point, the shortfall from which a size cannot be likely. The paper's method has none."""
    pattern = fitting.pattern
    return _girths_edges(pattern, () if _is_papers(fitting) else fitting.figures.is_told)


@lru_cache(maxsize=4096)
def _girths_edges(pattern: Pattern, is_told: tuple[bool, ...]) -> tuple[float, ...]:
    told = set(compress(pattern.points, is_told))
    return tuple(
        edges[1] if point in told and POINTS[point].kind == "girth" else math.inf
        for point, edges in zip(pattern.points, pattern.tolerances, strict=True)
    )


def _is_papers(fitting: Fitting) -> bool:
    return fitting.by_scorer and fitting.pattern.profile.form == "stepped"


def _fade(fitting: Fitting) -> tuple[float, float]:
    return (HAIR, 0) if _is_papers(fitting) else fitting.pattern.fade


def _if_wearable(chances: Floats, wearability: Floats, counts: Indices) -> Floats:
    """The chances among the sizes that she can wear, each of which she can with probability `wearability`.

    One draw u between 0 and 1 decides for all: those whose wearability is at least u share by their chances.
    So a size's share never falls faster than its wearability. What is left is the chance that none fits.
    """
    exists = np.arange(counts.max()) < counts[:, None]  # (garments, sizes), padded
    levels, weights = np.zeros((2, *exists.shape))
    levels[exists], weights[exists] = wearability, chances
    order = np.arange(len(counts))[:, None], (-levels).argsort(axis=1)
    widths = levels[order]  # of each span of u, from one size's wearability down to the next one's
    widths[:, :-1] -= widths[:, 1:]
    per_chance = widths / weights[order].cumsum(axis=1).clip(1e-200)
    levels[order] = per_chance[:, ::-1].cumsum(axis=1)[:, ::-1]
    probability: Floats = chances * levels[exists]
    return probability


def _outcome(fitting: Fitting, is_wearable: bool, has_rival: bool) -> Outcome:
    if fitting.too_little:
        return "need_more"
    return "nothing_fits" if not is_wearable else "between_sizes" if has_rival else "fits"
