"""A child's body, from an age, a height or a weight."""

import numpy as np

from easefit.body.answers import Body
from easefit.body.measurements import INDEX, POINTS, Floats, Sex
from easefit.body.surveys import STATE, Gaussian

# Medians of NHANES 2017-20, which `training/body/children.py` prints, and the sds of their logarithms.
AGES = (0, 0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4, 6, 8, 10, 12, 14, 16, 18)
_HEIGHTS_BY_AGE: dict[Sex, tuple[float, ...]] = {
    "female": (52.2, 60.1, 65.9, 70.1, 74.0, 80.7, 85.5, 93.8,
               101.6, 115.5, 127.8, 141.0, 153.3, 159.3, 160.8, 163.7),
    "male": (53.6, 61.5, 67.7, 72.0, 75.7, 82.4, 87.2, 95.4,
             102.8, 117.1, 129.3, 139.7, 152.4, 166.6, 173.2, 175.4),
}  # fmt: skip
HEIGHTS = (52, 62, 74, 86, 104, 116, 128, 140, 152, 164, 176)
_HEIGHT_SD, _WEIGHT_SD = 0.048, 0.18
# The usual child of each of those heights. NHANES gives only the weight. The girths are those of an ordinary
# European chart, and like the shares of the height below they are our own reading of the trade.
_USUAL = {
    "weight": (4.0, 6.5, 9.5, 12.3, 17.2, 21.6, 27.4, 35.7, 50.2, 61.1, 72.6),
    "bust": (38, 43, 48, 52, 56, 60, 65, 71, 78, 85, 91),
    "waist": (38, 43, 47, 50, 53, 55, 59, 63, 68, 72, 76),
    "hip": (38, 43, 49, 53, 59, 63, 69, 76, 84, 90, 95),
    "neck": (21, 22, 24, 25, 26, 27, 28, 30, 32, 34, 36),
    "inseam": (15, 20, 27, 33, 44, 51, 58, 64, 70, 75, 80),
}
_OF_HEIGHT = {"shoulder": 0.24, "sleeve": 0.345, "sleeve_back": 0.47, "foot": 0.155}
_OF_CHEST = {"underbust": 0.92, "thigh": 0.6, "upper_arm": 0.3}
_OWN_SD = 0.04  # of each measurement, among children of one height and weight


def height_at(age: float, sex: Sex | None) -> float:
    """The median height at an age in years."""
    tables = [_HEIGHTS_BY_AGE[sex]] if sex else _HEIGHTS_BY_AGE.values()
    return float(np.mean([np.interp(age, AGES, heights) for heights in tables]))


def height_for(name: str, figure: float) -> float:
    """The height of the usual child who has this weight or girth."""
    return float(np.interp(figure, _USUAL[name], HEIGHTS))


def grown(name: str, cm: float, years: float) -> float:
    """What a child's height or foot is likely to be some years later. Other figures are left as they are."""
    if (share := (_OF_HEIGHT | {"height": 1}).get(name)) is None:
        return cm
    age = float(np.interp(cm / share, [height_at(one, None) for one in AGES], AGES))
    return cm + share * (height_at(age + years, None) - height_at(age, None))


def child_state(body: Body, sex: Sex | None) -> Gaussian:
    """The logarithms of the state. A girth goes with the square root of the weight at one height."""
    height, height_sd = _height(body, sex)
    usual = {name: float(np.interp(height, HEIGHTS, figures)) for name, figures in _USUAL.items()}
    usual |= {name: share * height for name, share in _OF_HEIGHT.items()}
    usual |= {name: share * usual["bust"] for name, share in _OF_CHEST.items()}
    usual |= {"height": height, "waist_navel": usual["waist"], "waist_iliac": usual["waist"], "age": 1}
    with_weight: Floats = np.array(
        [0.5 * (name in POINTS and POINTS[name].kind == "girth") for name in STATE]
    )
    with_weight[INDEX["weight"]] = 1
    mean = np.log([usual[name] for name in STATE])
    covariance = height_sd**2 + _OWN_SD**2 * np.diag([float(name != "height") for name in STATE])
    if body.weight:
        return Gaussian(mean + with_weight * np.log(body.weight / usual["weight"]), covariance)
    return Gaussian(mean, covariance + _WEIGHT_SD**2 * np.outer(with_weight, with_weight))


def _height(body: Body, sex: Sex | None) -> tuple[float, float]:
    """From the best answer that there is, with the sd of its logarithm."""
    if "height" in body.tape:
        return body.tape["height"], 0.01
    if body.age is not None:
        return height_at(body.age, sex), _HEIGHT_SD
    told = body.tape | ({"weight": body.weight} if body.weight else {})
    heights = [height_for(name, told[name]) for name in _USUAL if name in told]
    heights += [told[name] / share for name, share in _OF_HEIGHT.items() if name in told]
    return max(heights, default=HEIGHTS[len(HEIGHTS) // 2]), 1.5 * _HEIGHT_SD
