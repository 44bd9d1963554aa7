"""Refuses a size chart that cannot be right, and lets through one that is merely odd."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise
from statistics import median
from typing import Literal, NamedTuple

from easefit.body.measurements import CHART_RANGES, POINTS
from easefit.errors import InputError
from easefit.fit.garment import Chart, Dimension, Span, span
from easefit.fit.kinds import kind_of
from easefit.fit.named_figures import named_figures
from easefit.size_names import SizeName, parse_size

Part = Literal["body", "garment"]

TRUNK = {name for name, point in POINTS.items() if point.trunk}
GIRTHS = {name for name, point in POINTS.items() if point.kind == "girth"}

LEAST_STRETCHED = 0.6  # swimwear is cut to about 70% of the body; a half width is near 50%
BABY = 0.3  # a chart for children may go down to this share of the smallest figure of any other
ROUNDING = 0.3  # cm; an eighth of an inch
USUAL_STEP = 4.0  # cm between European sizes
LEAP = 12.0  # cm; with four times any other step, more than a jump into plus sizes explains
SPIKE = 7.0  # cm; lengths may level off or shorten in large sizes, but not rise and fall by this


class GradingError(InputError):
    """`part`, `point` and `index` (into the sizes) locate the figure, as far as one is at fault."""

    def __init__(
        self, reason: str, part: Part | None = None, point: Dimension | None = None, index: int | None = None
    ) -> None:
        field = f"{part}.{point}" if part else "sizes"
        super().__init__("bad_grading", f"{field}: {reason}", field)
        self.reason, self.part, self.point, self.index = reason, part, point, index


class _Column(NamedTuple):
    part: Part
    point: Dimension
    spans: list[Span]

    def level(self, index: int) -> float:
        ends = [end for end in self.spans[index] if end is not None]
        return sum(ends) / len(ends)

    def fault(self, index: int | None, reason: str) -> GradingError:
        return GradingError(reason, self.part, self.point, index)


def check_grading(chart: Chart) -> None:
    """Raises GradingError at the first figure that cannot be right."""
    columns = [_Column("body", point, list(map(span, each))) for point, each in chart.body.items()]
    columns += [_Column("garment", point, list(map(span, each))) for point, each in chart.garment.items()]
    _check_names(chart.sizes, chart.aliases)
    if not columns and not named_figures(chart):
        raise GradingError("the chart has no measurements; give body or garment figures for each size.")
    for column in columns:
        _check_figures(column, chart.sizes, kind_of(chart) == "children")
    for sequence in _sequences(chart.sizes, [column for column in columns if column.point in TRUNK]):
        for column in columns:
            if column.point in POINTS and POINTS[column.point].kind != "length":
                others = [other for other in columns if other is not column and other.point in TRUNK]
                _check_growth(column, sequence, chart.sizes, others)
            elif column.point != "inseam" or not any("/" in chart.sizes[index] for index in sequence):
                _check_spikes(column, sequence, chart.sizes)
    _check_ease(columns, chart.sizes)


def _check_names(sizes: list[str], aliases: Mapping[str, list[str]]) -> None:
    seen = set()
    for index, size in enumerate(sizes):
        name = " ".join(size.casefold().split())
        if not name:
            raise GradingError("a size has no name; name it.", index=index)
        if name in seen:
            raise GradingError(f"size {size} appears twice; give each size its own name.", index=index)
        seen.add(name)
    for size in aliases:
        if size not in sizes:
            raise GradingError(f"aliases are given for {size}, which is not one of the sizes.")


def _check_figures(column: _Column, sizes: list[str], for_children: bool) -> None:
    if len(column.spans) != len(sizes):
        raise column.fault(None, f"{len(column.spans)} figures for {len(sizes)} sizes; give one for each.")
    ranges = CHART_RANGES[column.point]
    least, most = ranges.body if column.part == "body" else ranges.garment
    least *= BABY if for_children else 1
    for index, (size, (low, high)) in enumerate(zip(sizes, column.spans, strict=True)):
        if low is None and high is None:
            raise column.fault(index, f"{size} has no figure; give at least one end of its range.")
        if low is not None and high is not None and low > high:
            raise column.fault(index, f"{low:g}–{high:g} for {size} runs backwards; put the low end first.")
        for end in (low, high):
            if end is not None and not least <= end <= most:
                advice = "is it in inches, or a half width?" if end < least else "check it and its unit."
                limits = f"a {column.part} {column.point}, which lies between {least:g} and {most:g} cm"
                raise column.fault(index, f"{end:g} cm for {size} cannot be {limits}; {advice}")


def _sequences(sizes: list[str], trunk: list[_Column]) -> Iterator[list[int]]:
    """Indexes of sizes that are graded from one another, smallest first: the petites, each inseam, …"""
    families: dict[str | int, list[tuple[float, int]]] = defaultdict(list)
    for index, size in enumerate(sizes):
        name = parse_size(size)
        families[name.family or index].append((name.order, index))
    for family in families.values():
        family.sort()
        sequence = [family[0][1]]
        for (below, previous), (order, index) in pairwise(family):
            # German short, normal and long sizes (22, 44, 88) are separate sequences of plain numbers.
            restarts = order - below >= 5 and all(c.level(index) <= c.level(previous) for c in trunk)
            if order == below or restarts:
                yield sequence
                sequence = []
            sequence.append(index)
        yield sequence
    # Names such as "8/10" or "Petit" do not give their order, so a girth that is in order has to.
    singles = sorted(family[0][1] for family in families.values() if len(family) == 1)
    for sequence in (singles, singles[::-1]):
        if len(sequence) > 2 and any(
            all(c.level(a) < c.level(b) for a, b in pairwise(sequence)) for c in trunk
        ):
            yield sequence


def _check_growth(column: _Column, sequence: list[int], sizes: list[str], others: list[_Column]) -> None:
    for side in (0, 1):
        known = [(index, end) for index in sequence if (end := column.spans[index][side]) is not None]
        indexes, values = [index for index, _ in known], [value for _, value in known]
        steps = [b - a for a, b in pairwise(values)]
        for at, step in enumerate(steps):
            pair = indexes[at : at + 2]
            beside = [other.level(pair[1]) - other.level(pair[0]) for other in others]
            if step < -ROUNDING:
                blamed = _out_of_order(values, at)
            elif step == 0 and column.point in TRUNK and column.spans[pair[0]] == column.spans[pair[1]]:
                if (repeat := _misprinted_repeat(steps, at, beside)) is None:
                    continue
                blamed = repeat
            elif _leaps(steps, at, beside, [parse_size(sizes[index]) for index in pair]):
                blamed = at if at == 0 else at + 1
            else:
                continue
            other = at if blamed > at else at + 1
            relation = "far from" if step > 0 else f"no {'larger' if blamed > other else 'smaller'} than"
            usual = [step for i, step in enumerate(steps) if i not in (blamed - 1, blamed) and step > 0]
            advice = f"the other sizes step by {round(median(usual), 1):g}" if usual else "check both"
            wrong, right = f"{values[blamed]:g} for {sizes[indexes[blamed]]}", f"{sizes[indexes[other]]}'s"
            raise column.fault(indexes[blamed], f"{wrong} is {relation} {right} {values[other]:g}; {advice}.")


def _out_of_order(values: list[float], at: int) -> int:
    """Of two figures that fall, the one that is further from the line through the rest."""
    rest = [(index, value) for index, value in enumerate(values) if index not in (at, at + 1)]
    if not rest:
        return at + 1
    slopes = [(b - a) / (j - i) for (i, a), (j, b) in pairwise(rest)]
    slope = median(slopes) if slopes else USUAL_STEP
    nearest, value = min(rest, key=lambda pair: abs(pair[0] - at))
    return max((at + 1, at), key=lambda index: abs(values[index] - value - slope * (index - nearest)))


def _misprinted_repeat(steps: list[float], at: int, beside: list[float]) -> int | None:
    """Sizes may share a girth. A copied figure shows as a lone repeat that the next step makes up for."""
    if steps.count(0) > 1 or (beside and min(beside) <= 0):
        return None
    for neighbour, blamed in ((at + 1, at + 1), (at - 1, at)):
        if 0 <= neighbour < len(steps):
            around = [steps[i] for i in (blamed - 2, blamed + 1) if 0 <= i < len(steps)] or beside
            if around and steps[neighbour] >= 1.5 * max(around) > 0:
                return blamed
    # At either end there is no next step, so the rest must be even and the other girths still growing.
    rest = steps[:at] + steps[at + 1 :]
    if beside and len(rest) >= 3 and max(rest) - min(rest) <= ROUNDING and at in (0, len(rest)):
        return at + 1 if at else 0
    return None


def _leaps(steps: list[float], at: int, beside: list[float], names: list[SizeName]) -> bool:
    if steps[at] <= LEAP or len(steps) < 2:
        return False
    rest = steps[:at] + steps[at + 1 :]
    if steps[at] <= 4 * max(map(abs, rest)):
        return False
    if at + 1 < len(steps) and steps[at + 1] < -ROUNDING:
        return False  # the fall that follows says which figure is wrong
    if beside:
        return steps[at] > 3 * max(beside)
    below, above = names
    # With no other girth to compare, only neighbouring sizes rule out that some were skipped.
    neighbours = bool(below.family and above.family) and above.order - below.order <= 2
    return neighbours and max(rest) > 0


def _check_spikes(column: _Column, sequence: list[int], sizes: list[str]) -> None:
    for before, index, after in zip(sequence, sequence[1:], sequence[2:], strict=False):
        value, around = column.level(index), (column.level(before), column.level(after))
        if max(value - max(around), min(around) - value) > max(SPIKE, abs(around[1] - around[0])):
            neighbours = f"{sizes[before]}'s {around[0]:g} and {sizes[after]}'s {around[1]:g}"
            raise column.fault(index, f"{value:g} for {sizes[index]} is far from {neighbours}; check it.")


def _check_ease(columns: list[_Column], sizes: list[str]) -> None:
    bodies = {column.point: column for column in columns if column.part == "body"}
    for column in columns:
        if column.part == "garment" and column.point in TRUNK and (body := bodies.get(column.point)):
            for index, size in enumerate(sizes):
                cloth, inside = column.level(index), body.level(index)
                if cloth < LEAST_STRETCHED * inside:
                    problem = f"{cloth:g} for {size} cannot go round a body of {inside:g}"
                    raise column.fault(index, f"{problem}; is it a half width?")
