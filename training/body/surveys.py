"""The three public surveys, under the product's names."""

import csv
from pathlib import Path

import numpy as np

from easefit.body.measurements import REGISTRY, Floats, Sex

type Survey = dict[str, Floats]
NAMES = ("nhanes", "ansur2", "ansur1988")

_RENAMED = {column: name for name, entry in REGISTRY.items() for column in entry.survey_columns}
# A tailor's tape follows the curve of the back. The fit paper's women average 39.5 cm, and ANSUR's women
# of the same height 36.4 in a straight line between the shoulder tips.
TAILORS_SHOULDER = 3.0


def read_survey(folder: Path, name: str, sex: Sex) -> Survey:
    """Each column of the people of one sex whose age, height and weight are known."""
    with (folder / f"{name}.csv").open(newline="") as file:
        rows = [
            r
            for r in csv.DictReader(file)
            if r.pop("sex") == sex and r["age"] and r["height"] and r["weight"]
        ]
    survey = {_RENAMED.get(key, key): np.array([float(row[key] or "nan") for row in rows]) for key in rows[0]}
    if "shoulder" in survey:
        survey["shoulder"] += TAILORS_SHOULDER
    return survey


def select(survey: Survey, people: np.ndarray) -> Survey:
    return {key: column[people] for key, column in survey.items()}
