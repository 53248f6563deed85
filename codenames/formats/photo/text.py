"""Find each printed word in a photo, and which way up it is."""

import io
import re
from dataclasses import dataclass
from functools import cache
from threading import Lock
from typing import TYPE_CHECKING, Any

import numpy as np

from codenames.errors import InvalidInputError
from codenames.extras import import_onnxruntime, require

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PIXELS = 120_000_000
# A card is then about 250 pixels wide. More costs time and reads no better.
_LONGEST_SIDE = 1600
# A board has 50 prints. A page of text has far more, and each takes time to read.
_MOST_BOXES = 150
# Below this confidence a reading is noise; from the second on, the other way up is not tried.
_LEGIBLE, _CLEAR = 0.6, 0.99
_WORD = re.compile(r"[^\W\d_](?:[\w' .-]{0,30}[^\W\d_])")

_reading = Lock()


@dataclass(frozen=True)
class Print:
    """One printing of a word. Points and directions are complex numbers, x + iy, y downwards."""

    text: str
    score: float
    centre: complex
    #: The direction in which it reads, of length 1.
    direction: complex
    height: float


def find_prints(data: bytes) -> list[Print]:
    """Find every printed word in a picture."""
    with _reading:
        engine = _engine()
        image = _open(data)
        found = engine(image, use_det=True, use_cls=False, use_rec=False)
        boxes = getattr(found, "boxes", None)
        if boxes is None or not len(boxes):
            return []
        if len(boxes) > _MOST_BOXES:
            raise InvalidInputError("This photo holds too much text. Frame just the 25 cards.")
        quads = _lengthwise(boxes[..., 0] + 1j * boxes[..., 1])
        prints = [_read_either_way(engine, image, quad) for quad in quads]
    return [each for each in prints if each.score >= _LEGIBLE]


@cache
def _engine() -> Any:
    for package in ("onnxruntime", "rapidocr"):
        require(package, "Reading a photo", extra="photo")
    import_onnxruntime()
    from rapidocr import RapidOCR

    # By default each crop is padded to the width of a line of text, which triples its time.
    return RapidOCR(params={"Global.log_level": "error", "Rec.rec_img_shape": [3, 48, 96]})


def _open(data: bytes) -> "Image":
    from PIL import Image, ImageOps

    try:
        image = Image.open(io.BytesIO(data), formats=("JPEG", "PNG", "WEBP"))
        if image.width * image.height > MAX_PIXELS:
            raise Image.DecompressionBombError
        image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
        upright = ImageOps.exif_transpose(image).convert("RGB")
    except Image.DecompressionBombError:
        raise InvalidInputError(f"The photo has more than {MAX_PIXELS:,} pixels.") from None
    except (OSError, ValueError, SyntaxError):
        raise InvalidInputError("This is not a whole JPEG, PNG or WebP picture.") from None
    if min(upright.size) < _LONGEST_SIDE / 16:
        raise InvalidInputError("The photo is too small or too narrow to hold a board.")
    return upright


def _lengthwise(quads: Any) -> list[Any]:
    """Each box's corners, clockwise, starting along the way that most words lie.

    A short word's box is nearly square, so its own shape cannot say.
    """
    across, down = quads[:, 1] - quads[:, 0], quads[:, 2] - quads[:, 1]
    # Squaring makes opposite directions equal, and weighs the long boxes most.
    axis = np.sqrt(np.sum(across**2 + down**2))
    turned = np.abs(np.cos(np.angle(across / axis))) < np.sqrt(0.5)
    return [np.roll(quad, -int(turn)) for quad, turn in zip(quads, turned, strict=True)]


def _read_either_way(engine: Any, image: "Image", quad: Any) -> Print:
    """The reader's own classifier often mistakes which way up a single word is."""
    first = _read(engine, image, quad)
    if first.score >= _CLEAR:
        return first
    return max(first, _read(engine, image, np.roll(quad, 2)), key=lambda each: each.score)


def _read(engine: Any, image: "Image", quad: Any) -> Print:
    from PIL.Image import Resampling, Transform

    along, height = quad[1] - quad[0], abs(quad[3] - quad[0])
    corners = [part for point in quad[[0, 3, 2, 1]] for part in (point.real, point.imag)]
    size = (max(1, round(abs(along))), max(1, round(height)))
    crop = image.transform(size, Transform.QUAD, corners, Resampling.BICUBIC)
    read = engine.recognize_txt([np.asarray(crop)[..., ::-1]])
    word = _WORD.search(read.txts[0])
    return Print(
        word[0].lower() if word else "",
        float(read.scores[0]) if word else 0.0,
        complex(quad.mean()),
        complex(along / abs(along)),
        float(height),
    )
