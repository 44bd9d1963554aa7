"""Everything that is worked out for one shopper and one product before the sizes are judged."""

from copy import replace

import msgspec
import numpy as np

from easefit.body.answers import Body
from easefit.body.conflicts import Notice
from easefit.errors import InputError
from easefit.fit.axes import axes_of, chosen_axes
from easefit.fit.garment import AxisName
from easefit.fit.pattern import Pattern, SizeBatch
from easefit.fit.placement import place, preference_shift, unknown_length
from easefit.fit.tuning import UNTUNED, Tuning
from easefit.fit.usual_size import usual_size_positions
from easefit.fit.wearer import Figures, Wearer, as_column
from easefit.fit.wearing import Need, needs_of

_OUT_OF_REACH = 60.0  # cm from a size, at which nobody can wear it


class Fitting(msgspec.Struct, frozen=True, eq=False):
    pattern: Pattern
    body: Body
    tuning: Tuning
    figures: Figures
    has_body: bool  # if not, the figures are of a body that would wear the size that she needs
    needs: dict[AxisName, Need]
    # Her body as the chart's own sizes meet it, at each point: less what the product runs larger, and what is
    # estimated too large for shoppers like her. Then what her taste and her height add to the ideal ease.
    worn: list[float]
    looser: list[float]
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
        if self.worn == self.figures.at_points and not any(self.looser):
            return batch
        larger, looser = np.subtract(self.figures.at_points, self.worn), np.array(self.looser)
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
            fitting = _fitting(pattern, Wearer(replace(body, usual_size=None)), tuning)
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
        looser = [0.0] * len(pattern.rows)
        return Fitting(pattern, body, tuning, figures, True, {}, figures.at_points, looser, True, False, [])
    if body.usual_size and not is_known and pattern.kind != "shoes":
        usual = usual_size_positions(pattern, body.usual_size, body.sex or pattern.garment.sex)
    placements = {name: place(pattern, axis, body, figures) for name, axis in axes_of(pattern).items()}
    # Children grow, and a family orders for several. A size of this chart that fits her needs no history.
    if pattern.for_children or is_named:
        tuning = tuning._replace(history=())
    needs, notices = needs_of(pattern, placements, usual, tuning), list[Notice]()
    worn, looser, is_pulled = list(figures.at_points), [0.0] * len(pattern.rows), False
    for name, need in needs.items():
        is_pulled = is_pulled or bool(need.orders) or need.from_usual_size
        if name in usual and need.reliance and not need.from_usual_size and not notices:
            message = f'usual_size: "{body.usual_size}" is far from what your other answers say.'
            notices.append(Notice("usual_size_unused", "usual_size", message))
        if (runs := tuning.runs.get(name, 0)) or need.estimate_shift or need.taste_shift:
            for at, share in enumerate(need.axis.direction):
                worn[at] += share * ((0 if figures.is_told[at] else need.estimate_shift) - runs)
                looser[at] += share * need.taste_shift
    by_scorer, too_little = is_taped and not is_pulled, not (is_pulled or figures.is_enough)
    return Fitting(pattern, body, tuning, figures, True, needs, worn, looser, by_scorer, too_little, notices)


def _with_no_body(pattern: Pattern, body: Body, tuning: Tuning, refusal: InputError) -> Fitting:
    """From a usual size or her orders alone. The fit model of the nearest size stands in for her."""
    usual = {}
    if body.usual_size:
        usual = usual_size_positions(pattern, body.usual_size, body.sex or pattern.garment.sex)
    if not (needs := needs_of(pattern, {}, usual, tuning)):
        raise refusal
    is_enough = chosen_axes(pattern)[0].name in needs
    if "length" in axes_of(pattern) and "length" not in needs:
        needs |= needs_of(pattern, {"length": unknown_length(pattern)}, {}, UNTUNED)
    distance = np.zeros(len(pattern.garment.sizes))
    for name, axis in axes_of(pattern).items():
        at = needs[name].position if name in needs else np.median(axis.grades)
        distance += np.abs(axis.grades[axis.grade_of] - at) / axis.step
    named = pattern.places([body.usual_size] if body.usual_size else [])
    nearest = min(np.flatnonzero(distance <= distance.min() + 1e-6).tolist(), key=lambda at: at not in named)
    need, model = next(iter(needs.values())), pattern.fit_model(nearest)
    beyond = _OUT_OF_REACH * _past_the_end(need, preference_shift(pattern, need.axis))
    figure = [cm + beyond * share for cm, share in zip(model.values(), need.axis.direction, strict=True)]
    cm, shares = as_column(dict(zip(model, figure, strict=True)))[:, 0].tolist(), need.axis.direction
    doubt, untold = tuple(need.sd * share for share in shares), (False,) * len(figure)
    figures = Figures(
        cm, frozenset(), [], None, None, figure, untold, doubt, list(map(bool, shares)), is_enough
    )
    return Fitting(
        pattern, body, tuning, figures, False, needs, figure, [0.0] * len(figure), False, not is_enough, []
    )


def _past_the_end(need: Need, preference: float) -> int:
    """1 or −1 if she sent the largest or smallest size back, or usually wears one that is beyond it."""
    axis, at = need.axis, need.position - preference
    if axis.name != "width" or any(order.outcome in ("kept", "waiting") for order in need.orders):
        return 0
    if at > axis.grades[-1] + 0.9 * axis.step:
        return 1
    return -1 if at < axis.grades[0] - (0.9 if need.orders else 1.6) * axis.step else 0
