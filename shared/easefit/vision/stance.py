"""Refuse a photo by where its joints lie. Lengths are in spines: from the shoulders down to the hips."""

import numpy as np

from easefit.body.measurements import Floats
from easefit.vision import pose as marks
from easefit.vision.occlusion import has_level_edge, is_edge_guessed
from easefit.vision.outline import View
from easefit.vision.pose import SIZE, Pose
from easefit.vision.refusals import PhotoRefused

SMALLEST = 0.35  # of the picture's height
# The shoulders are about 0.65 apart from the front, and 0.45 at half a turn to the side.
FRONT_ON, SIDE_ON = 0.42, 0.4
HOLDING = 0.2  # a hanging wrist is about 0.45 below its elbow, and one on the hip 0.3


def check_joints(pose: Pose, size: tuple[int, int], view: View) -> None:
    shoulders, hips = _middle(pose, marks.SHOULDERS), _middle(pose, marks.HIPS)
    across, spine = hips - shoulders
    if spine <= 2 * abs(across):
        raise PhotoRefused("not_upright", view)
    if code := _framing_refusal(pose, size[1], spine) or _stance_refusal(pose, view, spine):
        raise PhotoRefused(code, view)


def _framing_refusal(pose: Pose, picture_height: int, spine: float) -> str | None:
    shoulders, hips = _middle(pose, marks.SHOULDERS)[1], _middle(pose, marks.HIPS)[1]
    # The mask finds the feet more surely than the joints do, which a long skirt or wide trousers can mislead.
    soles = pose.square.top + np.flatnonzero((pose.logits > 0).any(axis=1))[-1] * pose.square.side / SIZE
    unseen = pose.visibility[marks.ANKLES].max() < 0.3 and picture_height - soles < 0.15 * spine
    if unseen or pose.points[marks.ANKLES, 1].max() > min(picture_height, soles + 0.3 * spine):
        return "feet_cut_off"
    if shoulders < 0.35 * spine:  # a head and neck are about 0.6, and less from the floor
        return "head_cut_off"
    if soles - hips < 1.1 * spine:  # sitting or crouching
        return "not_upright"
    if soles - shoulders < 0.82 * SMALLEST * picture_height:  # that share of a stature lies between them
        return "too_far"
    return None


def _stance_refusal(pose: Pose, view: View, spine: float) -> str | None:
    across, _, depth = np.subtract(*pose.points[marks.SHOULDERS]) / spine
    breadth = abs(across)  # the model can take a shaded face for a back, and the outline is the same
    if view == "side" and breadth > SIDE_ON:
        return "not_side_on"
    if view == "front" and (breadth < FRONT_ON or abs(depth) > 2 * breadth):
        return "not_facing_camera"
    outward, drop = ((pose.points[marks.WRISTS] - pose.points[marks.SHOULDERS])[:, :2] / spine).T
    outward = outward * [1, -1] * np.sign(across)
    if view == "side":
        return "arms_raised" if (drop[pose.visibility[marks.WRISTS] > 0.5] < 0.15).any() else None
    forearms = (pose.points[marks.WRISTS, 1] - pose.points[marks.ELBOWS, 1]) / spine
    before_trunk = (forearms < HOLDING) & (outward < 0.4)
    if (drop[~before_trunk] < 0).any() or (drop < -0.5).any():
        return "arms_raised"
    if before_trunk.all():
        return "arms_touching_body" if (outward < -breadth / 2).all() else "body_hidden"
    # One hand before the chest may hold only a phone, for a mirror, which hides no edge.
    is_hidden = (before_trunk.any() and has_level_edge(pose)) or is_edge_guessed(pose)
    return "body_hidden" if is_hidden else None


def _middle(pose: Pose, pair: list[int]) -> Floats:
    middle: Floats = pose.points[pair, :2].mean(axis=0)
    return middle
