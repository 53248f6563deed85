"""Find each printed word in a photo, and which way up it is."""

import re
from dataclasses import dataclass
from functools import cache
from threading import Lock
from typing import TYPE_CHECKING, Any

import numpy as np

from codenames.errors import InvalidInputError
from codenames.extras import import_onnxruntime

if TYPE_CHECKING:
    from PIL.Image import Image

# A board has 50 prints, and a game's log adds small ones. Each takes time, so only the tallest
# are read, and a page of text is refused.
_MOST_READ, _MOST_BOXES = 100, 400
# A box that comes this near the picture's edge, in pixels, may be part of a longer word.
_EDGE = 3
# Below this confidence a reading is noise; from the second on, the other way up is not tried.
_LEGIBLE, _CLEAR = 0.6, 0.99
_WORD = re.compile(r"\w[\w' .&+-]{0,30}[\w+#]")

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
    width: float = 0
    capitals: bool = True
    #: Whether it runs into the picture's edge.
    cut: bool = False


def find_prints(image: "Image") -> list[Print]:
    """Find every printed word in a picture."""
    with _reading:
        engine = _engine()
        found = engine(image, use_det=True, use_cls=False, use_rec=False)
        boxes = getattr(found, "boxes", None)
        if boxes is None or not len(boxes):
            return []
        if len(boxes) > _MOST_BOXES:
            raise InvalidInputError("This photo holds too much text. Frame just the 25 cards.")
        quads = _lengthwise(boxes[..., 0] + 1j * boxes[..., 1])
        quads.sort(key=lambda quad: -abs(quad[3] - quad[0]))
        prints = [_read_either_way(engine, image, quad) for quad in quads[:_MOST_READ]]
    return [each for each in prints if each.score >= _LEGIBLE]


@cache
def _engine() -> Any:
    import_onnxruntime()
    from rapidocr import RapidOCR

    return RapidOCR(
        params={
            "Global.log_level": "error",
            # By default each crop is padded to the width of a line of text, which triples its time.
            "Rec.rec_img_shape": [3, 48, 96],
            # On a busy machine, threads spend far longer waiting for each other than reading.
            "EngineConfig.onnxruntime.intra_op_num_threads": 1,
        }
    )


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
    text = word[0] if (word := _WORD.search(read.txts[0])) else ""
    ends = np.array([quad[0] + quad[3], quad[1] + quad[2]]) / 2
    margins = [ends.real, ends.imag, image.width - ends.real, image.height - ends.imag]
    return Print(
        text.lower(),
        float(read.scores[0]) if text else 0.0,
        complex(quad.mean()),
        complex(along / abs(along)),
        float(height),
        float(abs(along)),
        capitals=sum(map(str.isupper, text)) >= sum(map(str.islower, text)),
        cut=bool(np.min(margins) <= _EDGE),
    )
