"""One browser tab's hold on a stored game, for pages whose taps outrun their drawing."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic

from codenames.errors import StaleMoveError
from codenames.tables.store import GameStore, Kept, State


@dataclass
class Visit(Generic[State]):
    """A state as one tab last saw it. It is stored from its first change, not from a look."""

    store: GameStore[State]
    seat: str
    state: State
    token: str = ""
    revision: int = 0
    #: The latest run of revisions between which only this tab moved.
    _own: range = range(0)

    def show(self, kept: Kept[State]) -> Kept[State]:
        """Take up a game as it was just opened or saved."""
        if kept.token != self.token:
            self._own = range(0)
        self.state, self.token, self.revision = kept.state, kept.token, kept.revision
        return kept

    def begin(self, state: State) -> Kept[State]:
        """Store another game, and take it up."""
        return self.show(self.store.create(state, self.seat))

    def kept(self) -> Kept[State]:
        """The game as it is now. If it was not stored, it is from now on."""
        return self.show(self.store.open(self.token)) if self.token else self.begin(self.state)

    def change(self, move: Callable[[State], State], seen: int) -> None:
        """Make a move that was chosen while revision `seen` showed.

        It may follow this tab's own later moves. After anyone else's, it is refused as stale.
        """
        kept = self.kept()
        if (state := move(kept.state)) == kept.state:
            return
        start = self._own.start if kept.revision in self._own else kept.revision
        if not start <= seen <= kept.revision:
            raise StaleMoveError(kept.revision)
        self.show(self.store.save(kept, state))
        self._own = range(start, self.revision + 1)
