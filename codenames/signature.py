"""A line that says what produced a figure, so that two figures can be compared."""

from codenames.version import __version__


def signature(name: str, **settings: object) -> str:
    """For example `association|style:bold|version:1.0.0`. Settings of None are left out."""
    parts = (f"{key}:{value}" for key, value in settings.items() if value is not None)
    return "|".join([name, *parts, f"version:{__version__}"])
