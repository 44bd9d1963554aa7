"""BodyM's people, read as the product reads them, and the shapes that their scans give.

BodyM (Ruiz et al. 2022, CC BY-NC 4.0) is for evaluation only. Nothing computed here enters the product.
"""

import csv
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from easefit.body.measurements import Floats, Sex
from easefit.body.photo import PhotoReading
from easefit.body.report import name_shape
from easefit.body.shapes import SHAPES, shape_of
from easefit.vision.measure import measure
from easefit.vision.outline import Outline, View
from easefit.vision.refusals import PhotoRefused
from easefit.vision.views import read_view

NUDGES = np.array(list(product((-1, 1), repeat=3)))  # 1 cm either way at each girth, in every combination


@dataclass(frozen=True)
class Person:
    sex: Sex
    height: float
    weight: float
    scan: tuple[float, ...]  # chest, waist at the navel, hip
    front_path: Path
    front: Outline | PhotoRefused
    side: Outline | PhotoRefused


def load_people(folder: Path) -> list[Person]:
    with (folder / "people.csv").open() as people, (folder / "truth.csv").open() as truths:
        return [
            Person(
                sex="female" if row["sex"] == "female" else "male",
                height=float(row["height"]),
                weight=float(row["weight"]),
                scan=tuple(float(truth[name]) for name in ("chest", "waist", "hip")),
                front_path=folder / row["front_mask"],
                front=_outline(folder / row["front_mask"], "front"),
                side=_outline(folder / row["side_mask"], "side"),
            )
            for row, truth in zip(csv.DictReader(people), csv.DictReader(truths), strict=True)
        ]


def read(person: Person, *, side: bool, height: bool = True, weight: bool) -> PhotoReading | PhotoRefused:
    if isinstance(person.front, PhotoRefused):
        return person.front
    if side and isinstance(person.side, PhotoRefused):
        return person.side
    try:
        return measure(
            person.front,
            person.side if side and isinstance(person.side, Outline) else None,
            sex=person.sex,
            height=person.height if height else None,
            weight=person.weight if weight else None,
        )
    except PhotoRefused as refusal:
        return refusal


def girths(readings: list[PhotoReading], waist: str, field: str = "cm") -> Floats:
    """(people, 3): bust, the named waist, hip."""
    return np.array([[getattr(r.measurements[n], field) for n in ("bust", waist, "hip")] for r in readings])


def scan_shapes(sex: Sex, scans: Floats, predicted: Floats) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
    """Each scan's shape, less its offsets from a tape's bust, natural waist and hip; and if it is clear."""
    return clear_shapes(sex, scans - (scans - predicted).mean(axis=0))


def clear_shapes(sex: Sex, taped: Floats) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
    labels = shape_of(sex, *taped.T)
    return labels, np.all([shape_of(sex, *(taped + nudge).T) == labels for nudge in NUDGES], axis=0)


def named_shapes(readings: list[PhotoReading]) -> NDArray[np.int64]:
    return np.array([SHAPES.index(name_shape(reading.shape).label) for reading in readings])


def _outline(path: Path, view: View) -> Outline | PhotoRefused:
    try:
        return read_view(path.read_bytes(), view, silhouette=True)
    except PhotoRefused as refusal:
        return refusal
