"""Spearman's correlation between −OFS and satisfaction, within each participant.

Within, because some people rate everything higher, and advice only ever compares sizes on one body.
"""

from typing import NamedTuple

import numpy as np

from easefit.body.measurements import Floats
from easefit.calibration.trials import Trials
from easefit.fit.pattern import Indices


class Pairs(NamedTuple):
    """(pairs,): each two sizes that one participant rated differently.

    A rank is a sum of comparisons. So where no two scores tie, a participant's correlation is the sum of
    `worth` over the pairs that the scores put in the right order, less the sum over the rest.
    """

    better: Indices
    worse: Indices
    participant: Indices
    worth: Floats


def correlations(trials: Trials, ofs: Floats) -> Floats:
    """(participants,), from each trial's OFS. It is NaN for one who rated every size alike."""
    rated = ~np.isnan(trials.satisfaction)
    who, count = trials.participant[rated], trials.participants
    said, scored = _ranks(who, trials.satisfaction[rated]), _ranks(who, -ofs[rated].round(9))
    both, of_said, of_scored = (np.bincount(who, w, count) for w in (said * scored, said**2, scored**2))
    product = np.maximum(of_said * of_scored, 1e-12)
    return np.where(of_said > 0, both / product**0.5, np.nan)


def pairs_of(trials: Trials) -> Pairs:
    rows = np.flatnonzero(~np.isnan(trials.satisfaction))
    rows = rows[trials.participant[rows].argsort(kind="stable")]
    who = trials.participant[rows]
    ranks, tried = _ranks(who, trials.satisfaction[rows]), np.bincount(who)
    # Each trial beside each of its participant's trials.
    first = np.arange(len(rows)).repeat(tried[who])
    starts = tried[who].cumsum() - tried[who]
    second = np.arange(len(first)) - starts[first] + (tried.cumsum() - tried)[who[first]]
    above = ranks[first] > ranks[second]
    first, second = first[above], second[above]
    scale = np.sqrt(np.bincount(who, ranks**2) * (tried**3 - tried) / 12)
    worth = (ranks[first] - ranks[second]) / 2 / scale[who[first]]
    return Pairs(rows[first], rows[second], who[first], worth)


def _ranks(groups: Indices, values: Floats) -> Floats:
    """Within each group and about its middle, with ties sharing their mean."""
    levels, level = np.unique(values, return_inverse=True)
    keys = groups * len(levels) + level
    ordered, sizes = np.sort(keys), np.bincount(groups)
    middles = sizes.cumsum() - sizes / 2
    ranks: Floats = (ordered.searchsorted(keys) + ordered.searchsorted(keys, "right")) / 2 - middles[groups]
    return ranks
