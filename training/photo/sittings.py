"""One simulated person in one outfit, before one phone."""

from dataclasses import dataclass

import numpy as np

from easefit.body.measurements import Floats
from easefit.vision.outline import View
from training.photo.camera import Camera, draw_camera, draw_facing
from training.photo.clothes import dress
from training.photo.mesh import STATURE, Mesh, Points
from training.photo.outfits import Outfit, Style, draw_outfit
from training.photo.painting import Palette, cloth_colours, draw_palette, paint_body
from training.photo.posing import Arms, draw_arms, pose_body
from training.photo.sitters import Sitter
from training.photo.surfaces import Surface, ball, board, draw_hair, hang, join, tube


@dataclass(frozen=True)
class Sitting:
    """`at_home` is how people really go about it. Otherwise they stand as asked, by a raised phone."""

    sitter: Sitter
    at_home: bool
    outfit: Outfit
    dressed: Points
    hair: Floats
    palette: Palette
    paint: Floats
    camera: Camera


def draw_sitting(
    mesh: Mesh, sitter: Sitter, style: Style, at_home: bool, rng: np.random.Generator
) -> Sitting:
    outfit, palette = draw_outfit(sitter.sex, style, rng), draw_palette(rng)
    return Sitting(
        sitter=sitter,
        at_home=at_home,
        outfit=outfit,
        dressed=dress(mesh, sitter, outfit, rng),
        hair=draw_hair(sitter.sex, at_home, rng),
        palette=palette,
        paint=paint_body(mesh, sitter, outfit, palette),
        camera=draw_camera(at_home, rng),
    )


def draw_view(
    mesh: Mesh, sitting: Sitting, view: View, rng: np.random.Generator, arms: Arms | None = None
) -> tuple[Surface, Camera]:
    """The posed figure, and the camera as it stands for this view."""
    # Mostly, the phone stays where it is between the views.
    camera = draw_camera(sitting.at_home, rng) if view == "side" and rng.random() < 0.2 else sitting.camera
    figure = stand(mesh, sitting, view, arms or draw_arms(view, sitting.at_home, rng), rng)
    return figure, draw_facing(camera, view, sitting.at_home, rng)


def stand(mesh: Mesh, sitting: Sitting, view: View, arms: Arms, rng: np.random.Generator) -> Surface:
    """In cm, at the person's own height."""
    truth, palette = sitting.sitter.truth, sitting.palette
    scale = truth["height"] / STATURE
    breadths = truth["navel_breadth"] / scale, truth["hip_breadth"] / scale
    posed = scale * pose_body(mesh, sitting.dressed, view, arms, breadths, rng)
    posed[:, :2] -= posed[mesh.joint("root"), :2]
    skull = posed[sitting.dressed[:, 2] > STATURE - 9]
    centre = (skull.min(axis=0) + skull.max(axis=0)) / 2
    centre[2] = skull[:, 2].max() - 9
    parts = [Surface(posed, mesh.faces, sitting.paint)]
    parts += [tube(ball(centre + hair[:3], hair[3]), palette.hair) for hair in sitting.hair]
    if drape := sitting.outfit.drape:
        trunk = posed[mesh.part("upperarm", "lowerarm", "wrist") < 0.2]
        rings = hang(drape, trunk, truth["height"], rng)
        parts.append(tube(rings, cloth_colours(rings.reshape(-1, 3), palette)))
    if arms == "holding":
        hands = (posed[mesh.joint(f"wrist.{side}")] for side in "LR")
        parts.append(tube(board(*hands, rng), rng.uniform(120, 250) + rng.normal(0, 15, 3)))
    return join(parts)
