"""Simulated home photos, from the JPEG to what the shopper is told, against the estimate without photos.

python -m benchmarks.photos.simulated SURVEYS

Needs training/photo/requirements.txt. The outlines are kept in training/photo/work/, so a second run only
scores the shipped model again.
"""

import argparse
import io
import pickle
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from benchmarks.photos.home import refusal_of, with_photos
from benchmarks.photos.scores import GIRTHS, Z90, reported
from easefit.body.answers import Body
from easefit.body.measurements import SEXES, Floats
from easefit.vision.outline import Outline, View
from easefit.vision.refusals import PhotoRefused
from easefit.vision.views import read_view
from training.photo.bodies import make_shaper
from training.photo.camera import draw_camera
from training.photo.mesh import Mesh, load_mesh
from training.photo.outfits import STYLES, Style
from training.photo.painting import draw_room, photograph
from training.photo.posing import Arms
from training.photo.simulate import WORK
from training.photo.sitters import Sitter, draw_sitters
from training.photo.sittings import Sitting, draw_sitting, draw_view

PER_SEX = 600
SEED = 2027  # no shard's
KEPT = WORK / "home.pickle"
PLAINLY = 1.25  # times another's BMI


@dataclass(frozen=True)
class Visit:
    """Each view is an outline, or the code of its refusal."""

    told: Body
    truth: Floats
    style: Style
    front: Outline | str
    side: Outline | str
    again: Outline | str  # another front view, from another place and with the arms held anew
    holding: Outline | str | None  # a board

    @property
    def bmi(self) -> float:
        return 1e4 * self.told.weight / self.told.tape["height"] ** 2


def draw_visit(mesh: Mesh, sitter: Sitter, number: int, rng: np.random.Generator) -> Visit:
    style, truth = STYLES[number % len(STYLES)], sitter.truth
    sitting = draw_sitting(mesh, sitter, style, True, rng)
    room = draw_room((900, 1200), rng.integers(0, 70), sitting.palette, rng)

    def take(sitting: Sitting, view: View, arms: Arms | None = None) -> Outline | str:
        figure, camera = draw_view(mesh, sitting, view, rng, arms)
        photo = photograph(figure, camera, room, rng.uniform(0.55, 0.92), rng.normal(0, 40))
        photo.picture.save(file := io.BytesIO(), "JPEG")
        try:
            return read_view(file.getvalue(), view, silhouette=False)
        except PhotoRefused as refusal:
            return refusal.code

    height, weight = truth["height"] * rng.normal(1, 0.01), truth["weight"] * rng.normal(1, 0.025)
    moved = Sitting(**vars(sitting) | {"camera": draw_camera(True, rng)})
    return Visit(
        told=Body(sex=sitter.sex, age=truth["age"], weight=weight, tape={"height": height}),
        truth=np.array([truth[name] for name in GIRTHS]),
        style=style,
        front=take(sitting, "front"),
        side=take(sitting, "side"),
        again=take(moved, "front"),
        holding=take(sitting, "front", "holding") if number % 7 == 0 else None,
    )


def draw_visits(surveys: Path) -> list[Visit]:
    if not KEPT.exists():
        mesh, rng = load_mesh(), np.random.default_rng(SEED)
        sitters = (
            one for sex in SEXES for one in draw_sitters(make_shaper(mesh, sex), surveys, PER_SEX, rng)
        )
        visits = [vars(draw_visit(mesh, sitter, number, rng)) for number, sitter in enumerate(sitters)]
        WORK.mkdir(exist_ok=True)
        KEPT.write_bytes(pickle.dumps(visits))
    return [Visit(**fields) for fields in pickle.loads(KEPT.read_bytes())]


def report_errors(visits: list[Visit], name: str, *, side: bool, weight: bool) -> None:
    bodies = [visit.told if weight else replace(visit.told, weight=None) for visit in visits]
    seen = [with_photos(b, v.front, v.side if side else None) for b, v in zip(bodies, visits, strict=True)]
    truths, styles = np.array([v.truth for v in visits]), np.array([v.style for v in visits])
    (cm, sd), (blind, _) = (
        np.array([reported(body) for body in some]).swapaxes(0, 1) for some in (seen, bodies)
    )
    groups = {"all": styles != ""} | {style: styles == style for style in STYLES}
    groups["BMI over 30"] = np.array([visit.bmi > 30 for visit in visits])
    print(name)
    for group, rows in groups.items():
        error, blind_error = (np.abs(guess - truths)[rows].mean(axis=0).round(1) for guess in (cm, blind))
        cover = (100 * (np.abs(cm - truths) < Z90 * sd)[rows].mean(axis=0)).round()
        print(
            f"  {group} ({rows.sum()}): {error} cm, {blind_error} without photos; 90% intervals cover {cover}"
        )


def report_agreement(visits: list[Visit]) -> None:
    twice = [v for v in visits if not isinstance(v.again, str) and not refusal_of(v.told, v.again, None)]
    pairs = np.array([[reported(with_photos(v.told, f, None)) for f in (v.front, v.again)] for v in twice])
    apart, sd = np.abs(pairs[:, 0, 0] - pairs[:, 1, 0]), pairs[:, :, 1].max(axis=1)
    print(f"two front views: {apart.mean(0).round(1)} cm apart, within error {(apart < Z90 * sd).mean():.1%}")


def report_strangers(visits: list[Visit]) -> None:
    pairs = list(zip(visits, visits[len(visits) // 7 :], strict=False))
    refused = np.array(
        [refusal_of(one.told, one.front, other.side) == "different_people" for one, other in pairs]
    )
    plainly = np.array([abs(np.log(one.bmi / other.bmi)) > np.log(PLAINLY) for one, other in pairs])
    print(f"a stranger's side: {refused.mean():.0%} refused, {refused[plainly].mean():.0%} of another build")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("surveys", type=Path)
    visits = draw_visits(parser.parse_args().surveys)
    refusals = [
        next((view for view in (v.front, v.side) if isinstance(view, str)), None)
        or refusal_of(v.told, v.front, v.side)
        or refusal_of(v.told, v.front, None)
        for v in visits
    ]
    measured = [visit for visit, refusal in zip(visits, refusals, strict=True) if not refusal]
    print(f"{len(measured)} of {len(visits)} measured; refused {dict(Counter(filter(None, refusals)))}")
    report_errors(measured, "both views, height, weight and age", side=True, weight=True)
    report_errors(measured, "front view, height, weight and age", side=False, weight=True)
    report_errors(measured, "both views, height and age", side=True, weight=False)
    report_agreement(measured)
    report_strangers(measured)
    boards = [v.holding if isinstance(v.holding, str) else "measured" for v in visits if v.holding]
    print(f"holding a board: {dict(Counter(boards))}")


if __name__ == "__main__":
    main()
