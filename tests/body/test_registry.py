"""Each entry of the registry reaches every part of the product."""

import json
import tomllib
from pathlib import Path

import msgspec
import numpy as np
import pytest

from easefit import words
from easefit.body import surveys
from easefit.body.answers import Answers, understand
from easefit.body.cells import answers_from
from easefit.body.measurements import CHART_RANGES, PLAUSIBLE, POINTS, REGISTRY, SEXES
from easefit.charts.wording.headings import heading
from easefit.errors import InputError
from easefit.learning.reasons import read_point

LANGUAGES = {
    path.stem: tomllib.loads(path.read_text("utf-8"))
    for path in Path(words.__file__).with_name("languages").glob("*.toml")
}


@pytest.mark.parametrize("name", PLAUSIBLE)
def test_a_measurement_is_a_field_and_a_column_with_a_range(name):
    low = PLAUSIBLE[name][0]
    assert understand(msgspec.json.decode(json.dumps({name: low}), type=Answers)).tape == {name: low}
    assert understand(answers_from({name: str(10 * low)}, {name: "mm"})).tape == {name: low}
    with pytest.raises(InputError) as refusal:
        understand(Answers(age=30, **{name: low - 1}))
    assert refusal.value.field == name


@pytest.mark.parametrize("name", [name for name in POINTS if name in REGISTRY])
def test_charts_and_return_reasons_know_a_point_by_its_name(name):
    spoken = name.replace("_", " ")
    assert heading(spoken).point == read_point(spoken) == name


def test_the_steps_of_the_estimate_follow_one_another():
    assert sorted(entry.step for entry in REGISTRY.values()) == list(range(len(REGISTRY)))


@pytest.mark.parametrize("sex", SEXES)
def test_the_fitted_estimate_has_every_measurement_in_its_place(sex):
    medians = dict(zip(surveys.STATE, np.median(surveys.sample(sex, 1000), axis=1), strict=True))
    for name, entry in REGISTRY.items():
        if entry.typical:
            assert medians[name] == pytest.approx(entry.typical, rel=0.2), name


def test_the_fixed_sample_has_exactly_the_covariance_asked_for():
    population = surveys.population("female")
    covariance = surveys.prior(population, population.build_mean.tolist())[0].covariance
    drawn = surveys.deviations(covariance)[:, 1:]
    assert drawn @ drawn.T / drawn.shape[1] == pytest.approx(covariance, abs=1e-6)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_language_has_only_the_keys_that_are_read(language):
    assert LANGUAGES["en"]["measurements"].keys() == CHART_RANGES.keys()
    assert LANGUAGES["en"]["returns"].keys() == POINTS.keys() & REGISTRY.keys()
    for table, entries in LANGUAGES[language].items():
        assert entries.keys() <= LANGUAGES["en"][table].keys()
        assert all(isinstance(each, list) and all(each) for each in entries.values())
