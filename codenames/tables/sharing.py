"""What the assistant and the guesser's view keep in the store. One seat moves, and others watch."""

from dataclasses import dataclass, replace
from typing import Any, cast

from codenames.board import View
from codenames.card import Role
from codenames.errors import InvalidInputError
from codenames.tables.draft import Draft
from codenames.tables.links import (
    table_from_dict,
    table_to_dict,
    view_from_dict,
    view_to_dict,
    without_key,
)
from codenames.tables.store import WATCHER, GameStore, Kept
from codenames.tables.table import Table

SPYMASTER, GUESSER = "spymaster", "guesser"
#: How many replaced games can be brought back.
EARLIER_GAMES = 3


@dataclass(frozen=True)
class Tabletop:
    """One spymaster's table through an evening, so that its links outlast each game."""

    state: Table | Draft
    #: While a draft corrects a game: that game, which guessers go on seeing.
    corrected: Table | None = None
    #: The games that new boards replaced, the latest first.
    earlier: tuple[Table, ...] = ()

    @property
    def table(self) -> Table | None:
        """The game being played, unless a new board is still being entered."""
        return self.state if isinstance(self.state, Table) else self.corrected

    def view(self) -> View:
        """What guessers may see."""
        return without_key(self.table or self.state.board)

    def with_state(self, state: Table | Draft) -> "Tabletop":
        """Go on with the same board: after a move, or into or out of a correction."""
        return Tabletop(state, self.table if isinstance(state, Draft) else None, self.earlier)

    def edit(self) -> "Tabletop":
        """Begin to correct the game."""
        return self.with_state(Draft.of(self.state)) if isinstance(self.state, Table) else self

    def with_new_board(self, state: Table | Draft) -> "Tabletop":
        """Begin another board, or bring an earlier one back. The present game is set aside."""
        games = [game for game in (self.table, *self.earlier) if game and game != state]
        if len(games) > EARLIER_GAMES:
            # A game that was played is kept before one that was only dealt.
            games.remove(min(reversed(games[1:]), key=lambda game: bool(game.moves)))
        return Tabletop(state, earlier=tuple(games))

    def cancel(self) -> "Tabletop":
        """Drop a draft, for the game that it corrects or would replace."""
        if self.table:
            return self.with_state(self.table)
        return self.with_new_board(self.earlier[0]) if self.earlier else self


def _to_dict(tabletop: Tabletop) -> dict[str, Any]:
    return {
        "state": table_to_dict(tabletop.state),
        "corrected": tabletop.corrected and table_to_dict(tabletop.corrected),
        "earlier": list(map(table_to_dict, tabletop.earlier)),
    }


def _from_dict(fields: dict[str, Any]) -> Tabletop:
    corrected = fields["corrected"] and _game(fields["corrected"])
    return Tabletop(
        table_from_dict(fields["state"]), corrected, tuple(map(_game, fields["earlier"]))
    )


def _game(fields: dict[str, Any]) -> Table:
    return cast(Table, table_from_dict(fields))


TABLES = GameStore(
    "table", _to_dict, _from_dict, is_over=lambda top: bool(top.table and top.table.ending)
)
#: Boards that a guesser keeps alone. With no key, none is ever known to be over.
VIEWS = GameStore("view", view_to_dict, view_from_dict, is_over=lambda _: False)


def open_with_key(token: str) -> Kept[Tabletop]:
    """The table that a spymaster's token opens. A keyless token is refused."""
    kept = TABLES.open(token)
    if kept.seat != SPYMASTER:
        raise InvalidInputError("This link has no key. Open it on the Guesser page.")
    return kept


def watcher_of(kept: Kept[Tabletop]) -> str:
    """The token that follows this table and opens no key."""
    return TABLES.tokens(kept)[WATCHER]


def toggle_cover(view: View, word: str, role: Role) -> View:
    """Cover a card in this colour, or uncover it."""
    cards = (
        replace(card, covered=None if card.covered else role) if card.word == word else card
        for card in view.cards
    )
    return replace(view, cards=tuple(cards))
