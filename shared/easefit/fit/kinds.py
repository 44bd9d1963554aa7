"""What kind of thing a chart is for, which decides what is asked and which points lead."""

from typing import Literal

from easefit.body.measurements import SHORTEST_ADULT
from easefit.fit.garment import Chart, span

Kind = Literal["clothes", "children", "bra", "shoes", "tights"]


def kind_of(chart: Chart) -> Kind:
    points = chart.body.keys() | chart.garment.keys()
    if chart.category == "shoes" or "foot" in points:
        return "shoes"
    if chart.category == "bra" or points == {"underbust", "bust"}:
        return "bra"
    heights = [min(end for end in span(one) if end) for one in chart.body.get("height", ()) if any(span(one))]
    if "age" in points or min(heights, default=SHORTEST_ADULT) < SHORTEST_ADULT:
        return "children"
    return "tights" if "weight" in points and points <= {"height", "weight"} else "clothes"
