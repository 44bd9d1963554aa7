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
from easefit.fit.fitting import Fitting, fitting_for
from easefit.fit.garment import Point
from easefit.fit.parts import Part
from easefit.fit.pattern import Pattern
from easefit.fit.questions import Question, next_question
from easefit.fit.reasons import SizeReason, reasons_for
from easefit.fit.scorer import LABELS, FitLabel, labels
from easefit.fit.sentence import Worn
from easefit.fit.tuning import UNTUNED, Tuning
from easefit.fit.verdict import Outcome, Verdict, judge

_A_GUESS = 0.3  # under this probability, how the median body would wear a size is not worth telling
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
    """`size` is the one to buy: null when nothing fits, or nothing that fits is in stock."""

    outcome: Outcome
    size: str | None
    best_size: str | None = None
    between: tuple[str, str] | None = None
    parts: list[Part] = []
    neighbours: list[str] = []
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
    pattern, body, garment = fitting.pattern, fitting.body, fitting.pattern.garment
    notices = conflicts(body, garment.sex) + fitting.notices
    verdict = judge(fitting.batch, fitting.bodies, fitting.probabilities)
    stocked = _stocked(pattern, in_stock, notices)
    labelled = labels(fitting.batch, verdict.scores.slack[..., 0]).tolist()
    sizes, outcome = _size_fits(pattern, verdict, labelled, stocked), verdict.outcome[0]
    male = (body.sex or garment.sex) == "male"
    worn = [
        Worn(size.size, pattern.points, tuple(labelled[size.position]), male, _open_at(fitting, size))
        for size in sizes[:3]
    ]
    choices = [] if outcome == "nothing_fits" else [at for at, size in enumerate(sizes[:3]) if size.wearable]
    chosen = next((at for at in choices if sizes[at].in_stock), None)
    summary, reasons = _summary(outcome, worn, choices, chosen), []
    if choices:
        best = sizes[choices[0]]
        reasons = reasons_for(fitting, best.position, best.probability)
        if chosen == choices[0] and fitting.estimate and best.probability < _A_GUESS:
            summary = f"There is little to go on so far: {best.size} is only a guess."
    if not fitting.has_body:
        summary = _summary_with_no_body(sizes, choices, chosen)
    if fitting.estimate and fitting.estimate.beyond_surveys:
        notices.append(ASK_FOR_TAPE)
    assumed = list(pattern.assumed)
    if any(need.from_label for need in fitting.needs.values()):
        assumed.append(_LABELS_ASSUMED)
    if any(need.from_bra for need in fitting.needs.values()):
        assumed.append(_BRA_ASSUMED)
    return Advice(
        outcome=outcome,
        size=None if chosen is None else sizes[chosen].size,
        summary=" ".join([summary, *(reason.text for reason in reasons)]),
        reasons=reasons,
        sizes=sizes,
        estimated=[point for point, model in pattern.models.items() if model.measurement not in body.tape],
        assumed=assumed,
        notices=notices,
        next_question=next_question(fitting, verdict, skip),
    )


def first_size(fitting: Fitting) -> int:
    """The advised size's place in the chart, without the words. If nothing fits, it is the nearest size's."""
    verdict = judge(fitting.batch, fitting.bodies, fitting.probabilities)
    size = size_to_buy(verdict)
    return int(verdict.order[0]) if size is None else size


def size_to_buy(verdict: Verdict) -> int | None:
    """The place of the size that `advice_for` names when all are in stock."""
    if verdict.outcome[0] == "nothing_fits":
        return None
    return next(int(size) for size in verdict.order if verdict.wearable[size])


def _stocked(pattern: Pattern, in_stock: Sequence[str] | None, notices: list[Notice]) -> Collection[int]:
    if in_stock is None:
        return range(len(pattern.garment.sizes))
    if unknown := [label for label in in_stock if not pattern.places([label])]:
        notices.append(Notice("unknown_size", "in_stock", f"The chart has no size {', '.join(unknown)}."))
    return pattern.places(in_stock)


def _size_fits(
    pattern: Pattern, verdict: Verdict, labelled: list[list[int]], stocked: Collection[int]
) -> list[SizeFit]:
    """Every size, best first, as it fits the measured or the median body."""
    scores = verdict.scores
    slack, ideal_ease = scores.slack[..., 0], scores.ideal_ease[..., 0]  # (sizes, points)
    figures = _rounded(np.array([slack + ideal_ease, ideal_ease, np.abs(slack), scores.fit_score[..., 0]]))
    ease, ideal, error, fit_score = figures
    segment, strain = scores.segment[..., 0].tolist(), scores.strain[:, 0].tolist()
    ofs, probability = _rounded(scores.ofs[:, 0]), _rounded(verdict.probability)
    names, wearable = pattern.garment.sizes, verdict.wearable.tolist()
    sizes = []
    for at in verdict.order.tolist():
        words = [LABELS[label] for label in labelled[at]]
        fits = map(PointFit, ease[at], ideal[at], error[at], segment[at], fit_score[at], words)
        points, closes = dict(zip(pattern.points, fits, strict=True)), strain[at] == 0
        sizes.append(
            SizeFit(names[at], ofs[at], probability[at], closes, wearable[at], at in stocked, at, points)
        )
    return sizes


def _rounded(figures: Floats) -> Any:
    """As lists, to four places. Unlike np.round, this rounds halves up and never gives −0.0."""
    return (np.floor(figures * 1e4 + 0.5) / 1e4).tolist()


def _open_at(fitting: Fitting, size: SizeFit) -> Point | None:
    """The point at which a size is furthest from closing."""
    if size.closes:
        return None
    excess = fitting.bodies[fitting.batch.rows, 0] - fitting.batch.closes_at[size.position]
    return fitting.pattern.points[int(excess.argmax())]


def _summary_with_no_body(sizes: list[SizeFit], choices: list[int], chosen: int | None) -> str:
    """It says nothing of how a size will sit at each point, since that is not known."""
    if not choices:
        return "No size of this garment is likely to fit."
    if chosen == choices[0]:
        return f"We suggest {sizes[chosen].size}."
    instead = "" if chosen is None else f" {sizes[chosen].size} is the next best."
    return f"We would suggest {sizes[choices[0]].size}, but it is out of stock.{instead}"


def _summary(outcome: Outcome, worn: list[Worn], choices: list[int], chosen: int | None) -> str:
    if outcome == "nothing_fits":
        return f"No size of this garment fits: {sentence.would(worn[0])}."
    if chosen != choices[0]:
        instead = "" if chosen is None else f"; {sentence.would(worn[chosen])}"
        return f"{worn[choices[0]].size} fits best but is out of stock{instead}."
    others = [sentence.would(other) for other in worn[:2] if other != worn[chosen]]
    lead = f"You are between {worn[0].size} and {worn[1].size}. " if outcome == "between_sizes" else ""
    return f"{lead}{'; '.join([sentence.fits(worn[chosen]), *others])}."
