"""Pictures of a board, laid out as the printed cards are and then spoiled as a photo is."""

import io
import random

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

_CARD, _STEP, _MARGIN = (268, 172), (292, 196), 70


def photograph(words, *, turn=0, blur=0, lean=0, flipped=(), stray=None, seed=0, font=None):
    """A JPEG. `turn` is in degrees, `lean` narrows the far edge, and a word of None is blank."""
    rng = random.Random(seed)
    font = font or ImageFont.load_default
    size = (5 * _STEP[0] + 2 * _MARGIN, 5 * _STEP[1] + 2 * _MARGIN)
    table = Image.new("RGB", size, "#6b4a2f")
    for place, word in enumerate(words):
        card = _card(word or "", font).rotate(
            rng.uniform(-3, 3) + 180 * (place in flipped), Image.BICUBIC, expand=True
        )
        corner = [_MARGIN + _STEP[0] * (place % 5), _MARGIN + _STEP[1] * (place // 5)]
        table.paste(card, [at + rng.randint(-7, 7) for at in corner], card)
    if stray:
        ImageDraw.Draw(table).text((size[0] * 0.4, 8), stray, "white", font(36))
    width, height = size
    source = (-lean * width, 0, 0, height, width, height, (1 + lean) * width, 0)
    table = table.transform(size, Image.QUAD, source, Image.BICUBIC, fillcolor="#6b4a2f")
    table = table.rotate(turn, Image.BICUBIC, expand=True, fillcolor="#6b4a2f")
    pixels = np.asarray(table.filter(ImageFilter.GaussianBlur(blur)), float)
    shade = np.linspace(0.7, 1, table.width)[:, None]
    noise = np.random.default_rng(seed).normal(0, 4, pixels.shape)
    file = io.BytesIO()
    Image.fromarray((pixels * shade + noise).clip(0, 255).astype("uint8")).save(file, "JPEG")
    return file.getvalue()


def _card(word, font):
    width, height = _CARD
    card = Image.new("RGBA", _CARD)
    draw = ImageDraw.Draw(card)
    draw.rounded_rectangle((0, 0, width - 1, height - 1), 14, "#e6d7b5")
    draw.text((width * 0.6, height * 0.66), word.upper(), "#7a6c50", font(20), "mm")
    card = card.rotate(180)
    draw = ImageDraw.Draw(card)
    draw.rounded_rectangle((16, 96, width - 16, 154), 6, "white")
    size = min(34, 34 * 220 / max(1, font(34).getlength(word.upper())))
    draw.text((width / 2, 125), word.upper(), "black", font(size), "mm", stroke_width=0.6)
    return card
