"""Build language packs from their written files. docs/languages.md says how to add a language.

It needs the `lexicon` dependency group.
"""

import argparse
from pathlib import Path

from codenames.datafiles import cache_folder, data_path
from codenames.language import Pack
from language_build.assemble import build_pack


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("codes", nargs="+", help="folders of data/languages, such as de")
    parser.add_argument("--cache", type=Path, default=cache_folder() / "teachers")
    given = parser.parse_args()
    for code in given.codes:
        build_pack(Pack.at(data_path("languages", code)), given.cache)


if __name__ == "__main__":
    main()
