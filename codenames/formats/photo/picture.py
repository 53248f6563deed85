"""Open a picture file, upright and at a size worth reading."""

import io
from typing import TYPE_CHECKING

from codenames.errors import InvalidInputError
from codenames.extras import require

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PIXELS = 120_000_000
# A card is then about 250 pixels wide. More costs time and reads no better.
_LONGEST_SIDE = 1600


def require_extra() -> None:
    """Raise `UnavailableError`, with the command that installs it, without the `photo` extra."""
    for package in ("onnxruntime", "rapidocr", "pi-heif"):
        require(package, "Reading a photo", extra="photo")


def open_picture(data: bytes) -> "Image":
    """Decode a JPEG, PNG, WebP or HEIC file to RGB, the way up that its camera recorded."""
    require_extra()
    from pi_heif import register_heif_opener
    from PIL import Image, ImageOps

    register_heif_opener()
    try:
        image = Image.open(io.BytesIO(data), formats=("JPEG", "PNG", "WEBP", "HEIF"))
        if image.width * image.height > MAX_PIXELS:
            raise Image.DecompressionBombError
        image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
        upright = ImageOps.exif_transpose(image).convert("RGB")
    except Image.DecompressionBombError:
        raise InvalidInputError(f"The photo has more than {MAX_PIXELS:,} pixels.") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        raise InvalidInputError("This is not a whole JPEG, PNG, WebP or HEIC picture.") from None
    if min(upright.size) < _LONGEST_SIDE / 16:
        raise InvalidInputError("The photo is too small or too narrow to hold a board.")
    return upright
