"""Times the chart reader on a small CSV and on a large, made-up page. Every repeat has new figures."""

import re
import statistics
import time
from collections.abc import Callable

from easefit.charts.reader import read_charts

SIZES = ("XS", "S", "M", "L", "XL", "2XL")


def rows(seed: int) -> list[list[str]]:
    starts = [start + seed / 100 for start in (78, 62, 86)]
    cells = [
        [f"{start + 6 * at:.2f}-{start + 6 * at + 5:.2f}" for start in starts] for at in range(len(SIZES))
    ]
    return [
        ["Size", "Bust", "Waist", "Hip"],
        *([size, *each] for size, each in zip(SIZES, cells, strict=True)),
    ]


def small(seed: int) -> str:
    return "Women's tops: body measurements (cm)\n" + "\n".join(map(",".join, rows(seed)))


def large(seed: int) -> str:
    """20 charts among 2,000 links and 200 paragraphs."""
    page = [f'<li><a href="/{at}">Collection {seed} number {at}</a></li>' for at in range(2000)]
    for chart in range(20):
        page.append(f"<h2>Style {chr(65 + chart) * 3}: body measurements (cm)</h2>")
        page += [
            f"<p>Paragraph {seed}.{chart}.{at} says how this style is made and worn.</p>" for at in range(10)
        ]
        cells = ("".join(f"<td>{cell}</td>" for cell in row) for row in rows(20 * seed + chart))
        page.append("<table>" + "".join(f"<tr>{each}</tr>" for each in cells) + "</table>")
    return "\n".join(page)


def milliseconds(make: Callable[[int], str], seed: int) -> float:
    data = make(seed).encode()
    start = time.process_time()
    charts = read_charts(data, "chart").charts
    taken = time.process_time() - start
    assert sum(chart.garment is not None for chart in charts) == max(1, len(re.findall(b"<table", data)))
    return 1000 * taken


def main() -> None:
    for make in (small, large):
        times = [milliseconds(make, seed) for seed in range(10)]
        print(f"{make.__name__}, {len(make(0)):,} bytes: {statistics.median(times[1:]):.1f} ms of CPU time")


if __name__ == "__main__":
    main()
