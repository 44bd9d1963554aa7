"""The ease that a garment of each category and cut usually has, for charts that give one side only.

The figures are in the registry of measurements, in cm. Those that no source gives are our own judgement.

- The fit paper's Jacket B is a woman's fitted jacket and Jacket A a regular one. Neither has shoulder ease.
- Mönsterkonstruktion, "Ease reference" (monsterkonstruktion.se/en/ease): a fitted bodice has 4–6, a shirt
  6–10, and an oversized one from 18. A tailored jacket has 8–12 at chest and hip, and 6–10 at the waist.
- Studio Calicot, "Ease allowances" (studiocalicot.com): a semi-fitted bodice has 7, and a loose one 10–15.
- Central Washington University's costume text, chapter 16, "Ease in Clothing": a waistband has 1.3–2.5 in
  any cut, the seat 4–5, the hip 5–7, and the thigh from 2.5.
- We give a coat a jacket's ease and 4 cm to go over one, and a collar the room for a finger.
"""

from typing import get_args

from easefit.body.measurements import POINTS, Style
from easefit.fit.garment import Category, Chart, Cut, Garment, Point

_STYLES: dict[Category, Style] = {
    "top": "bodice", "shirt": "bodice", "dress": "bodice", "jacket": "jacket", "coat": "coat",
    "skirt": "bottom", "trousers": "bottom", "tights": "bottom", "bra": "any", "shoes": "any",
}  # fmt: skip

# By our judgement, each 5% of stretch takes 1 cm off a girth's ease: a fitted knit is 3 cm under the body.
_CM_PER_STRETCH, _MOST_FROM_STRETCH = 0.2, 8.0
# Fitted trousers stay up by their stretch. At 50%, we take leggings to be cut about 18% under the body.
_LEGGINGS_CM_PER_STRETCH, _MOST_LEGGINGS_STRETCH = {"waist": 0.3, "hip": 0.44, "thigh": 0.24}, 60.0


def category_of(garment: Chart) -> Category:
    given = garment.body.keys() | garment.garment.keys()
    if not garment.category and "foot" in given:
        return "shoes"
    upper = any(point.upper_body for name, point in POINTS.items() if name in given)
    return garment.category or ("top" if upper else "trousers")


def usual_ease(garment: Garment, point: Point) -> float:
    category, rule = category_of(garment), POINTS[point]
    style = "womens_jacket" if category == "jacket" and garment.sex != "male" else _STYLES[category]
    by_cut = rule.ease.get(style) or rule.ease.get("any", (0, 0, 0, 0))
    ease = by_cut[get_args(Cut).index(garment.cut)]
    if not rule.stretches:
        return ease
    if (category, garment.cut) == ("trousers", "fitted") and point in _LEGGINGS_CM_PER_STRETCH:
        return ease - min(garment.stretch, _MOST_LEGGINGS_STRETCH) * _LEGGINGS_CM_PER_STRETCH[point]
    return ease - min(garment.stretch * _CM_PER_STRETCH, _MOST_FROM_STRETCH, ease + 4)
