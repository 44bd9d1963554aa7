from copy import replace

import numpy as np
import pytest

from easefit.calibration.evaluation import evaluate
from easefit.calibration.heuristics import heuristics
from easefit.calibration.trials import Trials
from easefit.fit.pattern import make_pattern
from easefit.fit.wearer import as_column
from tests.calibration.wearers import JACKET, trials_of
from tests.shop import PARTICIPANT

PATTERN = make_pattern(JACKET)


def one_wearer(ratings, preferred=None):
    """The paper's participant, whose first sizes are M, L and S."""
    sizes = np.array([JACKET.sizes.index(size) for size in ratings])
    marks = np.array([size == preferred for size in ratings])
    return Trials(as_column(PARTICIPANT), sizes * 0, sizes, np.array([*ratings.values()], float), marks)


@pytest.mark.parametrize(
    ("preferred", "top_k"), [("M", [1, 1, 1]), ("L", [0, 1, 1]), ("S", [0, 0, 1]), ("XL", [0, 0, 0])]
)
def test_top_k_is_whether_the_preferred_size_is_among_the_first(preferred, top_k):
    trials = one_wearer({"S": 2, "M": 5, "L": 3, "XL": 1}, preferred)
    assert evaluate(PATTERN, trials).top_k["ofs"] == top_k


def test_with_no_preferred_size_the_highest_rating_stands_in():
    assert evaluate(PATTERN, one_wearer({"S": 2, "M": 3, "L": 5})).top_k["ofs"] == [0, 1, 1]
    tied = evaluate(PATTERN, one_wearer({"S": 2, "M": 5, "L": 5}))
    assert (tied.top_k["ofs"][0], tied.tied) == (1, 1)


def test_a_heuristic_takes_the_nearest_size_and_then_its_neighbours():
    ranked = heuristics(PATTERN, as_column({"bust": 89, "waist": 60, "shoulder": 40, "height": 164}))
    named = {rule: [JACKET.sizes[at] for at in sizes[:, 0]] for rule, sizes in ranked.items()}
    assert named["height_bust"] == ["L", "M", "XL"]
    assert named["height_waist"] == ["XS", "S", "M"]
    assert named["height_shoulder"][0] == "M"


def test_a_subset_scores_as_a_chart_that_lacks_the_other_points():
    trials = trials_of(80)
    found = evaluate(PATTERN, trials)
    subsets = {tuple(subset.points): subset.top_k for subset in found.ablation}
    assert len(subsets) == 15 and subsets[PATTERN.points] == found.top_k["ofs"]
    only = {
        part: {p: getattr(JACKET, part)[p] for p in ("waist", "shoulder")} for part in ("body", "garment")
    }
    assert (
        subsets["waist", "shoulder"] == evaluate(make_pattern(replace(JACKET, **only)), trials).top_k["ofs"]
    )


def test_intervals_are_as_wide_as_the_number_of_participants_makes_them():
    found = evaluate(PATTERN, trials_of(300))
    share, (low, high) = found.top_k["ofs"][0], found.intervals["ofs"][0]
    assert high - low == pytest.approx(2 * 1.96 * (share * (1 - share) / 300) ** 0.5, rel=0.15)


def test_a_participant_who_said_nothing_is_not_counted():
    trials = trials_of(10)
    silent = trials.participant == 0
    quiet = replace(
        trials,
        satisfaction=np.where(silent, np.nan, trials.satisfaction),
        preferred=trials.preferred & ~silent,
    )
    assert evaluate(PATTERN, quiet).participants == 9
