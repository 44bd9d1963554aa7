"""From the bytes of one upload to its outline."""

from contextlib import suppress

import numpy as np
from msgspec.structs import replace
from PIL import Image, ImageOps

from easefit.vision.cutout import outline_of_photo
from easefit.vision.decoding import decode
from easefit.vision.figures import find_figure
from easefit.vision.gate import check_framing, check_stance
from easefit.vision.outline import Outline, View
from easefit.vision.photos import find_subject
from easefit.vision.refusals import PhotoRefused
from easefit.vision.tracing import HALF, Mask, trace

# The pose model sees 256 pixels, so a JPEG of 1,600 is decoded at a quarter, and a larger one at an eighth.
PHOTO_SIDE, SILHOUETTE_SIDE = 400, 1000
GREY_SHARE = 0.1  # soft edges and JPEG's ringing leave a silhouette less grey than this; a photo has more
# The pose model's own slips give these too: it mixes up left and right, or follows feet into a shiny floor.
WORTH_A_SECOND_LOOK = ("no_person", "not_facing_camera", "not_side_on", "feet_cut_off")


def read_view(data: bytes, view: View, *, silhouette: bool, tilt: float | None = None) -> Outline:
    """Raises PhotoRefused. `silhouette` says that the picture is a white figure on black, and no photo.

    `tilt` is how many degrees the camera pointed above the horizontal.
    """
    picture = decode(data, view, SILHOUETTE_SIDE if silhouette else PHOTO_SIDE)
    if not silhouette:
        return replace(_read_photo(_on_background(picture, "lightgrey"), view), tilt=tilt)
    figure, box = find_figure(_silhouette(picture, view), view)
    outline = trace(figure, view, from_photo=False)
    check_framing(figure, box, outline)
    check_stance(outline)
    return outline


def _read_photo(photo: Image.Image, view: View) -> Outline:
    """The pose model seldom repeats a slip on the mirror image, which has the same measurements."""
    try:
        return outline_of_photo(find_subject(photo, view), photo.size, view)
    except PhotoRefused as refusal:
        if refusal.code in WORTH_A_SECOND_LOOK:
            with suppress(PhotoRefused):
                return outline_of_photo(find_subject(ImageOps.mirror(photo), view), photo.size, view)
        raise


def _silhouette(picture: Image.Image, view: View) -> Mask:
    mask = np.asarray(_on_background(picture, "black").convert("L"))
    frame = np.concatenate([mask[:, 0], mask[:, -1]])
    if np.mean((mask > 40) & (mask < 215)) > GREY_SHARE or np.mean(frame > HALF) > 0.8:
        raise PhotoRefused("not_a_silhouette", view)
    return mask


def _on_background(picture: Image.Image, ground: str) -> Image.Image:
    if picture.mode == "RGB":
        return picture
    return Image.alpha_composite(Image.new("RGBA", picture.size, ground), picture).convert("RGB")
