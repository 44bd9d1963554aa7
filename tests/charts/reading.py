"""Reads a chart that a test spells out."""

from textwrap import dedent
from typing import Any

import pytest

from easefit.charts.options import ChartOptions
from easefit.charts.reader import FoundChart, Reading, read_chart, read_charts
from easefit.files.errors import FileError


def read(text: str, **options: Any) -> Reading:
    return read_chart(dedent(text).strip("\n").encode(), "chart", ChartOptions(**options))


def charts(text: str, **options: Any) -> list[FoundChart]:
    return read_charts(text.encode(), "chart", ChartOptions(**options)).charts


def summary(text: str, **options: Any) -> str:
    """The sizes, then each measurement: "S, M; body bust 84-88 88-92"."""
    garment = read(text, **options).garment
    lines = [", ".join(garment.sizes)]
    for part in ("body", "garment"):
        for point, spans in getattr(garment, part).items():
            ends = [dict.fromkeys("" if end is None else f"{round(end, 1):g}" for end in s) for s in spans]
            lines.append(f"{part} {point} " + " ".join("-".join(each) for each in ends))
    return "; ".join(lines)


def refusal(text: str, **options: Any) -> FileError:
    with pytest.raises(FileError) as caught:
        read(text, **options)
    return caught.value
