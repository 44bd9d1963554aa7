"""Choose what a simulated person wears. The ranges are guesses from everyday dress."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from easefit.body.measurements import Sex
from training.photo.mesh import STATURE

type Style = Literal["tight", "street", "loose", "dress"]
STYLES: tuple[Style, ...] = ("tight", "street", "loose", "dress")


@dataclass(frozen=True)
class Drape:
    """Cloth that hangs free around the trunk or legs. It starts and ends at shares of the stature."""

    top: float
    hem: float
    ease: float  # cm by which it is wider around than the body at its top
    flare: float  # how its radius grows for each cm down
    taper: float  # how steeply it may fall inward, under whatever holds it out


@dataclass(frozen=True)
class Outfit:
    """Lengths are in cm. Sleeves and legs end at a place along the limb: 1 is the elbow or knee."""

    top_slack: float  # from skin to cloth
    top_drape: float  # 0 clings, and 1 hangs straight from the chest
    hem: float
    tucked: bool
    sleeve: float
    sleeve_radius: float  # no sleeve is narrower
    leg_slack: float
    leg: float
    leg_radius: float  # no trouser leg is narrower
    sole: float
    drape: Drape | None = None


def draw_outfit(sex: Sex, style: Style, rng: np.random.Generator) -> Outfit:
    """A man's "dress" is a long shirt or a robe."""
    if style == "tight":
        return _underwear_or_sportswear(rng)
    outfit = _street_clothes(rng)
    if style == "street":
        return outfit
    if style == "dress" and sex == "female" and rng.random() < 0.7:
        sheath = rng.random() < 0.5
        skirt = Drape(
            top=rng.uniform(0.57, 0.68),
            hem=rng.uniform(0.06, 0.4),
            ease=rng.uniform(0, 8),
            flare=0 if sheath else rng.uniform(0.1, 0.4),
            taper=rng.uniform(0.03, 0.2) if sheath else 0,
        )
        slack = rng.uniform(0.1, 1)
        return replace(outfit, top_slack=slack, sleeve_radius=0, leg=0.2, leg_radius=0, drape=skirt)
    hem = rng.uniform(0.42, 0.54) if style == "loose" else rng.uniform(0.1, 0.4)
    top = Drape(0.76, hem, rng.gamma(2.5, 7), max(rng.normal(0, 0.04), -0.03), rng.uniform(0, 0.15))
    return replace(
        outfit,
        top_slack=rng.uniform(0.5, 1.5) + rng.exponential(0.5),
        hem=STATURE * max(hem, 0.47),
        tucked=False,
        sleeve=rng.choice([0, rng.uniform(0.5, 1), 1.95], p=[0.08, 0.57, 0.35]),
        sleeve_radius=rng.uniform(4.5, 7) + top.ease / 12,
        leg_slack=rng.uniform(0.2, 2.3),
        leg=0.2 if style == "dress" and rng.random() < 0.5 else outfit.leg,
        leg_radius=rng.uniform(4, 11),
        drape=top,
    )


def _underwear_or_sportswear(rng: np.random.Generator) -> Outfit:
    return Outfit(
        top_slack=rng.uniform(0, 0.25),
        top_drape=rng.choice([0, rng.uniform(0, 0.5)]),
        hem=STATURE * rng.uniform(0.47, 0.56),
        tucked=False,
        sleeve=0,
        sleeve_radius=0,
        leg_slack=rng.uniform(0, 0.3) + rng.exponential(0.12),
        leg=rng.uniform(0.2, 0.9),
        leg_radius=rng.choice([0, rng.uniform(6, 9)], p=[0.8, 0.2]),
        sole=rng.uniform(1.5, 3.5) if rng.random() < 0.08 else 0,
    )


def _street_clothes(rng: np.random.Generator) -> Outfit:
    slack, tucked = rng.uniform(0.2, 1.3) + rng.exponential(0.5), rng.random() < 0.35
    return Outfit(
        top_slack=slack,
        top_drape=min(rng.uniform(0.2, 0.7) + slack / 3, 1),
        hem=STATURE * (rng.uniform(0.56, 0.6) if tucked else rng.uniform(0.47, 0.56)),
        tucked=tucked,
        sleeve=rng.choice([0, 0.55, 1.95], p=[0.15, 0.45, 0.4]),
        sleeve_radius=2.5 + 1.5 * slack,
        leg_slack=rng.uniform(0.1, 1.6),
        leg=rng.choice([0.8, 1.95], p=[0.2, 0.8]),
        leg_radius=rng.uniform(4, 9),
        sole=rng.uniform(1.5, 3.5) if rng.random() < 0.55 else 0,
    )
