"""Prints the growth tables in easefit/body/children.py: python -m training.body.children DATA_FOLDER

The children are those of NHANES 2017-20 (CDC; public domain).
"""

import csv
import sys
from pathlib import Path

import numpy as np

from easefit.body.children import AGES, HEIGHTS


def smoothed(x: np.ndarray, y: np.ndarray, at: float, width: float) -> float:
    """A local straight line through the neighbours of `at`."""
    return float(np.polyfit(x - at, y, 1, w=np.exp(-(((x - at) / width) ** 2) / 4))[1])


def main(folder: Path) -> None:
    with (folder / "nhanes_children.csv").open(newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["height"] and row["weight"]]
    # An age is in completed months or years, so the child is half of one older on average.
    age = np.array(
        [(float(r["age_months"]) + 0.5) / 12 if r["age_months"] else float(r["age"]) + 0.5 for r in rows]
    )
    height, weight = (np.array([float(row[name]) for row in rows]) for name in ("height", "weight"))
    for sex in ("female", "male"):
        own = np.array([row["sex"] == sex for row in rows])
        heights = [round(smoothed(age[own], height[own], at, min(0.8, 0.08 + at / 5)), 1) for at in AGES]
        spread = np.std(np.log(height[own] / np.interp(age[own], AGES, heights)))
        print(f"{sex}: {heights}, log sd {spread:.3f}")
    weights = [round(float(np.median(weight[np.abs(height - at) < at / 40])), 1) for at in HEIGHTS]
    print(f"weights: {weights}, log sd {np.std(np.log(weight / np.interp(height, HEIGHTS, weights))):.3f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
