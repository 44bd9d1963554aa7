"""The fit paper's calibration (section 4.1.2): the weights, checked by leaving each participant out."""

from copy import replace
from typing import NamedTuple

import numpy as np

from easefit.body.measurements import Floats
from easefit.calibration.design import as_profile, design_of
from easefit.calibration.search import search
from easefit.calibration.spearman import Pairs, correlations, pairs_of
from easefit.calibration.temperature import fit_temperature
from easefit.calibration.trials import Trials, choices
from easefit.errors import InputError
from easefit.fit.garment import Garment
from easefit.fit.pattern import Indices, make_pattern

FEWEST_PARTICIPANTS = 3
_MOST_FOLDS = 100  # beyond this, several are left out at a time: each fold has 99% of them either way
_MOST_WEIGHT = 1000  # what a profile can hold


class Fitted(NamedTuple):
    """The first three arrays are Spearman's correlation for each participant who told sizes apart."""

    garment: Garment
    before: Floats
    fitted: Floats
    held_out: Floats
    folds: int
    # For the same people: whether their choice had the best score of the sizes that they tried.
    right_before: Floats
    right_held_out: Floats

    @property
    def improves_first_size(self) -> bool:
        """Whether held-out wearers gain their first size more often than they lose it, by a standard error.

        The error is McNemar's. With no margin, a small pilot lets worse weights through by luck.
        """
        changes = self.right_held_out.astype(int) - self.right_before
        return bool(changes.sum() > np.sqrt(np.abs(changes).sum()))


def fit_weights(garment: Garment, trials: Trials, *, first_size: bool = True) -> Fitted:
    """Fits the correlation, and with equal worth puts each wearer's choice above the other sizes that close.

    Without `first_size` it is the paper's objective: the correlation alone. That is over all sizes, most of
    which nobody would buy, so it can make the first size worse.
    """
    pattern = make_pattern(garment)
    design, pairs = design_of(pattern, trials), pairs_of(trials)
    telling = np.unique(pairs.participant)
    if len(telling) < FEWEST_PARTICIPANTS:
        message = (
            f"satisfaction: at least {FEWEST_PARTICIPANTS} participants must rate two sizes differently, "
            f"and {len(telling)} did."
        )
        raise InputError("too_little", message, "satisfaction")
    folds = min(len(telling), _MOST_FOLDS)
    fold = np.zeros(trials.participants, np.intp)
    fold[telling] = np.arange(len(telling)) % folds
    strain = trials.worn(trials.scored(pattern).strain)
    chosen = trials.worn(choices(trials, len(garment.sizes))) * np.isin(trials.participant, telling)
    if first_size:
        picks = pairs_of(replace(trials, satisfaction=np.where(strain > 0, np.nan, chosen)))
        pairs = Pairs._make(np.concatenate(both) for both in zip(pairs, picks, strict=True))
    # The last fold leaves nobody out.
    weights = search(design, pairs, fold != np.arange(folds + 1)[:, None]) @ design.basis.T
    held_out = (design.errors * weights[fold[trials.participant]]).sum(axis=1)
    # Ranks leave the scale free, so the mean score is kept as it was.
    before, after = design.errors @ design.weights, design.errors @ weights[-1]
    scale = before.sum() / after.sum() if before.any() and after.any() else 1 / weights[-1].mean()
    final = (weights[-1] * min(scale, _MOST_WEIGHT / weights[-1].max())).round(3)
    return Fitted(
        with_fitted_temperature(replace(garment, profile=as_profile(pattern, final)), trials),
        before=correlations(trials, before)[telling],
        fitted=correlations(trials, design.errors @ final)[telling],
        held_out=correlations(trials, held_out)[telling],
        folds=folds,
        right_before=chosen[_firsts(trials, strain, before)][telling],
        right_held_out=chosen[_firsts(trials, strain, held_out)][telling],
    )


def with_fitted_temperature(garment: Garment, trials: Trials) -> Garment:
    """A temperature moves no measured body's first size."""
    return replace(garment, temperature=fit_temperature(make_pattern(garment), trials))


def _firsts(trials: Trials, strain: Floats, ofs: Floats) -> Indices:
    """(participants,): the trial that ranks first for each."""
    order = np.lexsort((-trials.size, ofs, strain, trials.participant))
    return order[trials.participant[order].searchsorted(np.arange(trials.participants))]
