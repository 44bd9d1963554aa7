"""The fit paper's protocol on simulated wearers: calibrate on a pilot, freeze, and test on 270 others.

python -m benchmarks.calibration.protocol DATA
"""

import argparse
from collections import defaultdict
from copy import replace
from pathlib import Path

import numpy as np

from benchmarks.calibration.wearers import draw, read_women, try_on
from easefit.calibration.evaluation import evaluate
from easefit.calibration.weights import fit_weights, with_fitted_temperature
from easefit.cli.output import print_table
from easefit.fit.examples import EXAMPLES, example
from easefit.fit.garment import Garment
from easefit.fit.pattern import make_pattern

PILOTS, TESTED, PAPERS_PILOT = (10, 30, 100, 1000), 270, 30


def repeat(garment: Garment, folder: Path, repeats: int) -> dict[str, list[list[float]]]:
    """Top-1, 2 and 3, the test's correlation, the pilot's held-out one, and the first size's probability."""
    women, rows = read_women(folder), defaultdict(list)
    for seed in range(repeats):
        random = np.random.default_rng(seed)
        order = random.permutation(len(women.weight))
        test = try_on(draw(women, order[:TESTED], random), garment, random)
        pilots = {n: try_on(draw(women, order[TESTED:][:n], random), garment, random) for n in PILOTS}
        pilot = pilots[PAPERS_PILOT]
        shuffled = replace(pilot, satisfaction=random.permutation(pilot.satisfaction))
        continuous = replace(garment, profile=None, temperature=None)
        profiles = {}
        for form, start in (("published", garment), ("default profile", continuous)):
            profiles[form] = start, np.nan
            for n, one in pilots.items():
                fit, papers = fit_weights(start, one), fit_weights(start, one, first_size=False)
                taken = fit.garment if fit.improves_first_size else with_fitted_temperature(start, one)
                profiles[f"{form}, {n}, no option"] = taken, np.nan
                profiles[f"{form}, {n}, --first-size"] = fit.garment, fit.held_out.mean()
                profiles[f"{form}, {n}, --correlation"] = papers.garment, papers.held_out.mean()
        noise = fit_weights(garment, shuffled, first_size=False)
        profiles["published, 30 shuffled, --correlation"] = noise.garment, noise.held_out.mean()
        for name, (frozen, held_out) in profiles.items():
            found = evaluate(make_pattern(frozen), test)
            assert found.spearman
            promised = sum(band.wearers * band.probability for band in found.reliability) / TESTED
            rows[name].append([*found.top_k["ofs"], found.spearman.estimate, held_out, promised])
        for name in sorted(found.top_k.keys() - {"ofs"}):
            rows[name].append([*found.top_k[name], np.nan, np.nan, np.nan])
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--repeats", type=int, default=20)
    arguments = parser.parse_args()
    for name in EXAMPLES:
        print(f"\n{name}, simulated wearers: means of {arguments.repeats} repeats")
        table = [["", "Top-1", "Top-2", "Top-3", "Test ρ", "Held-out ρ", "Promised", "SD of Top-1"]]
        for label, rows in repeat(example(name), arguments.data, arguments.repeats).items():
            figures = [*np.mean(rows, axis=0), np.std(rows, axis=0)[0]]
            table.append([label, *("" if np.isnan(figure) else f"{figure:.3f}" for figure in figures)])
        print_table(table)


if __name__ == "__main__":
    main()
