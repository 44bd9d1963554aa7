"""Signs that something stands before the chest. The pose model's mask just guesses the body behind."""

import numpy as np

from easefit.vision import pose as marks
from easefit.vision.pose import SIZE, Pose

CHEST = (0.1, 0.8)  # below the shoulders, where the hips are 1
STEP = 3  # pixels either side of an edge
FAINT, SHARP = 4, 25  # differences of colour, out of 255


def is_edge_guessed(pose: Pose) -> bool:
    """Whether, along much of the chest, the picture shows no edge on either side where the mask has one."""
    rows = np.arange(SIZE)[pose.rows(CHEST)]
    body = pose.logits[rows] > 0
    edges = np.array([body.argmax(axis=1), SIZE - 1 - body[:, ::-1].argmax(axis=1)])  # (sides, rows)
    across = pose.pixels[rows[:, None], (edges[..., None] + np.arange(-STEP, STEP + 1)).clip(0, SIZE - 1)]
    return bool(len(rows) and (np.ptp(across, axis=2).max(axis=(0, 2)) <= FAINT).mean() > 0.3)


def has_level_edge(pose: Pose) -> bool:
    """Whether a straight edge crosses the chest from one shoulder to the other, as a board's does."""
    left, right = np.sort((pose.points[marks.SHOULDERS, 0] - pose.square.left) * SIZE / pose.square.side)
    margin = (right - left) / 8
    chest = pose.pixels[pose.rows(CHEST), max(int(left + margin), 0) : int(right - margin)].astype(np.int16)
    change = chest[STEP:] - chest[:-STEP]
    steps = np.abs(change).max(axis=2) > SHARP
    return bool(steps.size and steps.mean(axis=1).max() > 0.9)
