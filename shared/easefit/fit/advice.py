"""One body and one garment: every size ranked, with its probability and its reasons."""

from collections.abc import Collection, Sequence
from typing import Any

import msgspec
import numpy as np

from easefit.body.answers import Body
from easefit.body.conflicts import Notice, conflicts
from easefit.body.measurements import Floats
from easefit.body.report import ASK_FOR_TAPE
from easefit.fit import sentence
from easefit.fit.axes import chosen_axes
from easefit.fit.fitting import Fitting, fitting_for
from easefit.fit.garment import Point
from easefit.fit.parts import Part, neighbours_of, parts_of
from easefit.fit.pattern import Pattern
from easefit.fit.questions import Question, next_question
from easefit.fit.reasons import SizeReason, no_fit_reason, reasons_for, sister_reason
from easefit.fit.scorer import LABELS, FitLabel, label_edges, labels, score
from easefit.fit.stock import read_stock
from easefit.fit.tuning import UNTUNED, Tuning
from easefit.fit.verdict import Outcome, Verdicts, judge, sizes_to_offer
from easefit.fit.wearer import SHOPPERS_AGE

_AGE_ASSUMED = f"With no age given, a shopper of about {SHOPPERS_AGE:g} is expected."
_LABELS_ASSUMED = "With no tape, the advice leans to the label that people of this build usually wear."
_BRA_ASSUMED = "A bra size is taken to overstate the size that is worn, by about 1 cm of bust."


class PointFit(msgspec.Struct, frozen=True, gc=False):
    ease: float
    ideal_ease: float
    fit_error: float
    segment: int
    score: float
    label: FitLabel


class SizeFit(msgspec.Struct, frozen=True, gc=False):
    size: str
    ofs: float
    probability: float
    closes: bool
    wearable: bool
    in_stock: bool
    position: int  # in the chart
    points: dict[Point, PointFit]


class Advice(msgspec.Struct, kw_only=True):
    """`size` is the one to buy. It is null if too little is known, or no size that fits is in stock.

    `best_size` ignores stock. `between` has the smaller size first. `neighbours` are one step from `size`.
    """

    outcome: Outcome
    size: str | None
    best_size: str | None
    between: tuple[str, str] | None
    parts: list[Part]
    neighbours: list[str]
    summary: str
    reasons: list[SizeReason]
    sizes: list[SizeFit]
    estimated: list[str]  # the measurements that were not given
    assumed: list[str]  # what the chart did not say
    notices: list[Notice]
    next_question: Question | None


def advise(
    pattern: Pattern,
    body: Body,
    in_stock: Sequence[str] | None = None,
    skip: Collection[str] = (),
    tuning: Tuning = UNTUNED,
) -> Advice:
    """`skip` names the questions that the shopper cannot or will not answer."""
    return advice_for(fitting_for(pattern, body, tuning), in_stock, skip)


def advice_for(fitting: Fitting, in_stock: Sequence[str] | None = None, skip: Collection[str] = ()) -> Advice:
    pattern, body, names = fitting.pattern, fitting.body, fitting.pattern.garment.sizes
    notices = ([] if pattern.for_children else conflicts(body, pattern.garment.sex)) + fitting.notices
    stock, verdicts = read_stock(pattern, in_stock), judge([fitting])
    if stock.unknown:
        message = f"{', '.join(stock.unknown)} could be any of the chart's sizes, so none counts as sold out."
        notices.append(Notice("unknown_size", "in_stock", message))
    found = fitting.figures.estimate
    if found and found.beyond_surveys and not chosen_axes(pattern)[0].leads <= fitting.figures.told:
        notices.append(ASK_FOR_TAPE)
    sizes, outcome = _size_fits(fitting, verdicts, stock.sizes), verdicts.outcomes[0]
    best, chosen = sizes_to_offer(fitting, verdicts, 0, stock.sizes)
    question = next_question(fitting, sizes[0].probability, skip)
    between, parts, reasons = None, [], []
    if outcome == "need_more":
        summary = "There is too little to go on to name a size." + (f" {question.text}" if question else "")
    elif best is None:
        summary, reasons = "No size of this garment fits.", [no_fit_reason(fitting, verdicts)]
    else:
        if outcome == "between_sizes":
            smaller, larger = sorted(sizes[:2], key=lambda size: pattern.batch.total_cloth[size.position])
            between = smaller.size, larger.size
        parts = parts_of(fitting, verdicts, best)
        reasons = reasons_for(fitting, best, sizes[0].probability) + sister_reason(pattern, best, chosen)
        summary = _summary(fitting, sizes, chosen, None if parts else between, bool(parts))
    return Advice(
        outcome=outcome,
        size=None if chosen is None else names[chosen],
        best_size=None if best is None else names[best],
        between=between,
        parts=parts,
        neighbours=[]
        if best is None
        else [names[at] for at in neighbours_of(pattern, best if chosen is None else chosen)],
        summary=" ".join(
            [summary, *(part.text for part in parts if chosen == best), *(one.text for one in reasons)]
        ),
        reasons=reasons,
        sizes=sizes,
        estimated=[point for point, model in pattern.models.items() if model.measurement not in body.told],
        assumed=_assumed(fitting),
        notices=notices,
        next_question=question,
    )


def first_size(fitting: Fitting) -> int:
    """The advised size's place in the chart, without the words. If nothing fits, it is the nearest size's."""
    return judge([fitting]).order[0]


def _assumed(fitting: Fitting) -> list[str]:
    needs, assumed = fitting.needs.values(), list(fitting.pattern.assumed)
    is_of_adult = fitting.figures.estimate and not fitting.pattern.for_children
    if is_of_adult and fitting.body.age is None and any(need.reliance for need in needs):
        assumed.append(_AGE_ASSUMED)
    if any(need.from_label for need in needs):
        assumed.append(_LABELS_ASSUMED)
    if any(need.from_bra for need in needs):
        assumed.append(_BRA_ASSUMED)
    return assumed


def _size_fits(fitting: Fitting, verdicts: Verdicts, stocked: Collection[int]) -> list[SizeFit]:
    """Every size, best first, as it fits the measured or the median body."""
    pattern = fitting.pattern
    scores = verdicts.scores or score(fitting.batch(), np.array(fitting.figures.cm)[:, None])
    slack, ideal_ease = scores.slack[..., 0], scores.ideal_ease[..., 0]  # (sizes, points)
    figures = _rounded(np.array([slack + ideal_ease, ideal_ease, np.abs(slack), scores.fit_score[..., 0]]))
    ease, ideal, error, fit_score = figures
    segment, slacks = scores.segment[..., 0].tolist(), slack.tolist()
    closes = ((pattern.limits.closes_at.T - _told(fitting)).min(axis=1) >= 0).tolist()
    ofs, probability = _rounded(scores.ofs[:, 0]), _rounded(verdicts.probability)
    names, wearable = pattern.garment.sizes, verdicts.wearable.tolist()
    edges, sizes = label_edges(pattern.tolerances, fitting.figures.doubt), []
    for at in verdicts.order:
        words = [LABELS[label] for label in labels(edges, slacks[at])]
        fits = map(PointFit, ease[at], ideal[at], error[at], segment[at], fit_score[at], words, strict=True)
        points = dict(zip(pattern.points, fits, strict=True))
        sizes.append(
            SizeFit(names[at], ofs[at], probability[at], closes[at], wearable[at], at in stocked, at, points)
        )
    return sizes


def _told(fitting: Fitting) -> Floats:
    """Her figure at each point, or 0. Only a point that she told can say that a size will not close."""
    return np.multiply(fitting.figures.is_told, fitting.worn)


def _rounded(figures: Floats) -> Any:
    """As lists, to four places. Unlike np.round, this rounds halves up and never gives −0.0."""
    return (np.floor(figures * 1e4 + 0.5) / 1e4).tolist()


def _sitting(fitting: Fitting, size: SizeFit) -> sentence.Sitting:
    open_at = None
    if not size.closes:  # the point at which it is furthest from closing
        excess = _told(fitting) - fitting.pattern.limits.closes_at[:, size.position]
        open_at = fitting.pattern.points[int(excess.argmax())]
    labelled = tuple(LABELS.index(point.label) for point in size.points.values())
    return sentence.sitting(fitting, size.position, labelled, open_at)


def _summary(
    fitting: Fitting,
    sizes: list[SizeFit],
    chosen: int | None,
    between: tuple[str, str] | None,
    has_parts: bool,
) -> str:
    """`sizes` are best first. With no body, it is not known how a size will sit."""
    best, offered = sizes[0], next((size for size in sizes if size.position == chosen), None)
    if not fitting.is_described:
        if offered is best:
            return f"We suggest {best.size}."
        instead = f" {offered.size} is the next best." if offered else ""
        return f"We would suggest {best.size}, but it is out of stock.{instead}"
    if offered is not best:
        instead = f"; {sentence.would(_sitting(fitting, offered))}" if offered else ""
        return f"{best.size} fits best but is out of stock{instead}."
    has_runner_up = between or (fitting.pattern.kind == "clothes" and not has_parts)
    others = [sentence.would(_sitting(fitting, other)) for other in sizes[1:2] if has_runner_up]
    lead = f"You are between {between[0]} and {between[1]}. " if between else ""
    return f"{lead}{'; '.join([sentence.fits(_sitting(fitting, best)), *others])}."
