from copy import replace

import numpy as np
import pytest

from easefit.calibration.boundaries import check_boundaries, with_proposed
from easefit.calibration.design import design_of, ideal_position, penalty
from easefit.calibration.evaluation import evaluate
from easefit.calibration.spearman import correlations, pairs_of
from easefit.calibration.temperature import chances, fit_temperature
from easefit.calibration.trials import Trials
from easefit.calibration.weights import fit_weights
from easefit.errors import InputError
from easefit.fit.examples import example
from easefit.fit.pattern import make_pattern
from tests.calibration.wearers import JACKET, trials_of

CONTINUOUS = replace(JACKET, profile=None, temperature=None)
FORMS = pytest.mark.parametrize(
    "garment", [JACKET, example("jacket-b"), CONTINUOUS], ids=["a", "b", "continuous"]
)


def plain_spearman(a, b):
    ranks = [[(np.sum(x < v) + np.sum(x <= v)) / 2 for v in x] for x in (a, b)]
    return np.corrcoef(ranks)[0, 1]


@FORMS
def test_the_design_gives_the_scorers_own_ofs(garment):
    pattern, trials = make_pattern(garment), trials_of(20, garment=garment)
    design = design_of(pattern, trials)
    assert design.errors @ design.weights == pytest.approx(trials.worn(trials.scored(pattern).ofs), abs=1e-4)


@FORMS
def test_the_plotted_penalty_is_the_scorers_fit_score(garment):
    pattern, trials = make_pattern(garment), trials_of(10, garment=garment)
    scores = trials.scored(pattern)
    places = trials.worn(scores.slack)[:, 0] + ideal_position(pattern, "bust")
    assert penalty(pattern, "bust", places) == pytest.approx(trials.worn(scores.fit_score)[:, 0], abs=1e-4)


def test_correlations_are_spearmans_with_ties_sharing_ranks():
    trials = trials_of(8)
    ofs = np.random.default_rng(0).integers(5, size=len(trials.size)).astype(float)
    own = [trials.participant == who for who in range(8)]
    expected = [plain_spearman(-ofs[rows], trials.satisfaction[rows]) for rows in own]
    assert correlations(trials, ofs) == pytest.approx(expected)


def test_the_pairs_add_up_to_the_same_correlation():
    trials = trials_of(8)
    ofs, pairs = np.random.default_rng(0).random(len(trials.size)), pairs_of(trials)
    signed = pairs.worth * np.sign(ofs[pairs.worse] - ofs[pairs.better])
    assert np.bincount(pairs.participant, signed) == pytest.approx(correlations(trials, ofs))


@FORMS
@pytest.mark.parametrize("seed", range(3))
def test_fitted_weights_never_fall_away_from_the_ideal(garment, seed):
    pattern = make_pattern(fit_weights(garment, trials_of(12, seed, garment)).garment)
    for point, weights in pattern.profile.weights.items():
        sides = np.subtract(pattern.profile.boundaries[point], ideal_position(pattern, point))
        rises = np.diff(weights)
        assert (rises[sides > 0] >= 0).all() and (rises[sides < 0] <= 0).all() and min(weights) >= 0
        assert pattern.profile.form == "continuous" or (rises[sides == 0] <= 0).all()


def test_calibration_mends_weights_that_heed_the_wrong_point():
    weights = {point: [5.0 if point == "height" else 0.05] * 6 for point in JACKET.profile.weights}
    fitted = fit_weights(replace(JACKET, profile=replace(JACKET.profile, weights=weights)), trials_of(30))
    assert fitted.held_out.mean() > max(0.8, fitted.before.mean() + 0.15)


def test_a_participants_own_ratings_never_reach_the_weights_that_score_them():
    trials = trials_of(6)
    flipped = np.where(trials.participant == 0, 6 - trials.satisfaction, trials.satisfaction)
    one, other = (
        fit_weights(JACKET, replace(trials, satisfaction=s), first_size=False)
        for s in (trials.satisfaction, flipped)
    )
    assert other.held_out[0] == pytest.approx(-one.held_out[0])
    assert other.garment.profile != one.garment.profile


def test_favouring_the_first_size_puts_it_right_more_often():
    trials = trials_of(300)
    plain, favoured = (fit_weights(CONTINUOUS, trials, first_size=on) for on in (False, True))
    assert plain.right_before.mean() == pytest.approx(
        evaluate(make_pattern(CONTINUOUS), trials).top_k["ofs"][0], abs=0.01
    )
    assert favoured.right_held_out.mean() > plain.right_held_out.mean()


def test_shuffled_ratings_give_nothing():
    trials = trials_of(60)
    shuffled = replace(trials, satisfaction=np.random.default_rng(0).permutation(trials.satisfaction))
    assert abs(fit_weights(JACKET, shuffled).held_out.mean()) < 0.12


def test_ratings_that_are_all_alike_are_refused():
    trials = trials_of(5)
    with pytest.raises(InputError, match="two sizes differently"):
        fit_weights(JACKET, replace(trials, satisfaction=trials.satisfaction * 0 + 3))


@pytest.mark.parametrize("truth", [1.5, 9.0])
def test_the_temperature_is_the_one_that_choices_were_drawn_with(truth):
    pattern, trials = make_pattern(JACKET), trials_of(400)
    drawn = chances(trials.scored(pattern).cost, truth).cumsum(axis=0) > np.random.default_rng(0).random(400)
    chose = replace(trials, preferred=trials.size == drawn.argmax(axis=0)[trials.participant])
    assert fit_temperature(pattern, chose) == pytest.approx(truth, rel=0.25)


def rated_at(cuts, garment):
    pattern, trials = make_pattern(garment), trials_of(60)
    places = trials.worn(trials.scored(pattern).slack)[:, 0] + ideal_position(pattern, "bust")
    sections = {"bust": 1.0 + np.digitize(places + 1e-6, cuts)}
    return pattern, Trials(**vars(trials) | {"sections": sections})


def test_boundaries_that_match_the_section_ratings_stay():
    check = check_boundaries(*rated_at([0, 3, 8, 14], JACKET))["bust"]
    assert (check.agreement, check.proposed) == (1, check.current)


@pytest.mark.parametrize(
    ("garment", "cuts", "proposed"),
    [(JACKET, [-3, 3, 8, 18], [-3, 3, 8, 11, 18]), (CONTINUOUS, [-6, -2, 4, 10], [-6, -2, 0, 4, 10])],
)
def test_section_ratings_move_the_boundaries_to_where_the_labels_change(garment, cuts, proposed):
    pattern, trials = rated_at(cuts, garment)
    checks = check_boundaries(pattern, trials)
    assert checks["bust"].proposed_agreement > max(0.97, checks["bust"].agreement)
    moved = make_pattern(with_proposed(pattern, checks))
    assert moved.profile.boundaries["bust"] == pytest.approx(proposed, abs=0.3)
