"""Draw people, as sets of tape measurements.

A person starts as one surveyed row's height and weight, and is drawn from easefit's own estimate for those.
So where a photo shows nothing, the network learns to repeat that estimate. ANSUR II adds what the mesh needs
besides, by log-linear regression with its residual covariance, and ANSUR 1988 adds what only it measured.
"""

import csv
from functools import cache
from pathlib import Path

import numpy as np

from easefit.body.answers import Body
from easefit.body.estimate import estimate
from easefit.body.measurements import Floats, Sex
from easefit.body.surveys import STATE
from training.body.surveys import TAILORS_SHOULDER

type People = dict[str, Floats]  # name -> (people,)

# Civilians give the heavy end, and the 1988 soldiers the slim end.
SHARES = {"nhanes": 0.45, "ansur2": 0.3, "ansur1988": 0.25}
HEAVIEST_BMI = 52  # beyond it the mesh folds over itself

GIVEN_ANSUR2 = {
    **{name: name for name in ("height", "weight", "bust", "waist_navel", "hip", "neck", "inseam", "thigh")},
    "biacromial": "biacromialbreadth",
}
FROM_ANSUR2 = {
    "lower_thigh": "lowerthighcircumference",
    "calf": "calfcircumference",
    "ankle": "anklecircumference",
    "biceps": "bicepscircumferenceflexed",
    "forearm": "forearmcircumferenceflexed",
    "wrist": "wristcircumference",
    "bust_depth": "chestdepth",
    "navel_breadth": "waistbreadth",
    "navel_depth": "waistdepth",
    "hip_breadth": "hipbreadth",
    "hip_depth": "buttockdepth",
    "bideltoid": "bideltoidbreadth",
    "head_breadth": "headbreadth",
    "foot_length": "footlength",
    "shoulder_height": "acromialheight",
    "bust_height": "chestheight",
    "navel_height": "waistheightomphalion",
    "hip_height": "buttockheight",
    "knee_height": "kneeheightmidpatella",
}
# ANSUR II's chest breadth presses down to the ribs, which no outline shows, so 1988's is used.
FROM_1988 = {
    "bust_breadth": "CHEST_BRTH",
    "waist_height": "WAIST_HT_NATURAL",
}
GIVEN_1988 = {
    **{name: name for name in ("height", "weight", "bust", "underbust", "waist", "waist_navel", "hip")},
    "bust_depth": "CHEST_DEPTH",
    "bust_height": "CHEST_HT",
    "navel_height": "WAIST_HT-OMPHALION",
}


def draw_people(surveys: Path, sex: Sex, count: int, rng: np.random.Generator) -> People:
    builds = []
    for survey, share in SHARES.items():
        rows = np.exp(_logs(surveys / f"{survey}.csv", sex, "height", "weight"))
        rows = rows[1e4 * rows[:, 1] / rows[:, 0] ** 2 < HEAVIEST_BMI]
        builds.append(rng.choice(rows, int(np.ceil(count * share))))
    states = [
        rng.multivariate_normal(*estimate(Body(sex=sex, tape={"height": height}, weight=weight)).state)
        for height, weight in rng.permutation(np.concatenate(builds))[:count].tolist()
    ]
    logs = dict(zip(STATE, np.transpose(states), strict=True))
    logs["age"] = np.log(10 * logs["age"].clip(1.8, 8))  # the state holds decades
    logs["biacromial"] = np.log(np.exp(logs["shoulder"]) - TAILORS_SHOULDER)
    logs |= _extend(surveys / "ansur2.csv", sex, logs, GIVEN_ANSUR2, FROM_ANSUR2, rng)
    logs |= _extend(surveys / "ansur1988.csv", sex, logs, GIVEN_1988, FROM_1988, rng)
    return {name: np.exp(values) for name, values in logs.items()}


def _extend(
    survey: Path,
    sex: Sex,
    logs: People,
    given: dict[str, str],
    wanted: dict[str, str],
    rng: np.random.Generator,
) -> People:
    rows = _logs(survey, sex, *given.values(), *wanted.values())
    x, y = np.column_stack([np.ones(len(rows)), rows[:, : len(given)]]), rows[:, len(given) :]
    slopes = np.linalg.lstsq(x, y)[0]
    known = np.column_stack([np.ones_like(logs["height"]), *(logs[name] for name in given)])
    noise = rng.multivariate_normal(np.zeros(len(wanted)), np.cov((y - x @ slopes).T), len(known))
    return dict(zip(wanted, (known @ slopes + noise).T, strict=True))


@cache
def _logs(survey: Path, sex: Sex, *columns: str) -> Floats:
    with survey.open(newline="") as file:
        rows = [[row[c] for c in columns] for row in csv.DictReader(file) if row["sex"] == sex]
    return np.log(np.array([row for row in rows if all(row)], dtype=float))  # (people, columns)
