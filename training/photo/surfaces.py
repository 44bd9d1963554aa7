"""What stands free of the body's own mesh: hanging cloth, hair, and a board held in the hands."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from easefit.body.measurements import Floats, Sex
from training.photo.mesh import Indices
from training.photo.outfits import Drape

SECTORS = 32
_ANGLES = np.arange(SECTORS) * 2 * np.pi / SECTORS
_OUTWARD = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_AROUND = np.column_stack([-np.sin(_ANGLES), np.cos(_ANGLES)])
RING = 3.0  # cm between a drape's rings


@dataclass(frozen=True)
class Surface:
    points: Floats  # (points, 3), in cm
    faces: Indices  # anticlockwise, seen from outside
    paint: Floats  # (points, RGB)


def join(surfaces: list[Surface]) -> Surface:
    firsts = np.cumsum([0, *(len(surface.points) for surface in surfaces[:-1])])
    return Surface(
        np.concatenate([surface.points for surface in surfaces]),
        np.concatenate([surface.faces + first for surface, first in zip(surfaces, firsts, strict=True)]),
        np.concatenate([surface.paint for surface in surfaces]),
    )


def hang(drape: Drape, trunk: Floats, stature: float, rng: np.random.Generator) -> Floats:
    """The rings of a tube of cloth around those points: (rings, SECTORS, 3).

    A convex ring is known by how far it reaches in each direction, and its girth is 2π times the mean reach.
    """
    levels = np.arange(drape.top * stature, drape.hem * stature - RING, -RING)
    falls = (levels[0] - levels)[:, None]
    slabs = [trunk[np.abs(trunk[:, 2] - level) < RING, :2] for level in levels]
    reach = np.array([(slab @ _OUTWARD.T).max(axis=0, initial=-50) for slab in slabs]) + 0.3
    reach = np.maximum.accumulate(reach + drape.taper * falls) - drape.taper * falls
    radius = reach[:3].mean() + drape.ease / (2 * np.pi) + drape.flare * falls
    spare = np.maximum(radius - reach.mean(axis=1, keepdims=True), 0) * np.minimum(falls / 12, 1)
    # Folds take up some of the spare cloth, and the rest goes more to the sides, or to the front or back.
    sideways, forward = rng.normal(0.2, 0.35), rng.normal(0, 0.3)
    share = rng.uniform(0.5, 1) * np.maximum(
        1 + sideways * np.cos(2 * _ANGLES) + forward * np.sin(_ANGLES), 0
    )
    reach += spare * share
    slope = (np.roll(reach, -1, axis=1) - np.roll(reach, 1, axis=1)) / (2 * np.sin(_ANGLES[1]))
    folds = np.sin(rng.integers(3, 8) * _ANGLES + falls / rng.uniform(4, 20) + rng.uniform(0, 6))
    reach += folds * np.minimum(0.25 * spare + 0.2, 1.5)
    flat = reach[..., None] * _OUTWARD + slope[..., None] * _AROUND
    return np.dstack([flat, np.broadcast_to(levels[:, None], reach.shape)])


def draw_hair(sex: Sex, at_home: bool, rng: np.random.Generator) -> Floats:
    """Balls as (x, y, z, radius), placed from the middle of the skull, which is 9 cm under the crown."""
    thickness = min(rng.gamma(2, 0.9 if at_home else 0.7), 6)
    balls = [(0, y, thickness / 2 + 1.5, 7 + thickness / 2) for y in (-1.5, 1.5)]
    women = [0.1, 0.25, 0.15, 0.25, 0.25] if at_home else [0.2, 0.35, 0.2, 0.25, 0]
    style = rng.choice(5, p=women if sex == "female" else [0.92, 0.03, 0.02, 0.02, 0.01])
    if style == 1:  # a bun, anywhere from the nape to the crown
        angle, radius = rng.uniform(-0.6, 1.5), rng.uniform(3, 5.5)
        balls.append((0, (8.5 + radius / 2) * np.cos(angle), (8.5 + radius / 2) * np.sin(angle), radius))
    elif style == 2:  # a ponytail
        radius = rng.uniform(2, 3.5)
        balls += [(0, 11 + radius / 2, 3 - drop, radius) for drop in np.arange(0, rng.uniform(10, 32), 2)]
    elif style == 3:  # loose
        wide, drops = rng.uniform(2, 5), np.arange(0, rng.uniform(8, 30), 3)
        balls += [(x, 3 + drop / 5, -drop, 6) for x in (-wide, wide) for drop in drops]
    elif style == 4:  # long, or a scarf: down the back, and perhaps before the shoulders too
        wide, drops = rng.uniform(0.05, 0.3), np.arange(0, rng.uniform(28, 58), 3)
        for side in (-1, 1):
            balls += [(side * (4 + wide * min(d, 25)), 3 + min(d, 30) / 3.5, -d, 6) for d in drops]
        if rng.random() < 0.6:
            balls += [
                (s * (7 + wide * min(d, 22)), 2 - min(d, 36) / 3, -d, 3.5) for s in (-1, 1) for d in drops
            ]
    return np.array(balls, float)


def ball(centre: Floats, radius: float) -> Floats:
    down = np.linspace(0, np.pi, 8)[:, None, None]
    flat = np.sin(down) * _OUTWARD[::2]
    return centre + 1.01 * radius * np.dstack([flat, np.broadcast_to(np.cos(down), (*flat.shape[:2], 1))])


def board(left_hand: Floats, right_hand: Floats, rng: np.random.Generator) -> Floats:
    half = np.array([max(abs(left_hand[0] - right_hand[0]) / 2, 10) + rng.uniform(-2, 8), 0.5])
    corners = half * [[1, -1], [1, 1], [-1, 1], [-1, -1]]
    levels = rng.uniform(-4, 10) + rng.uniform(10, 22) * np.array([1, -1])
    rings = np.array([np.column_stack([corners, np.full(4, level)]) for level in levels])
    return rings + (left_hand + right_hand) / 2 - (0, 8, 0)


def tube(rings: Floats, paint: Floats) -> Surface:
    """Joins rings that run anticlockwise, from the top one down, and closes the bottom."""
    points = rings.reshape(-1, 3)
    return Surface(points, _tube_faces(*rings.shape[:2]), np.broadcast_to(paint, points.shape))


@cache
def _tube_faces(count: int, sectors: int) -> Indices:
    grid = np.arange(count * sectors).reshape(count, sectors)
    after = np.roll(grid, -1, axis=1)
    faces = [
        np.dstack([grid[:-1], grid[1:], after[1:]]).reshape(-1, 3),
        np.dstack([grid[:-1], after[1:], after[:-1]]).reshape(-1, 3),
        np.column_stack([np.full(sectors, grid[-1, 0]), after[-1], grid[-1]]),
    ]
    return np.concatenate(faces)
