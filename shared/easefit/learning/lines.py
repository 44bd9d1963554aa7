"""All that is known of one order line or try-on, and how more news of it is taken in."""

from typing import Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from easefit.fit.garment import AxisName, Point, ProductFit
from easefit.learning.reasons import Reason

# How well the shopper's body is known: not at all, from advice or an estimate, or by tape.
UNKNOWN, ESTIMATED, MEASURED = range(3)


Vote = Literal["runs_small", "true_to_size", "runs_large"]


class Placing(NamedTuple):
    """How `room` was arrived at on one axis. `fit.placement.Placement` explains each figure."""

    reliance: float
    doubt: float
    default: float


class Sale(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """Which size of which chart went to whom."""

    garment: str
    chart: str
    version: int  # one that has this chart
    size: str
    product: str = ""
    fit: ProductFit | None = None  # the product's own, at the time
    known: int = UNKNOWN
    room: dict[AxisName, float] = {}  # in sizes, by the chart: above 0 is larger than the shopper needs
    body: dict[str, float] | None = None  # in cm, as it was when the advice was given
    placings: dict[AxisName, Placing] = {}
    traits: dict[str, float] = {}  # her height and age, and whether she gave a bra size
    choice: Literal["free", "followed", "against"] | None = None  # how the size stood to any advice
    saved: str | None = None  # the saved body that it was copied from
    shopper: str | None = None  # the token's pseudonym
    holdout: bool | None = None
    remembered: bool = False  # as in her token


class LineOutcome(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    kind: Literal["kept", "cancelled", "returned"]
    at: int = 0
    reason: Reason | None = None
    point: Point | None = None
    new_size: str | None = None
    return_id: str | None = None  # a pseudonym, for a return that may yet be declined or cancelled


class Line(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """`sale` is null while a return waits for its order."""

    at: int
    sale: Sale | None = None
    fate: LineOutcome | None = None
    customer: str | None = None  # a pseudonym
    tried_on: bool = False
    satisfaction: float | None = None
    vote: Vote | None = None  # her review's, of the product
    outranked: list[LineOutcome] = []  # what counts, in this order, if the return in `fate` is cancelled

    @property
    def saved_body(self) -> str | None:
        return self.sale.saved if self.sale else None


def merged(held: Line, news: Line) -> Line:
    """The same in whichever order the news comes, and however often. The chart is that of the earliest."""
    sale = _either(news.sale, held.sale) if news.at < held.at else _either(held.sale, news.sale)
    if held.sale and news.sale and held.sale.chart == news.sale.chart:
        sale = max(
            held.sale, news.sale, key=lambda sale: (sale.body is not None, sale.known, sale.choice != "free")
        )
        sale = replace(
            sale, product=held.sale.product or news.sale.product, fit=held.sale.fit or news.sale.fit
        )
    line = Line(
        at=min(held.at, news.at),
        sale=sale,
        customer=_either(held.customer, news.customer),
        tried_on=held.tried_on or news.tried_on,
        satisfaction=_either(news.satisfaction, held.satisfaction),
        vote=_either(news.vote, held.vote),
    )
    return _with_fates(line, _fates(held) | _fates(news))


def without_return(line: Line, return_id: str) -> Line:
    return _with_fates(line, {fate for fate in _fates(line) if fate.return_id != return_id})


def _fates(line: Line) -> set[LineOutcome]:
    return {line.fate, *line.outranked} if line.fate else set()


def _with_fates(line: Line, fates: set[LineOutcome]) -> Line:
    """Keeps them from the weightiest down to the first that cannot be cancelled."""
    kept: list[LineOutcome] = []
    for fate in sorted(fates, key=_weight, reverse=True):
        kept.append(fate)
        if fate.return_id is None:
            break
    return replace(line, fate=kept[0] if kept else None, outranked=kept[1:])


def without_body(line: Line) -> Line:
    sale = line.sale and replace(
        line.sale, known=UNKNOWN, room={}, placings={}, traits={}, body=None, saved=None, shopper=None
    )
    return replace(line, sale=sale)


def _either[T](first: T | None, second: T | None) -> T | None:
    return second if first is None else first


def _weight(fate: LineOutcome) -> tuple[bool, bool, int, int, bytes]:
    """A reason outweighs none. Then a cancellation outweighs a refund, and that a keep. Then the later."""
    said = fate.reason not in (None, "other", "poor_fit") or fate.new_size is not None
    rank = ("kept", "returned", "cancelled").index(fate.kind)
    return said, fate.reason is not None, rank, fate.at, msgspec.json.encode(fate)
