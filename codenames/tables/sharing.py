"""The assistant's tables and drafts in the store: one seat holds the key, and others watch."""

from codenames.board import View
from codenames.tables.draft import Draft
from codenames.tables.links import table_from_dict, table_to_dict, without_key
from codenames.tables.store import GameStore
from codenames.tables.table import Table

SPYMASTER = "spymaster"

TABLES = GameStore[Table | Draft](
    "table",
    table_to_dict,
    table_from_dict,
    is_over=lambda state: isinstance(state, Table) and state.ending is not None,
    # More than the taps of entering a key and playing a long game on it.
    undo_steps=200,
)


def watched(token: str) -> View:
    """What guessers may see of a table now, whichever seat the token is for."""
    return without_key(TABLES.open(token).state.board)
