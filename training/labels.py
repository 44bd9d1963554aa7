"""Fits WORN_NUMBER in easefit/fit/size_labels.py: python -m training.labels DATA/rentals

It uses the rentals of numbered sizes before 2017 (Rent the Runway; Misra, Wan and McAuley 2018; CC BY 4.0),
so that the later ones can test it.
"""

import csv
import sys
from pathlib import Path

import numpy as np

from easefit.body.answers import Body
from easefit.body.estimate import estimate
from easefit.body.measurements import INDEX
from easefit.fit.size_labels import TYPICAL_GIRTH, TYPICAL_HEIGHT


def main(folder: Path) -> None:
    with (folder / "orders.csv").open(newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["date"] < "2017" and row["size"].isdigit()]
    terms = []
    for row in rows:
        height, weight, age = (float(row[name]) for name in ("height", "weight", "age"))
        body = estimate(Body(sex="female", age=age, weight=weight, tape={"height": height})).median
        girth = np.mean([body[INDEX[name]] for name in ("bust", "waist", "hip")])
        terms.append((1, girth - TYPICAL_GIRTH, height - TYPICAL_HEIGHT))
    coefficients = np.linalg.lstsq(terms, [int(row["size"]) for row in rows])[0]
    print(f"WORN_NUMBER = {tuple(coefficients.round(3).tolist())}  # from {len(rows):,} rentals")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
