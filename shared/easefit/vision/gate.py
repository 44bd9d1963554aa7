"""The quality gate on a figure's outline, whether it came from a photo or was sent as a silhouette.

Lengths are shares of the figure's height. The limits were set by eye, wide enough to pass
over 99% of simulated people who stand as asked, and about 95% of those at home.
"""

import numpy as np

from easefit.body.measurements import Floats
from easefit.vision.figures import Box
from easefit.vision.outline import HEAD_LEVELS, UNIT, Outline
from easefit.vision.refusals import PhotoRefused
from easefit.vision.tracing import HALF, Mask

FEWEST_PIXELS = 200  # of height: a pixel is then nearly 1 cm
TOUCH = 0.05  # a crown, sole or fingertip may rest on the frame's edge along this much
TOUCH_SIDE_ON = 0.14  # a crown is longer than it is wide
FOOT = 1.3  # side on, a foot is at least this much longer than the ankle is deep
ARM_GAP = 0.003
LEAN = 0.2  # sideways for each unit of height: about 11 degrees


def check_framing(mask: Mask, box: Box, outline: Outline) -> None:
    def touch(edge: Mask) -> float:
        return np.count_nonzero(edge > HALF) / box.height

    # Side on, a crown or the nearer foot often leaves the frame, and the network is trained for that.
    # A photo gets no such allowance, since the pose model's mask is unreliable at the frame's edge.
    view, lenient = outline.view, outline.view == "side" and not outline.from_photo
    top, bottom, sides = touch(mask[0]), touch(mask[-1]), max(touch(mask[:, 0]), touch(mask[:, -1]))
    if min(top, bottom) > 0.3:
        raise PhotoRefused("no_person", view)
    if top > (TOUCH_SIDE_ON if lenient and _has_neck(outline) else TOUCH):
        raise PhotoRefused("head_cut_off", view)
    if bottom > (TOUCH if view == "front" else TOUCH / 2) and not (lenient and _has_foot(outline)):
        raise PhotoRefused("feet_cut_off", view)
    if sides > 2 * TOUCH:
        raise PhotoRefused("body_cut_off", view)
    if box.right - box.left > 1.5 * box.height or abs(_lean(mask, box)) > LEAN:
        raise PhotoRefused("not_upright", view)
    if box.height < FEWEST_PIXELS:
        raise PhotoRefused("too_far" if len(mask) > 1.5 * FEWEST_PIXELS else "image_too_small", view)


def check_stance(outline: Outline) -> None:
    """For a silhouette. A photo's stance is judged by its joints."""
    code = _front_refusal(outline) if outline.view == "front" else _side_refusal(outline)
    if code:
        raise PhotoRefused(code, outline.view)


def arms_hide_waist(front: Outline) -> bool:
    halves = _edges(front).reshape(2, 4, -1)[..., _levels(32, 44)]
    return bool(((halves[:, 2] - halves[:, 1]) > ARM_GAP).any(axis=0).sum() < 3)


def _lean(mask: Mask, box: Box) -> float:
    rows, columns = np.nonzero(mask[box.top : box.bottom : 4, box.left : box.right : 4] > HALF)
    if len(rows) < 2:
        return 0
    return float(np.cov(rows, columns)[0, 1] / (rows.var() + 1))


def _front_refusal(outline: Outline) -> str | None:
    left, right = _edges(outline).reshape(2, 4, -1)
    inner, outer, _, span = left + right
    trunk, head = outer - inner, np.array(outline.head) / UNIT
    if not 0.09 < np.median(trunk[_levels(38, 52)]) < 0.55 or trunk[_levels(20, 80)].min() < 0.02:
        return "no_person"
    if span[_levels(15, 22)].max() > 0.8 or (head[1:3].max() > 0.2 and span[0] > 0.3):
        return "arms_raised" if np.median(trunk[_levels(85, 95)]) < 0.2 else "no_person"
    if not 0.05 < head[1:3].max() < 0.2:
        return "no_person"
    if span[_levels(18, 30)].max() < max(0.2, 1.65 * head[1:3].max()):
        return "not_facing_camera"
    if (
        inner[_levels(15, 30)].min() > 0
        or np.median(trunk[_levels(72, 84)]) > 1.5 * trunk[_levels(22, 50)].max()
    ):
        return "not_upright"
    return None


def _side_refusal(outline: Outline) -> str | None:
    back, front, other = _edges(outline)
    depth, head = front - back, np.array(outline.head) / UNIT
    if not 0.07 < np.median(depth[_levels(30, 52)]) < 0.4 or depth[_levels(20, 80)].min() < 0.02:
        return "no_person"
    if not 0.05 < head[1:3].max() < 0.25:
        return "no_person"
    if not (_has_neck(outline) or _has_foot(outline)):
        return "no_person"
    if np.median(depth[_levels(20, 36)]) < 0.65 * np.median(depth[_levels(68, 82)]):
        return "not_upright"
    if depth[_levels(15, 36)].max() > 0.42:
        return "arms_raised"
    shoulders = depth[_levels(19, 24)].max()
    if shoulders > max(0.21, 2.1 * head[1:3].max()) or np.median(other[_levels(36, 48)]) > 0.06:
        return "not_side_on"
    return None


def _has_neck(outline: Outline) -> bool:
    neck = min(outline.head[-1], outline.edges[1][0] - outline.edges[0][0])
    return neck < 0.95 * max(outline.head[:3])


def _has_foot(outline: Outline) -> bool:
    back, front, _ = _edges(outline)[:, _levels(78, 100)]
    depth = front - back
    return bool((depth / np.maximum(np.minimum.accumulate(depth), 1e-3))[-14:].max() > FOOT)


def _edges(outline: Outline) -> Floats:
    edges: Floats = np.array(outline.edges) / UNIT
    return edges


def _levels(first: int, end: int) -> slice:
    return slice(first - HEAD_LEVELS, end - HEAD_LEVELS)
