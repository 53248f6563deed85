"""Blind judging: can people tell a generator's clues from a person's?

Every page of the app asks whether there is a study database, so this module imports nothing heavy.
"""

import os
from pathlib import Path

from codenames.datafiles import user_folder

DATABASE_VARIABLE = "CODENAMES_STUDY_DATABASE"
#: The query parameter of the judges' link, of the writers' link and of a person's own.
JUDGE_LINK, WRITER_LINK, OWN_LINK = "judge", "write", "me"


def default_database() -> str:
    """The database that the environment names, or else the SQLite file in the user's folder."""
    return os.environ.get(DATABASE_VARIABLE) or str(user_folder() / "studies.sqlite")


def has_database() -> bool:
    """Whether a study database is named or exists. It creates none."""
    return bool(os.environ.get(DATABASE_VARIABLE)) or Path(default_database()).exists()
