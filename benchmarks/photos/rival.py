"""Pillow and MediaPipe's own Python pose and segmentation, for speed.py: one timing per line of input."""

import io
import sys
import time
from pathlib import Path

import mediapipe
import numpy as np
from PIL import Image, ImageOps


def main() -> None:
    data = Path(sys.argv[1]).read_bytes()
    pose = mediapipe.solutions.pose.Pose(static_image_mode=True, enable_segmentation=True)
    for _ in sys.stdin:
        wall, cpu = time.perf_counter(), time.process_time()
        picture = Image.open(io.BytesIO(data))
        factor = max(picture.size) // 400  # the scale that easefit decodes at
        picture.draft("RGB", (picture.width // factor, picture.height // factor))
        ImageOps.exif_transpose(picture, in_place=True)
        if pose.process(np.asarray(picture)).segmentation_mask is None:
            raise SystemExit("MediaPipe found nobody")
        print(time.perf_counter() - wall, time.process_time() - cpu, flush=True)


if __name__ == "__main__":
    main()
