"""Words that a generator never offers. People may still give them: the rules allow it."""

import re
from functools import cache

from codenames.datafiles import data_path
from codenames.text import fold, tokens

# No innocent word holds one of these, so they also catch compounds that no list has.
_ANYWHERE = re.compile(
    "fuck|(?<!mi)shit(?!ake)|(?<!s)cunt|(?<!s)nigg(?:er|a)|bitch|whore|slut|porn|faggot|dildo"
    "|jizz|asshole|arsehole|masturbat|orgasm|p[ae]+dophil"
)
# Shorter strings turn up by chance in almost any word, and nobody notices them there.
_SHORTEST_NOTICED = 3


@cache
def _listed() -> frozenset[str]:
    return frozenset(data_path("families", "offensive.txt").read_text("utf-8").split())


def is_offensive(word: str) -> bool:
    """Whether a word or phrase is obscene, sexual or a slur. "Class" and "grape" are not."""
    parts = tokens(word)
    return not _listed().isdisjoint((fold(word), *parts)) or any(map(_ANYWHERE.search, parts))


def sounds_offensive(made_up_word: str) -> bool:
    """Whether an offensive word shows anywhere inside. Too strict for real words."""
    key = fold(made_up_word)
    return is_offensive(key) or any(
        key[start:end] in _listed()
        for start in range(len(key))
        for end in range(start + _SHORTEST_NOTICED, len(key) + 1)
    )
