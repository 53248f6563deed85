"""Say why a clue fits its cards."""

from collections.abc import Iterable, Sequence
from typing import Any

from codenames.association.model import Model
from codenames.board import Board
from codenames.card import Card
from codenames.clue import Link, LinkKind
from codenames.lexicon.notes import Grade, Relation
from codenames.lexicon.words import Lexicon

_WORDINGS = {
    Relation.KIND: (LinkKind.CATEGORY, "a kind of {one}"),
    Relation.INSTANCE: (LinkKind.CATEGORY, "a well-known {one}"),
    Relation.EXAMPLE: (LinkKind.MEMBER, "includes {clue}"),
    Relation.IS: (LinkKind.PROPERTY, "described as {clue}"),
    Relation.DESCRIBES: (LinkKind.PROPERTY, "describes {clue}"),
    Relation.DOES: (LinkKind.PROPERTY, "goes with the verb {clue}"),
    Relation.DONE_BY: (LinkKind.PROPERTY, "done by or to {clue}"),
    Relation.HAS: (LinkKind.PART, "has {clue}"),
    Relation.PART: (LinkKind.PART, "part of {clue}"),
    Relation.AT: (LinkKind.SCENE, "found at {clue}"),
    Relation.HOME: (LinkKind.SCENE, "a place for {clue}"),
    Relation.FOR: (LinkKind.SCENE, "used for {clue}"),
    Relation.USES: (LinkKind.SCENE, "uses {clue}"),
    Relation.IN: (LinkKind.STORY, "known from {clue}"),
    Relation.FEATURES: (LinkKind.STORY, "known for {clue}"),
    Relation.SAME: (LinkKind.SYNONYM, "another word for {clue}"),
    Relation.OPPOSITE: (LinkKind.OPPOSITE, "the opposite of {clue}"),
    Relation.PHRASE: (LinkKind.PHRASE, "as in “{saying}”"),
    Relation.WITH: (LinkKind.SCENE, "goes with {clue}"),
}


def link_of(lexicon: Lexicon, clue: str, card: str, note: Any) -> Link:
    """The pair's note in words. With no note, or as a sibling, the card is only near the clue."""
    if note["grade"] < Grade.LOOSE:
        return Link.near(card)
    relation = Relation(note["relation"])
    kind, wording = _WORDINGS[relation]
    saying = lexicon.saying(note["saying"])
    if relation is Relation.WITH and saying:
        return Link(card, kind, saying)
    if relation is Relation.DOES and clue.endswith("ing") and lexicon.families.base_forms(clue):
        wording = "known for {clue}"
    text = wording.format(clue=clue.upper(), one=lexicon.singular(clue).upper(), saying=saying)
    if relation is not Relation.PHRASE and (saying or note["grade"] == Grade.OTHER_SENSE):
        text += f" ({saying or 'in a less common sense'})"
    return Link(card, kind, text)


def links_to(
    model: Model, clue: str, cards: Sequence[Card], board: Board | None = None
) -> tuple[Link, ...]:
    """What can be said of any clue and each of these cards."""
    model = model.in_language(board.language) if board else model
    notes = model.read(clue, [card.meaning for card in cards], board).notes if cards else ()
    pairs = zip(cards, notes, strict=True)
    return tuple(link_of(model.lexicon, clue.lower(), card.word, note) for card, note in pairs)


def explain(links: Iterable[Link]) -> str:
    """For example: WHALE and SHARK: found at OCEAN. FLOOR: as in “ocean floor”."""
    groups: dict[str, list[str]] = {}
    for link in links:
        groups.setdefault(link.text, []).append(link.card.upper())
    return " ".join(f"{_listed(cards)}: {text}." for text, cards in groups.items())


def _listed(cards: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(cards[:-1]), cards[-1])))
