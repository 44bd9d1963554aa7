"""Simulate people and trace their outlines. Each shard is a checkpoint: a second run makes only the missing.

python -m training.photo.simulate SURVEYS [--shards 130] [--seed 0]
"""

import argparse
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from easefit.vision.cutout import outline_of_photo
from easefit.vision.network import OUTPUTS, cues
from easefit.vision.outline import EDGES, Outline, View
from easefit.vision.photos import MOST_DOUBT, PRESENCE
from easefit.vision.pose import MARGIN, Square, find_pose
from easefit.vision.refusals import PhotoRefused
from easefit.vision.stance import check_joints
from easefit.vision.tracing import HALF, Mask, trace
from training.photo.bodies import Shaper, make_shaper
from training.photo.camera import Camera, draw_silhouette, soften
from training.photo.mesh import Mesh, load_mesh
from training.photo.outfits import STYLES
from training.photo.painting import Palette, draw_room, photograph
from training.photo.sitters import Sitter, draw_sitters
from training.photo.sittings import draw_sitting, draw_view
from training.photo.surfaces import Surface

WORK = Path(__file__).parent / "work"
PER_SEX = 100  # people in a shard
PIXELS = 400  # a silhouette's height: 4 rows to a level
# Each person sits once for photos, and twice for silhouettes, which cost less to make.
# Whoever cuts out their own silhouette has mostly followed the advice.
AT_HOME = {True: 0.85, False: 0.3}  # by whether it is a photo
STYLE_SHARES = {True: (0.2, 0.3, 0.32, 0.18), False: (0.85, 0.15, 0, 0)}  # by whether it is at home


def make_shard(shapers: list[Shaper], surveys: Path, rng: np.random.Generator) -> dict[str, np.ndarray]:
    columns = defaultdict(list)
    for shaper in shapers:
        for sitter in draw_sitters(shaper, surveys, PER_SEX, rng):
            for from_photo in (True, False, False):
                with suppress(PhotoRefused):  # the network never sees a photo that is refused
                    for name, value in _sit(shaper.tape.mesh, sitter, from_photo, rng).items():
                        columns[name].append(value)
    return {name: np.array(values) for name, values in columns.items()}


def _sit(mesh: Mesh, sitter: Sitter, from_photo: bool, rng: np.random.Generator) -> dict[str, object]:
    at_home = rng.random() < AT_HOME[from_photo]
    style = rng.choice(len(STYLES), p=STYLE_SHARES[at_home])
    sitting = draw_sitting(mesh, sitter, STYLES[style], at_home, rng)
    row = {name: np.float32(sitter.truth[name]) for name in ("height", *OUTPUTS)}
    row |= {"female": sitter.sex == "female", "from_photo": from_photo, "at_home": at_home, "style": style}
    row["loose"] = bool(sitting.outfit.drape) or sitting.outfit.top_slack > 1.2
    edge = rng.uniform(0.8, 1.8), rng.normal(0, 0.4), rng.uniform(0.1, 0.6)  # blur, swell, roughness
    for view in EDGES:
        figure, camera = draw_view(mesh, sitting, view, rng)
        if from_photo:
            outline = replace(
                _photo_outline(mesh, figure, camera, sitting.palette, view, rng), tilt=-camera.tilt
            )
        else:
            mask = _crop(soften(draw_silhouette(figure, camera, PIXELS), *edge, rng), view, rng)
            outline = trace(mask, view, from_photo=False)
        row |= {view: np.int16(outline.edges), f"{view}_cues": np.float32(cues(outline))}
        row[f"{view}_keystone"] = np.float32(camera.keystone)
    return row


def _photo_outline(
    mesh: Mesh, figure: Surface, camera: Camera, palette: Palette, view: View, rng: np.random.Generator
) -> Outline:
    """Through the pose model itself, so that the network learns its errors. Only the search is skipped."""
    room = draw_room((600, 640), rng.integers(0, 70), palette, rng)
    photo = photograph(figure, camera, room, rng.uniform(0.65, 0.92), rng.normal(0, 40))
    hips = photo.places[[mesh.joint("upperleg01.L"), mesh.joint("upperleg01.R")]].mean(axis=0)
    side = MARGIN * np.linalg.norm(photo.places - hips, axis=1).max() * rng.uniform(0.95, 1.15)
    pose = find_pose(photo.picture, Square(*(hips + side * rng.normal(-0.5, 0.02, 2)), side))
    if pose.presence < PRESENCE or pose.doubt > MOST_DOUBT:
        raise PhotoRefused("no_person", view)
    check_joints(pose, photo.picture.size, view)
    return outline_of_photo(pose, photo.picture.size, view)


def _crop(mask: Mask, view: View, rng: np.random.Generator) -> Mask:
    """The gate lets a crown, or the nearer foot of a side view, just leave the frame."""
    top, bottom = np.flatnonzero(mask.max(axis=1) > HALF)[[0, -1]]
    crown = rng.uniform(0, 0.015) * (rng.random() < 0.03)
    foot = rng.uniform(0, 0.06) * (view == "side" and rng.random() < 0.2)
    return mask[top + int(crown * PIXELS) if crown else 0 : bottom - int(foot * PIXELS) if foot else None]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("surveys", type=Path, help="the folder of ansur2.csv, ansur1988.csv and nhanes.csv")
    parser.add_argument("--shards", type=int, default=130)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=WORK / "shards")
    args = parser.parse_args()
    mesh = load_mesh()
    shapers = [make_shaper(mesh, "female"), make_shaper(mesh, "male")]
    args.out.mkdir(parents=True, exist_ok=True)
    for index in range(args.shards):
        path = args.out / f"{index:03}.npz"
        if not path.exists():
            with path.with_suffix(".part").open("wb") as file:
                np.savez(file, **make_shard(shapers, args.surveys, np.random.default_rng([args.seed, index])))
            path.with_suffix(".part").rename(path)
            print(path.name, flush=True)


if __name__ == "__main__":
    main()
