"""Everything that is worked out for one shopper and one product before the sizes are judged."""

import math
from dataclasses import replace
from typing import NamedTuple

import msgspec
import numpy as np

from easefit.body.answers import Body, is_child
from easefit.body.conflicts import Notice
from easefit.body.estimate import usable_photo
from easefit.body.measurements import POINTS
from easefit.errors import InputError
from easefit.fit.axes import axes_of, chosen_axes
from easefit.fit.garment import AxisName
from easefit.fit.pattern import Pattern, SizeBatch
from easefit.fit.placement import place, preference_shift
from easefit.fit.tuning import Tuning
from easefit.fit.usual_size import usual_size_positions
from easefit.fit.wearer import Figures, Wearer, as_column
from easefit.fit.wearing import Need, needs_of

_OUT_OF_REACH = 60.0  # cm from a size, at which nobody can wear it
# Any of these says enough of an adult's build to name a size of clothes.
_OF_BUILD = frozenset(name for name, point in POINTS.items() if point.kind != "length") | {"waist_navel"}


class Worn(NamedTuple):
    """Her body as the chart's own sizes meet it, at each of the pattern's points."""

    figure: list[float]  # less what the product runs larger, and what is estimated too large for her like
    looser: list[float]  # what her taste and her height add to the ideal ease
    doubt: list[float]  # an estimate's sd
    has_say: list[bool]  # whether it may rule a size out


class Fitting(msgspec.Struct, frozen=True, eq=False):
    pattern: Pattern
    body: Body
    tuning: Tuning
    figures: Figures
    has_body: bool  # if not, the figures are of a body that would wear the size that she needs
    needs: dict[AxisName, Need]
    worn: Worn
    by_scorer: bool  # whether the paper's method decides, as it does for clothes with every point measured
    too_little: bool  # whether too little is known to name a size
    notices: list[Notice]

    @property
    def is_described(self) -> bool:
        """Whether enough is known of her body to say how a size will sit. A size's name or an age is not."""
        stated = self.figures.stated
        return self.has_body and not (stated and (stated.name or stated.source == "age"))

    def batch(self) -> SizeBatch:
        """The pattern's sizes, moved so that the fit that is shown is the one that the advice rests on."""
        batch = self.pattern.batch
        measured = [self.figures.cm[row] for row in self.pattern.rows]
        if measured == self.worn.figure and not any(self.worn.looser):
            return batch
        larger, looser = np.subtract(measured, self.worn.figure), np.array(self.worn.looser)
        return replace(
            batch,
            low=batch.low + larger - looser,
            high=batch.high + larger - looser,
            cloth=batch.cloth + larger,
            top_ease=batch.top_ease + looser,
            closes_at=batch.closes_at + larger,
        )


def fitting_for(pattern: Pattern, body: Body, tuning: Tuning, wearer: Wearer | None = None) -> Fitting:
    """`wearer` keeps what was worked out about this shopper, so that several products can share it."""
    if not pattern.garment.usual_labels:
        tuning = tuning._replace(defaults=False)
    try:
        return _fitting(pattern, wearer or Wearer(body), tuning)
    except InputError as error:
        if error.field != "usual_size":
            raise
        try:  # a usual size that tells nothing of this garment need not stop her other answers from counting
            fitting = _fitting(pattern, Wearer(msgspec.structs.replace(body, usual_size=None)), tuning)
        except InputError:
            raise error from None
        fitting.notices.append(Notice("usual_size_unused", "usual_size", error.message))
        return fitting


def _fitting(pattern: Pattern, wearer: Wearer, tuning: Tuning) -> Fitting:
    body, usual = wearer.body, {}
    try:
        figures = wearer.figures(pattern)
    except InputError as error:
        if error.code != "too_little":
            raise
        return _with_no_body(pattern, body, tuning, error)
    is_known, is_named = figures.estimate is None, bool(figures.stated and figures.stated.name)
    is_taped = is_known and pattern.kind == "clothes" and not is_named
    # A full tape obeys the chart, unless her own orders or her height say otherwise.
    if is_taped and not (tuning.history or tuning.runs or pattern.is_guessed):
        figure, nothing = [figures.cm[row] for row in pattern.rows], [0.0] * len(pattern.rows)
        worn = Worn(figure, nothing, nothing, [True] * len(figure))
        return Fitting(pattern, body, tuning, figures, True, {}, worn, True, False, [])
    if body.usual_size and not is_known and pattern.kind != "shoes":
        usual = usual_size_positions(pattern, body.usual_size, body.sex or pattern.garment.sex)
    placements = {name: place(pattern, axis, body, figures) for name, axis in axes_of(pattern).items()}
    # Children grow, and a family orders for several. A size of this chart that fits her needs no history.
    if pattern.for_children or is_named:
        tuning = tuning._replace(history=())
    needs, notices = needs_of(pattern, placements, usual, tuning), []
    if any(needs[name].reliance and not needs[name].from_usual_size for name in usual):
        message = f'usual_size: "{body.usual_size}" is far from what your other answers say.'
        notices.append(Notice("usual_size_unused", "usual_size", message))
    is_pulled = any(need.orders or need.from_usual_size for need in needs.values())
    by_scorer = is_taped and not is_pulled
    too_little = not (is_known or is_pulled or _is_enough(pattern, body, figures))
    worn = _worn(pattern, figures, needs, tuning)
    return Fitting(pattern, body, tuning, figures, True, needs, worn, by_scorer, too_little, notices)


def _is_enough(pattern: Pattern, body: Body, figures: Figures) -> bool:
    """A height says little of an adult's width, and no build says enough of a foot or a cup."""
    if pattern.kind in ("bra", "shoes"):
        return False
    if pattern.for_children or is_child(body) or chosen_axes(pattern)[0].leads <= figures.told:
        return True
    owned = {name for ranges in body.worn for name in ranges}
    return bool(not _OF_BUILD.isdisjoint(figures.told | owned) or body.bra or usable_photo(body))


def _worn(pattern: Pattern, figures: Figures, needs: dict[AxisName, Need], tuning: Tuning) -> Worn:
    figure, looser = [figures.cm[row] for row in pattern.rows], [0.0] * len(pattern.rows)
    is_told = [model.measurement in figures.told for model in pattern.models.values()]
    for name, need in needs.items():
        runs = tuning.runs.get(name, 0)
        if runs or need.estimate_shift or need.taste_shift:
            for at, share in enumerate(need.axis.direction):
                figure[at] += share * ((0 if is_told[at] else need.estimate_shift) - runs)
                looser[at] += share * need.taste_shift
    # What she told outranks an estimate, and an estimated length never rules a size out.
    is_decided = chosen_axes(pattern)[0].leads <= figures.told or pattern.kind != "clothes"
    doubt, has_say = [], []
    for point, row, told in zip(pattern.points, pattern.rows, is_told, strict=True):
        doubt.append(0.0 if told else math.sqrt(figures.covariance[row][row]))
        has_say.append(told or point in pattern.leads or not (is_decided or POINTS[point].kind == "length"))
    return Worn(figure, looser, doubt, has_say)


def _with_no_body(pattern: Pattern, body: Body, tuning: Tuning, refusal: InputError) -> Fitting:
    """From a usual size or her orders alone. The fit model of the nearest size stands in for her."""
    usual = {}
    if body.usual_size:
        usual = usual_size_positions(pattern, body.usual_size, body.sex or pattern.garment.sex)
    if not (needs := needs_of(pattern, {}, usual, tuning)):
        raise refusal
    distance = np.zeros(len(pattern.garment.sizes))
    for name, axis in axes_of(pattern).items():
        at = needs[name].position if name in needs else np.median(axis.grades)
        distance += np.abs(axis.grades[axis.grade_of] - at) / axis.step
    named = pattern.places([body.usual_size] if body.usual_size else [])
    nearest = min(np.flatnonzero(distance <= distance.min() + 1e-6).tolist(), key=lambda at: at not in named)
    need, model = next(iter(needs.values())), pattern.fit_model(nearest)
    beyond = _OUT_OF_REACH * _past_the_end(need, preference_shift(pattern, need.axis))
    figure = [cm + beyond * share for cm, share in zip(model.values(), need.axis.direction, strict=True)]
    figures = Figures(as_column(dict(zip(model, figure, strict=True)))[:, 0].tolist(), frozenset())
    shares = need.axis.direction
    worn = Worn(figure, [0.0] * len(figure), [need.sd * share for share in shares], list(map(bool, shares)))
    too_little = chosen_axes(pattern)[0].name not in needs
    return Fitting(pattern, body, tuning, figures, False, needs, worn, False, too_little, [])


def _past_the_end(need: Need, preference: float) -> int:
    """1 or −1 if she sent the largest or smallest size back, or usually wears one that is larger still."""
    axis, at = need.axis, need.position - preference
    if axis.name != "width" or any(order.outcome in ("kept", "waiting") for order in need.orders):
        return 0
    if at > axis.grades[-1] + 0.9 * axis.step:
        return 1
    return -1 if need.orders and at < axis.grades[0] - 0.9 * axis.step else 0
