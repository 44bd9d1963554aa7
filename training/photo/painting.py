"""Paint a simulated person in a room, well enough for a pose model that learnt from real photos."""

from dataclasses import dataclass

import numba
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from easefit.body.measurements import Floats
from training.photo.camera import Camera, project
from training.photo.clothes import surface_normals
from training.photo.mesh import STATURE, Indices, Mesh
from training.photo.outfits import Outfit
from training.photo.sitters import Sitter
from training.photo.surfaces import Surface

SKINS = ((236, 188, 160), (200, 145, 110), (150, 100, 70), (95, 62, 45))
HAIRS = ((20, 18, 18), (45, 32, 25), (95, 65, 40), (170, 140, 95))


@dataclass(frozen=True)
class Palette:
    skin: Floats
    hair: Floats
    top: Floats
    print: Floats  # a second colour on the top
    waves: Floats  # (3, 2): where that colour lies
    bottom: Floats


@dataclass(frozen=True)
class Photo:
    picture: Image.Image
    mask: Image.Image  # the true silhouette
    places: Floats  # of the figure's points, in pixels


def draw_palette(rng: np.random.Generator) -> Palette:
    top = _colour(rng)
    return Palette(
        skin=rng.choice(SKINS) * rng.uniform(0.85, 1.05),
        hair=rng.choice(HAIRS, p=[0.4, 0.3, 0.2, 0.1]) * 1.0,
        top=top,
        print=_colour(rng) if rng.random() < 0.3 else top,
        waves=rng.normal(0, 0.4, (3, 2)),
        bottom=_colour(rng) * rng.choice([0.4, 1]),
    )


def cloth_colours(points: Floats, palette: Palette) -> Floats:
    printed = np.sin(np.float32(palette.waves.T @ points.T)).sum(axis=0) > 0.4
    return np.array([palette.top, palette.print]).take(printed, axis=0)


def paint_body(mesh: Mesh, sitter: Sitter, outfit: Outfit, palette: Palette) -> Floats:
    """(points, RGB): skin, clothes, hair, and just enough of a face."""
    body, on_arm, on_leg = sitter.body, sitter.arm[0], sitter.leg[0]
    x, y, z = body.T
    arm, head = mesh.part("upperarm", "lowerarm", "wrist") > 0.5, mesh.part("head") > 0.5
    top = ~arm & (z > outfit.hem) & (z < body[mesh.joint("neck01"), 2] - 1)
    top |= arm & (on_arm < max(outfit.sleeve, 0.1))
    paint = np.where(top[:, None], cloth_colours(body, palette), palette.skin)
    paint[~arm & (z <= outfit.hem) & (on_leg < outfit.leg)] = palette.bottom
    if outfit.sole:
        paint[mesh.part("foot") > 0.5] = 35
    drop, behind = STATURE - z, y - y[head].min()
    paint[head & ((drop < 5) | ((behind > 11) & (drop < 9)) | ((behind > 14) & (drop < 18)))] = palette.hair
    face = head & (behind < 5)
    paint[face & (np.abs(np.abs(x) - 3.1) < 0.9) & (np.abs(drop - 11) < 0.6)] = 40
    paint[face & (np.abs(np.abs(x) - 3.2) < 2) & (np.abs(drop - 9) < 0.4)] = 60
    paint[face & (np.abs(x) < 2.2) & (np.abs(drop - 17.6) < 0.7)] *= (0.85, 0.6, 0.6)
    return paint


def draw_room(size: tuple[int, int], things: int, palette: Palette, rng: np.random.Generator) -> Image.Image:
    """A wall, a floor and so many pieces of furniture, of which some have the colour of the clothes."""
    room = Image.new("RGB", size, _ink(rng.uniform(130, 235) + rng.normal(0, 10, 3)))
    draw = ImageDraw.Draw(room)
    draw.rectangle((0, rng.uniform(0.65, 0.88) * size[1], *size), _ink(_colour(rng) / 2 + (70, 55, 40)))
    for _ in range(things):
        centre, half = rng.uniform(0, size), size[1] * np.exp(rng.normal(-2.9, 0.9, 2))
        like = [_colour(rng), palette.top, palette.bottom, palette.skin][
            rng.choice(4, p=[0.82, 0.07, 0.07, 0.04])
        ]
        shape = draw.rectangle if rng.random() < 0.8 else draw.ellipse
        shape((*(centre - half), *(centre + half)), _ink(like * rng.uniform(0.6, 1)), _ink(like / 2), 2)
    return room


def photograph(figure: Surface, camera: Camera, room: Image.Image, fill: float, light: float) -> Photo:
    """Half the room's size. The figure fills that share of its height, lit from `light` degrees aside."""
    seen = project(figure.points, camera)
    scale = fill * room.height / np.ptp(seen[:, 1])
    middle = (seen.min(axis=0) + seen.max(axis=0))[:2] / 2
    seen[:, :2] = (seen[:, :2] - middle) * scale + np.array(room.size) / 2
    turn = np.radians(0.8 * camera.facing + light)
    lamp = np.array([-0.85 * np.sin(turn), -0.85 * np.cos(turn), 0.5])
    normals = surface_normals(np.ascontiguousarray(figure.points, np.float32), figure.faces)
    lit = (figure.paint * (0.45 + 0.6 * np.maximum(normals @ lamp, 0))[:, None]).clip(0, 255)
    pixels = np.array(room)
    covered = _draw(pixels, seen, lit, figure.faces) < 1e9
    picture, mask = Image.fromarray(pixels), Image.fromarray(np.uint8(255) * covered)
    return Photo(picture.reduce(2), mask.reduce(2), seen[:, :2] / 2)


def _colour(rng: np.random.Generator) -> Floats:
    return (rng.uniform(20, 225) * np.exp(rng.normal(0, rng.choice([0.05, 0.4]), 3))).clip(10, 240)


def _ink(colour: Floats) -> tuple[int, ...]:
    return tuple(colour.clip(0, 255).astype(int).tolist())


@numba.njit(fastmath=True)
def _draw(pixels: NDArray[np.uint8], seen: Floats, lit: Floats, faces: Indices) -> Floats:
    height, width = pixels.shape[:2]
    depths = np.full((height, width), 1e9)
    for i, j, k in faces:
        (ax, ay, az), (bx, by, bz), (cx, cy, cz) = seen[i], seen[j], seen[k]
        area = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)
        if area >= 0:
            continue
        for y in range(max(int(min(ay, by, cy)), 0), min(int(max(ay, by, cy)) + 1, height)):
            for x in range(max(int(min(ax, bx, cx)), 0), min(int(max(ax, bx, cx)) + 1, width)):
                a = ((cx - bx) * (y + 0.5 - by) - (cy - by) * (x + 0.5 - bx)) / area
                b = ((ax - cx) * (y + 0.5 - cy) - (ay - cy) * (x + 0.5 - cx)) / area
                c = 1 - a - b
                if min(a, b, c) >= 0 and a * az + b * bz + c * cz < depths[y, x]:
                    depths[y, x] = a * az + b * bz + c * cz
                    for band in range(3):
                        pixels[y, x, band] = a * lit[i, band] + b * lit[j, band] + c * lit[k, band]
    return depths
