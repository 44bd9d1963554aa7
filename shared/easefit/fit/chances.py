"""From the positions that shoppers need to the chance that each size is the one to keep."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from msgspec.structs import replace

from easefit.body.measurements import Floats
from easefit.fit.axes import Axis, chosen_axes, cups_base
from easefit.fit.fitting import Fitting
from easefit.fit.pattern import HAIR, Indices, Pattern
from easefit.fit.placement import LOGISTIC
from easefit.fit.wearing import Need

_BEYOND = 2.5  # sizes past the end of a chart, after which nobody is counted as wearing its last size
# The log odds of two neighbours change by at most this for a cm, which is under 6 points for a millimetre.
_STEEPEST = 2.2


def size_chances(fittings: Sequence[Fitting], misfit: Floats) -> Floats:
    """Each garment's sizes end to end: (sizes,). A size's chance is the product of its grades' chances.

    `misfit` chooses among the sizes that share a grade on every axis, such as a straight and a curvy cut.
    """
    axes = [chosen_axes(fitting.pattern) for fitting in fittings]
    chances = _of_part(fittings, axes, 0)
    if max(map(len, axes)) > 1:
        chances *= _of_part(fittings, axes, 1)
    counts = [len(fitting.pattern.garment.sizes) for fitting in fittings]
    starts = np.cumsum(counts) - counts
    if any(_cells(fitting.pattern)[1] for fitting in fittings):
        cells = np.concatenate([_cells(fitting.pattern)[0] for fitting in fittings]) + starts.repeat(counts)
        share = np.exp(-np.minimum(misfit, 30))
        chances *= share / np.bincount(cells, share)[cells]
    normalised: Floats = chances / np.add.reduceat(chances, starts).repeat(counts)
    return normalised


def _of_part(fittings: Sequence[Fitting], chosen: list[list[Axis]], part: int) -> Floats:
    """The chance of each size's grade on its first or second axis. It is 1 where nothing is known of that."""
    needs: list[Need] = []
    indexes, firsts, count = [], [], 1  # the first chance is that 1
    for fitting, axes in zip(fittings, chosen, strict=True):
        need = fitting.needs.get(axes[part].name) if part < len(axes) else None
        firsts.append(count if need else 0)
        if not need:
            indexes.append(np.zeros_like(axes[0].grade_of))
            continue
        axis, own = need.axis, [need]
        indexes.append(axis.grade_of)
        if axis.band and "bust" in fitting.body.tape:  # on a wider band, the same bust is a smaller cup
            base = cups_base(axis, fitting.needs["width"].position)
            own = [replace(need, position=need.position + base - each) for each in axis.bases]
            indexes[-1] = axis.band.grade_of * len(axis.grades) + axis.grade_of
        needs += own
        count += len(own) * len(axis.grades)
    chances = np.append(1, grade_chances(needs)) if needs else np.ones(1)
    found: Floats = chances[np.concatenate(indexes) + np.repeat(firsts, [len(each) for each in indexes])]
    return found


def grade_chances(needs: Sequence[Need]) -> Floats:
    """Each need's grades end to end: (grades,).

    Where the position is estimated, a grade's chance is the logistic distribution's mass between its edges.
    Where she told it, the odds of each grade against the one below are exp(rate × (position − their edge)),
    so the grade that holds her is the likeliest however uneven the grades are. A need may be part of each.
    """
    counts = np.array([len(need.edges) + 1 for need in needs])
    starts, ends = counts.cumsum() - counts, counts.cumsum() - 1
    position, sd, exactness, exact_sd, step, first, last = np.array(
        [(n.position, n.sd, n.exactness, n.exact_sd, n.axis.step, *n.axis.ends) for n in needs]
    ).T
    is_inner = np.ones(ends[-1] + 1, bool)
    is_inner[starts] = False
    lower, upper = np.empty((2, len(is_inner)))
    lower[is_inner] = np.concatenate([need.edges for need in needs])
    upper[:-1] = lower[1:]
    lower[starts], upper[ends] = first - _BEYOND * step, last + _BEYOND * step

    chances = np.full(len(lower), 1e-12)
    if exactness.min() < 1:
        # Those who seem to be past the end of a chart wear its last size less surely than that implies.
        at = (position + position.clip(first, last)) / 2
        at = at.clip(lower[starts], upper[ends]).repeat(counts)
        scale = (LOGISTIC / 2 / sd).repeat(counts)
        mass = np.tanh((upper - at) * scale) - np.tanh((lower - at) * scale)  # the logistic, but for a factor
        chances += mass * ((1 - exactness) / np.add.reduceat(mass, starts)).repeat(counts)
    if exactness.max() > 0:
        rate = np.minimum(step / exact_sd**2, _STEEPEST)
        at = (position + HAIR).repeat(counts)  # a tie goes to the larger size
        log_odds = np.cumsum((at - lower) * rate.repeat(counts) * is_inner)
        log_odds -= np.maximum.reduceat(log_odds, starts).repeat(counts)
        odds = np.exp(np.maximum(log_odds, -60))
        chances += odds * (exactness / np.add.reduceat(odds, starts)).repeat(counts)
    return chances


@lru_cache(maxsize=4096)
def _cells(pattern: Pattern) -> tuple[Indices, bool]:
    """For each size, a number that those with the same grades share. Then whether any do."""
    grades = np.array([axis.grade_of for axis in chosen_axes(pattern)])
    cells = np.unique(grades, axis=1, return_inverse=True)[1].ravel()
    return cells, int(cells.max()) + 1 < len(cells)
