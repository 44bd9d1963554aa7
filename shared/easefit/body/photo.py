"""What photos said of a body. The vision package makes it, and the estimate conditions on it."""

from typing import Literal

import msgspec

from easefit.body.measurements import Sex, Shape

Obstacle = Literal["arms", "clothes", "camera"]


class Measured(msgspec.Struct, frozen=True):
    cm: float
    sd: float


class PhotoReading(msgspec.Struct, frozen=True, kw_only=True):
    """The photo model's posterior. It already includes the sex, height and weight that it was told."""

    sex: Sex | None
    height: float | None
    weight: float | None
    measurements: dict[str, Measured]  # by the names in MEASUREMENTS; empty without a height
    correlation: list[list[float]]  # of their errors, in the same order
    shape: dict[Shape, float]
    hidden_by: list[Obstacle] = []  # what kept the photos from showing more
    from_photo: bool = False  # rather than from silhouettes
