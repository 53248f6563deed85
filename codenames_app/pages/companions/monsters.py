"""Portraits of our own Guess Who cast, drawn from each monster's attributes."""

from collections.abc import Collection

_SKINS = {
    "colour=blue": "#4f9be8",
    "colour=green": "#5cb860",
    "colour=orange": "#f29b38",
    "colour=pink": "#f48fb8",
    "colour=purple": "#9a6fdb",
}
_EYES = {"eyes=1": (50,), "eyes=2": (40, 60), "eyes=3": (34, 50, 66)}
_BEHIND = {
    "wings": '<path d="M26 62L1 38Q0 58 7 62Q4 74 26 78ZM74 62L99 38Q100 58 93 62Q96 74 74 78Z" '
    'fill="#7d8ba1"/>',
    "horns": '<path d="M26 42Q14 26 22 10Q27 25 40 29ZM74 42Q86 26 78 10Q73 25 60 29Z" '
    'fill="#d9b45b"/>',
}
_IN_FRONT = {
    "spots": '<path d="M27 64h0M73 62h0M30 84h0M71 82h0M41 33h0M60 34h0" stroke="#0005" '
    'stroke-width="8" stroke-linecap="round"/>',
    "fangs": '<path d="M39 67l4 12 4-10zM61 67l-4 12-4-10z" fill="#fff"/>',
    "hat": '<path d="M30 29v-5h9V6h22v18h9v5z" fill="#3c4252" stroke="#999" stroke-width=".7"/>',
    "bow tie": '<path d="M50 90L36 82v16zM50 90l14-8v16z" fill="#c2182b"/>',
}


def monster(attributes: Collection[str]) -> str:
    """Return a monster with these attributes, as SVG shapes on a canvas of 100 by 100."""
    skin = next(colour for name, colour in _SKINS.items() if name in attributes)
    eyes = "".join(
        f'<circle cx="{x}" cy="50" r="8" fill="#fff"/><circle cx="{x}" cy="51" r="3.5"/>'
        for name, places in _EYES.items()
        if name in attributes
        for x in places
    )
    behind, in_front = (
        "".join(shape for name, shape in layer.items() if name in attributes)
        for layer in (_BEHIND, _IN_FRONT)
    )
    return (
        f'{behind}<path d="M20 96V55a30 30 0 0 1 60 0v41z" fill="{skin}"/>{eyes}'
        f'<path d="M37 66q13 8 26 0" fill="none" stroke="#222" stroke-width="2.5"/>{in_front}'
    )
