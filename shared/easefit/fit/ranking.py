"""One body and many products: best fit first."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from operator import itemgetter

import msgspec

from easefit.body.answers import Body, has_evidence
from easefit.body.conflicts import Notice, conflicts
from easefit.body.report import likely_shape
from easefit.errors import InputError
from easefit.fit.fitting import Fitting, fitting_for
from easefit.fit.garment import Tag
from easefit.fit.pattern import Pattern
from easefit.fit.scorer import label_edges, labels
from easefit.fit.sentence import fits, sitting
from easefit.fit.stock import read_stock
from easefit.fit.styling import Suits, style_matches
from easefit.fit.tuning import UNTUNED, Tuning
from easefit.fit.verdict import Outcome, Verdicts, judge, sizes_to_offer
from easefit.fit.wearer import Wearer

# A cut that suits the shape makes up for this much misfit: enough to order near equals, and no more.
_STYLE_WORTH = 0.25
# For a product that gets no size: its tier and its reason.
_SOLD_OUT = 1, "The size that fits is out of stock."
_NO_SIZE = {"need_more": (2, "There is too little to go on."), "nothing_fits": (3, "No size fits.")}


class Offer(msgspec.Struct, frozen=True, gc=False):
    product: str
    pattern: Pattern
    in_stock: Sequence[str] | None = None
    tuning: Tuning = UNTUNED


class RankedProduct(msgspec.Struct, frozen=True, gc=False):
    """`misfit` is the mean fit error, where 1 is the edge of "just fit". Unlike OFS, it compares garments."""

    product: str
    outcome: Outcome
    size: str | None
    probability: float
    misfit: float
    reason: str
    suits: Suits | None


class Ranking(msgspec.Struct, kw_only=True):
    products: list[RankedProduct]
    notices: list[Notice]


def rank(offers: Sequence[Offer], body: Body) -> Ranking:
    """Those that can be bought come first, then those out of stock, too little known, and not fitting."""
    fittings, unsized = _fittings(offers, body)
    judged = _judge_each(fittings.values())
    sexes = {offer.pattern.garment.sex for offer in offers}
    likely_sex = sexes.pop() if len(sexes) == 1 else None
    tagged = has_evidence(body) and any(offer.pattern.garment.tags for offer in offers)
    shape = likely_shape(body, likely_sex) if tagged else None
    styles = style_matches(shape) if shape else {}
    keyed = [_ranked(offers[at], one, *judged[one], styles) for at, one in fittings.items()]
    keyed.sort(key=itemgetter(0))
    notices = [] if all(offer.pattern.for_children for offer in offers) else conflicts(body, likely_sex)
    return Ranking(products=[product for _, product in keyed], notices=notices + unsized)


def _fittings(offers: Sequence[Offer], body: Body) -> tuple[dict[int, Fitting], list[Notice]]:
    """By each offer's place. Products that share a pattern, and run as it does, share a fitting.

    A usual size, an age or earlier orders may say enough for some of the products only.
    """
    wearer, fittings = Wearer(body), {}
    left_out: list[str] = []
    made: dict[tuple[object, ...], Fitting | InputError] = {}
    for at, offer in enumerate(offers):
        if (key := (offer.pattern, *offer.tuning.runs.items())) not in made:
            try:
                made[key] = fitting_for(offer.pattern, body, offer.tuning, wearer)
            except InputError as error:
                made[key] = error
        if isinstance(fitting := made[key], Fitting):
            fittings[at] = fitting
        elif len(left_out) + 1 == len(offers):
            raise fitting
        else:
            left_out.append(offer.product)
    notice = Notice("too_little_known", "body", f"Too little is known to size {', '.join(left_out)}.")
    return fittings, [notice] if left_out else []


def _judge_each(fittings: Iterable[Fitting]) -> dict[Fitting, tuple[Verdicts, int]]:
    """Garments of one layout are judged together. The scorer also needs them to share one body."""
    groups: dict[tuple[object, ...], list[Fitting]] = defaultdict(list)
    for fitting in dict.fromkeys(fittings):
        groups[fitting.pattern.layout, fitting.by_scorer and id(fitting.figures.cm)].append(fitting)
    judged: dict[Fitting, tuple[Verdicts, int]] = {}
    for group in groups.values():
        verdicts = judge(group)
        judged |= {fitting: (verdicts, at) for at, fitting in enumerate(group)}
    return judged


def _ranked(
    offer: Offer, fitting: Fitting, verdicts: Verdicts, at: int, styles: dict[Tag, tuple[float, Suits | None]]
) -> tuple[tuple[int, float], RankedProduct]:
    """The product's key for sorting, and its entry."""
    pattern, outcome, start = offer.pattern, verdicts.outcomes[at], verdicts.starts[at]
    _, size = sizes_to_offer(fitting, verdicts, at, read_stock(pattern, offer.in_stock).sizes)
    index = verdicts.order[start] if size is None else start + size
    misfit = float(verdicts.misfit[index])
    matches = [styles[tag] for tag in pattern.garment.tags] if styles else []
    chance, suits = max(matches, key=lambda match: (match[1] is not None, match[0]), default=(0.0, None))
    if size is None:
        tier, reason = _NO_SIZE.get(outcome, _SOLD_OUT)
        product = RankedProduct(offer.product, outcome, None, 0.0, _rounded(misfit, 1e3), reason, suits)
        return (tier, round(misfit, 9)), product  # so that equal misfits keep the request's order
    name = pattern.garment.sizes[size]
    reason = f"We suggest {name}"
    if fitting.is_described:
        edges = label_edges(pattern.tolerances, fitting.figures.doubt)
        reason = fits(sitting(fitting, size, labels(edges, verdicts.slack[:, index].tolist())))
    reason = f"{reason}; {suits.reason}." if suits else f"{reason}."
    probability = _rounded(float(verdicts.probability[index]), 1e4)
    product = RankedProduct(offer.product, outcome, name, probability, _rounded(misfit, 1e3), reason, suits)
    return (0, misfit - _STYLE_WORTH * chance), product


def _rounded(figure: float, parts: float) -> float:
    return round(figure * parts) / parts
