"""Render the tests' simulated woman, of person.json: as the guide asks, and as people do at home.

python -m training.photo.pictures SURVEYS
"""

import argparse
import json
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

from easefit.vision.outline import View
from training.photo.bodies import Shaper, make_shaper
from training.photo.camera import Camera
from training.photo.clothes import dress
from training.photo.mesh import Mesh, load_mesh
from training.photo.outfits import Drape, Outfit
from training.photo.painting import Palette, Photo, paint_body, photograph
from training.photo.people import People, draw_people
from training.photo.posing import Arms
from training.photo.sitters import Sitter, sitters_of
from training.photo.sittings import Sitting, stand

FOLDER = Path(__file__).parents[2] / "tests/vision/pictures"
SEED = 3
LARGER = {"height": 160.0, "weight": 105.0}
SPORTSWEAR = Outfit(
    top_slack=0.2,
    top_drape=0.1,
    hem=96,
    tucked=False,
    sleeve=0,
    sleeve_radius=0,
    leg_slack=0.15,
    leg=1.95,
    leg_radius=0,
    sole=0,
)
T_SHIRT = replace(
    SPORTSWEAR, top_slack=1.2, hem=82, sleeve=0.8, sleeve_radius=7, drape=Drape(0.76, 0.47, 20, 0, 0)
)
SHORT_HAIR = np.array([(0, y, 2, 7.5) for y in (-1.5, 1.5)])
ON_A_TABLE, ON_THE_FLOOR = Camera(240, 110, 5), Camera(190, 12, -18)


def sitting_in(mesh: Mesh, sitter: Sitter, outfit: Outfit, top: tuple[int, ...], camera: Camera) -> Sitting:
    skin, hair, cloth, bottom = np.array([(200, 145, 110), (45, 32, 25), top, (50, 55, 80)], float)
    palette = Palette(skin, hair, cloth, cloth, np.zeros((3, 2)), bottom)
    dressed, paint = (
        dress(mesh, sitter, outfit, np.random.default_rng(SEED)),
        paint_body(mesh, sitter, outfit, palette),
    )
    return Sitting(sitter, False, outfit, dressed, SHORT_HAIR, palette, paint, camera)


def take(mesh: Mesh, sitting: Sitting, view: View, arms: Arms, size: tuple[int, int]) -> Photo:
    down = np.linspace(0, 1, 2 * size[1])[:, None, None]
    shades = np.where(down < 0.74, (228, 226, 220) - 45 * down, (130, 112, 92) + 50 * down)
    room = Image.fromarray(np.uint8(shades.repeat(2 * size[0], axis=1)))
    figure = stand(mesh, sitting, view, arms, np.random.default_rng(SEED))
    return photograph(figure, replace(sitting.camera, facing=90 * (view == "side")), room, 0.84, -15)


def _sitter(shaper: Shaper, people: People, figures: dict[str, float], rng: np.random.Generator) -> Sitter:
    """With those figures, and the rest from whoever is nearest to them."""
    nearest = sum(np.log(people[name] / figure) ** 2 for name, figure in figures.items()).argmin()
    one = {name: np.array([figures.get(name, values[nearest])]) for name, values in people.items()}
    return next(sitters_of(shaper, one, rng))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("surveys", type=Path)
    mesh, rng = load_mesh(), np.random.default_rng(SEED)
    person = json.loads((FOLDER / "person.json").read_text())
    hers = {"height": person["height"], "weight": person["weight"], **person["measurements"]}
    people, shaper = (
        draw_people(parser.parse_args().surveys, "female", 5000, rng),
        make_shaper(mesh, "female"),
    )
    sitter, larger = (_sitter(shaper, people, figures, rng) for figures in (hers, LARGER))
    as_asked = sitting_in(mesh, sitter, SPORTSWEAR, (40, 110, 150), ON_A_TABLE)
    at_home = sitting_in(mesh, sitter, T_SHIRT, (170, 50, 45), ON_THE_FLOOR)
    for view, arms in (("front", "apart"), ("side", "hanging")):
        photo = take(mesh, as_asked, view, arms, (720, 960))
        photo.picture.save(FOLDER / f"{view}.jpg", quality=88)
        photo.mask.point(lambda value: 255 * (value > 127), "1").save(FOLDER / f"{view}-mask.png")
    others = {
        "front-at-home": (at_home, "front", "down"),
        "side-at-home": (at_home, "side", "down"),
        "front-holding": (as_asked, "front", "holding"),
        "side-of-another": (
            sitting_in(mesh, larger, SPORTSWEAR, (40, 110, 150), ON_A_TABLE),
            "side",
            "hanging",
        ),
    }
    for name, setting in others.items():
        take(mesh, *setting, (360, 480)).picture.save(FOLDER / f"{name}.jpg", quality=88)


if __name__ == "__main__":
    main()
