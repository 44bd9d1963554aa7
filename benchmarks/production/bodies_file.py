"""Memory of --bodies as the file grows: python -m benchmarks.production.bodies_file"""

import tempfile
from pathlib import Path

import numpy as np

from benchmarks.production.process import easefit
from benchmarks.service.bodies import paper_bodies


def write_bodies(path: Path, count: int) -> Path:
    columns = paper_bodies(count, seed=count)
    np.savetxt(path, np.transpose([*columns.values()]), "%.1f", ",", header=",".join(columns), comments="")
    return path


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for count in (10, 10_000, 100_000):
            path = write_bodies(Path(folder, "bodies.csv"), count)
            cost = easefit("recommend", "jacket-a", "--bodies", path, keep=False)
            print(f"{count:>9,} rows  {cost.seconds:7.1f} s  {cost.megabytes:5.1f} MB", flush=True)


if __name__ == "__main__":
    main()
