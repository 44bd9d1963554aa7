"""Simulated people: a bare mesh, and what a tape reads on it."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from easefit.body.measurements import Sex
from training.photo.bodies import Shaper, shape_bodies
from training.photo.controls import ARM, LEG, about_limb
from training.photo.mesh import Points
from training.photo.people import People, draw_people

BATCH = 100
FROM_MESH = ("bust", "waist", "waist_navel", "hip", "thigh", "navel_breadth", "hip_breadth", "bideltoid")


@dataclass(frozen=True)
class Sitter:
    sex: Sex
    truth: dict[str, float]
    body: Points  # bare, and STATURE tall
    arm: tuple[Points, Points]  # as about_limb gives them
    leg: tuple[Points, Points]


def draw_sitters(shaper: Shaper, surveys: Path, count: int, rng: np.random.Generator) -> Iterator[Sitter]:
    return sitters_of(shaper, draw_people(surveys, shaper.sex, count, rng), rng)


def sitters_of(shaper: Shaper, people: People, rng: np.random.Generator) -> Iterator[Sitter]:
    for first in range(0, len(people["height"]), BATCH):
        batch = {name: values[first : first + BATCH] for name, values in people.items()}
        bodies, taped = shape_bodies(shaper, batch, rng)
        truths = batch | {name: taped[name] for name in FROM_MESH}
        for index, body in enumerate(bodies):
            truth = {name: float(values[index]) for name, values in truths.items()}
            limbs = (about_limb(shaper.tape.mesh, body, chain) for chain in (ARM, LEG))
            yield Sitter(shaper.sex, truth, body, *limbs)
