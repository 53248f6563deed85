"""Suggested clues: the best, the others, and every generator's side by side."""

from functools import lru_cache
from typing import get_args

import streamlit as st

from codenames.board import Board
from codenames.card import Role
from codenames.clue import Suggestion, Turn
from codenames.errors import CodenamesError
from codenames.tabletop.table import Table
from codenames_app import models
from codenames_app.pages.assistant.desk import Desk
from codenames_app.pages.common import literal, role_name
from codenames_app.pages.pieces import aside, button_row, chip, chips, line, panel, percent, said

_DEFAULT_GENERATOR, _DEFAULT_STYLE = "association", "balanced"
_NO_CLUE_NOW = "There is no clue to choose just now."


def suggestions(table: Table, generator: str | None = None) -> list[Suggestion]:
    """The clues under the user's settings."""
    generator = generator or _setting("generator", models.generators(), _DEFAULT_GENERATOR)
    style = _setting("style", get_args(models.Style), _DEFAULT_STYLE)
    wanted = st.session_state.get("connect", st.query_params.get_all("connect")) or ()
    own = table.board.remaining(table.team)
    targets = tuple(word for word in own if word in wanted)
    return _suggest(
        generator, style, table.board, table.team, targets, table.history, table.rejected
    )


def _setting(name: str, choices: tuple[str, ...], default: str) -> str:
    """The clues are drawn before their controls, which after a reload have no value yet."""
    value = str(st.session_state.get(name, st.query_params.get(name))).lower()
    return value if value in choices else default


# Most reruns, such as opening a tab, leave the position as it was.
@lru_cache(maxsize=256)
def _suggest(
    name: str,
    style: str,
    board: Board,
    team: Role,
    targets: tuple[str, ...],
    history: tuple[Turn, ...],
    rejected: tuple[str, ...],
) -> list[Suggestion]:
    generator = models.generator(name, **({"style": style} if name == "association" else {}))
    return generator.suggest(board, team, targets=targets, history=history, avoid=rejected)


def describe(suggestion: Suggestion, table: Table, *, heading: str = "") -> str:
    """A clue with its targets, risks and reason. Under a heading it is set smaller."""
    team = role_name(table.team, table.board.variant)
    chances = dict(zip(suggestion.targets, map(percent, suggestion.chances), strict=False))
    return panel(
        f"{team} small" if heading else team,
        aside(heading),
        said(suggestion),
        chips(chip(word, team, chances.get(word, "")) for word in suggestion.targets),
        line(*_risks(suggestion, table.board)),
        *map(aside, [suggestion.reason, *suggestion.notes]),
    )


def _risks(suggestion: Suggestion, board: Board) -> list[str]:
    parts = []
    if suggestion.expected_cards is not None:
        parts.append(f"Expect {suggestion.expected_cards:.1f} cards")
    if suggestion.riskiest and suggestion.riskiest_chance is not None:
        role = role_name(board.card(suggestion.riskiest).role, board.variant)
        parts.append(f"Risk: {suggestion.riskiest} ({role}) {percent(suggestion.riskiest_chance)}")
    if suggestion.assassin_chance is not None:
        parts.append(f"Assassin {percent(suggestion.assassin_chance)}")
    return parts


def show_best(desk: Desk, table: Table, shown: Suggestion) -> None:
    st.html(describe(shown, table))
    if table.clue:
        st.caption("Tap each card that is guessed.")
        return
    with button_row("best"):
        st.button(
            "Reject",
            icon=":material/close:",
            width="stretch",
            on_click=desk.change,
            args=(Table.reject, shown.word),
        )
        give_button(desk, shown, "Give this clue")


def give_button(desk: Desk, clue: Suggestion, label: str) -> None:
    st.button(label, type="primary", width="stretch", on_click=desk.change, args=(Table.give, clue))


def show_choices(
    desk: Desk, table: Table, found: list[Suggestion], shown: Suggestion | None
) -> None:
    if not table.wants_clue:
        st.caption(_NO_CLUE_NOW)
        return
    with st.container(key="others"):
        for place, other in enumerate(each for each in found if each is not shown):
            st.button(
                f"**{literal(other)}** · {literal(', '.join(other.targets))}",
                key=f"other-{place}",
                width="stretch",
                on_click=setattr,
                args=(desk, "shown", other.word),
            )
    st.pills(
        "Cards to connect",
        table.board.remaining(table.team),
        selection_mode="multi",
        format_func=literal,
        key="connect",
        bind="query-params",
    )
    generator = _choose("Generator", models.generators(), _DEFAULT_GENERATOR)
    st.caption(models.SUMMARIES.get(generator, ""))
    if generator == "association":
        _choose("Style", get_args(models.Style), _DEFAULT_STYLE)


def _choose(label: str, choices: tuple[str, ...], default: str) -> str:
    chosen = st.segmented_control(
        label,
        choices,
        default=default,
        required=True,
        key=label.lower(),
        bind="query-params",
        width="stretch",
    )
    return str(chosen)


def show_comparison(table: Table) -> None:
    if not table.wants_clue:
        st.caption(_NO_CLUE_NOW)
        return
    with st.spinner("Asking each generator"):
        panels = [_first_clue(table, name) for name in models.generators()]
    st.html(f'<div class="cn-four">{"".join(panels)}</div>')


def _first_clue(table: Table, generator: str) -> str:
    try:
        found = suggestions(table, generator)
    except CodenamesError as error:
        return panel("", aside(generator), line(str(error)))
    if not found:
        return panel("", aside(generator), line("No clue."))
    return describe(found[0], table, heading=generator)
