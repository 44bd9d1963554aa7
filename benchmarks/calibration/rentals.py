"""The size that real women wore: learn from the rentals before 2017, and name the size of each later one.

python -m benchmarks.calibration.rentals DATA [--only command|sizes|learning]

The sizes come from the backtest's own code. Learning is timed against boosted trees over cross-validated
ridge regressions, in turn and on one thread each. Both sides start from rows that have been read already.
"""

import argparse
import csv
import re
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from copy import replace
from datetime import UTC, date, datetime
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import lsqr
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.model_selection import KFold
from threadpoolctl import threadpool_limits

from easefit.body.answers import Answers
from easefit.body.measurements import Floats
from easefit.cli.catalogue_files import Catalogue, add_catalogue_arguments, load_catalogue
from easefit.cli.output import print_table
from easefit.service.backtest.replay import replay
from easefit.service.backtest.scores import Score, score
from easefit.service.backtest.shop import Shop
from easefit.service.feedback.events import Event
from easefit.service.feedback.files import FeedbackFile, read_feedback
from easefit.storage.stores import Settings

START = date(2017, 1, 1)
ANSWERS = ("height", "weight", "age", "bra")
REPEATS = 3

# For the rival, each label's place in steps of one US numbered size.
PLACES = {str(2 * step): step for step in range(9)} | {"XS": 0.6, "S": 2.3, "M": 4, "L": 5.9, "XL": 7.7}
CUPS = ("AA", "A", "B", "C", "D", "DD", "F", "G", "H", "I", "J")
VOTES = {"runs_small": 1, "true_to_size": 0, "runs_large": -1}


def time_command(folder: Path) -> None:
    command = [Path(sys.executable).with_name("easefit"), "backtest", folder / "products.csv"]
    began = time.perf_counter()
    subprocess.run([*command, folder / "orders.csv", "--from", str(START)], check=True)
    took, used = time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"\nThat took {took:.1f} s, {used.ru_utime + used.ru_stime:.1f} s of the processor", end=" ")
    print(f"and {used.ru_maxrss / 1024:.0f} MB.\n", flush=True)


def name_sizes(catalogue: Catalogue, file: FeedbackFile) -> None:
    earlier = [event for event in file.events if is_earlier(event)]
    later = [event for event in file.events if not is_earlier(event)]
    table = [["Case", "Purchases", "Right", "Numbers", "Letters", "Stated", "Log loss"]]
    bands = [["Case", "Band", "Purchases", "Stated", "Right"]]

    def row(name: str, one: Score, charts: dict[str, Score]) -> list[str]:
        apart = [f"{charts[chart].right:.1%}" if charts else "" for chart in ("numbers", "letters")]
        return [
            name,
            str(one.purchases),
            f"{one.right:.1%}",
            *apart,
            f"{one.stated:.1%}",
            f"{one.log_loss:.3f}",
        ]

    for name, orders, answers in (
        ("No orders: height and weight", [], ANSWERS[:2]),
        ("No orders: with age", [], ANSWERS[:3]),
        ("No orders: with bra size too", [], ANSWERS),
        ("After the last 300 orders", earlier[-300:], ANSWERS),
        ("After all", earlier, ANSWERS),
        ("No body anywhere", earlier, ()),
    ):
        told = replace(file, events=[with_only(event, answers) for event in orders + later])
        found = score(replay(catalogue.garments, catalogue.products, told, START, Settings()))
        assert found.easefit
        table.append(row(name, found.easefit, found.charts))
        if name == "After all" and found.returning:
            table.append(row("After all: returning customers", found.returning, {}))
        bands += [
            [name, band, str(one.purchases), f"{one.stated:.1%}", f"{one.right:.1%}"]
            for band, one in found.reliability.items()
        ]
    for rows in (table, bands):
        print_table(rows)
        print(flush=True)


def is_earlier(event: Event) -> bool:
    return (event.date or "") < str(START)


def with_only(event: Event, answers: tuple[str, ...]) -> Event:
    body = Answers(**{name: getattr(event.body, name) for name in answers}) if answers else None
    return replace(event, body=body)


class Trees:
    """The rival. It holds the rentals as columns, and what it has fitted to the earlier ones."""

    def __init__(self, path: Path) -> None:
        with path.open(encoding="utf-8") as file:
            rows = list(csv.DictReader(file))
        self.is_earlier = np.array([row["date"] < str(START) for row in rows])
        self.sizes = np.array([row["size"] for row in rows])
        self.places = np.array([PLACES[row["size"]] for row in rows], float)
        self.votes = np.array([VOTES[row["vote"]] for row in rows])
        self.bodies = np.array([self._terms(row) for row in rows])  # (rentals, terms)
        self.ids = [
            np.unique([row[by] for row in rows], return_inverse=True)[1] for by in ("product", "customer")
        ]

    @staticmethod
    def _terms(row: dict[str, str]) -> list[float]:
        weight, height = np.log(float(row["weight"]) / 62), np.log(float(row["height"]) / 166)
        bra = re.search(r"(\d+)(\D+)", row["bra"])
        band, cup = (int(bra[1]) - 34, CUPS.index(bra[2]) - 3) if bra else (0, 0)
        return [1, weight, height, weight**2, float(row["age"]) / 10 - 3.4, band, cup, row["size"].isalpha()]

    def stack(self) -> None:
        """Ridge regressions on the body, then with products' offsets, then with customers' too."""
        count, known = len(self.places), np.flatnonzero(self.is_earlier)
        blocks = [sparse.csr_matrix(100 * self.bodies)]  # scaled up, so that the penalty spares them
        for ids, penalty in zip(self.ids, (6, 1.5), strict=True):
            blocks.append(sparse.csr_matrix((np.full(count, penalty**-0.5), (np.arange(count), ids))))
        columns = []
        for used in (1, 2, 3):
            design = sparse.hstack(blocks[:used]).tocsr()
            column = design @ self._ridge(design, known)
            for inside, outside in KFold(10, shuffle=True, random_state=0).split(known):
                column[known[outside]] = design[known[outside]] @ self._ridge(design, known[inside])
            columns.append(column)
        products = self.ids[0]
        votes = np.bincount(products, self.votes * self.is_earlier) / (
            np.bincount(products, self.is_earlier) + 5
        )
        self.features = np.column_stack([self.bodies, *columns, votes[products]])

    def _ridge(self, design: Any, rows: Any) -> Floats:
        return lsqr(design[rows], self.places[rows], damp=1, atol=1e-9, btol=1e-9)[0]

    def boost(self) -> None:
        self.models = []
        for in_chart in (self.bodies[:, -1] == 0, self.bodies[:, -1] == 1):
            model = HistGradientBoostingClassifier(
                learning_rate=0.05, max_iter=300, max_depth=4, l2_regularization=10, random_state=0
            )
            rows = in_chart & self.is_earlier
            self.models.append((in_chart, model.fit(self.features[rows], self.sizes[rows])))

    def right(self) -> float:
        later = [(in_chart & ~self.is_earlier, model) for in_chart, model in self.models]
        hits = [model.predict(self.features[rows]) == self.sizes[rows] for rows, model in later]
        return float(np.concatenate(hits).mean())


def time_learning(catalogue: Catalogue, file: FeedbackFile, trees: Trees) -> None:
    earlier = [event for event in file.events if is_earlier(event)]
    now = int(datetime(START.year, START.month, START.day, tzinfo=UTC).timestamp())
    seconds: dict[str, list[float]] = {}

    def timed(name: str, work: Callable[..., Any], *arguments: Any) -> Any:
        began = time.process_time()
        done = work(*arguments)
        seconds.setdefault(name, []).append(time.process_time() - began)
        return done

    for _ in range(REPEATS):
        shop = Shop(catalogue.garments, catalogue.products, Settings(), now)
        sold = timed("easefit: placing the bodies", list, zip(earlier, map(shop.sale, earlier), strict=True))
        timed("easefit: tally and fit", shop.learn, timed("easefit: merging the lines", shop.lines, sold))
        timed("rival: ridge regressions", trees.stack)
        timed("rival: trees", trees.boost)
    placing, merging, fitting, ridges, boosting = medians = [median(own) for own in seconds.values()]
    print_table([[name, f"{one:.1f} s"] for name, one in zip(seconds, medians, strict=True)])
    rival = ridges + boosting
    print(f"\nThe rival names {trees.right():.1%} of the sizes.")
    print(f"A recalibration (tally and fit) is {rival / fitting:.1f} times as fast as the rival.")
    print(
        f"With the work done as each order comes in, it is {rival / (placing + merging + fitting):.1f} times."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=("command", "sizes", "learning"))
    arguments = parser.parse_args()
    folder, options = arguments.data / "rentals", argparse.ArgumentParser()
    if arguments.only in (None, "command"):
        time_command(folder)
    add_catalogue_arguments(options)
    catalogue = load_catalogue(
        options.parse_args([str(folder / "products.csv")]), "The products have faults."
    )
    with (folder / "orders.csv").open("rb") as source:
        file = read_feedback(source, "orders.csv")
    with threadpool_limits(1):
        if arguments.only in (None, "sizes"):
            name_sizes(catalogue, file)
        if arguments.only in (None, "learning"):
            time_learning(catalogue, file, Trees(folder / "orders.csv"))


if __name__ == "__main__":
    main()
