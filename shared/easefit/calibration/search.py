"""The increments that order the most pairs rightly, for every fold at once.

Spearman's correlation is a staircase in the weights, so nothing can follow its slope. A logistic loss on the
same pairs is smooth and convex: a few rounds of non-negative least squares find its least, and a random
search from there climbs the staircase itself.
"""

import numpy as np

from easefit.body.measurements import Floats
from easefit.calibration.design import Design
from easefit.calibration.spearman import Pairs
from easefit.fit.pattern import Flags

# Chosen on the simulated wearers of `benchmarks/calibration`, with other seeds than it reports.
_ROUNDS = 6
_PULL = 1.0  # toward the shape of the profile that we began with, which speaks for segments nobody wore
_STEPS = (0.1, 0.05)  # each generation's spread, as a share of each increment
_CANDIDATES = 16
_START = 0.15  # log odds for each unit of OFS
_FLOOR = 0.4  # of the start is added back: ranks over all sizes care little for the weights near the ideal
_SWEEPS = 3
_MOST_PAIRS = 40_000  # a thousand people in nine sizes make 27,000
_MOST_PRODUCTS = 25_000_000  # pairs × weights², which holds memory under 400 MB


def search(design: Design, pairs: Pairs, included: Flags) -> Floats:
    """(folds, increments). `included` is (folds, participants), and a fold sees only its own."""
    most = min(_MOST_PAIRS, _MOST_PRODUCTS // design.basis.size)
    every = slice(None, None, len(pairs.worth) // most + 1)
    errors = design.errors @ design.basis
    gaps = errors[pairs.worse[every]] - errors[pairs.better[every]]  # (pairs, increments): right if above 0
    worth = included[:, pairs.participant[every]] * pairs.worth[every]  # (folds, pairs)
    start = design.increments if design.increments.any() else np.ones_like(design.increments)
    start = start / (design.basis @ start).mean()
    return _climb(gaps, worth, _descend(gaps, worth, design.basis, start), start)


def _descend(gaps: Floats, worth: Floats, basis: Floats, start: Floats) -> Floats:
    shape = basis @ start / np.linalg.norm(basis @ start)
    # The pull leaves the scale all but free.
    pull = _PULL * basis.T @ (np.eye(len(start)) - 0.99 * np.outer(shape, shape)) @ basis
    rows, columns = np.triu_indices(len(start))
    products = (gaps[:, rows] * gaps[:, columns]).astype(np.float32)
    square = np.zeros((len(start),) * 2, np.intp)
    square[rows, columns] = square[columns, rows] = np.arange(len(rows))
    increments: Floats = np.tile(start * _START, (len(worth), 1))
    for _ in range(_ROUNDS):
        wrong = (1 - np.tanh(increments @ gaps.T / 2)) / 2
        missed = worth * wrong
        # The floor keeps a pair that is far out of order from throwing Newton's step.
        bends = missed * np.maximum(1 - wrong, 0.2)
        curvature = (bends.astype(np.float32) @ products)[:, square] + pull
        slope = missed @ gaps - increments @ pull
        increments = _least_squares(
            curvature, slope + (curvature @ increments[..., None])[..., 0], increments
        )
    # Where the ratings say nothing, the increments are all but 0, and the start stands.
    increments += start * (_FLOOR * (increments @ basis.T).mean(axis=1, keepdims=True) + 1e-9)
    return increments


def _least_squares(gram: Floats, target: Floats, near: Floats) -> Floats:
    """Non-negative, by block pivoting. Each round starts from the last one's active set."""
    free, eye = near > 0, np.eye(near.shape[1])
    for _ in range(_SWEEPS):
        system = np.where(free[:, :, None] & free[:, None], gram, eye)
        solved = np.linalg.solve(system, (target * free)[..., None])[..., 0].astype(float)
        wanted = np.where(free, solved > 0, target > (gram @ solved[..., None])[..., 0])
        if (wanted == free).all():
            break
        free = wanted
    return solved.clip(0)


def _climb(gaps: Floats, worth: Floats, best: Floats, start: Floats) -> Floats:
    random, columns = np.random.default_rng(0), gaps.T.astype(np.float32)
    for step in _STEPS:
        candidates = best[:, None] * np.exp(step * random.standard_normal((_CANDIDATES, len(start))))
        candidates[:, 0], candidates[:, 1] = best, start  # the first wins a tie
        for fold, own in enumerate(candidates):
            right = (own.astype(np.float32) @ columns > 0) @ worth[fold]
            best[fold] = own[right.round(9).argmax()]
    return best
