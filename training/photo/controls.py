"""The ways in which a mesh may be reshaped. Each is scaled so that 1 is a usual difference between people."""

import numpy as np

from training.photo.mesh import STATURE, Mesh, Points

ARM, LEG = ("upperarm01", "lowerarm01", "wrist"), ("upperleg01", "lowerleg01", "foot")
# Anny's own controls, with the size of a usual step. Those starting with "-" come in a left and a right.
ANNY = {
    "breast-dist-incr": 0.4,
    "breast-point-incr": 0.3,
    "breast-trans-up": 0.4,
    "breast-volume-vert-up": 0.4,
    "buttocks-volume-incr": 0.5,
    "pelvis-tone-incr": 0.5,
    "stomach-pregnant-incr": 0.2,
    "stomach-tone-incr": 0.5,
    "torso-muscle-dorsi-incr": 0.4,
    "torso-muscle-pectoral-incr": 0.4,
    "torso-vshape-incr": 0.3,
    "measure-bust-circ-incr": 0.3,
    "measure-underbust-circ-incr": 0.3,
    "measure-waist-circ-incr": 0.3,
    "measure-hips-circ-incr": 0.3,
    "measure-shoulder-dist-incr": 0.5,
    "measure-neck-circ-incr": 0.6,
    "measure-upperarm-length-incr": 0.4,
    "measure-lowerarm-length-incr": 0.4,
    "neck-double-incr": 0.4,
    "neck-back-scale-depth-incr": 0.4,
    "head-fat-incr": 0.4,
    "head-scale-horiz-incr": 0.3,
    "head-scale-depth-incr": 0.3,
    "-upperarm-shoulder-muscle-incr": 0.4,
    "-upperleg-fat-incr": 0.4,
    "-upperleg-scale-horiz-incr": 0.3,
    "-upperleg-scale-depth-incr": 0.3,
    "-leg-valgus-incr": 0.25,
    "-foot-scale-incr": 0.4,
    "-hand-scale-incr": 0.3,
}


def make_controls(mesh: Mesh, body: Points) -> Points:
    """(controls, points, 3), for bodies that resemble `body`."""
    own = [
        step * sum(mesh.control(side + name) for side in (("l", "r") if name[0] == "-" else ("",)))
        for name, step in ANNY.items()
    ]
    return np.array([*own, *_trunk(mesh, body), *_limbs(mesh, body)], np.float32)


def _trunk(mesh: Mesh, body: Points) -> list[Points]:
    """Bands that widen, deepen or rise. The arms go wherever their shoulder goes."""
    arm = mesh.part("upperarm", "lowerarm", "wrist")[:, None]
    shoulders = np.where(body[:, :1] > 0, *(body[mesh.joint(f"upperarm01.{side}")] for side in "LR"))
    x, y, z = ((1 - arm) * body + arm * shoulders).T
    y = y - body[mesh.joint("root"), 1] + 3  # the trunk's middle is about 3 cm before the root
    zero = np.zeros_like(x)
    fields = []
    bands = [(level, 0.03, 0.025) for level in np.arange(0.46, 0.82, 0.04)]
    for level, spread, step in [*bands, (0.52, 0.08, 0.05), (0.62, 0.08, 0.05), (0.72, 0.07, 0.05)]:
        band = step * _bell(z / STATURE, level, spread)
        fields += [
            np.column_stack([band * x, zero, zero]),
            np.column_stack([zero, 1.5 * band * np.minimum(y, 0), zero]),
            np.column_stack([zero, band * np.maximum(y, 0), zero]),
            # A squarer or rounder section: the same breadth and depth, another girth.
            np.column_stack([zero, 0.7 * band * y * np.minimum((x / 13) ** 2, 1.5), zero]),
        ]
    for level, spread in ((0.28, 0.1), *((level, 0.05) for level in np.arange(0.46, 0.9, 0.06)), (0.55, 0.2)):
        fields.append(np.column_stack([zero, zero, 16 * spread * _bell(z / STATURE, level, spread)]))
    fields.append(np.column_stack([zero, zero, 0.01 * z]))
    return fields


def _limbs(mesh: Mesh, body: Points) -> list[Points]:
    """Stretches of arm and leg that thicken about their bones."""
    fields = []
    for chain, part in (
        (LEG, mesh.part("upperleg", "lowerleg")),
        (ARM, mesh.part("upperarm", "lowerarm")),
    ):
        along, outward = about_limb(mesh, body, chain)
        for place, spread, step in (*((p, 0.3, 0.04) for p in (0.25, 0.7, 1, 1.35, 1.9)), (0.6, 0.8, 0.06)):
            fields.append((step * part * _bell(along, place, spread))[:, None] * outward)
    return fields


def about_limb(mesh: Mesh, body: Points, chain: tuple[str, str, str]) -> tuple[Points, Points]:
    """Each point's place along a pair of two-boned limbs (0 to 2), and its offset from the bones."""
    mirror = np.where(body[:, :1] < 0, np.float32([-1, 1, 1]), np.float32(1))
    points = body * mirror
    top, middle, end = (body[mesh.joint(f"{bone}.L")] for bone in chain)
    upper, lower = middle - top, end - middle
    first = np.clip((points - top) @ upper / (upper @ upper), 0, 1)
    second = np.clip((points - middle) @ lower / (lower @ lower), 0, 1)
    return first + second, (points - top - first[:, None] * upper - second[:, None] * lower) * mirror


def _bell(values: Points, centre: float, spread: float) -> Points:
    return np.exp(-0.5 * ((values - centre) / spread) ** 2)
