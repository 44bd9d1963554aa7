"""Where a shopper stood against the size that she took, by the chart as the shop wrote it."""

from typing import NamedTuple

from msgspec.structs import replace

from easefit.body.answers import ADULT, Body
from easefit.body.measurements import INDEX
from easefit.fit.axes import axes_of
from easefit.fit.fitting import Fitting
from easefit.fit.garment import AxisName, Learned
from easefit.fit.pattern import Pattern
from easefit.fit.placement import Placement, place
from easefit.fit.tuning import learned_run
from easefit.fit.wearer import Wearer
from easefit.learning.lines import ESTIMATED, MEASURED, Placing, Sale


class Advised(NamedTuple):
    """The advice behind an order. With no token, only the size is known."""

    size: int
    withheld: bool = False
    reliance: float = 1
    moved: dict[AxisName, float] = {}  # cm by which the store's clientele and the product moved her

    @classmethod
    def of(cls, fitting: Fitting, size: int) -> Advised:
        needs = fitting.needs
        moved = {name: cm for name, need in needs.items() if (cm := round(need.learned, 1))}
        return cls(size, False, next((round(need.reliance, 2) for need in needs.values()), 0), moved)


class Placed(NamedTuple):
    measurements: dict[str, float]
    placements: dict[AxisName, Placement]
    taped: bool


def placed_body(pattern: Pattern, body: Body) -> Placed | None:
    """None where a child's garment was bought with a parent's own answers."""
    figures, axes = Wearer(body).figures(pattern), axes_of(pattern)
    placements = {name: place(pattern, axis, body, figures) for name, axis in axes.items()}
    first = next(iter(axes.values()))
    is_beyond = placements[first.name].position > first.ends[1] + 2 * first.step
    if pattern.for_children and (is_beyond or (body.age or 0) >= ADULT):
        return None
    return Placed(
        {name: round(figures.cm[INDEX[name]], 1) for name in sorted(pattern.measurements)},
        placements,
        pattern.models[first.point].measurement in body.told,
    )


def with_standing(
    sale: Sale,
    pattern: Pattern,
    size: int,
    body: Placed | None,
    advised: Advised | None,
    learned: Learned | None = None,
) -> Sale:
    """`learned` was live for the advice. With neither a body nor advice, the sale is left with no room."""
    if advised and not advised.withheld:
        sale = replace(sale, choice="followed" if size == advised.size else "against")
    else:
        sale = replace(sale, choice="free")
    traits: dict[str, float] = {}
    axes, positions, placings = axes_of(pattern), {}, {}
    for name, axis in axes.items():
        if body:
            one = body.placements[name]
            positions[name], traits = one.position, one.traits or traits
            placings[name] = Placing(round(one.reliance, 2), round(one.doubt, 2), round(one.default, 2))
        elif advised:  # she lay somewhere in the advised size, and the default is in that already
            moved = advised.moved.get(name, 0) - learned_run(pattern.garment, learned, axis)
            positions[name] = axis.centre(advised.size) - moved
            placings[name] = Placing(advised.reliance, round(axis.step / 2, 2), 0)
    if not positions:
        return sale
    return replace(
        sale,
        known=MEASURED if body and body.taped else ESTIMATED,
        room={
            name: round((axes[name].centre(size) - at) / axes[name].step, 2) for name, at in positions.items()
        },
        placings=placings,
        body=body.measurements if body else None,
        traits={name: round(value, 1) for name, value in traits.items()},
    )
