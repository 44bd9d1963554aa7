"""Find the one person in a photo, refusing a photo that is dark or blurred, or has nobody or several."""

import numpy as np
from PIL import Image, ImageFilter

from easefit.vision import pose as marks
from easefit.vision.outline import View
from easefit.vision.pose import SIZE, Pose, Square, cut, detect_quickly, find_pose, whole
from easefit.vision.refusals import PhotoRefused
from easefit.vision.stance import check_joints

DARKEST, LIT_SHARE = 45, 0.02  # this share of the picture must be at least so bright, out of 255
# The presence score alone can take a waterfall for a person, so the mask's doubt is checked too. It is at
# least a half for anything but a person.
PRESENCE, MOST_DOUBT = 0.8, 0.4
LOWEST_PRESENCE = 0.1  # a lower presence is not worth a closer look
LOWEST_SECOND_PRESENCE = 0.3
SHARPNESS = 0.27  # a step over 1 pixel as a share of one over 6: 1/6 for a ramp, and about 0.5 in focus
BYSTANDER = 0.4  # of the person's size: anyone smaller is too far behind to be mistaken for them
CONVERGED = 0.12  # of its side: the model runs again while the square moves by more


def find_subject(picture: Image.Image, view: View) -> Pose:
    grey = picture.convert("L")
    if sum(grey.histogram()[DARKEST:]) < LIT_SHARE * grey.width * grey.height:
        raise PhotoRefused("too_dark", view)
    overview = cut(picture, whole(picture))
    pose = _find_person(picture, overview)
    if pose is None:
        raise PhotoRefused("no_person", view)
    if _has_second_person(picture, overview, pose):
        raise PhotoRefused("several_people", view)
    check_joints(pose, picture.size, view)
    if _is_blurred(grey, pose):
        raise PhotoRefused("too_blurry", view)
    return pose


def _find_person(picture: Image.Image, overview: Image.Image) -> Pose | None:
    """Look at the whole picture; failing that, at its parts, where someone small or off centre may be."""
    width, height = picture.size
    side = 0.6 * height
    squares = [
        whole(picture),
        *(Square(share * width - height / 2, 0, height) for share in (0.25, 0.75)),
        *(Square((width - side) / 2, share * height, side) for share in (0.2, 0.4)),
    ]
    for square in squares:
        presence, closer = detect_quickly(overview if square is squares[0] else cut(picture, square), square)
        if presence > LOWEST_PRESENCE and (pose := _track(picture, closer)):
            return pose
    return _track(picture, whole(picture))  # the full model finds people that the lite one misses


def _track(picture: Image.Image, square: Square) -> Pose | None:
    """Crops to the square that the model suggests until it stops moving. None if it holds no person."""
    for _ in range(5):
        pose = find_pose(picture, square)
        square, last = pose.closer(), square
        moved = max(abs(square.left - last.left), abs(square.top - last.top), abs(square.side - last.side))
        if moved < CONVERGED * last.side or pose.presence < LOWEST_PRESENCE:
            break
    return (
        pose if pose.presence > PRESENCE and 0 < pose.doubt < MOST_DOUBT and pose.logits.max() > 0 else None
    )


def _has_second_person(picture: Image.Image, overview: Image.Image, pose: Pose) -> bool:
    """The model follows one person at a time, so paint that one out and look again."""
    frame, own = whole(picture), pose.square
    scale = SIZE / frame.side
    shown = Square((own.left - frame.left) * scale, (own.top - frame.top) * scale, own.side * scale)
    presence, closer = detect_quickly(_without(overview, pose, shown), frame)
    if presence < LOWEST_SECOND_PRESENCE:
        return False
    rest = _without(picture, pose, own)
    presence, closer = detect_quickly(cut(rest, closer), closer)  # most false alarms end here, cheaply
    if presence < LOWEST_PRESENCE or not (other := _track(rest, closer)):
        return False
    apart = abs(other.points[marks.CENTRE, 0] - pose.points[marks.CENTRE, 0]) > 0.05 * pose.square.side
    return bool(apart and other.square.side > BYSTANDER * pose.square.side)


def _without(picture: Image.Image, pose: Pose, place: Square) -> Image.Image:
    """Smear the background across the person at `place`: a flat patch would still have their shape."""
    side = max(round(place.side), 1)
    body = Image.fromarray(np.uint8(255) * (pose.logits > 0)).reduce(4).filter(ImageFilter.BoxBlur(1))
    hidden = Image.new("L", picture.size)
    hidden.paste(body.resize((side, side), Image.Resampling.NEAREST), (round(place.left), round(place.top)))
    left, top, right, bottom = hidden.getbbox() or (0, 0, 1, 1)
    box = (max(left - 1, 0), top, right, bottom)  # with a column of background to smear
    pixels, shown = np.asarray(picture.crop(box)), np.asarray(hidden.crop(box)).ravel() == 0
    sources = np.maximum.accumulate(np.arange(len(shown), dtype=np.int32) * shown)
    rest = picture.copy()
    rest.paste(Image.fromarray(pixels.reshape(-1, 3).take(sources, axis=0).reshape(pixels.shape)), box)
    return rest


def _is_blurred(grey: Image.Image, pose: Pose) -> bool:
    """A sharp edge makes most of its step within a pixel of the mask's size; a blurred one takes many."""
    joints = pose.points[: marks.CENTRE, :2]
    margin = 0.05 * pose.square.side
    box = np.clip([joints.min(axis=0) - margin, joints.max(axis=0) + margin], 0, grey.size)
    size = np.maximum((box[1] - box[0]) * SIZE / pose.square.side, 8).astype(int)
    pixels = np.asarray(grey.resize(size.tolist(), Image.Resampling.BOX, tuple(box.ravel())), np.int16)
    steps = (np.bincount(np.abs(pixels[:, lag:] - pixels[:, :-lag]).ravel()).cumsum() for lag in (1, 6))
    near, far = (np.searchsorted(counts, 0.99 * counts[-1]) for counts in steps)  # the 99th percentiles
    return bool(near < SHARPNESS * far)
