"""Stand a body as people stand for such a photo."""

from typing import Literal

import numba
import numpy as np

from easefit.body.measurements import Floats
from easefit.vision.outline import View
from training.photo.mesh import BONES, Mesh, Points

type Arms = Literal["apart", "hanging", "down", "on hips", "clasped", "phone", "holding"]
# Where the upper arm and the forearm point, as (outward, backward, upward).
BENT = {
    "on hips": ((0.65, 0.3, -1), (-0.6, -0.4, -0.7)),
    "clasped": ((0.15, -0.12, -1), (-0.6, -0.6, -1)),
    "phone": ((0.2, -0.35, -1), (-0.45, -0.7, 0.8)),
    "holding": ((0.25, -0.15, -1), (-0.25, -0.8, 0.45)),
}


def draw_arms(view: View, at_home: bool, rng: np.random.Generator) -> Arms:
    """ "Hanging" arms just clear the hips, and arms that are "down" rest on the body."""
    if view == "side":
        shares = {"down": 0.75, "apart": 0.2, "clasped": 0.05} if at_home else {"hanging": 0.7, "apart": 0.3}
    else:
        shares = {"down": 0.5, "apart": 0.4, "on hips": 0.03, "clasped": 0.03, "phone": 0.04}
    return rng.choice(list(shares), p=list(shares.values())) if at_home or view == "side" else "apart"


def pose_body(
    mesh: Mesh, body: Points, view: View, arms: Arms, breadths: tuple[float, float], rng: np.random.Generator
) -> Points:
    """Linear blend skinning, with the lower foot on the floor. `breadths` are the waist's and the hip's."""
    joints = {bone: body[mesh.joint(bone)] for bone in BONES}
    lean = rng.normal(0, 2.5)
    turns = {
        "root": _turn(lean + rng.normal(0, 2.5), rng.normal(0, 0.8), 0),
        "spine03": _turn(lean * 0.6 + rng.normal(0, 2.5), rng.normal(0, 1), rng.normal(0, 1.5)),
        "spine01": _turn(rng.normal(0, 4), rng.normal(0, 1), rng.normal(0, 2)),
        "neck01": _turn(rng.normal(2, 7), rng.normal(0, 1.5), 0),
        "head": _turn(rng.normal(0, 6), rng.normal(0, 2.5), rng.normal(0, 6)),
    }
    shoulder, (waist, hip) = joints["upperarm01.L"][0], breadths
    spread = np.degrees(np.arctan2(hip / 2 + 5 - shoulder, 50))  # all angles are in degrees
    spread += 2 + min(rng.gamma(2, 8), 60) if arms == "apart" else rng.uniform(0, 5)
    swing, elbow, splay = rng.normal(0, 4), rng.uniform(0, 18), 2
    if arms in ("down", "phone"):
        forearm = spread - rng.uniform(1, 6)
        spread = max(np.degrees(np.arctan2(waist / 2 + rng.uniform(2, 6) - shoulder, 29)), forearm)
        swing, elbow, splay = rng.normal(-2, 6), rng.uniform(0, 32), 2 * (forearm - spread)
    stance = rng.gamma(3, 1.9) - 2.5 if arms == "apart" else rng.uniform(-2.5, 4)
    if arms == "down" and view == "front":
        stance = rng.gamma(2, 1.7) - 3
    bent = {"phone": [rng.choice(["L", "R"])]}.get(arms, "LR" if arms in BENT else "")
    shrug, hunch, toes, knee = rng.normal(0, 4), rng.normal(-2, 5), rng.normal(7, 7), rng.normal(2, 3)
    legs_lean = rng.normal(2.5, 2)
    for side, sign in (("L", 1), ("R", -1)):
        out, forward = spread + rng.normal(0, 2), swing + rng.normal(0, 2.5)
        apart, back = stance + rng.normal(0, 0.7), legs_lean + rng.normal(0, 1.2)
        turns[f"clavicle.{side}"] = turns["spine01"] @ _turn(0, -sign * (shrug + out / 8 - 7), sign * hunch)
        for bone, end, sideways, ahead in (
            ("upperarm01", "lowerarm01", out, forward),
            ("lowerarm01", "wrist", out + rng.normal(splay, 4), forward + elbow),
            ("upperleg01", "lowerleg01", apart, knee - back + 2),
            ("lowerleg01", "foot", apart + rng.normal(0, 1), -knee - back),
        ):
            rest = joints[f"{end}.{side}"] - joints[f"{bone}.{side}"]
            aim = np.array([sign * np.tan(np.radians(min(sideways, 80))), -np.tan(np.radians(ahead)), -1])
            if side in bent and "arm" in bone:
                aim = (BENT[arms][bone == "lowerarm01"] + rng.normal(0, 0.12, 3)) * (sign, 1, 1)
            turns[f"{bone}.{side}"] = _aim(rest, aim)
        turns[f"wrist.{side}"] = _turn(*rng.normal(0, [10, 10, 30])) @ turns[f"lowerarm01.{side}"]
        turns[f"foot.{side}"] = _turn(0, 0, sign * (toes + rng.normal(0, 3)))
    posed = _skin(mesh, body, joints, turns)
    posed[:, 2] -= posed[:, 2].min()
    return posed


def _skin(mesh: Mesh, body: Points, joints: dict[str, Points], turns: dict[str, Floats]) -> Points:
    moves: dict[str, Floats] = {}
    for bone, parent in BONES.items():
        joint, move = joints[bone], np.empty((3, 4))
        placed = joint if parent is None else moves[parent][:, :3] @ joint + moves[parent][:, 3]
        move[:, :3], move[:, 3] = turns[bone], placed - turns[bone] @ joint
        moves[bone] = move
    blend = (mesh.skin @ np.array(list(moves.values()), np.float32).reshape(-1, 12)).T.reshape(3, 4, -1)
    x, y, z = body.T
    return np.array([row[0] * x + row[1] * y + row[2] * z + row[3] for row in blend]).T


@numba.njit
def _turn(forward: float, sideways: float, about: float) -> Floats:
    """The matrix of a rotation vector, by Rodrigues' formula."""
    size = np.sqrt(forward**2 + sideways**2 + about**2) + 1e-9
    x, y, z, angle = forward / size, sideways / size, about / size, np.radians(size)
    axis, cross = np.array([x, y, z]), np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    return np.cos(angle) * np.eye(3) + np.sin(angle) * cross + (1 - np.cos(angle)) * np.outer(axis, axis)


@numba.njit
def _aim(rest: Points, aim: Floats) -> Floats:
    axis = np.cross(rest, aim)
    size = np.sqrt((axis**2).sum()) + 1e-9
    x, y, z = axis / size * np.degrees(np.arctan2(size, (rest * aim).sum()))
    return _turn(x, y, z)
