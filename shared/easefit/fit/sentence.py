"""The advice in words. They describe the garment, never the body."""

from functools import lru_cache

import msgspec

from easefit.body.answers import is_child
from easefit.body.measurements import POINTS, label_of
from easefit.fit.fitting import Fitting
from easefit.fit.garment import Point
from easefit.fit.scorer import JUST_FIT, LABELS, FitLabel


class Sitting(msgspec.Struct, frozen=True):
    """How one size sits."""

    size: str
    points: tuple[Point, ...]
    labels: tuple[int, ...]  # each point's, as an index into LABELS
    told: tuple[bool, ...]  # whether she told each point
    has_bust: bool  # a man's or a child's is called the chest
    is_estimated: bool  # whether the size rests on estimated widths, as a child's does not
    open_at: Point | None = None  # where it does not close


def sitting(fitting: Fitting, size: int, labels: tuple[int, ...], open_at: Point | None = None) -> Sitting:
    pattern, told = fitting.pattern, fitting.figures.is_told
    has_bust = (fitting.body.sex or pattern.garment.sex) != "male" and not (
        pattern.for_children or is_child(fitting.body)
    )
    return Sitting(
        pattern.garment.sizes[size],
        pattern.points,
        labels,
        told,
        has_bust,
        pattern.kind == "clothes",
        open_at,
    )


@lru_cache(maxsize=4096)
def fits(worn: Sitting) -> str:
    """As in: L fits at the bust but is loose at the waist. If she told any widths, it names only those."""
    is_guess = worn.is_estimated and not _told_a_width(worn)
    good = [
        place(point, worn.has_bust)
        for point, label, told in zip(worn.points, worn.labels, worn.told, strict=True)
        if label == JUST_FIT and POINTS[point].kind in ("girth", "width") and (told or is_guess)
    ]
    fault = _worst(worn, "is", "does", is_advised=True)
    if not good:
        return f"{worn.size} is the nearest size but {fault}" if fault else f"{worn.size} fits"
    places = f"{', '.join(good[:-1])} and {good[-1]}" if len(good) > 1 else good[0]
    return f"{worn.size} fits at the {places}" + (f" but {fault}" if fault else "")


@lru_cache(maxsize=4096)
def would(worn: Sitting) -> str:
    """As in: S would be tight at the waist."""
    return f"{worn.size} {_worst(worn, 'would be', 'would') or 'would fit too'}"


def label_words(point: Point, label: FitLabel) -> str:
    """A length is short or long, where a girth is tight or loose."""
    return (
        label.replace("tight", "short").replace("loose", "long") if POINTS[point].kind == "length" else label
    )


def fault_at(point: Point, label: FitLabel, has_bust: bool) -> str:
    """As in: too tight at the waist."""
    if point == "weight":
        return f"{label.replace('tight', 'small').replace('loose', 'large')} for that weight"
    if point == "foot":
        return label_words(point, label)
    where = "in" if POINTS[point].kind == "length" else "at"
    return f"{label_words(point, label)} {where} the {place(point, has_bust)}"


def place(point: Point, has_bust: bool) -> str:
    return "chest" if point == "bust" and not has_bust else POINTS[point].place or label_of(point)


def _told_a_width(worn: Sitting) -> bool:
    return any(
        told and POINTS[p].kind in ("girth", "width") for p, told in zip(worn.points, worn.told, strict=True)
    )


def _worst(worn: Sitting, be: str, do: str, is_advised: bool = False) -> str:
    """A fault at a point that she told comes before one that is only estimated, and tight before loose.

    An estimate that the advised size may be a little loose is not worth saying.
    """
    if worn.open_at:
        return f"{do} not close at the {place(worn.open_at, worn.has_bust)}"
    faults = [
        (told, abs(label - JUST_FIT), label < JUST_FIT, -at)
        for at, (label, told) in enumerate(zip(worn.labels, worn.told, strict=True))
        if label != JUST_FIT
        and (told or label == 0 or (worn.is_estimated and not (is_advised and label == JUST_FIT + 1)))
    ]
    if not faults:
        return ""
    told, _, _, at = max(faults)
    return f"{be if told else 'may be'} {fault_at(worn.points[-at], LABELS[worn.labels[-at]], worn.has_bust)}"
