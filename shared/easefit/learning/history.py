"""A customer's own orders, as evidence of her size."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from easefit.body.children import grown
from easefit.fit.axes import axes_of, has_own_grades
from easefit.fit.pattern import Pattern
from easefit.fit.tuning import PastOrder, Tuning, department, label_offset, learned_edges
from easefit.fit.usual_ease import category_of
from easefit.learning.lines import Line, Sale
from easefit.learning.purchases import DIRECTIONS, Purchase, Reader

MOST_LINES = 30  # her latest
_YEAR = 365 * 86_400  # in seconds
_HALF_LIFE = 2 * _YEAR
# An order that may still come back, and a return, say less than one that she kept.
_WEIGHTS = {"kept": 1.0, "waiting": 0.5, "returned": 0.5}


def past_orders(
    orders: Iterable[tuple[str, Line]],
    chart_of: Callable[[Sale], tuple[Pattern, Tuning] | None],
    now: float,
    closed_before: float,
) -> list[PastOrder]:
    """Newest first. `chart_of` gives a sale's garment as it stands today, with all that was learned of it."""
    grouped: dict[tuple[str, str, str], list[Line]] = defaultdict(list)
    for order, line in sorted(orders, key=lambda pair: -pair[1].at)[:MOST_LINES]:
        if line.sale:
            grouped[order, line.sale.garment, line.sale.product].append(line)
    found: list[PastOrder] = []
    for lines in grouped.values():
        assert lines[0].sale
        if chart := chart_of(lines[0].sale):
            for purchase in Reader(chart[0], closed_before).purchases(lines):
                found += _evidence(purchase, *chart, now)
    return found


def _evidence(purchase: Purchase, pattern: Pattern, tuning: Tuning, now: float) -> Iterator[PastOrder]:
    """One for each axis. A return points to the next size on its own axis, and the same on the other."""
    outcome = "kept" if purchase.result == "chose" else purchase.result
    if not (weight := _WEIGHTS.get("returned" if purchase.axis else outcome)):
        return
    seconds = max(now - purchase.line.at, 0)
    weight *= 0.5 ** (seconds / _HALF_LIFE)
    size, category = purchase.sale.size, category_of(pattern.garment)
    for name, axis in axes_of(pattern).items():
        if not has_own_grades(pattern, axis):
            continue
        grade = int(axis.grade_of[purchase.size])
        edge_moves = learned_edges(pattern, axis, tuning.clientele.get(name)) - axis.edges
        centre = axis.grades[grade] + edge_moves[max(grade - 1, 0) : grade + 1].mean()
        position = float(centre) + tuning.runs.get(name, 0) - label_offset(pattern, axis, tuning)
        if purchase.axis == name:
            position += axis.step if outcome == DIRECTIONS[name][0] else -axis.step
        if pattern.for_children:
            position = grown(axis.point, position, seconds / _YEAR)
        yield PastOrder(department(pattern, axis), position, weight, size, category, outcome)
