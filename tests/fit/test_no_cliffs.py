"""Rules that hold for every kind of garment, along seeded walks through bodies."""

import random
from itertools import product

import numpy as np
import pytest
from msgspec.structs import replace

from easefit.body.answers import Body
from easefit.body.measurements import POINTS
from easefit.fit.advice import advise
from easefit.fit.axes import chosen_axes
from easefit.fit.examples import EXAMPLES, example
from easefit.fit.fitting import fitting_for
from easefit.fit.pattern import make_pattern
from easefit.fit.tuning import UNTUNED
from easefit.fit.verdict import judge
from tests.fit.garments import CHARTS, sample
from tests.fit.kinds import KINDS

EVERY = KINDS | {name: example(name) for name in EXAMPLES} | {name: sample(name) for name in CHARTS}


def shoppers(pattern, count):
    """Each is near some size's fit model, and tells a random part of it. Yields her figures and her words."""
    chance = random.Random(0)
    for _ in range(count):
        model = pattern.fit_model(chance.randrange(len(pattern.garment.sizes)))
        build = {"height": chance.uniform(152, 192), "weight": chance.uniform(48, 105)}
        if pattern.for_children:
            height = model.get("height", 120)
            build = {"height": height, "weight": 16 * (height / 100) ** 2}
        share = chance.choice([0, 0.5, 1])
        figures = {
            name: cm * chance.uniform(0.96, 1.05) for name, cm in model.items() if chance.random() < share
        }
        if pattern.profile.form == "stepped" and pattern.measurements <= figures.keys() | {"height"}:
            del figures["bust"]  # the paper's own method is exempt
        usual = chance.choice(pattern.garment.sizes) if share == 0 and chance.random() < 0.3 else None
        yield build | figures, usual


def judged(pattern, figures, usual):
    tape = {name: cm for name, cm in figures.items() if name != "weight"}
    body = Body(tape=tape, weight=figures["weight"], usual_size=usual)
    return judge([fitting_for(pattern, body, UNTUNED)])


def width_of(pattern, verdicts):
    """The best size's grade, or None if no size is named."""
    is_named = verdicts.outcomes[0] in ("fits", "between_sizes")
    return int(chosen_axes(pattern)[0].grade_of[verdicts.order[0]]) if is_named else None


@pytest.mark.parametrize("name", EVERY)
def test_a_millimetre_never_moves_a_probability_by_15_points(name, count=3):
    pattern = make_pattern(EVERY[name])
    for at, (figures, usual) in enumerate(shoppers(pattern, count)):
        moved = [name for name in figures if name != "weight"]
        point = moved[-1 - at % len(moved)]
        walk = [figures | {point: figures[point] + mm / 10} for mm in range(-30, 60)]
        probabilities = np.array([judged(pattern, one, usual).probability for one in walk])
        jumps = np.abs(np.diff(probabilities, axis=0)).max(axis=1)
        assert jumps.max() < 0.15, (point, walk[jumps.argmax()], usual)


@pytest.mark.parametrize("name", EVERY)
def test_a_heavier_body_never_gets_a_smaller_size(name, count=3):
    pattern = make_pattern(EVERY[name])
    for figures, usual in shoppers(pattern, count):
        walk = [figures | {"weight": figures["weight"] * share} for share in np.linspace(0.8, 1.6, 50)]
        widths = [width_of(pattern, judged(pattern, one, usual)) for one in walk]
        named = [width for width in widths if width is not None]
        assert named == sorted(named), (figures, usual)


@pytest.mark.parametrize("name", EVERY)
def test_relaxed_is_never_smaller_than_snug(name, count=20):
    patterns = [make_pattern(EVERY[name], fit) for fit in ("snug", "regular", "relaxed")]
    for figures, usual in shoppers(patterns[1], count):
        widths = [width_of(pattern, judged(pattern, figures, usual)) for pattern in patterns]
        named = [width for width in widths if width is not None]
        assert named == sorted(named), (figures, usual)


@pytest.mark.parametrize("name", EVERY)
def test_a_size_that_does_not_fit_is_never_likely(name, count=20):
    pattern = make_pattern(EVERY[name])
    for at, (figures, usual) in enumerate(shoppers(pattern, count)):
        scaled = {point: figure * (0.8 + at / 30) for point, figure in figures.items() if point != "height"}
        verdicts = judged(pattern, figures | scaled, usual)
        assert verdicts.probability[~verdicts.wearable].max(initial=0) <= (
            1 / 3 if pattern.kind == "shoes" else 0.15
        )
        assert verdicts.probability.sum() <= 1 + 1e-9


@pytest.mark.parametrize("name", [name for name, garment in KINDS.items() if garment.body])
def test_a_body_inside_one_sizes_ranges_gets_that_size(name):
    pattern, chance = make_pattern(KINDS[name]), random.Random(0)
    low, high = pattern.limits.low, pattern.limits.high  # (points, sizes)
    for size in [*range(len(pattern.garment.sizes))] * 3:
        body = [chance.uniform(a, b) for a, b in zip(low[:, size], high[:, size], strict=True)]
        if ((body >= low.T) & (body <= high.T)).all(axis=1).sum() == 1:
            figures = dict(zip(pattern.fit_model(size), body, strict=True))
            assert judged(pattern, {"weight": None} | figures, None).order[0] == size


@pytest.mark.parametrize("name", KINDS)
def test_a_chart_that_runs_small_never_gives_a_smaller_size(name):
    plain = make_pattern(KINDS[name])
    axis = chosen_axes(plain)[0]
    small = make_pattern(replace(KINDS[name], runs={point: -step for point, step in axis.steps.items()}))
    moves = []
    for figures, usual in shoppers(plain, 20):
        before, after = (width_of(pattern, judged(pattern, figures, usual)) for pattern in (plain, small))
        moves += [] if None in (before, after) else [after - before]
    assert min(moves) >= 0 and np.mean(moves) > 0.4


@pytest.mark.parametrize("name", ["jeans", "dress", "top", "kids"])
def test_no_height_turns_an_adult_into_a_child(name):
    pattern = make_pattern(KINDS[name])
    walk = [judged(pattern, {"height": 129.5 + mm / 10, "weight": 30}, None).probability for mm in range(10)]
    assert np.abs(np.diff(walk, axis=0)).max() < 0.15


@pytest.mark.parametrize(("name", "point", "start"), [("tee", "shoulder", 55), ("kids", "bust", 76)])
def test_a_tape_that_moves_an_estimate_past_the_chart_is_no_cliff(name, point, start):
    pattern = make_pattern(KINDS[name])
    walk = [judged(pattern, {point: start + mm / 10, "weight": None}, None).probability for mm in range(140)]
    assert np.abs(np.diff(walk, axis=0)).max() < 0.15


@pytest.mark.parametrize("name", [name for name in EVERY if name not in EXAMPLES])
def test_a_size_that_is_too_tight_where_she_measured_is_never_likely(name):
    pattern = make_pattern(EVERY[name])
    largest = pattern.fit_model(len(pattern.garment.sizes) - 1)
    girths = [point for point in largest if point in POINTS and POINTS[point].kind == "girth"]
    tape = {name: cm for name, cm in largest.items() if name not in ("weight", "age")}
    for point, cm in product(girths, (4, 7, 10)):
        for size in advise(pattern, Body(tape=tape | {point: largest[point] + cm})).sizes:
            assert size.points[point].label != "too tight" or size.probability <= 0.5
