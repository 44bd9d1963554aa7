"""Participant I's figures follow from the fit paper's Tables 3 to 5, and from Table 10's own parameters."""

import numpy as np
import pytest
from msgspec.structs import replace

from easefit.body.answers import Body
from easefit.fit.advice import advise
from easefit.fit.bulk import rank_bodies
from easefit.fit.examples import EXAMPLES, example
from easefit.fit.pattern import make_pattern
from tests.shop import PARTICIPANT

A = example("jacket-a")
TABLE_10 = replace(
    A,
    ideal_ease={"waist": 6},
    profile=replace(
        A.profile, boundaries=A.profile.boundaries | {"bust": [0, 3, 8, 12, 14], "waist": [5, 10, 15, 20, 25]}
    ),
)
ORDER = ("M", "L", "S", "XS", "XL", "2XL", "3XL", "4XL", "5XL")


def sizes_for(garment, **tape):
    return {size.size: size for size in advise(make_pattern(garment), Body(tape=PARTICIPANT | tape)).sizes}


@pytest.mark.parametrize(
    ("garment", "row"),
    [
        (A, (2.99, 12.10, 14.40, 39.44, 32.74, 48.98, 68.58, 83.58, 105.28)),
        (TABLE_10, (6.44, 11.75, 16.95, 38.84, 38.89, 53.93, 79.08, 94.08, 115.78)),
    ],
)
def test_participant_one_gets_the_papers_scores(garment, row):
    sizes = sizes_for(garment)
    assert [sizes[name].ofs for name in ORDER] == pytest.approx(row, abs=0.005)
    assert list(sizes)[:3] == ["M", "L", "S"]


def test_each_point_is_explained_in_the_papers_terms():
    bust, height = (sizes_for(A)["M"].points[point] for point in ("bust", "height"))
    assert (bust.ease, bust.ideal_ease, bust.fit_error, bust.segment, bust.score) == (7.6, 6, 1.6, 2, 1.6)
    assert (height.ease, height.ideal_ease, height.segment, height.score) == (-4, 0, 1, 0.8)


@pytest.mark.parametrize(("size", "shoulder"), [("M", 38.0), ("L", 39.2), ("XL", 40.4), ("S", 36.8)])
def test_an_ease_on_a_boundary_falls_in_the_segment_above(size, shoulder):
    assert sizes_for(A, shoulder=shoulder)[size].points["shoulder"].segment == 4
    assert sizes_for(A, shoulder=shoulder + 0.01)[size].points["shoulder"].segment == 3


@pytest.mark.parametrize(
    ("ease", "label"),
    [
        (-0.1, "too tight"),
        (0, "tight"),
        (3.9, "tight"),
        (4, "just fit"),
        (7.9, "just fit"),
        (8, "loose"),
        (12, "too loose"),
    ],
)
def test_labels_are_table_one_where_the_ideal_ease_is_its_middle(ease, label):
    assert sizes_for(A, bust=92 - ease)["M"].points["bust"].label == label


def test_jacket_b_has_its_misprint_corrected():
    jacket = example("jacket-b")
    assert set(np.subtract(jacket.garment["bust"], jacket.body["bust"])) == {4.5}


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_first_size_is_three_quarters_likely_for_the_papers_population(name):
    z = np.random.default_rng(0).normal(size=(300, 4))
    bodies = [162.9, 85.2, 70.7, 39.5] + z @ [
        [4.4, 0, 0, 0],
        [0, 5.5, 4.9, 0],
        [0, 0, 3.7, 0],
        [0, 0, 0, 1.8],
    ]
    tapes = [dict(zip(("height", "bust", "waist", "shoulder"), row, strict=True)) for row in bodies]
    for garment in (example(name), replace(example(name), profile=None, temperature=None)):
        pattern = make_pattern(garment)
        advices = [advise(pattern, Body(tape=tape)) for tape in tapes]
        firsts = [advice.sizes[0] for advice in advices]
        assert np.mean([first.probability for first in firsts if first.wearable]) == pytest.approx(
            0.75, abs=0.05
        )
        ranked = rank_bodies(pattern, dict(zip(tapes[0], bodies.T, strict=True)))
        advised = [first.position for first in firsts]
        assert ranked.ofs[range(300), advised] == pytest.approx([f.ofs for f in firsts], abs=1e-4)
        # The least OFS is advised if it can be worn. Off the paper's profile, it must also close with room.
        same = [
            first == least
            for advice, first, least in zip(advices, advised, ranked.top[:, 0], strict=True)
            if any(size.wearable and size.position == least for size in advice.sizes)
        ]
        assert np.mean(same) >= (1 if garment.profile else 0.95)
