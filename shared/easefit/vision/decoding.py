"""Decodes an upload to a small upright picture, holding at most one full-size copy in memory."""

import ctypes
import io
import warnings

import numpy as np
from PIL import ExifTags, Image, JpegImagePlugin, PngImagePlugin, WebPImagePlugin

from easefit.vision.outline import View
from easefit.vision.refusals import MAX_BYTES, MAX_PIXELS, PhotoRefused

SHORTEST_SIDE = 64
STRIP = 64  # rows of the small picture made at a time
HEIF_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")
# The only decoders that an upload can reach. A JPEG with a second picture inside (MPO) opens as "JPEG" too.
FORMATS = [
    JpegImagePlugin.JpegImageFile.format,
    PngImagePlugin.PngImageFile.format,
    WebPImagePlugin.WebPImageFile.format,
]
UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def decode(data: bytes, view: View, long_side: int) -> Image.Image:
    """The picture as RGB, or RGBA if it has transparency, shrunk by a whole factor toward `long_side`."""
    if len(data) > MAX_BYTES:
        raise PhotoRefused("image_too_large", view)
    if data[4:8] == b"ftyp" and data[8:12] in HEIF_BRANDS:
        raise PhotoRefused("heic_not_supported", view)
    if not (data.startswith((b"\xff\xd8\xff", b"\x89PNG")) or data[8:12] == b"WEBP"):
        raise PhotoRefused("not_an_image", view)
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow's, of broken EXIF and of large pictures
            return _read(data, view, long_side)
    except PhotoRefused:
        raise
    except Image.DecompressionBombError:
        raise PhotoRefused("image_too_large", view) from None
    except OSError, ValueError, SyntaxError, EOFError, RuntimeError:
        raise PhotoRefused("damaged_image", view) from None


def _read(data: bytes, view: View, long_side: int) -> Image.Image:
    picture = Image.open(io.BytesIO(data), formats=FORMATS)
    _check_size(picture.size, view)
    factor = max(max(picture.size) // long_side, 1)
    picture.draft("RGB", (max(picture.width // factor, 1), max(picture.height // factor, 1)))
    whole = (picture.format == "WEBP" and _webp(data, picture.size)) or picture
    small = _shrink(whole, long_side)
    try:
        turn = UPRIGHT.get(picture.getexif().get(ExifTags.Base.Orientation, 1))
    except Exception:  # broken EXIF raises almost anything, and the picture itself is sound
        turn = None
    return small if turn is None else small.transpose(turn)


def _webp(data: bytes, size: tuple[int, int]) -> Image.Image | None:
    """Call Pillow's own libwebp, which then holds one copy of the picture where Pillow would hold four.

    None for an animation, a damaged file or a build that hides the library: the caller then uses Pillow.
    """
    from PIL import _webp

    decoder = getattr(ctypes.CDLL(_webp.__file__), "WebPDecodeRGBAInto", None)
    if decoder is None:
        return None
    decoder.argtypes = [ctypes.c_char_p, ctypes.c_size_t, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int]
    decoder.restype = ctypes.c_void_p
    pixels = np.empty((size[1], size[0], 4), np.uint8)
    done = decoder(data, len(data), pixels.ctypes.data, pixels.nbytes, pixels.strides[0])
    return Image.fromarray(pixels) if done else None


def _check_size(size: tuple[int, int], view: View) -> None:
    if size[0] * size[1] > MAX_PIXELS:
        raise PhotoRefused("image_too_large", view)
    if min(size) < SHORTEST_SIDE:
        raise PhotoRefused("image_too_small", view)


def _shrink(picture: Image.Image, long_side: int) -> Image.Image:
    width, height = picture.size
    factor = max(max(width, height) // long_side, 1)
    if factor == 1:
        return _as_rgb(picture.copy())  # which decodes it now, so that damage is refused
    boxes = [(0, top, width, min(top + STRIP * factor, height)) for top in range(0, height, STRIP * factor)]
    strips = [_as_rgb(picture.crop(box)).reduce(factor) for box in boxes]
    small = Image.new(strips[0].mode, (strips[0].width, sum(strip.height for strip in strips)))
    for index, strip in enumerate(strips):
        small.paste(strip, (0, index * STRIP))
    return small


def _as_rgb(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):  # 16-bit grey, which Pillow would clip and not scale
        picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    return picture if picture.mode == mode else picture.convert(mode)
