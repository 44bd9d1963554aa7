"""Measurements, error bars and shapes against BodyM's scans.

python -m benchmarks.photos.accuracy DATA

DATA holds bodym/ and ansur2.csv. A scan is no tape, so every method's errors are given as they are, and
again less their mean per girth and sex. That mean comes from these same people, which flatters the second.
"""

import argparse
import csv
from collections import Counter
from pathlib import Path

import numpy as np

from benchmarks.photos.bodym import Person, girths, load_people, named_shapes, read, scan_shapes
from benchmarks.photos.scores import Z90, shape_scores
from easefit.body.measurements import Floats, Sex
from easefit.body.photo import PhotoReading
from easefit.body.shapes import SHAPES
from easefit.vision.refusals import PhotoRefused

SEXES: tuple[Sex, ...] = ("female", "male")
BANDS = ((0, 25), (25, 30), (30, 99))
SETTINGS = {
    "front, side, height, weight": {"side": True, "weight": True},
    "front, side, height": {"side": True, "weight": False},
    "front, height, weight": {"side": False, "weight": True},
    "front, height": {"side": False, "weight": False},
}


def report_errors(people: list[Person], predicted: Floats, sd: Floats | None) -> None:
    errors = np.array([person.scan for person in people]) - predicted
    sexes, bmi = np.array([p.sex for p in people]), np.array([1e4 * p.weight / p.height**2 for p in people])
    cover = "" if sd is None else f", 90% intervals cover {_percent(np.abs(errors) < Z90 * sd, bmi > 0)}"
    print(f"  uncorrected: chest, waist, hip {np.abs(errors).mean(0).round(2)} cm{cover}")
    for sex in SEXES:
        offset = errors[sexes == sex].mean(axis=0)
        errors[sexes == sex] -= offset
        print(f"  offset removed, {sex}: {offset.round(1)}")
    groups = {"all": bmi > 0} | {sex: sexes == sex for sex in SEXES}
    groups |= {f"BMI {low}-{high}": (bmi >= low) & (bmi < high) for low, high in BANDS}
    for name, rows in groups.items():
        covered = "" if sd is None else f", 90% intervals cover {_percent(np.abs(errors) < Z90 * sd, rows)}"
        print(
            f"  {name} ({rows.sum()}): chest, waist, hip {np.abs(errors[rows]).mean(0).round(2)} cm{covered}"
        )


def report_shapes(people: list[Person], readings: list[PhotoReading], *, matrix: bool) -> None:
    for sex in SEXES:
        own = [reading for reading in readings if reading.sex == sex]
        scans, natural = np.array([p.scan for p in people if p.sex == sex]), girths(own, "waist")
        (labels, clear), named = scan_shapes(sex, scans, natural), named_shapes(own)
        majority = labels == np.bincount(labels).argmax()
        print(f"  shape, {sex}: {shape_scores(labels, named)}; the commonest is {majority.mean():.1%}")
        print(
            f"    of clear cases: {shape_scores(labels[clear], named[clear])}; {majority[clear].mean():.1%}"
        )
        for index, shape in enumerate(SHAPES if matrix else ()):
            print(f"    {shape:>17} named as {np.bincount(named[labels == index], minlength=len(SHAPES))}")


def without_photos(survey: Path, people: list[Person]) -> Floats:
    """Log-linear on height and weight, per sex, fitted on ANSUR II."""
    with survey.open() as file:
        rows = list(csv.DictReader(file))
    slopes = {}
    for sex in SEXES:
        names = ("height", "weight", "bust", "waist_navel", "hip")
        logs = np.log([[float(row[name]) for name in names] for row in rows if row["sex"] == sex])
        slopes[sex] = np.linalg.lstsq(np.column_stack([np.ones(len(logs)), logs[:, :2]]), logs[:, 2:])[0]
    return np.exp([np.log([np.e, p.height, p.weight]) @ slopes[p.sex] for p in people])


def _percent(hits: Floats, rows: Floats) -> str:
    return " ".join(f"{share:.1%}" for share in hits[rows].mean(axis=0))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    everyone = load_people(data / "bodym")
    print("height, weight and no photo")
    report_errors(everyone, without_photos(data / "ansur2.csv", everyone), None)
    for index, (name, setting) in enumerate(SETTINGS.items()):
        results = [read(person, **setting) for person in everyone]
        refused = Counter(f"{r.view} {r.code}" for r in results if isinstance(r, PhotoRefused))
        people = [p for p, r in zip(everyone, results, strict=True) if isinstance(r, PhotoReading)]
        readings = [result for result in results if isinstance(result, PhotoReading)]
        print(f"{name}: {len(people)} of {len(everyone)} measured; refused {dict(refused)}")
        report_errors(people, girths(readings, "waist_navel"), girths(readings, "waist_navel", "sd"))
        report_shapes(people, readings, matrix=index == 0)


if __name__ == "__main__":
    main()
