"""All that is kept of one view: where the body's edges lie, level by level. No pixels, and no face."""

from typing import Literal

import msgspec

View = Literal["front", "side"]

LEVELS = 100  # equal bands from the top of the figure to its lowest point: about 1.7 cm each
HEAD_LEVELS = 15  # a head is about 13% of a stature, and hair or a low camera adds to it
UNIT = 4000  # lengths are whole 1/4000ths of the figure's height: about 0.4 mm

# From the front, outward from the body's axis on each side: where the trunk or leg starts and ends,
# then where the arm does. From the side: the back, the front, and how much else is covered (an arm or leg).
EDGES: dict[View, int] = {"front": 8, "side": 3}
JOINTS = 6  # shoulders, elbows, wrists, hips, knees and ankles


class Outline(msgspec.Struct, frozen=True, kw_only=True):
    view: View
    from_photo: bool  # a photo's edges are less sharp than those of a silhouette that was sent as one
    head: tuple[int, ...]  # only the head's mean breadth in each 3 levels, to tell hair from height
    edges: tuple[tuple[int, ...], ...]  # (EDGES, levels below the head)
    # The rest is known of a photo alone.
    joints: tuple[int, ...] = ()  # for each of JOINTS pairs: how far below the crown, then how far apart
    doubt: float = 0  # the pose model's, about its mask
    tilt: float | None = None  # degrees that the camera pointed above the horizontal, if the phone said
    colours: tuple[tuple[int, ...], ...] = ()  # 3 shades of RGB at the chest, then 3 at the thighs
