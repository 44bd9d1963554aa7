"""What the lines of one order show about the sizes of one garment."""

from collections.abc import Iterable, Iterator
from functools import reduce
from typing import Literal, NamedTuple

from easefit.fit.axes import axes_of
from easefit.fit.garment import AxisName, Point
from easefit.fit.pattern import Pattern
from easefit.learning.lines import Line, LineOutcome, Sale, merged
from easefit.learning.reasons import Reason

Result = Literal[Reason, "kept", "chose", "waiting", "tried_on"]
SIZE_RETURNS = ("too_small", "too_large", "too_short", "too_long", "poor_fit")
DIRECTIONS: dict[AxisName, tuple[Reason, Reason]] = {
    "width": ("too_small", "too_large"),
    "length": ("too_short", "too_long"),
    "cup": ("too_small", "too_large"),
}
DROPPED = -1  # the place of a size that the chart no longer has
_AS_LENGTH: dict[Reason, Reason] = dict(zip(DIRECTIONS["width"], DIRECTIONS["length"], strict=True))
_AS_WIDTH = {length: width for width, length in _AS_LENGTH.items()}


class Purchase(NamedTuple):
    line: Line
    sale: Sale
    size: int  # its place in the chart
    result: Result
    point: Point | None = None
    axis: AxisName | None = None  # the one that a return is evidence about
    rivals: tuple[int, ...] = ()  # the other sizes that she had bought, and sent back


class Reader:
    """Holds what it has worked out about one chart."""

    def __init__(self, pattern: Pattern, closed_before: float, with_dropped: bool = False) -> None:
        """An order placed before `closed_before` can no longer be returned.

        Lines of a size that the chart no longer has are left out, unless `with_dropped`.
        """
        self._with_dropped = with_dropped
        self._pattern, self._closed_before, self._axes = pattern, closed_before, axes_of(pattern)
        self._sizes = {size: at for at, size in enumerate(pattern.garment.sizes)}
        # A complaint counts only at a point that changes with size, or at any if none does.
        self._points = {
            name: [point for point in axis.steps if pattern.models[point].is_graded] or list(axis.steps)
            for name, axis in self._axes.items()
        }

    def purchases(self, lines: Iterable[Line]) -> Iterator[Purchase]:
        wanted = (one for one in lines if one.sale and (self._with_dropped or one.sale.size in self._sizes))
        for sizes in _by_product(wanted):
            bought = [self._alone(line) for line in sizes if not line.fate or line.fate.kind != "cancelled"]
            kept = [one for one in bought if one.result in ("kept", "waiting")]
            # Buying two sizes and keeping one says which way she leans, and nothing failed. But a second
            # size that came as an exchange was not bought to compare.
            if len(bought) > 1 and len(kept) == 1 and not any(map(_tried_or_exchanged, sizes)):
                rivals = tuple(one.size for one in bought if one is not kept[0] and one.size != DROPPED)
                has_chosen = kept[0].result == "kept" and rivals
                yield kept[0]._replace(result="chose", rivals=rivals) if has_chosen else kept[0]
            else:
                yield from bought

    def _alone(self, line: Line) -> Purchase:
        sale, fate = line.sale, line.fate
        assert sale, "a line with no sale belongs to no chart"
        size = self._sizes.get(sale.size, DROPPED)
        if fate and fate.kind == "returned":
            reason = self._reason(size, fate)
            axes = [
                name
                for name, points in self._points.items()
                if reason in DIRECTIONS[name] and (fate.point is None or fate.point in points)
            ]
            return Purchase(line, sale, size, reason, fate.point, axes[0] if axes else None)
        if not fate and (line.tried_on or line.at > self._closed_before):
            return Purchase(line, sale, size, "tried_on" if line.tried_on else "waiting")
        return Purchase(line, sale, size, "kept")

    def _reason(self, size: int, fate: LineOutcome) -> Reason:
        if self._pattern.kind in ("shoes", "children") and fate.reason in _AS_WIDTH:  # they have one axis
            return _AS_WIDTH[fate.reason]
        if fate.reason in _AS_LENGTH and "length" in self._axes and fate.point in ("inseam", "height"):
            return _AS_LENGTH[fate.reason]
        if fate.new_size and fate.reason in (None, "other", "poor_fit"):
            if size == DROPPED:
                return "poor_fit"
            for new in self._pattern.places([fate.new_size]):
                for name, axis in self._axes.items():
                    if gap := axis.centre(new) - axis.centre(size):
                        return DIRECTIONS[name][gap < 0]
        return fate.reason or "other"


def _tried_or_exchanged(line: Line) -> bool:
    return line.tried_on or bool(line.fate and line.fate.new_size)


def _by_product(lines: Iterable[Line]) -> Iterable[list[Line]]:
    """One line for each size of each product: an order and its return may have been named differently."""
    sold = [(line.sale, line) for line in lines if line.sale]
    if len(sold) == 1:
        return [[sold[0][1]]]
    named = max((sale.product for sale, _ in sold), default="")
    products: dict[str, dict[str, list[Line]]] = {}
    for sale, line in sold:
        products.setdefault(sale.product or named, {}).setdefault(sale.size, []).append(line)
    return [[reduce(merged, same) for same in sizes.values()] for sizes in products.values()]
