"""The one question that most raises the first size's probability."""

import math
from collections.abc import Collection
from typing import TYPE_CHECKING, Literal

import msgspec
import numpy as np

from easefit.body.answers import is_child
from easefit.body.estimate import Estimate
from easefit.body.evidence import AGE_SD, AXIS, BRA_SD, PICTURED, WEIGHT_SD
from easefit.body.measurements import REGISTRY, Floats, label_of
from easefit.fit.axes import chosen_axes
from easefit.fit.fitting import Fitting
from easefit.fit.kinds import Kind
from easefit.fit.placement import order_spread
from easefit.fit.wearing import Need

# What each answer observes, and the sd of its error in the state's units. The state holds logarithms, so a
# length's error is relative to its typical size.
_QUESTIONS: dict[str, tuple[Floats, float]] = {
    name: (AXIS[name], entry.tape_sd / entry.typical) for name, entry in REGISTRY.items() if entry.typical
}
_QUESTIONS |= {
    "weight": (AXIS["weight"], WEIGHT_SD),
    "age": (AXIS["age"], AGE_SD),
    "bra": (AXIS["bust"], BRA_SD["bust"] / 98),
    "belly": (PICTURED["belly"], 0.05),  # about the spread among people of one build
    "hip_shape": (PICTURED["hip_shape"], 0.033),
}
if TYPE_CHECKING:  # a type checker cannot read the registry
    Ask = str
else:
    Ask = Literal[(*_QUESTIONS, "usual_size")]

# What to ask while too little is known, best first.
_FIRST: dict[Kind, tuple[Ask, ...]] = {
    "clothes": ("weight", "height", "usual_size", "bust", "waist"),
    "tights": ("weight", "height", "usual_size"),
    "children": ("height", "age", "weight"),
    "bra": ("bra", "underbust", "bust"),
    "shoes": ("foot", "usual_size"),
}
_TEXT: dict[Ask, str] = {
    "height": "How tall are you?",
    "weight": "What do you weigh?",
    "age": "How old are you?",
    "bra": "What is your bra size?",
    "foot": "How long is your foot, from heel to toe?",
    "usual_size": "Which size do you usually wear?",
    "belly": "Beside others of your height and weight, is your belly flat, average or round?",
    "hip_shape": "Beside others of your height and weight, are your hips narrow, average or wide?",
}
_OF_A_CHILD: dict[Ask, str] = {
    "height": "How tall is the child?",
    "weight": "What does the child weigh?",
    "age": "How old is the child?",
    "foot": "How long is the child's foot, from heel to toe?",
    "usual_size": "Which size does the child wear now?",
}
_WORTH_ASKING = 0.005
_BUILD_SD = 0.5  # in sizes; about how well the first questions place someone


class Question(msgspec.Struct, frozen=True):
    field: Ask
    text: str
    gain: float  # the expected rise in the first size's probability


def next_question(fitting: Fitting, probability: float, skip: Collection[str]) -> Question | None:
    """`probability` is the first size's."""
    body, pattern, found = fitting.body, fitting.pattern, fitting.figures.estimate
    answered = {name for name in ("age", "bra", "belly", "hip_shape", "usual_size") if getattr(body, name)}
    closed = answered | body.told.keys() | set(skip) | ({"sleeve"} if "sleeve_back" in body.tape else set())
    needs = [fitting.needs[axis.name] for axis in chosen_axes(pattern) if axis.name in fitting.needs]
    of_a_child = pattern.for_children or is_child(body)
    if fitting.has_body and not found:
        return None
    if fitting.too_little or not found or of_a_child:
        first = _FIRST["children" if of_a_child and pattern.kind != "shoes" else pattern.kind]
        if not fitting.too_little:  # then only the best answers are worth her time
            first = first[:1] if of_a_child else first[:2]
        if not fitting.too_little and any(
            need.reliance and not (need.orders or need.from_usual_size) for need in needs[1:]
        ):
            first = ("height", *first)  # she has named a width, and nothing tells of the length
        ask = next((ask for ask in first if ask not in closed), None)
        rise = math.prod(_rise_from(need, _BUILD_SD * need.axis.step) for need in needs)
        gains = {ask: rise} if ask else {}
    else:
        gains = _rises(fitting, found, needs, closed)
        if needs[0].reliance and "usual_size" not in closed and not found.beyond_surveys:
            gains["usual_size"] = 1 + needs[0].reliance * (
                _rise_from(needs[0], order_spread(needs[0].axis)) - 1
            )
    if not gains:
        return None
    ask = max(gains, key=gains.__getitem__)
    gain = min(probability * gains[ask], 1) - probability
    if gain < _WORTH_ASKING and not (fitting.too_little or (found and found.beyond_surveys)):
        return None
    name = "chest" if ask == "bust" and (body.sex or pattern.garment.sex) == "male" else label_of(ask)
    text = (_OF_A_CHILD if of_a_child else _TEXT).get(ask) or f"What does your {name} measure?"
    return Question(ask, text, round(gain, 3))


def _rise(need: Need, explained: float) -> float:
    """The factor by which the likeliest grade's chance grows once this much of the variance is explained.

    Averaged over where she lies in a grade of width w, that chance is close to w / √(w² + 2π sd²).
    """
    width, variance = need.axis.step**2, need.sd**2
    return math.sqrt((width + math.tau * variance) / (width + math.tau * (variance - explained)))


def _rise_from(need: Need, error: float) -> float:
    """For an answer that gives the position itself, with this error."""
    return _rise(need, min(need.own_sd**4 / (need.own_sd**2 + error**2), 0.8 * need.sd**2))


def _rises(fitting: Fitting, found: Estimate, needs: list[Need], closed: set[str]) -> dict[Ask, float]:
    """For each open question about her body. The estimate's covariance says how much it explains."""
    body, told, needed = fitting.body, fitting.figures.told, fitting.pattern.measurements
    # A sleeve is asked for under one name, and the figure says where it was taken from.
    tapes = {"sleeve" if name == "sleeve_back" else name for name in needed - told} - closed
    useful = {"height", "weight", "age", *tapes}
    if found.sexes.get("female", 0) > 0.9 and "bust" not in told:
        useful.add("bra")
    if body.weight and "height" in told:  # without these, a shape has nothing to be compared with
        useful |= {"belly", "hip_shape"}
    useful = tapes if found.beyond_surveys and tapes else useful - closed
    if not (asks := [ask for ask in _QUESTIONS if ask in useful]):
        return {}
    directions = np.array([_QUESTIONS[ask][0] for ask in asks])  # (questions, state)
    if "sleeve" in asks and "sleeve_back" in needed:
        directions[asks.index("sleeve")] = AXIS["sleeve_back"]
    with_state = directions @ found.state.covariance
    variances = (with_state * directions).sum(axis=1) + np.square([_QUESTIONS[ask][1] for ask in asks])
    rises = dict.fromkeys(asks, 1.0)
    for need in needs:
        slopes = np.zeros(len(found.median))  # of the position, in the state
        for name, row, weight in need.axis.linear:
            slopes[row] = 0 if name in told else weight * found.median[row]
        if doubt := float(slopes @ found.state.covariance @ slopes):
            for ask, share in zip(
                asks, ((with_state @ slopes) ** 2 / variances / doubt).tolist(), strict=True
            ):
                rises[ask] *= _rise(need, share * min(need.own_sd**2, doubt))
    return rises
