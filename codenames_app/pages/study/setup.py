"""Design a study, and plan its size."""

from typing import Any

import streamlit as st

from codenames import registry
from codenames.language import languages
from codenames_app.pages.common import showing_errors
from evaluation.study.design import CONSENT, MAX_NAME, MAX_TEXT, RANGES, Design, Format
from evaluation.study.store import Store
from evaluation.study.studies import create_study

#: Session keys: the study on show, and the one to show on the next run.
CHOSEN, JUST_CREATED = "study-chosen", "study-just-created"

_FORMATS = {
    Format.PAIRED: ("Paired", "Two clues for one board: which is the person's?"),
    Format.SINGLE: ("Single", "One clue: a person's or a machine's?"),
    Format.GAME: ("Whole game", "Two teams: which spymaster is the machine?"),
    Format.GUESSING: ("Guessing", "Play the clue without the key: does it work on people?"),
}
_HUMAN_STYLE = "association:style=human"
_AGAINST = {"People": True, "Each other": False}
_COUNTS = {
    "trials": "Trials for each judge",
    "controls": "Controls for each judge",
    "checks": "Attention checks",
    "boards": "Boards",
    "cards": "Cards on a board",
    "per_writer": "Boards for each writer",
}


def show(store: Store) -> None:
    """Draw the form that designs a new study."""
    st.write("Can people tell a generator's clues from a person's? Set up a test, and send a link.")
    name = st.text_input("Name", max_chars=MAX_NAME, placeholder="Judges never see it")
    format = st.radio(
        "Format",
        list(_FORMATS),
        format_func=lambda format: _FORMATS[format][0],
        captions=[about for _, about in _FORMATS.values()],
    )
    against = st.radio(
        "Set the generators against",
        list(_AGAINST),
        captions=["They write clues here, or you import some.", "Needs no clues: works at once."],
    )
    usual = Design.of(name="usual", format=format, people=_AGAINST[against])
    generators = st.multiselect(
        "Generators",
        _generators(),
        [_HUMAN_STYLE, *usual.generators[1:]],
        accept_new_options=True,
        help="Choose from the list, or type one with its options: name:option=value.",
    )
    names = {language.code: language.name for language in languages()}
    language = st.selectbox("Language of the cards", names, format_func=names.__getitem__)
    _, least, most = RANGES["margin"]
    points = st.slider(
        "Margin, in points",
        round(100 * least),
        round(100 * most),
        round(100 * usual.margin),
        help="A generator is called indistinguishable only if it is shown to be this close to "
        "people. It cannot be changed later.",
    )
    with st.expander("More settings"):
        options = _settings(usual)
    chosen = {"format": format, "generators": generators, "margin": points / 100, **options}
    chosen["language"] = language
    with st.container(horizontal=True):
        create = st.button("Create the study", type="primary")
        can_plan = usual.people and format is not Format.GUESSING
        plan = can_plan and st.button("How many judges will it need?")
    with showing_errors():
        if create:
            # Whoever reaches this page may not be whoever runs the program.
            for generator in generators:
                registry.generators.public(generator)
            if guesser := options.get("guesser"):
                registry.guessers.public(guesser)
            create_and_show(store, Design.of(name=name, people=usual.people, **chosen))
        if plan:
            _plan(format, points / 100, max(1, len(generators)), options["trials"])


def create_and_show(store: Store, design: Design) -> None:
    """Create the study, and rerun the page with it chosen."""
    with st.spinner("Setting up the study"):
        st.session_state[JUST_CREATED] = create_study(store, design).design.name
    st.rerun()


def _generators() -> list[str]:
    """Each generator that a page may name, alone and with each value of a listed option."""
    players = []
    for name in registry.generators.public_names():
        players.append(name)
        for option, values in registry.generators.about(name).public_options.items():
            if isinstance(values, tuple):
                players += [f"{name}:{option}={value}" for value in values]
    return players


def _settings(usual: Design) -> dict[str, Any]:
    options: dict[str, Any] = {}
    with st.container(horizontal=True):
        for name, label in _COUNTS.items():
            _, low, high = RANGES[name]
            options[name] = st.number_input(
                label, int(low), int(high), getattr(usual, name), width=170
            )
    if usual.format is Format.GAME:
        options["guesser"] = st.selectbox(
            "Guesser for both teams",
            registry.guessers.public_names(),
            None,
            placeholder="The most independent one",
        )
    else:
        options["same_number"] = st.checkbox("Both arms use the same number", True)
        options["show_targets"] = st.checkbox("Judges see the cards that a clue was for", True)
    return {
        **options,
        "min_seconds": st.number_input(
            "Exclude judges whose median time is under (seconds)",
            0.0,
            float(RANGES["min_seconds"][2]),
            usual.min_seconds,
            step=0.5,
        ),
        "consent": st.text_area("Consent text", CONSENT, height=220, max_chars=MAX_TEXT),
        "instructions": st.text_area("Further instructions", max_chars=MAX_TEXT),
        "completion_code": st.text_input("Completion code", placeholder="Random") or None,
        "writing_code": st.text_input("Code for writing only", placeholder="Random") or None,
        "seed": st.number_input("Seed", 0, int(RANGES["seed"][2]), None, placeholder="Random"),
        "synthetic": st.checkbox("This is a test: mark its data as synthetic"),
    }


def _plan(format: Format, margin: float, generators: int, trials: int) -> None:
    from evaluation.study.planner import Goal, plan

    with st.spinner("Simulating studies"):
        found = plan(Goal(format, margin, generators=generators, trials=trials))
    st.info(f"To show that a generator is within {100 * margin:g} points of people: {found}")
