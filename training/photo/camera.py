"""Look at a posed body through a phone, and draw its silhouette."""

from dataclasses import dataclass, replace

import numba
import numpy as np
from PIL import Image, ImageFilter
from scipy.spatial.transform import Rotation

from easefit.body.measurements import Floats
from easefit.vision.outline import View
from easefit.vision.tracing import Mask
from training.photo.mesh import Indices
from training.photo.surfaces import Surface


@dataclass(frozen=True)
class Camera:
    """Lengths are in cm and angles in degrees."""

    distance: float
    height: float
    tilt: float  # down from level
    roll: float = 0
    yaw: float = 0  # how far off the middle of the picture the person stands
    facing: float = 0  # how far the person has turned from the camera

    @property
    def keystone(self) -> float:
        """The log of how much larger the feet are drawn than the head, for a person of 170 cm."""
        tilt = np.radians(self.tilt)
        head, feet = (self.distance * np.cos(tilt) + (self.height - z) * np.sin(tilt) for z in (170, 0))
        return float(np.log(head / feet))


def draw_camera(at_home: bool, rng: np.random.Generator) -> Camera:
    """On a table or in a friend's hands, and at home on the floor or a chair too; aimed, or upright."""
    distance, height = min(140 + rng.gamma(2, 35), 400), rng.uniform(60, 155)
    if at_home:
        distance = min(115 + rng.gamma(2.2, 40), 400)
        height = rng.uniform(*[(5, 20), (20, 70), (70, 175)][rng.choice(3, p=[0.38, 0.22, 0.4])])
    aimed = np.degrees(np.arctan2(height - 88, distance))
    tilt = aimed * rng.uniform(0.3, 1.1) + rng.normal(0, 5 if at_home else 4)
    return Camera(distance, height, tilt, rng.normal(0, 2 if at_home else 1.2))


def draw_facing(camera: Camera, view: View, at_home: bool, rng: np.random.Generator) -> Camera:
    """The camera, once the person has taken their place for this view."""
    turned = 0 if view == "front" else rng.choice([-90, 90])
    if not at_home:
        return replace(camera, facing=turned + rng.normal(0, 4 if view == "front" else 5))
    return replace(
        camera,
        distance=camera.distance * np.exp(rng.normal(0, 0.06)),
        yaw=rng.normal(0, 6),
        facing=turned + rng.normal(0, 7 if view == "front" else 9),
    )


def project(points: Floats, camera: Camera) -> Floats:
    """(points, 3): rightward and downward on a screen 1 from the lens, and depth."""
    look = Rotation.from_euler("zxy", [camera.yaw, camera.tilt, camera.roll], degrees=True).as_matrix()
    turn = Rotation.from_euler("z", camera.facing, degrees=True).as_matrix()
    x, depth, z = look @ turn @ points.T + (look @ [0, camera.distance, -camera.height])[:, None]
    return np.array([x / depth, -z / depth, depth]).T


def draw_silhouette(figure: Surface, camera: Camera, pixels: int) -> Image.Image:
    """A white figure about `pixels` tall."""
    seen = project(figure.points, camera).T[:2]
    points = (seen - seen.min(axis=1, keepdims=True)) * (pixels / np.ptp(seen[1])) + 0.03 * pixels
    width, height = points.max(axis=1) + 0.03 * pixels
    return Image.fromarray(_fill(points.T.copy(), figure.faces, int(height), int(width)))


def soften(picture: Image.Image, blur: float, swell: float, rough: float, rng: np.random.Generator) -> Mask:
    """What a segmenter makes of a figure: narrow gaps close, and the edge swells and wanders. In pixels."""
    cover = np.asarray(picture.filter(ImageFilter.GaussianBlur(blur)), np.float32) / 255
    knots = rng.normal(swell, rough, (rng.integers(8, 28), rng.integers(4, 12))).astype(np.float32)
    shift = np.asarray(Image.fromarray(knots).resize(picture.size, Image.Resampling.BILINEAR))
    # A blurred edge falls by 0.4 / blur for each pixel, so moving the threshold moves the edge.
    threshold = np.clip(0.5 - shift * (0.4 / blur), 0.12, 0.88)
    return np.clip((cover - threshold) * 1100 + 128, 0, 255).astype(np.uint8)


@numba.njit(fastmath=True)
def _fill(points: Floats, faces: Indices, height: int, width: int) -> Mask:
    mask = np.zeros((height, width), np.uint8)
    for face in range(len(faces)):
        ax, ay = points[faces[face, 0], 0] - 0.5, points[faces[face, 0], 1] - 0.5
        bx, by = points[faces[face, 1], 0] - 0.5, points[faces[face, 1], 1] - 0.5
        cx, cy = points[faces[face, 2], 0] - 0.5, points[faces[face, 2], 1] - 0.5
        if (bx - ax) * (cy - ay) - (by - ay) * (cx - ax) > 0:  # it faces away, and another covers it
            continue
        for y in range(int(min(ay, by, cy)) + 1, int(max(ay, by, cy)) + 1):
            for x in range(int(min(ax, bx, cx)) + 1, int(max(ax, bx, cx)) + 1):
                if (
                    (bx - ax) * (y - ay) <= (by - ay) * (x - ax)
                    and (cx - bx) * (y - by) <= (cy - by) * (x - bx)
                    and (ax - cx) * (y - cy) <= (ay - cy) * (x - cx)
                ):
                    mask[y, x] = 255
    return mask
