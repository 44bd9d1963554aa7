"""Why a photo cannot be measured, and what to do about it. It imports no heavy library."""

from easefit.errors import InputError
from easefit.vision.outline import View

MAX_BYTES = 40_000_000  # a 50-megapixel phone JPEG is up to about 25 MB
MAX_PIXELS = 52_000_000  # sensors sold as 50 megapixels give up to 8192 × 6144

ADVICE = {
    "not_an_image": "Send a JPEG, PNG or WebP picture.",
    "heic_not_supported": "HEIC and HEIF pictures cannot be read. Send the picture as a JPEG.",
    "damaged_image": "The file is cut off or damaged. Send it again.",
    "image_too_large": f"Send a picture of at most 50 megapixels and {MAX_BYTES // 1_000_000} MB.",
    "image_too_small": "Send the picture at its original size.",
    "not_a_silhouette": "Send a white figure on a black ground, or send the picture as a photo.",
    "too_dark": "Turn on a light or face a window, and take the photo again.",
    "too_blurry": "Rest the phone on something, keep still, and take the photo again.",
    "no_person": "Stand in the middle of the picture, whole from head to feet, against a plain background.",
    "several_people": "Take the photo again with nobody else in it, and no mirror.",
    "too_far": "Come closer, until you fill most of the picture's height.",
    "head_cut_off": "Step back or raise the phone, so that there is room above your head.",
    "feet_cut_off": "Step back or lower the phone, so that there is floor below your feet.",
    "body_cut_off": "Stand in the middle of the picture, with room on both sides.",
    "not_upright": "Stand straight, with the phone upright.",
    "not_facing_camera": "Face the camera squarely.",
    "not_side_on": "Turn a quarter turn, so that one shoulder points at the camera.",
    "arms_touching_body": "Unfold your arms, and hold them a little away from your sides.",
    "arms_raised": "Let your arms hang, a little away from your sides.",
    "body_hidden": "Put down what you are holding, and let nothing stand between you and the phone.",
    "different_people": "Take both views of the same person, in the same clothes.",
    "contradicts_height_and_weight": (
        "Check the height and weight, and their units. If they are right, take the photo in tighter clothes."
    ),
}


class PhotoRefused(InputError):
    """`code` is a key of ADVICE. `view` is the one to take again."""

    def __init__(self, code: str, view: View) -> None:
        self.view = view
        self.advice = ADVICE[code]
        super().__init__(code, f"The {view} view cannot be measured ({code}). {self.advice}", view)

    def __reduce__(self) -> tuple[type[PhotoRefused], tuple[str, View]]:
        return PhotoRefused, (self.code, self.view)
