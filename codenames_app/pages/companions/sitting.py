"""A companion's page on the store: its state, its moves, and the widgets whose values it keeps."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Generic, TypeVar

import streamlit as st

from codenames.errors import InvalidInputError, StaleMoveError
from codenames.tables.store import GameStore, Kept
from codenames_app.companions.states import (
    GuessWhoState,
    HangmanState,
    MinesweeperState,
    WordleState,
    new_seed,
)
from codenames_app.pages.common import queue_taps, show_error, showing_errors, toasting_errors
from codenames_app.pages.live import follow, own_token

State = TypeVar("State", WordleState, HangmanState, GuessWhoState, MinesweeperState)

# Longer than any seed that we make.
_SEED_DIGITS = 18
# An address with one of these, and no token, asks for a new game.
_DEALING = ("seed", "level")


class Sitting(Generic[State]):
    """One player's state as it was drawn. It is stored from its first change, not from a visit."""

    def __init__(self, store: GameStore[State], fresh: State) -> None:
        self.state: State = fresh
        self.revision = -1
        self._store: GameStore[State] = store

    def amend(self, change: Callable[[State], State]) -> None:
        """Change the latest state. This is for quick taps and choices, which all count."""
        self._save(self._latest(), change)

    def move(self, change: Callable[[State], State]) -> None:
        """Change the state that was drawn. `StaleMoveError` says that it is not the latest."""
        kept = self._latest()
        if kept and kept.revision != self.revision:
            raise StaleMoveError(kept.revision)
        self._save(kept, change)

    def button(self, label: str, change: Callable[[State], State], **options: Any) -> None:
        """Draw a button that makes a move. A late second press finds its key gone."""
        key, on_click = f"shifts-{label}-{self.revision}", toasting_errors()(self.move)
        st.button(label, key=key, on_click=on_click, args=(change,), **options)

    def taps(self, html: str, change: Callable[[State, int], State]) -> None:
        """Draw the suggested moves. `change` also gets the place of the button that was tapped."""

        def tap(place: int, _brush: str, seen: int) -> None:
            if seen != self.revision:
                raise StaleMoveError(self.revision)
            self.move(lambda state: change(state, place))

        queue_taps(f"shifts-{self._store.kind}-{self.state.mode}", html, {}, tap, self.revision)

    def restart_button(self, label: str, change: Callable[[State], State], **options: Any) -> None:
        """Draw a button that starts afresh, whatever has happened since it was drawn."""
        st.button(label, on_click=toasting_errors()(self.amend), args=(change,), **options)

    def choice(
        self, field: str, widget: Callable[..., object], *given: Any, shown: Any = None, **more: Any
    ) -> None:
        """Draw a widget that sets a field of the state. It shows that field, or else `shown`."""
        key = f"{self._store.kind}-{field}"
        value = getattr(self.state, field) if shown is None else shown
        # Setting it every time would wipe out what is being typed.
        if key not in st.session_state or st.session_state[key] != value:
            st.session_state[key] = value
        self._shown()[field] = value
        widget(*given, key=key, **more)

    def _take_choices(self) -> None:
        """Store what the player changed. A callback could be cut short by their next action."""
        shown = self._shown()
        now = {
            name: st.session_state.get(f"{self._store.kind}-{name}", shown[name]) for name in shown
        }
        if changes := {name: value for name, value in now.items() if value != shown[name]}:
            self.amend(lambda state: replace(state, **changes))
            shown.update(changes)

    def _shown(self) -> dict[str, Any]:
        shown: dict[str, Any] = st.session_state.setdefault(f"{self._store.kind}-shown", {})
        return shown

    def _latest(self) -> Kept[State] | None:
        token = st.session_state.get(self._store.kind)
        return self._store.open(token) if token else None

    def _save(self, kept: Kept[State] | None, change: Callable[[State], State]) -> None:
        before = kept.state if kept else self.state
        if (after := change(before)) == before:
            return
        if kept:
            self._store.save(kept, after)
        else:
            st.session_state[self._store.kind] = self._store.create(after, "player").token


@contextmanager
def sitting_at(store: GameStore[State], deal: Callable[[int], State]) -> Iterator[Sitting[State]]:
    """Open this tab's state, or `deal` one from a seed, which `?seed=7` in the address fixes."""
    name, asked = store.kind, st.query_params.get("seed", "")[:_SEED_DIGITS]
    if name not in st.query_params and any(each in st.query_params for each in _DEALING):
        st.session_state.setdefault(name, "")
    seed = st.session_state.setdefault(
        f"{name}-seed", int(asked) if asked.isdecimal() else new_seed()
    )
    sitting = Sitting(store, deal(seed))
    with toasting_errors():
        sitting._take_choices()
    kept = None
    # One place for both, so that an error does not move the rest and close its expanders.
    with st.container(key="sitting"):
        if token := own_token(name):
            try:
                kept = store.open(token)
                st.session_state[name] = token
                sitting.state, sitting.revision = kept.state, kept.revision
            except InvalidInputError as error:
                show_error(error)
                st.session_state[name] = ""
    with showing_errors():
        yield sitting
    if kept:
        follow(store, kept.token, kept.revision)
