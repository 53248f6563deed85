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


INKS = {"red": "#cf3238", "blue": "#2f7fc0", "neutral": "#dccfa6", "assassin": "#2c2a2b"}
DUET_INKS = {**INKS, "blue": "#3f9d4b"}


def key_card(roles, inks=INKS, *, side=5, lines="#1d1a1a", signs=True):
    """A key card on a table, seen squarely."""
    picture = Image.new("RGB", (1000, 1200), "#b89564")
    draw = ImageDraw.Draw(picture)
    draw.rounded_rectangle((150, 250, 850, 950), 40, "#8a705e")
    draw.rounded_rectangle((235, 335, 765, 865), 16, lines)
    for x, y in ((500, 290), (500, 910), (190, 600), (810, 600)):
        draw.rectangle((x - 22, y - 22, x + 22, y + 22), inks["blue"])
    step = 500 / side
    for place, role in enumerate(roles):
        x, y = 250 + step * (place % side + 0.5), 350 + step * (place // side + 0.5)
        half = 0.44 * step
        draw.rounded_rectangle((x - half, y - half, x + half, y + half), 10, inks[role])
        if signs and role == "assassin":
            draw.text((x, y), "X", "#bbb", ImageFont.load_default(60), "mm")
        elif signs and role != "neutral":
            draw.regular_polygon((x, y, 22), 4 if role == "red" else 20, 45, None, "#dcc", 3)
    return picture


def saved(picture, form="JPEG", **options):
    file = io.BytesIO()
    picture.save(file, form, **options)
    return file.getvalue()


def tilted(picture, rng):
    """Seen from one side, and turned a little."""
    width, height = picture.size
    corners = np.float32([(0, 0), (width, 0), (width, height), (0, height)])
    moved = corners * 0.8 + (0.1 * width, 0.1 * height)
    moved += rng.uniform(-0.16, 0.16, (4, 2)) * (width, height)
    import cv2

    matrix = cv2.getPerspectiveTransform(corners, np.float32(moved))
    return Image.fromarray(cv2.warpPerspective(np.asarray(picture), matrix, picture.size))


def turned(picture, rng):
    return picture.rotate(rng.uniform(-35, 35), Image.BICUBIC, expand=True, fillcolor="#777")


def dim(picture, rng):
    """Dark, darker on one side, and grainy."""
    shade = np.linspace(*rng.permutation([0.6, 1]), picture.width)[:, None]
    pixels = np.asarray(picture) * rng.uniform(0.2, 0.45) * shade
    return _picture(pixels + rng.normal(0, 4, pixels.shape))


def tinted(picture, rng):
    """Under a warm bulb or a cold sky."""
    warmth = rng.uniform(0.15, 0.35) * rng.choice([-1, 1])
    return _picture(np.asarray(picture) * np.exp([warmth, rng.uniform(-0.1, 0.1), -1.3 * warmth]))


def glaring(picture, rng):
    """With a lamp's reflection near the middle."""
    ys, xs = np.ogrid[: picture.height, : picture.width]
    x, y = rng.uniform(0.35, 0.65, 2) * picture.size
    radius = rng.uniform(0.04, 0.12) * min(picture.size)
    veil = rng.uniform(0.5, 1) * np.exp(-((xs - x) ** 2 + (ys - y) ** 2) / (2 * radius**2))
    pixels = np.asarray(picture, float)
    return _picture(pixels + (255 - pixels) * veil[..., None])


def blurred(picture, rng):
    return picture.filter(ImageFilter.GaussianBlur(rng.uniform(2, 5)))


def distant(picture, rng):
    """Small in the frame, among coloured things."""
    frame = clutter(rng)
    small = picture.copy()
    small.thumbnail([rng.uniform(0.3, 0.5) * 1600] * 2)
    frame.paste(small, [rng.integers(a - b) for a, b in zip(frame.size, small.size, strict=True)])
    return frame


def clutter(rng):
    """Boxes and discs of a key's colours and of others."""
    picture = Image.new("RGB", (1200, 1600), "#54402e")
    draw = ImageDraw.Draw(picture)
    for index in range(200):
        x, y, size = rng.integers(1200), rng.integers(1600), rng.integers(15, 130)
        colour = rng.choice([*INKS.values(), f"#{rng.integers(2**24):06x}"])
        (draw.rectangle if index % 3 else draw.ellipse)((x, y, x + size, y + size), str(colour))
    return picture


SPOILERS = (tilted, turned, dim, tinted, glaring, blurred, distant)


def _picture(pixels):
    return Image.fromarray(pixels.clip(0, 255).astype("uint8"))


SCREEN_INKS = {"red": "#e8551c", "blue": "#0aa3bd", "neutral": "#f0d7b4", "assassin": "#444"}


def screenshot(words, roles, *, labels=True, log=(), log_size=13, log_step=20, inks=SCREEN_INKS):
    """An online game, with a heading, a clue and the lines of a `log` beside the cards."""
    picture = Image.new("RGB", (1400, 800), "#28627f")
    draw = ImageDraw.Draw(picture)
    font = ImageFont.load_default
    for place, (word, role) in enumerate(zip(words, roles, strict=True)):
        x, y = 440 + 206 * (place % 5), 135 + 132 * (place // 5)
        draw.rounded_rectangle((x - 99, y - 62, x + 99, y + 62), 8, inks[role])
        if labels:
            draw.rectangle((x - 85, y + 12, x + 85, y + 50), "white")
            draw.text((x, y + 31), word.upper(), "black", font(23), "mm")
        else:
            ink = "black" if role == "neutral" else "white"
            lines = word.upper().replace(" ", "\n")
            draw.text((x, y), lines, ink, font(26), "mm", align="center")
    draw.text((850, 35), "Give your operatives a clue", "white", font(24), "mm")
    draw.text((850, 765), "DANGER 4", "white", font(26), "mm")
    draw.rectangle((0, 100, 300, 790), "white")
    for index, line in enumerate(log):
        draw.text((150, 120 + index * log_step), line, "black", font(log_size))
    return picture
