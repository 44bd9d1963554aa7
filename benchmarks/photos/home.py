"""Real people's own photos against their own tapes, and against the estimate without photos.

python -m benchmarks.photos.home PHOTOS

PHOTOS holds home/ and same-person/. So few people are a check, and nothing is tuned to them.
"""

import argparse
import csv
from itertools import permutations
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from benchmarks.photos.scores import GIRTHS, Z90, reported
from easefit.body.answers import Body
from easefit.vision.measure import measure
from easefit.vision.outline import Outline, View
from easefit.vision.refusals import PhotoRefused
from easefit.vision.views import read_view

HEIGHT = 170.0  # of the man who was photographed twice: it is not known, and agreement hardly depends on it


def outline(path: Path, view: View) -> Outline:
    return read_view(path.read_bytes(), view, silhouette=False)


def with_photos(body: Body, front: Outline, side: Outline | None) -> Body:
    return replace(
        body, photo=measure(front, side, sex=body.sex, height=body.tape["height"], weight=body.weight)
    )


def report_home(folder: Path) -> None:
    with (folder / "people.csv").open() as people, (folder / "truth.csv").open() as truths:
        rows = list(zip(csv.DictReader(people), csv.DictReader(truths), strict=True))
    pairs, errors, covered = [], [], []
    for row, truth in rows:
        age, height, weight = (float(row[name]) for name in ("age", "height", "weight"))
        body = Body(sex=row["sex"], age=age, weight=weight, tape={"height": height})
        taped = np.array([float(truth[name] or "nan") for name in GIRTHS])
        try:
            views = [outline(folder / row[view], view) for view in ("front", "side")]
            seen = with_photos(body, *views)
        except PhotoRefused as refusal:
            print(f"{row['front']}: {refusal.view} view refused, {refusal.code}")
            continue
        (cm, sd), (blind, blind_sd) = reported(seen), reported(body)
        print(f"{row['front']}: taped {taped}; with photos {cm.round(1)} ± {sd.round(1)}", end="; ")
        print(f"without {blind.round(1)} ± {blind_sd.round(1)}; hidden by {seen.photo.hidden_by}")
        pairs.append((body, *views))
        errors.append(np.abs([cm - taped, blind - taped]))
        covered += (np.abs(cm - taped) < Z90 * sd)[np.isfinite(taped)].tolist()
    error, blind_error = np.nanmean(errors, axis=(0, 2))
    print(f"{len(pairs)} of {len(rows)} measured: error {error:.1f} cm, and {blind_error:.1f} without photos")
    print(f"90% intervals hold {sum(covered)} of {len(covered)} tapes")
    mixed = [refusal_of(body, front, side) for (body, front, _), (*_, side) in permutations(pairs, 2)]
    print(
        f"one person's front with another's side: {mixed.count('different_people')} of {len(mixed)} refused"
    )


def refusal_of(body: Body, front: Outline, side: Outline) -> str | None:
    try:
        with_photos(body, front, side)
    except PhotoRefused as refusal:
        return refusal.code
    return None


def report_pair(paths: list[Path]) -> None:
    for weight in (None, 75.0):
        body = Body(sex="male", weight=weight, tape={"height": HEIGHT})
        (first, sd), (second, _) = (reported(with_photos(body, outline(p, "front"), None)) for p in paths)
        print(f"one man twice, weight {weight}: {np.abs(first - second).round(1)} cm apart, sd {sd.round(1)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path)
    folder = parser.parse_args().photos
    report_home(folder / "home")
    report_pair(sorted(folder.glob("same-person/*")))


if __name__ == "__main__":
    main()
