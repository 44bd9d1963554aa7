"""Simulated women for SmartFit, drawn and photographed as the shipped model's are, in tight clothes."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from benchmarks.photos.bodym import clear_shapes
from benchmarks.photos.smartfit.classifiers import Picture, prepare
from easefit.body.shapes import HOURGLASS, INVERTED_TRIANGLE, PEAR, RECTANGLE, ROUND
from easefit.vision.outline import Outline
from easefit.vision.tracing import trace
from training.photo.bodies import Shaper
from training.photo.camera import draw_silhouette, soften
from training.photo.people import People, draw_people
from training.photo.sitters import sitters_of
from training.photo.sittings import draw_sitting, draw_view

POOL = 60_000  # enough to hold some hundreds of the rarest shape
# The paper says "wider", "similar" and "significantly smaller". These are the usual stylists' figures.
WIDER, SMALLER_WAIST = 1.05, 0.75


@dataclass(frozen=True)
class Women:
    pictures: list[Picture]
    outlines: list[Outline]
    labels: NDArray[np.int64]


def by_girths(people: People) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
    return clear_shapes("female", np.column_stack([people[name] for name in ("bust", "waist", "hip")]))


def by_shoulders(people: People) -> NDArray[np.int64]:
    """The paper's own rule: shoulders against hips, then the waist."""
    ratio, waisted = (
        people["biacromial"] / people["hip_breadth"],
        people["waist"] <= SMALLER_WAIST * people["hip"],
    )
    return np.select(
        [ratio > WIDER, ratio < 1 / WIDER, waisted], [INVERTED_TRIANGLE, PEAR, HOURGLASS], RECTANGLE
    )


def draw_women(shaper: Shaper, surveys: Path, count: int, choice: str, rng: np.random.Generator) -> Women:
    """`choice` is "as they come", or a rule to balance the four shapes by: "girths" or "shoulders"."""
    pool = draw_people(surveys, "female", POOL, rng)
    labels, clear = (by_shoulders(pool), True) if choice == "shoulders" else by_girths(pool)
    if choice == "as they come":
        rows = np.flatnonzero(labels != ROUND)[:count]
    else:
        rows = np.concatenate([np.flatnonzero((labels == shape) & clear)[: count // 4] for shape in range(4)])
    mesh, pictures, outlines = shaper.tape.mesh, [], []
    for sitter in sitters_of(shaper, {name: values[rows] for name, values in pool.items()}, rng):
        sitting = draw_sitting(mesh, sitter, "tight", False, rng)
        sharp = draw_silhouette(*draw_view(mesh, sitting, "front", rng), 560)
        mask = soften(sharp, 1.5, 0, 0.4, rng)
        pictures.append(prepare(Image.fromarray(mask)))
        outlines.append(trace(mask, "front", from_photo=False))
    return Women(pictures, outlines, labels[rows])
