"""From a person who was found in a photo to their outline, with their joints and their clothes' colours."""

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray
from PIL import Image

from easefit.vision import pose as marks
from easefit.vision.figures import find_figure
from easefit.vision.gate import check_framing
from easefit.vision.outline import UNIT, Outline, View
from easefit.vision.pose import SIZE, Pose
from easefit.vision.refusals import PhotoRefused
from easefit.vision.tracing import Mask, trace

BORDER = 3  # pixels
ZOOM = 2  # the mask is enlarged by this before it is traced
PAIRS = [marks.SHOULDERS, marks.ELBOWS, marks.WRISTS, marks.HIPS, marks.KNEES, marks.ANKLES]
CHEST, THIGHS = (0.25, 0.8), (1.2, 1.7)  # below the shoulders, where the hips are 1
FEWEST_PIXELS, ENOUGH_PIXELS = 30, 300  # for a band's colours


def outline_of_photo(pose: Pose, picture_size: tuple[int, int], view: View) -> Outline:
    step, corner = pose.square.side / SIZE, np.array([pose.square.left, pose.square.top])
    first = np.ceil(-corner / step)  # the mask is cut to the picture, and to the columns around the person
    last = np.floor((picture_size - corner) / step)
    columns = np.flatnonzero((pose.logits > 0).any(axis=0))
    left, top = np.maximum(first, np.array([max(columns[0] - BORDER, 0), 0])).astype(int)
    right, bottom = np.minimum(last, np.array([columns[-1] + BORDER + 1, SIZE])).astype(int)
    logits, origin = pose.logits[top:bottom, left:right], corner + step * np.array([left, top])
    if not logits.size:
        raise PhotoRefused("no_person", view)
    figure, box = find_figure(_enlarged(logits), view)
    outline = trace(figure, view, from_photo=True)
    check_framing(figure, box, outline)
    x, y = ((pose.points[PAIRS, :2] - origin) * ZOOM / step).transpose(2, 0, 1)  # (pairs, left and right)
    joints = np.column_stack([y.mean(axis=1) - box.top, np.ptp(x, axis=1)]) * UNIT / box.height
    return replace(
        outline,
        joints=tuple(np.rint(joints).astype(int).ravel().tolist()),
        doubt=round(float(pose.doubt), 3),
        colours=_colours(pose),
    )


def _enlarged(logits: NDArray[np.float32]) -> Mask:
    small = Image.fromarray(logits.clip(-12, 12))
    fine = np.asarray(small.resize((ZOOM * small.width, ZOOM * small.height), Image.Resampling.BILINEAR))
    mask: Mask = (128 + 40 * fine).clip(0, 255).astype(np.uint8)
    return mask


def _colours(pose: Pose) -> tuple[tuple[int, ...], ...]:
    """For each band, the mean colours of its darkest, middle and lightest thirds."""
    colours = []
    for rows in (pose.rows(CHEST), pose.rows(THIGHS)):
        pixels = pose.pixels[rows][pose.logits[rows] > marks.UNCERTAIN_LOGIT]
        if len(pixels) < FEWEST_PIXELS:
            return ()
        pixels = pixels[:: 1 + len(pixels) // ENOUGH_PIXELS]
        thirds = np.array_split(pixels[np.argsort(pixels.sum(axis=1))], 3)
        colours.append(tuple(round(channel) for third in thirds for channel in third.mean(axis=0).tolist()))
    return tuple(colours)
