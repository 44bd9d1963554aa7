"""The quality gate on real photos, and on edits of the suitable ones that should and should not pass.

python -m benchmarks.photos.gate PHOTOS

PHOTOS holds suitable/ and unsuitable/. Names give the person and the view: b-front-2.jpg.
"""

import argparse
import io
from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import combinations
from pathlib import Path

import numpy as np
from PIL import Image, ImageEnhance, ImageFilter, ImageOps

from easefit.vision.measure import measure
from easefit.vision.outline import Outline, View
from easefit.vision.refusals import PhotoRefused
from easefit.vision.views import read_view

GIRTHS = ("bust", "waist", "hip")
HEIGHT = 175.0  # nobody's height is known, and agreement hardly depends on it
Edit = Callable[[Image.Image], Image.Image]


def _part(left: float, top: float, right: float, bottom: float) -> Edit:
    return lambda p: p.crop((left * p.width, top * p.height, right * p.width, bottom * p.height))


HARMLESS: dict[str, Edit] = {
    "mirrored": ImageOps.mirror,
    "half size": lambda p: p.reduce(2),
    "grey": ImageOps.grayscale,
    "dim": lambda p: ImageEnhance.Brightness(p).enhance(0.5),
    "soft": lambda p: p.filter(ImageFilter.GaussianBlur(p.height / 600)),
    "tilted": lambda p: p.rotate(3, Image.Resampling.BILINEAR, fillcolor="grey"),
    "in a wide frame": lambda p: ImageOps.pad(p, (p.height * 4 // 3, p.height), color="grey"),
    "off centre": lambda p: ImageOps.pad(p, (p.height * 4 // 3, p.height), color="grey", centering=(0.1, 0)),
}
RUINOUS: dict[str, Edit] = {
    "cut at the shins": _part(0, 0, 1, 0.72),
    "cut at the hips": _part(0, 0, 1, 0.55),
    "cut through the head": _part(0, 0.235, 1, 1),
    "cut at the chest": _part(0, 0.36, 1, 1),
    "cut lengthways": _part(0.48, 0, 1, 1),
    "dark": lambda p: ImageEnhance.Brightness(p).enhance(0.1),
    "blurred": lambda p: p.filter(ImageFilter.GaussianBlur(p.height / 80)),
    "on its side": lambda p: p.transpose(Image.Transpose.ROTATE_90),
    "upside down": ImageOps.flip,
    "far": lambda p: ImageOps.expand(p.reduce(4), (p.width * 3 // 8, p.height * 3 // 8), "grey"),
}


def _read(picture: Image.Image | Path, view: View) -> Outline | str:
    if isinstance(picture, Path):
        data = picture.read_bytes()
    else:
        picture.save(file := io.BytesIO(), "JPEG", quality=90)
        data = file.getvalue()
    try:
        return read_view(data, view, silhouette=False)
    except PhotoRefused as refusal:
        return refusal.code


def _verdict(result: Outline | str) -> str:
    return result if isinstance(result, str) else "measured"


def _girths(front: Outline) -> np.ndarray:
    reading = measure(front, None, sex="male", height=HEIGHT, weight=None)
    return np.array([reading.measurements[name].cm for name in GIRTHS])


def _beside(left: Image.Image, right: Image.Image) -> Image.Image:
    left, right = (
        ImageOps.contain(p.crop((p.width // 8, 0, p.width * 7 // 8, p.height)), (999, 999))
        for p in (left, right)
    )
    pair = Image.new("RGB", (left.width + right.width, 999))
    pair.paste(left, (0, 0))
    pair.paste(right, (left.width, 0))
    return pair


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path)
    folder = parser.parse_args().photos
    for path in sorted(folder.glob("*suitable/*")):
        front, side = (_verdict(_read(path, view)) for view in ("front", "side"))
        print(f"{path.relative_to(folder)}: as a front view {front}, as a side view {side}")
    verdicts: dict[str, Counter[str]] = defaultdict(Counter)
    people, drifts = defaultdict(list), []
    pictures = {path: Image.open(path) for path in sorted(folder.glob("suitable/*"))}
    for path, picture in pictures.items():
        view: View = "side" if "side" in path.stem else "front"
        results = {name: _read(edit(picture), view) for name, edit in (HARMLESS | RUINOUS).items()}
        for name, result in results.items():
            verdicts[name][_verdict(result)] += 1
        if view == "front" and isinstance(original := _read(path, view), Outline):
            people[path.stem.split("-")[0]].append(girths := _girths(original))
            edited = (results[name] for name in HARMLESS)
            drifts += [np.abs(_girths(e) - girths) for e in edited if isinstance(e, Outline)]
    for left, right in combinations(pictures.values(), 2):
        verdicts["two side by side"][_verdict(_read(_beside(left, right), "front"))] += 1
    for name, counts in verdicts.items():
        print(f"{name} (should {'pass' if name in HARMLESS else 'be refused'}): {dict(counts)}")
    print(f"a harmless edit moves {GIRTHS} by {np.mean(drifts, 0).round(1)} cm, at most {np.max(drifts):.1f}")
    for person, readings in people.items():
        if len(readings) > 1:
            print(
                f"{len(readings)} photos of {person} differ in {GIRTHS} by {np.ptp(readings, 0).round(1)} cm"
            )


if __name__ == "__main__":
    main()
