"""Find a person's joints and silhouette with MediaPipe's pose landmark model: prepare, run, decode."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from easefit.body.measurements import Floats
from easefit.vision.sessions import session

SIZE = 256  # the model's input and mask
# Landmarks, as (left, right) of the person.
SHOULDERS, ELBOWS, WRISTS = [11, 12], [13, 14], [15, 16]
HIPS, KNEES, ANKLES = [23, 24], [25, 26], [27, 28]
CENTRE, REACH = 33, 34  # two extra landmarks, which give the square to crop next
UNCERTAIN_LOGIT = 2.8
MARGIN = 2.5  # MediaPipe's: the next square's side over the distance from CENTRE to REACH


@dataclass(frozen=True)
class Square:
    """A part of a picture, in its pixels. It may reach beyond the picture."""

    left: float
    top: float
    side: float


@dataclass(frozen=True)
class Pose:
    square: Square
    presence: float
    points: Floats  # (landmarks, 3): x, y and depth, in the picture's pixels
    visibility: Floats  # (landmarks,)
    logits: NDArray[np.float32]  # (SIZE, SIZE) over the square: above 0 is body
    pixels: NDArray[np.uint8]  # (SIZE, SIZE, RGB)

    def closer(self) -> Square:
        return _around(self.points)

    def rows(self, band: tuple[float, float]) -> slice:
        """The square's rows between two levels, of which 0 is the shoulders' and 1 the hips'."""
        shoulders, hips = (
            self.points[[SHOULDERS, HIPS], 1].mean(axis=1) - self.square.top
        ) / self.square.side
        return slice(*(max(round(SIZE * (shoulders + level * (hips - shoulders))), 0) for level in band))

    @property
    def doubt(self) -> float:
        """The mask's uncertain pixels over its body pixels: about 0.1 where a person stands out clearly."""
        return np.count_nonzero(np.abs(self.logits) < UNCERTAIN_LOGIT) / (
            np.count_nonzero(self.logits > 0) + 1
        )


def whole(picture: Image.Image) -> Square:
    side = max(picture.size)
    return Square((picture.width - side) / 2, (picture.height - side) / 2, side)


def cut(picture: Image.Image, square: Square) -> Image.Image:
    """The square at the model's size, black where it leaves the picture."""
    step, corner = square.side / SIZE, np.array([square.left, square.top])
    first = np.clip(np.ceil(-corner / step), 0, SIZE).astype(int)
    last = np.clip(np.floor((picture.size - corner) / step), 0, SIZE).astype(int)
    result = Image.new(picture.mode, (SIZE, SIZE))
    if (last > first).all():
        box = np.clip(corner + step * np.array([first, last]), 0, picture.size).ravel().tolist()
        part = picture.resize((last - first).tolist(), Image.Resampling.BILINEAR, tuple(box))
        result.paste(part, tuple(first.tolist()))
    return result


def detect_quickly(part: Image.Image, square: Square) -> tuple[float, Square]:
    """The presence score and the square around the person, from the lite model, which is three times as fast.

    `part` is the square, as `cut` gives it.
    """
    landmarks, presence = session("glance").run(["landmarks", "presence"], _prepare(np.asarray(part)))
    return float(presence.item()), _around(_points(landmarks, square))


def find_pose(picture: Image.Image, square: Square) -> Pose:
    pixels = np.asarray(cut(picture, square))
    landmarks, presence, mask = session("pose").run(["landmarks", "presence", "mask"], _prepare(pixels))
    return Pose(
        square=square,
        presence=float(presence.item()),
        points=_points(landmarks, square),
        visibility=(1 + np.tanh(landmarks.reshape(-1, 5)[:, 3] / 2)) / 2,
        logits=mask.reshape(SIZE, SIZE),
        pixels=pixels,
    )


def _prepare(pixels: NDArray[np.uint8]) -> dict[str, NDArray[np.float32]]:
    return {"picture": pixels[None] * np.float32(1 / 255)}


def _points(landmarks: NDArray[np.float32], square: Square) -> Floats:
    points: Floats = landmarks.reshape(-1, 5)[:, :3] * square.side / SIZE + np.array(
        [square.left, square.top, 0]
    )
    return points


def _around(points: Floats) -> Square:
    x, y = points[CENTRE, :2]
    side = max(MARGIN * float(np.hypot(*(points[REACH, :2] - (x, y)))), 16)
    return Square(x - side / 2, y - side / 2, side)
