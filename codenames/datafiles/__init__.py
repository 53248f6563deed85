"""Finding, fetching and reading files. The engine and the companions share this."""

import os
from pathlib import Path

DATABASE_VARIABLE = "CODENAMES_STUDY_DATABASE"
_PACKAGE = Path(__file__).resolve().parents[1]


def data_path(*parts: str) -> Path:
    """A shipped file: `data/` lies inside the package in a wheel, and beside it in a checkout."""
    packaged = _PACKAGE / "_data"
    return (packaged if packaged.is_dir() else _PACKAGE.parent / "data").joinpath(*parts)


def user_folder() -> Path:
    """Where what a user stores is kept. `CODENAMES_HOME` moves it. It may not exist yet."""
    import platformdirs

    home = os.environ.get("CODENAMES_HOME")
    return Path(home) if home else platformdirs.user_data_path("codenames-clues", appauthor=False)


def default_database() -> str:
    """The database that the environment names, or else the SQLite file in the user's folder."""
    return os.environ.get(DATABASE_VARIABLE) or str(user_folder() / "studies.sqlite")


def cache_folder() -> Path:
    """Where downloads and other things that can be made again are kept. It may not exist yet."""
    import platformdirs

    if os.environ.get("CODENAMES_HOME"):
        return user_folder() / "cache"
    return platformdirs.user_cache_path("codenames-clues", appauthor=False)
