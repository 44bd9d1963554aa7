"""How the named shape fares on simulated people whom training never saw, by the weight of the rare shapes.

python -m training.photo.simulate SURVEYS --seed 1 --shards 12 --out SHARDS
python -m benchmarks.photos.shapes SHARDS
"""

import argparse
from pathlib import Path
from unittest.mock import patch

import numpy as np

from benchmarks.photos.scores import GIRTHS, shape_scores
from easefit.body import report
from easefit.body.answers import Body
from easefit.body.measurements import SEXES
from easefit.body.shapes import SHAPES, shape_of
from easefit.vision.measure import measure
from easefit.vision.outline import EDGES, Outline
from easefit.vision.refusals import PhotoRefused

WEIGHTS = (1, 1.5, 2, 2.5, 3, 4)


def outline_of(shard: dict[str, np.ndarray], row: int, view: str) -> Outline:
    from_photo, _, _, _, doubt, *rest = shard[f"{view}_cues"][row].tolist()
    head, joints = tuple(rest[:5]), tuple(rest[5:]) if from_photo else ()
    return Outline(
        view=view, from_photo=from_photo, head=head, edges=shard[view][row], joints=joints, doubt=doubt
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shards", type=Path)
    cases = {(sex, at_home): [] for sex in SEXES for at_home in (False, True)}
    for shard in (dict(np.load(path)) for path in sorted(parser.parse_args().shards.glob("*.npz"))):
        for row, female in enumerate(shard["female"]):
            sex, told = SEXES[not female], {name: float(shard[name][row]) for name in ("height", "weight")}
            try:
                reading = measure(*(outline_of(shard, row, view) for view in EDGES), sex=sex, **told)
            except PhotoRefused:
                continue
            label = int(shape_of(sex, *(shard[name][row] for name in GIRTHS)))
            body = Body(sex=sex, tape={"height": told["height"]}, weight=told["weight"], photo=reading)
            cases[sex, bool(shard["at_home"][row])].append((label, report.describe(body).shape.probabilities))
    for (sex, at_home), found in cases.items():
        print(sex, "at home" if at_home else "standing as asked")
        labels = np.array([label for label, _ in found])
        for weight in WEIGHTS:
            with patch.object(report, "_RARE_WEIGHT", weight):
                named = np.array([SHAPES.index(report.name_shape(shape).label) for _, shape in found])
            print(f"  weight {weight}: {shape_scores(labels, named)}")


if __name__ == "__main__":
    main()
