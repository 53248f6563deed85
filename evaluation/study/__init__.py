"""Blind judging: can people tell a generator's clues from a person's?

Every page of the app asks whether there is a study database, so this module imports nothing heavy.
"""

import os
from pathlib import Path

from codenames.datafiles import DATABASE_VARIABLE, default_database

#: The query parameter of the judges' link, of the writers' link and of a person's own.
JUDGE_LINK, WRITER_LINK, OWN_LINK = "judge", "write", "me"


def has_database() -> bool:
    """Whether a study database is named or exists. It creates none."""
    return bool(os.environ.get(DATABASE_VARIABLE)) or Path(default_database()).exists()
