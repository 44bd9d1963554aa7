"""The baseline's scorer: plain Python, for measured bodies and charts that give garment and fit model.

It shares no code with the product, whose imports would count against its start-up.
"""

import math
from bisect import bisect_right
from typing import Any

LABELS = ("too tight", "tight", "just fit", "loose", "too loose")
# Just fit, too tight or loose, cannot be worn; and the point's name in a sentence.
RULES = {
    "bust": (2, 6, 15, "bust"),
    "waist": (2, 6, 20, "waist"),
    "shoulder": (1, 3, 9, "shoulders"),
    "height": (5, 10, 30, "body"),
}
GIRTHS = ("bust", "waist")
POINTS = list(RULES)
NUDGE = 1e-9  # added to each garment figure, so that an ease on a boundary falls above it, as in easefit
TIE_BREAK = 1e-7  # of two sizes that score alike, the larger wins
LABEL_BOUNDS = [(-too, -just, just, too) for just, too, _, _ in RULES.values()]
BUST_LIMIT, WAIST_LIMIT, SHOULDER_LIMIT, HEIGHT_LIMIT = (
    limit + 2 * NUDGE for _, _, limit, _ in RULES.values()
)

# The point, the garment's figure, the ideal ease, boundaries, weights, and whether it is a girth.
# CPython unpacks a plain tuple faster than a named one.
type Cell = tuple[str, float, float, list[float], list[float], bool]
type Size = tuple[str, list[Cell]]


def prepare(garment: dict[str, Any]) -> list[Size]:
    boundaries, weights, sizes = garment["profile"]["boundaries"], garment["profile"]["weights"], []
    for at, name in enumerate(garment["sizes"]):
        cells = []
        for point in RULES:
            model = garment["body"][point][at]
            cloth = garment["garment"][point][at] if point != "height" else model
            ideal = round(cloth - model, 6)
            cells.append((point, cloth + NUDGE, ideal, boundaries[point], weights[point], point in GIRTHS))
        sizes.append((name, cells))
    return sizes


def overall(sizes: list[Size], body: dict[str, float]) -> list[tuple[float, float, int]]:
    """Each size's strain, OFS and place counted from the end; best first."""
    scored = []
    for at, (_, cells) in enumerate(sizes):
        ofs, strain = -at * TIE_BREAK, 0.0
        for point, cloth, ideal, boundaries, weights, girth in cells:
            ease = cloth - body[point]
            ofs += weights[bisect_right(boundaries, ease)] * abs(ease - ideal)
            if girth and -ease > strain:
                strain = -ease
        scored.append((strain, ofs, -at))
    scored.sort()
    return scored


def wearable_first(
    sizes: list[Size], body: dict[str, float]
) -> tuple[list[tuple[float, float, int]], list[bool]]:
    """What `overall` gives, with the sizes that can be worn first, and whether each can."""
    worn, unworn = [], []
    for one in overall(sizes, body):
        (worn if not one[0] and wearable(slacks(sizes[-one[2]][1], body)) else unworn).append(one)
    return worn + unworn, [True] * len(worn) + [False] * len(unworn)


def probabilities(
    scored: list[tuple[float, float, int]], can_wear: list[bool], temperature: float
) -> list[float]:
    least = scored[0][1]
    odds = [
        math.exp((least - ofs) / temperature) if wears else 0.0
        for (_, ofs, _), wears in zip(scored, can_wear, strict=True)
    ]
    total = sum(odds) or 1
    return [one / total for one in odds]


def slacks(cells: list[Cell], body: dict[str, float]) -> list[float]:
    return [cloth - body[point] - ideal for point, cloth, ideal, _, _, _ in cells]


def labels(slack: list[float]) -> list[int]:
    return list(map(bisect_right, LABEL_BOUNDS, slack, strict=True))


def wearable(slack: list[float]) -> bool:
    bust, waist, shoulder, height = slack
    return (
        abs(bust) <= BUST_LIMIT
        and abs(waist) <= WAIST_LIMIT
        and abs(shoulder) <= SHOULDER_LIMIT
        and abs(height) <= HEIGHT_LIMIT
        and not (bust > 6 + 2 * NUDGE and waist > 6 + 2 * NUDGE)
        and not (bust < -6 and waist < -6)
    )


def outcome(can_wear: list[bool], chances: list[float]) -> str:
    if not can_wear[0]:
        return "nothing_fits"
    return "between_sizes" if can_wear[1] and chances[1] >= chances[0] * 2 / 3 else "fits"


def fault(labelled: list[int], verb: str) -> str:
    at = max(range(len(labelled)), key=lambda at: (abs(labelled[at] - 2), labelled[at] < 2))
    point, label = POINTS[at], LABELS[labelled[at]]
    if label == "just fit":
        return ""
    if point == "height":
        return f"{verb} {label.replace('tight', 'short').replace('loose', 'long')} in the body"
    return f"{verb} {label} at the {RULES[point][3]}"


def fits(name: str, labelled: list[int]) -> str:
    good = [
        RULES[point][3]
        for point, label in zip(RULES, labelled, strict=True)
        if label == 2 and point != "height"
    ]
    problem = fault(labelled, "is")
    if not good:
        return f"{name} is the nearest size but {problem}"
    places = f"{', '.join(good[:-1])} and {good[-1]}" if len(good) > 1 else good[0]
    return f"{name} fits at the {places}" + (f" but {problem}" if problem else "")
