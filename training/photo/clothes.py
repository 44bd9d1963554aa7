"""Dress a body by pushing its surface outward, and give it shoes."""

import numba
import numpy as np

from training.photo.mesh import STATURE, Indices, Mesh, Points
from training.photo.outfits import Outfit
from training.photo.sitters import Sitter


def dress(mesh: Mesh, sitter: Sitter, outfit: Outfit, rng: np.random.Generator) -> Points:
    body, (on_arm, from_arm), (on_leg, from_leg) = sitter.body, sitter.arm, sitter.leg
    z, normals = body[:, 2], surface_normals(body, mesh.faces)
    arm, leg = mesh.part("upperarm", "lowerarm", "wrist"), mesh.part("upperleg", "lowerleg")
    collar = np.clip((body[mesh.joint("neck01"), 2] - z) / 12 + 0.25, 0, 1)
    top = (1 - arm) * collar * (z > outfit.hem)
    sleeves = arm * (on_arm < outfit.sleeve) * collar
    legs = (1 - arm) * (z <= outfit.hem) * (on_leg < outfit.leg)
    folds = 1 + 0.35 * np.sin(body @ rng.normal(0, 0.2, (3, 3)).astype(np.float32) + rng.uniform(0, 6)).sum(1)
    blouse = outfit.tucked * rng.uniform(0, 1.5) * np.exp(-0.5 * ((z - outfit.hem - 6) / 4) ** 2)
    slack = (top * (1 + blouse) + sleeves) * outfit.top_slack
    slack += legs * outfit.leg_slack * np.clip((0.62 * STATURE - z) / 25, 0.3, 1)
    band = rng.normal(-0.15, 0.35) * np.exp(-0.5 * ((z - rng.uniform(0.54, 0.61) * STATURE) / 2) ** 2)
    feet = mesh.part("foot") * (outfit.sole > 0)
    dressed = body + normals * (slack * folds + (1 - arm) * band + feet)[:, None]
    dressed[:, 2] -= feet * (z < 2.5) * (outfit.sole - 1)
    for cover, offset, radius in (
        (leg * legs * (on_leg > 0.3), from_leg, outfit.leg_radius),
        (sleeves * np.clip((on_arm - 0.15) / 0.3, 0, 1), from_arm, outfit.sleeve_radius),
    ):
        reach = np.sqrt(np.einsum("pa,pa->p", offset, offset)) + 1e-3
        dressed += offset * (cover * np.maximum(radius / reach - 1, 0) * (reach > 1.5))[:, None]
    dressed = dressed.astype(np.float32)
    hanging = np.flatnonzero((arm < 0.3) & (z > outfit.hem) & (z < 0.76 * STATURE))
    hanging = hanging[hanging < mesh.joint("root")]
    _drape(dressed, hanging, outfit.top_drape, outfit.hem if outfit.tucked else -np.inf)
    return dressed


@numba.njit(fastmath=True)
def surface_normals(body: Points, faces: Indices) -> Points:
    normals = np.zeros_like(body)
    for face in range(len(faces)):
        i, j, k = faces[face, 0], faces[face, 1], faces[face, 2]
        for axis in range(3):
            a, b = (axis + 1) % 3, (axis + 2) % 3
            area = (body[j, a] - body[i, a]) * (body[k, b] - body[i, b])
            area -= (body[j, b] - body[i, b]) * (body[k, a] - body[i, a])
            normals[i, axis] += area
            normals[j, axis] += area
            normals[k, axis] += area
    return normals / (np.sqrt((normals**2).sum(axis=1)).reshape(-1, 1) + np.float32(1e-9))


@numba.njit(fastmath=True)
def _drape(body: Points, cloth: Indices, drape: float, belt: float) -> None:
    """Cloth hangs from whatever juts out above it, sloping inward a little, and gathers at a belt."""
    middle = (body[cloth, 1].min() + body[cloth, 1].max()) / 2
    radius = np.hypot(body[cloth, 0], body[cloth, 1] - middle)
    sector = ((np.arctan2(body[cloth, 0], body[cloth, 1] - middle) / np.pi + 1) * 15.999).astype(np.int64)
    widest, slope = np.full(32, -1e3), 0.05 + 0.25 * (1 - drape)
    for i in np.argsort(-body[cloth, 2]):
        z = body[cloth[i], 2]
        widest[sector[i]] = max(widest[sector[i]], radius[i] - slope * z)
        gap = (widest[sector[i]] + slope * z - radius[i]) * drape * min((z - belt) / 8, 1)
        body[cloth[i], 0] *= 1 + gap / radius[i]
        body[cloth[i], 1] += (body[cloth[i], 1] - middle) * gap / radius[i]
