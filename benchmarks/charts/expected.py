"""Reads a folder of size charts and checks them against its expected.json.

For each file, that gives the number of sizes (`count`) or of charts (`charts`), and `checks`: a size or
alias, the side, a measurement and its cm. A null means that the measurement must be absent.
"""

import argparse
import json
from pathlib import Path
from typing import Any

from easefit.charts.reader import read_charts
from easefit.fit.garment import Garment, span

TOLERANCE = 0.3  # cm


def holds(garment: Garment, size: str, side: str, point: str, expected: float | list[float] | None) -> bool:
    named = [at for at, name in enumerate(garment.sizes) if size in (name, *garment.aliases.get(name, ()))]
    figures = getattr(garment, side).get(point)
    if not named or expected is None or figures is None:
        return bool(named) and expected is None and figures is None
    ends = expected if isinstance(expected, list) else [expected] * 2
    pairs = zip(span(figures[named[0]]), ends, strict=True)
    return all(end is not None and abs(end - wanted) <= TOLERANCE for end, wanted in pairs)


def failures(path: Path, case: dict[str, Any]) -> list[str]:
    charts = read_charts(path.read_bytes(), path.name).charts
    garments = [chart.garment for chart in charts if chart.garment]
    found = [chart.fault.message for chart in charts if chart.fault]
    if len(garments) != case.get("charts", 1):
        found.append(f"{len(garments)} charts")
    elif "count" in case and len(garments[0].sizes) != case["count"]:
        found.append(f"{len(garments[0].sizes)} sizes")
    return found + [
        str(check) for check in case["checks"] if not any(holds(each, *check) for each in garments)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    cases = json.loads((folder / "expected.json").read_text())
    failed = {name: found for name, case in cases.items() if (found := failures(folder / name, case))}
    for name, found in failed.items():
        print(f"{name}: {'; '.join(found)}")
    print(f"{len(cases) - len(failed)} of {len(cases)} files are read as expected, with no option.")
    raise SystemExit(bool(failed))


if __name__ == "__main__":
    main()
