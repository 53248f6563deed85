"""Suggested clues: the best, the others, and every generator's side by side."""

import re
from dataclasses import replace
from functools import lru_cache, partial

import streamlit as st

from codenames.board import Board
from codenames.card import Role
from codenames.clue import Suggestion, Turn
from codenames.errors import CodenamesError, IllegalMoveError
from codenames.generators import play_on
from codenames.language_hint import likely_language
from codenames.registry import generators
from codenames.tables.table import Table
from codenames.text import percent
from codenames_app.pages.actions import Action, show_actions
from codenames_app.pages.assistant.state import Session, Wishes, styles_of
from codenames_app.pages.common import literal, role_name
from codenames_app.pages.widgets import aside, chip, chips, folded, line, panel, said

# A note may end in a command, which is of no use on a phone.
_COMMAND = re.compile(r" [^.]*, run: codenames .*")
_NO_CLUE_NOW = "There is no clue to choose just now."


def suggestions(table: Table, wishes: Wishes) -> list[Suggestion]:
    """The clues to offer at this table, best first."""
    return _suggest(table.board, table.team, table.history, table.rejected, wishes)


# Most reruns, such as opening a tab, leave the table as it was.
@lru_cache(maxsize=256)
def _suggest(
    board: Board, team: Role, history: tuple[Turn, ...], rejected: tuple[str, ...], wishes: Wishes
) -> list[Suggestion]:
    options = {"style": wishes.style} if wishes.style in styles_of(wishes.generator) else {}
    generator = generators.public(wishes.generator, **options)
    return play_on(generator, board, team, targets=wishes.connect, history=history, avoid=rejected)


def describe(suggestion: Suggestion, table: Table, *, heading: str = "") -> str:
    """A clue with its targets, risks and reason. Under a heading it is set compactly."""
    team = role_name(table.team, table.board.variant)
    chances = dict(zip(suggestion.targets, map(percent, suggestion.chances), strict=False))
    # Cards in another language need no respelling: the page says so, and has a button for it.
    notes = () if likely_language(table.board) else suggestion.notes
    return panel(
        f"{team} small" if heading else team,
        aside(heading),
        said(suggestion),
        chips(chip(word, team, chances.get(word, "")) for word in suggestion.targets),
        line(*_risks(suggestion, table.board)),
        folded("Why", suggestion.reason) if heading else aside(suggestion.reason),
        *(aside(_COMMAND.sub("", note)) for note in notes),
    )


def _risks(suggestion: Suggestion, board: Board) -> list[str]:
    parts = []
    if suggestion.expected_cards is not None:
        parts.append(f"Expect {suggestion.expected_cards:.1f} cards")
    if suggestion.riskiest and suggestion.riskiest_chance is not None:
        role = role_name(board.card(suggestion.riskiest).role, board.variant)
        parts.append(f"Risk: {suggestion.riskiest} ({role}) {percent(suggestion.riskiest_chance)}")
    if suggestion.assassin_chance is not None and board.remaining(Role.ASSASSIN):
        parts.append(f"Assassin {percent(suggestion.assassin_chance)}")
    return parts


def show_best(session: Session, table: Table, shown: Suggestion) -> None:
    """Draw a clue, with buttons to reject or give it if it has not been given."""
    st.html(describe(shown, table))
    if table.clue:
        st.caption("Tap each card that is guessed.")
        return
    reject = partial(session.change, Table, lambda now: now.reject(shown.word))
    actions = [Action("Reject", reject, shown.word), give(session, table, shown, "Give this clue")]
    show_actions("shifts-best", session.visit, actions)


def give(session: Session, table: Table, clue: Suggestion, label: str) -> Action:
    """The button that gives this clue, in this turn alone."""

    def given(now: Table) -> Table:
        if now.turns_ended != table.turns_ended:
            raise IllegalMoveError(f"That turn had ended, so {clue.word} was not given.")
        return now.give(clue)

    return Action(label, partial(session.change, Table, given), clue, style="")


def show_choices(
    session: Session, table: Table, found: list[Suggestion], shown: Suggestion | None
) -> None:
    """Draw the other clues, and the controls for the cards, the generator and the style."""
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
                args=(session, "shown", other.word),
            )
    wishes = _ask_wishes(table, session.wishes)
    if wishes != session.wishes:
        # The clues are drawn above their controls.
        session.wishes, session.shown = wishes, None
        st.rerun()


def _ask_wishes(table: Table, now: Wishes) -> Wishes:
    own = table.board.remaining(table.team)
    chosen = st.pills(
        "Cards to connect",
        own,
        selection_mode="multi",
        default=now.connect,
        format_func=literal,
        key=f"connect-{hash(own)}",
    )
    choose = partial(st.segmented_control, required=True, width="stretch")
    generator = choose(
        "Generator", generators.public_names(), default=now.generator, key="generator"
    )
    st.caption(generators.about(now.generator).summary)
    style = now.style
    if styles := styles_of(str(generator)):
        style = str(
            choose("Style", styles, default=style if style in styles else styles[0], key="style")
        )
    return Wishes(str(generator), style, tuple(word for word in own if word in chosen))


def show_comparison(table: Table, wishes: Wishes) -> None:
    """Draw each generator's best clue, side by side."""
    if not table.wants_clue:
        st.caption(_NO_CLUE_NOW)
        return
    with st.spinner("Asking each generator"):
        panels = [
            _first_clue(table, replace(wishes, generator=name))
            for name in generators.public_names()
        ]
    st.html(f'<div class="cn-four">{"".join(panels)}</div>')


def _first_clue(table: Table, wishes: Wishes) -> str:
    generator = wishes.generator
    try:
        found = suggestions(table, wishes)
    except CodenamesError as error:
        return panel("", aside(generator), line(str(error)))
    if not found:
        return panel("", aside(generator), line("No clue."))
    return describe(found[0], table, heading=generator)
