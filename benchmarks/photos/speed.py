"""Time from a JPEG to a result, the cold start, and peak memory at 50 megapixels, on Linux.

python -m benchmarks.photos.speed PHOTOS RIVAL_PYTHON

PHOTOS is gate.py's folder. RIVAL_PYTHON is the interpreter of training/photo/requirements-pose.txt.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from easefit.vision.measure import measure
from easefit.vision.views import read_view

ROUNDS = 30
SENT = 1600  # the longer side of what the widget uploads
GRAIN = 3  # of 255: an enlargement has no sensor noise, and without any it would decode too quickly
LARGE = {
    "baseline.jpg": ("RGB", {"quality": 90}),
    "progressive.jpg": ("RGB", {"quality": 90, "progressive": True, "subsampling": 0}),
    "progressive-cmyk.jpg": ("CMYK", {"quality": 85, "progressive": True}),
    "alpha.png": ("RGBA", {"compress_level": 1}),
    "lossy.webp": ("RGB", {"method": 0}),
    "lossless.webp": ("RGB", {"lossless": True, "method": 0, "quality": 0}),
}
FRESH = """
import sys, time
start = time.perf_counter()
from easefit.vision.measure import measure
from easefit.vision.views import read_view
imported = time.perf_counter()
front = read_view(open(sys.argv[1], "rb").read(), "front", silhouette=False)
measure(front, None, sex="male", height=175, weight=None)
peak = next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM"))
print(imported - start, time.perf_counter() - start, int(peak) / 1024)
"""


def race(photo: Path, rival_python: str) -> None:
    """The two take turns, so that whatever else the machine does falls on both."""
    data, ours, theirs = photo.read_bytes(), [], []
    command = [rival_python, Path(__file__).with_name("rival.py"), photo]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, text=True, **pipes) as rival:
        for _ in range(ROUNDS + 2):
            print(file=rival.stdin, flush=True)
            theirs.append([float(seconds) for seconds in rival.stdout.readline().split()])
            wall, cpu = time.perf_counter(), time.process_time()
            measure(read_view(data, "front", silhouette=False), None, sex="male", height=175, weight=None)
            ours.append([time.perf_counter() - wall, time.process_time() - cpu])
    mine, rivals = (1000 * np.median(times[2:], axis=0) for times in (ours, theirs))
    print(
        f"  wall and CPU ms: easefit {mine.round()}, rival {rivals.round()}, ratio {(rivals / mine).round(2)}"
    )


def fresh(photo: Path) -> list[float]:
    """Seconds to import, seconds to the first result, and peak MB, in a new process."""
    output = subprocess.run([sys.executable, "-c", FRESH, photo], check=True, capture_output=True).stdout
    return [float(figure) for figure in output.split()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path)
    parser.add_argument("rival_python")
    args = parser.parse_args()
    source = Image.open(args.photos / "suitable/c-front.jpg")
    with tempfile.TemporaryDirectory() as folder:
        for path in sorted(args.photos.glob("home/*-front.jpg")):
            sent = ImageOps.contain(Image.open(path), (SENT, SENT))
            sent.save(photo := Path(folder, path.name), quality=90)
            print(f"{SENT} pixels, {path.name}, {photo.stat().st_size / 1e6:.1f} MB")
            race(photo, args.rival_python)
        smooth = ImageOps.pad(source, (3024, 4032), color="grey")
        noise = np.random.default_rng(0).normal(0, GRAIN, (4032, 3024, 1))
        grainy = Image.fromarray((np.asarray(smooth) + noise).clip(0, 255).astype(np.uint8))
        for name, picture in (("smooth", smooth), ("grainy", grainy)):
            picture.save(photo := Path(folder, f"{name}.jpg"), quality=90)
            print(f"12 megapixels, {name}, {photo.stat().st_size / 1e6:.1f} MB")
            race(photo, args.rival_python)
        imported, first, _ = np.median([fresh(photo) for _ in range(5)], axis=0)
        print(f"cold start: {imported:.2f} s to import, {first:.2f} s to the first result")
        large = ImageOps.pad(source, (6144, 8192), color="grey")
        for name, (mode, options) in LARGE.items():
            large.convert(mode).save(Path(folder, name), **options)
        for photo in (Path(folder, name) for name in LARGE):
            _, seconds, peak = fresh(photo)
            print(f"50 megapixels, {photo.name}: peak {peak:.0f} MB, {seconds:.1f} s")


if __name__ == "__main__":
    main()
