"""Small SVG plots. They are built as elements, so any text in them stays text."""

import math
from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element, SubElement

# Okabe and Ito's colours, which the colour-blind can tell apart.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
GREY = "#767676"
_WIDTH, _HEIGHT, _LEFT, _RIGHT, _TOP, _BOTTOM = 380, 260, 48, 368, 10, 218

type Spot = tuple[float, float]


def add(parent: Element, tag: str, text: str = "", **attributes: object) -> Element:
    named = {name.strip("_").replace("_", "-"): str(value) for name, value in attributes.items()}
    child = SubElement(parent, tag, named)
    child.text = text
    return child


class Plot:
    """A figure that is being drawn, between the given ends of each axis."""

    def __init__(
        self, parent: Element, title: str, across: tuple[str, float, float], up: tuple[str, float, float]
    ) -> None:
        figure = add(parent, "figure")
        add(figure, "figcaption", title)
        self._svg = add(figure, "svg", viewBox=f"0 0 {_WIDTH} {_HEIGHT}", role="img", aria_label=title)
        self._legend = add(figure, "p", class_="legend")
        self._x, self._y = ((low, high if high > low else low + 1) for _, low, high in (across, up))
        for tick in _ticks(*self._y):
            self.line([(self._x[0], tick), (self._x[1], tick)], "#e4e4e4", width=1)
            self._text(f"{tick:g}", _LEFT - 6, self._at((0, tick))[1] + 4, "end")
        self._text(across[0], (_LEFT + _RIGHT) / 2, _HEIGHT - 6)
        self._text(up[0], -(_TOP + _BOTTOM) / 2, 12).set("transform", "rotate(-90)")

    def mark_across(self, labels: dict[float, str] | None = None) -> None:
        for tick, label in (labels or {tick: f"{tick:g}" for tick in _ticks(*self._x)}).items():
            self._text(label, self._at((tick, 0))[0], _BOTTOM + 16)

    def line(self, spots: Iterable[Spot], colour: str, width: float = 2, dashed: bool = False) -> None:
        points = " ".join("{},{}".format(*self._at(spot)) for spot in spots)
        dashes = "4 4" if dashed else "none"
        add(
            self._svg,
            "polyline",
            points=points,
            fill="none",
            stroke=colour,
            stroke_width=width,
            stroke_dasharray=dashes,
        )

    def dots(
        self, spots: Iterable[Spot], colour: str, radii: Sequence[float] = (), opacity: float = 1
    ) -> None:
        group = add(self._svg, "g", fill=colour, fill_opacity=opacity)
        for at, (x, y) in enumerate(map(self._at, spots)):
            add(group, "circle", cx=x, cy=y, r=round(radii[at], 1) if radii else 2.2)

    def bar(self, left: float, right: float, height: float, colour: str) -> None:
        (x, y), (end, floor) = self._at((left, height)), self._at((right, self._y[0]))
        add(self._svg, "rect", x=x, y=y, width=round(end - x, 1), height=round(floor - y, 1), fill=colour)

    def name(self, label: str, colour: str) -> None:
        add(add(self._legend, "span"), "b", "■ ", style=f"color:{colour}").tail = label

    def _at(self, spot: Spot) -> Spot:
        x, y = (
            (value - low) / (high - low) for value, (low, high) in zip(spot, (self._x, self._y), strict=True)
        )
        return round(_LEFT + x * (_RIGHT - _LEFT), 1), round(_BOTTOM - y * (_BOTTOM - _TOP), 1)

    def _text(self, text: str, x: float, y: float, anchor: str = "middle") -> Element:
        return add(self._svg, "text", text, x=x, y=y, text_anchor=anchor)


def _ticks(low: float, high: float) -> list[float]:
    power = 10 ** math.floor(math.log10((high - low) / 6))
    step = next(power * factor for factor in (1, 2, 5, 10) if (high - low) / (power * factor) <= 6)
    return [at * step for at in range(math.ceil(low / step), math.floor(high / step + 1e-9) + 1)]
