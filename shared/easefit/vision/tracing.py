"""Trace one figure's mask into an Outline, with edges placed to a fraction of a pixel."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from easefit.body.measurements import Floats
from easefit.vision.outline import HEAD_LEVELS, LEVELS, UNIT, Outline, View

type Mask = NDArray[np.uint8]  # (rows, columns): how much of each pixel is body, 0 to 255

HALF = 127.5
SLOTS = 6  # stretches of body kept per level: two legs, two hands, and a thumb each
NARROWEST = 0.003  # of the figure's height: a stretch under 5 mm is noise


def trace(mask: Mask, view: View, *, from_photo: bool) -> Outline:
    """The mask holds one figure, upright, and nothing else."""
    starts, ends = _stretches(mask)
    edges = _front(starts, ends) if view == "front" else _side(starts, ends)
    head = np.nansum(ends - starts, axis=1)[:HEAD_LEVELS].reshape(-1, 3).mean(axis=1)
    return Outline(
        view=view,
        from_photo=from_photo,
        head=tuple(np.rint(head * UNIT).astype(int).tolist()),
        edges=tuple(map(tuple, np.rint(edges[:, HEAD_LEVELS:] * UNIT).astype(int).tolist())),
    )


def _stretches(mask: Mask) -> tuple[Floats, Floats]:
    """Where each stretch of body starts and ends, in figure heights: (LEVELS, SLOTS), padded with NaN."""
    fullest = np.pad(mask.max(axis=1), 1).astype(float)
    first, last = np.flatnonzero(fullest > HALF)[[0, -1]]
    top = max(first - 1.5 + _crossing(fullest[first - 1], fullest[first]), 0)
    bottom = min(last - 0.5 + _crossing(fullest[last], fullest[last + 1]), len(mask))
    width, height = mask.shape[1], bottom - top
    bands = Image.fromarray(mask).resize((width, LEVELS), Image.Resampling.BOX, (0, top, width, bottom))
    cover = np.pad(np.asarray(bands, dtype=float), ((0, 0), (1, 1)))
    levels, columns = np.nonzero(np.diff(cover > HALF, axis=1))
    places = (columns + _crossing(cover[levels, columns], cover[levels, columns + 1])) / height
    levels, places = levels[::2], places.reshape(-1, 2)
    widths = places[:, 1] - places[:, 0]
    wide = widths > NARROWEST
    levels, places = levels[wide], places[wide]
    order = np.lexsort((-widths[wide], levels))  # the widest first within a level
    slots = np.arange(len(levels)) - np.searchsorted(levels, levels)
    kept = slots < SLOTS
    table = np.full((2, LEVELS, SLOTS), np.nan)
    table[:, levels[kept], slots[kept]] = places[order][kept].T
    return table[0], table[1]


def _crossing(before: Floats, after: Floats) -> Floats:
    return (HALF - before) / (after - before)


def _axis(starts: Floats, ends: Floats, upper: slice, lower: slice) -> Floats:
    """The line through the centres of area of two bands of levels, at every level: (LEVELS, 1)."""
    area, moment = np.nansum(ends - starts, axis=1), np.nansum(ends**2 - starts**2, axis=1) / 2
    levels = np.arange(LEVELS)
    (y0, x0), (y1, x1) = (
        (levels[band].mean(), moment[band].sum() / max(area[band].sum(), 1e-9)) for band in (upper, lower)
    )
    line: Floats = x0 + (levels[:, None] - y0) * (x1 - x0) / (y1 - y0)
    return line


def _front(starts: Floats, ends: Floats) -> Floats:
    axis = _axis(starts, ends, slice(8, 22), slice(64, 78))  # neck and shoulders; knees, below the hands
    right = _outward(starts - axis, ends - axis)
    left = _outward(axis - ends, axis - starts)
    return np.concatenate([left, right])


def _outward(starts: Floats, ends: Floats) -> Floats:
    """One half of the front view: the stretch nearest the axis, then the span of all beyond it."""
    near = np.where(ends > 2 * NARROWEST, starts, np.inf)
    first = near.argmin(axis=1)[:, None]
    found = np.isfinite(near).any(axis=1)
    start = np.take_along_axis(starts, first, 1)[:, 0]
    inner = np.where(found & (start > 0), start, 0)
    outer = np.where(found, np.take_along_axis(ends, first, 1)[:, 0], 0)
    beyond = starts > outer[:, None]
    arm_inner = np.where(beyond.any(axis=1), np.where(beyond, starts, np.inf).min(axis=1), outer)
    arm_outer = np.maximum(np.where(beyond, ends, 0).max(axis=1), outer)
    return np.array([inner, outer, arm_inner, arm_outer])


def _side(starts: Floats, ends: Floats) -> Floats:
    """Mirrored, if need be, so that the toes point to the right."""
    axis = _axis(starts, ends, slice(20, 36), slice(64, 84))  # chest; knees and calves
    back, front = np.nan_to_num([starts[:, 0] - axis[:, 0], ends[:, 0] - axis[:, 0]])
    other = np.nansum((ends - starts)[:, 1:], axis=1)
    shin, feet = np.median(back[80:88] + front[80:88]) / 2, slice(86, None)
    if front[feet].max() - shin < shin - back[feet].min():
        back, front = -front, -back
    return np.array([back, front, other])
