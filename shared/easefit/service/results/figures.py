"""The figures of a store's results, and which of them an answer adds to."""

from collections.abc import Mapping
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from easefit.fit.advice import Advice

SOLD_OUT = "sold_out:"


class Figures(msgspec.Struct, frozen=True, kw_only=True):
    """The first nine count product pages. The rest count order lines, on the day of the order."""

    views: Annotated[int, Meta(description="Pages that showed the button.")]
    opens: int
    answers: Annotated[int, Meta(description="Pages on which she was told a size, or that none fits.")]
    chosen: Annotated[int, Meta(description="Pages on which she chose a size in the widget.")]
    no_size: Annotated[int, Meta(description="Answers that no size fits.")]
    need_smaller: Annotated[int, Meta(description="Of `no_size`: the nearest size is too large.")]
    need_larger: int
    no_stock: Annotated[int, Meta(description="Answers that every size that fits is sold out.")]
    sold_out: Annotated[dict[str, int], Meta(description="How often each size was best and sold out.")]
    orders: int
    advised_orders: Annotated[int, Meta(description="Lines that were bought after advice.")]
    followed: Annotated[int, Meta(description="Lines in the advised size.")]
    size_returns: int
    settled: Annotated[int, Meta(description="Lines whose return window has closed.")]
    settled_size_returns: int
    followed_settled: int
    followed_kept: Annotated[int, Meta(description="Of `followed_settled`, not returned.")]
    followed_size_returns: Annotated[int, Meta(description="Of `followed_settled`, returned for size.")]


def fields_of(counted: Mapping[str, int]) -> dict[str, Any]:
    sold_out = {name.removeprefix(SOLD_OUT): n for name, n in counted.items() if name.startswith(SOLD_OUT)}
    return {name: counted.get(name, 0) for name in Figures.__struct_fields__} | {"sold_out": sold_out}


def of_answer(advice: Advice) -> list[str]:
    if advice.best_size is None:
        needs_larger = advice.reasons[0].problem in ("too_small", "too_short")
        return ["answers", "no_size", "need_larger" if needs_larger else "need_smaller"]
    if advice.size == advice.best_size:
        return ["answers"]
    return ["answers", SOLD_OUT + advice.best_size, *["no_stock"] * (advice.size is None)]


def in_arm(name: str, held_out: bool, group: int) -> str:
    """The name of a count within one group of the holdout's shoppers, or of the advised ones."""
    return f"{name}:{int(held_out)}:{group}"
