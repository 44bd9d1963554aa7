"""What a merchant says of a chart, beside the file."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from easefit.body.measurements import Sex
from easefit.fit.garment import Category, Cut, Dimension, Tag

Kind = Literal["body", "garment"]
Unit = Literal["cm", "in"]
FileUnit = Literal["cm", "mm", "in", "kg", "lb", "st", "jin", "years", "months"]
LineRole = Literal["measurement", "sizes", "alias", "ignore"]
Number = Annotated[int, Meta(ge=1, le=100_000)]


class Line(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """What one row or column is. Find it by `row` or `column`, which count from 1, or else by `heading`."""

    table: Annotated[Number, Meta(description="Left out, the line is sought in every table.")] | None = None
    row: Number | None = None
    column: Number | None = None
    heading: Annotated[str, Meta(max_length=2000)] | None = None
    role: LineRole
    measurement: Dimension | None = None
    kind: Kind | None = None
    unit: FileUnit | None = None
    half: Annotated[bool, Meta(description="The figures are widths, to be doubled.")] | None = None
    region: Annotated[str, Meta(pattern="^[A-Z]{2}$")] | None = None


class ChartOptions(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """`kind` and `unit` apply where the file is silent. The rest override it."""

    kind: Kind | None = None
    unit: Unit | None = None
    name: Annotated[str, Meta(max_length=200)] | None = None
    category: Category | None = None
    sex: Sex | None = None
    cut: Cut | None = None
    stretch: Annotated[float, Meta(ge=0, le=100)] | None = None
    tags: Annotated[list[Tag], Meta(max_length=13)] | None = None
    pick: (
        Annotated[str, Meta(max_length=200, description="One of several charts, by its number or title.")]
        | None
    ) = None
    lines: Annotated[list[Line], Meta(max_length=200)] | None = None
